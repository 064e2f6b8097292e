//! Each rule once, with its arguments as unknowns. That runs slower than a copy for each move, but compiles sooner.

use super::unroller::{Attempt, TooLarge, Unroller};
use super::{Interval, Node, NodeKind, UnrolledProgram};
use crate::limits::{MAX_ROUNDS, MAX_STEPS};
use crate::program::{COST, Program};

/// The most iterations to unroll, in each attempt.
const ATTEMPTS: [i64; 2] = [16, 0];
/// Past this many nodes for each of the interpreter's steps, machine code is no faster.
const MAX_NODES_PER_STEP: u64 = 16;

/// Its `moves` are the program's rules, in order.
pub struct GenericProgram(pub UnrolledProgram);

impl GenericProgram {
    /// `None` if even this is too large.
    pub fn new(program: &Program) -> Option<Self> {
        ATTEMPTS.into_iter().find_map(|max_unroll| Self::attempt(program, max_unroll).ok())
    }

    pub fn attempt(program: &Program, max_unroll: i64) -> Attempt<Self> {
        // Half of the interpreter's limit is fuel for loops, and the rest must cover all else.
        let fuel = (MAX_STEPS / 2 / program.moves.len().max(1) as u64).min(MAX_ROUNDS) as i64;
        let (mut unroller, mut rules, mut steps) = (Unroller::new(program, max_unroll), Vec::new(), 0);
        let mut rest = &*program.moves;
        for (index, rule) in program.rules.iter().enumerate() {
            let moves = rest.split_off(..rest.partition_point(|mv| mv.rule == index)).unwrap_or_default();
            let began = unroller.work;
            unroller.begin(fuel, [(COST, 1)].into_iter());
            if moves.is_empty() {
                unroller.require(Node::FALSE);
            }
            for (position, &slot) in rule.parameters.iter().enumerate() {
                let bounds = Interval::of(&Vec::from_iter(moves.iter().map(|mv| mv.arguments[position])));
                let argument =
                    unroller.graph.node(NodeKind::Argument { rule: index as u32, position }, bounds);
                unroller.define(slot, argument);
            }
            unroller.run(&rule.body)?;
            unroller.run(&program.forbid)?;
            rules.push(unroller.finish_move()?);
            steps += (unroller.work - began) * moves.len() as u64;
        }
        if steps > MAX_STEPS / 2 || unroller.graph.uses as u64 > MAX_NODES_PER_STEP * unroller.work {
            return Err(TooLarge);
        }
        unroller.finish(rules, fuel).map(Self)
    }
}
