//! Runs a program on nodes in place of numbers. Both ways of a branch are taken, and their results merged.

use std::collections::BTreeMap;

use super::memory::Memory;
use super::{Bounds, Graph, Node};
use crate::program::Operator::{Add, And, Less, Or, Subtract};
use crate::program::{Atom, Check, Op, Program, Slot};

/// With more steps than this, unrolling would hold up the search for long.
pub const MOST_WORK: u64 = 4_000_000;
const MOST_NODES: usize = 200_000;
/// The most that one move may ask of the graph. Compiling much more at once is slow.
const LARGEST_MOVE: usize = 20_000;

pub struct TooLarge;

pub type Unrolled<T = ()> = Result<T, TooLarge>;

/// A move ends at the first of its tests that trips.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Test {
    /// The move does not apply unless this is true.
    Require(Node),
    /// If this is true, only the interpreter can say what happens.
    Defer(Node),
}

impl Test {
    pub fn condition(self) -> Node {
        let (Self::Require(condition) | Self::Defer(condition)) = self;
        condition
    }
}

pub struct Unroller<'a> {
    pub program: &'a Program,
    pub graph: Graph,
    pub memory: Memory,
    pub tests: Vec<Test>,
    /// The condition for being here, within the innermost loop that is not unrolled.
    pub path: Node,
    /// The steps that loops may still take in this move.
    pub fuel: Node,
    /// No less than the interpreter's steps, with each loop that is not unrolled counted once.
    pub work: u64,
    /// The most rounds to unroll.
    pub longest: i64,
    pub in_loop: bool,
    /// Whether the move is known not to get this far.
    pub is_over: bool,
    uses_before: usize,
    extremes: Bounds,
    /// Each slot's value, and the `work` at its definition.
    slots: Vec<(Node, u64)>,
    /// The values that assignments replaced.
    journal: Vec<(Slot, Node)>,
}

impl<'a> Unroller<'a> {
    pub fn new(program: &'a Program, longest: i64) -> Self {
        Self {
            program,
            graph: Graph::new(),
            memory: Memory::UNCHANGED,
            tests: Vec::new(),
            path: Node::TRUE,
            fuel: Node::FALSE,
            work: 0,
            longest,
            in_loop: false,
            is_over: false,
            uses_before: 0,
            extremes: Bounds::of(&program.constants),
            slots: vec![(Node::FALSE, 0); program.slots],
            journal: Vec::new(),
        }
    }

    /// Begins a move.
    pub fn begin(&mut self, fuel: i64, slots: impl Iterator<Item = (Slot, i64)>) {
        (self.memory, self.fuel, self.is_over) = (Memory::UNCHANGED, self.graph.constant(fuel), false);
        (self.uses_before, self.work) = (self.graph.uses, self.work + 1);
        self.tests.clear();
        self.journal.clear();
        for (slot, value) in slots {
            let value = self.graph.constant(value);
            self.define(slot, value);
        }
    }

    /// How much this move has asked of the graph.
    pub fn size(&self) -> usize {
        self.graph.uses - self.uses_before
    }

    pub fn spend(&mut self, work: usize) -> Unrolled {
        self.work += work as u64;
        let is_small = self.graph.len() <= MOST_NODES && self.size() <= LARGEST_MOVE;
        if is_small && self.work + self.graph.uses as u64 <= MOST_WORK { Ok(()) } else { Err(TooLarge) }
    }

    pub fn get(&mut self, atom: Atom) -> Node {
        match atom {
            Atom::Constant(value) => self.graph.constant(value),
            Atom::Slot(slot) => self.slots[slot as usize].0,
        }
    }

    pub fn define(&mut self, slot: Slot, value: Node) {
        self.slots[slot as usize] = (value, self.work);
    }

    pub fn assign(&mut self, slot: Slot, value: Node) {
        self.journal.push((slot, std::mem::replace(&mut self.slots[slot as usize].0, value)));
    }

    pub fn run(&mut self, block: &[Op]) -> Unrolled {
        block
            .iter()
            .try_for_each(|op| if self.is_over { Ok(()) } else { self.spend(1).and_then(|()| self.step(op)) })
    }

    fn step(&mut self, op: &Op) -> Unrolled {
        match *op {
            Op::If { condition, ref then, ref otherwise } => {
                let condition = self.get(condition);
                self.fork(condition, |this| this.run(then), |this| this.run(otherwise))
            }
            Op::For { counter, from, to, running, ref body, .. } => {
                self.count(counter, [from, to], running, body)
            }
            Op::While { ref test, condition, ref body, .. } => self.repeat(test, condition, body),
            _ => {
                self.simple_step(op);
                Ok(())
            }
        }
    }

    /// Apart, to keep the frames of the recursion small.
    #[inline(never)]
    fn simple_step(&mut self, op: &Op) {
        let Program { layout, constants, .. } = self.program;
        let (slot, value) = match *op {
            Op::Define { slot, value } => (slot, self.get(value)),
            Op::Compute { slot, operator, left, right, blame } => {
                let (left, right) = (self.get(left), self.get(right));
                if blame.is_some() {
                    let fails = self.graph.fails(operator, left, right);
                    self.defer(fails);
                }
                (slot, self.graph.binary(operator, left, right))
            }
            Op::Fetch { slot, address } => {
                let address = self.get(address);
                (slot, self.graph.fetch(address, constants, self.extremes))
            }
            Op::Load { slot, variable, cell } => {
                let cell = self.get(cell);
                let stored = self.memory.read(&mut self.graph, layout, variable, cell);
                (slot, self.graph.with_constant(Add, stored, layout.variables[variable].values.first))
            }
            Op::Store { variable, cell, value } => {
                let (cell, value) = (self.get(cell), self.get(value));
                let stored =
                    self.graph.with_constant(Subtract, value, layout.variables[variable].values.first);
                return self.memory.write(&mut self.graph, layout, variable, cell, stored);
            }
            Op::Assign { slot, value } => {
                let value = self.get(value);
                return self.assign(slot, value);
            }
            Op::Require(condition) => {
                let condition = self.get(condition);
                return self.require(condition);
            }
            Op::Check(ref check) => return self.check(check),
            _ => return,
        };
        self.define(slot, value);
    }

    fn check(&mut self, check: &Check) {
        let [value, least, most] = [check.value, check.least, check.most].map(|atom| self.get(atom));
        let (under, over) = (self.graph.binary(Less, value, least), self.graph.binary(Less, most, value));
        let outside = self.graph.binary(Or, under, over);
        self.defer(outside);
    }

    pub fn require(&mut self, condition: Node) {
        let elsewhere = self.graph.not(self.path);
        let passes = self.graph.binary(Or, elsewhere, condition);
        self.is_over |= passes == Node::FALSE && !self.in_loop;
        self.tests.extend(self.graph.conjuncts(passes).into_iter().map(Test::Require));
    }

    pub fn defer(&mut self, condition: Node) {
        let trips = self.graph.binary(And, self.path, condition);
        self.tests.extend((trips != Node::FALSE).then_some(Test::Defer(trips)));
    }

    pub fn fork(
        &mut self,
        condition: Node,
        then: impl FnOnce(&mut Self) -> Unrolled,
        otherwise: impl FnOnce(&mut Self) -> Unrolled,
    ) -> Unrolled {
        match self.graph.value(condition) {
            Some(0) => return otherwise(self),
            Some(_) => return then(self),
            None => self.spend(1 + self.memory.size())?,
        }
        let (before, opposite) = (self.memory.clone(), self.graph.not(condition));
        let yes = self.trial(condition, then)?;
        let after_yes = std::mem::replace(&mut self.memory, before);
        let no = self.trial(opposite, otherwise)?;
        self.memory.merge(&mut self.graph, &self.program.layout, condition, after_yes);
        for &slot in yes.keys().chain(no.keys().filter(|slot| !yes.contains_key(slot))) {
            let [yes, no] =
                [&yes, &no].map(|side| side.get(&slot).copied().unwrap_or(self.slots[slot as usize].0));
            let merged = self.graph.select(condition, yes, no);
            self.assign(slot, merged);
        }
        self.spend(yes.len() + no.len())
    }

    /// Does `work` where `condition` is true. Then undoes its assignments to older slots, and gives them.
    fn trial(
        &mut self,
        condition: Node,
        work: impl FnOnce(&mut Self) -> Unrolled,
    ) -> Unrolled<BTreeMap<Slot, Node>> {
        let (path, began, mark) = (self.path, self.work, self.journal.len());
        self.path = self.graph.binary(And, path, condition);
        if self.path != Node::FALSE {
            work(self)?;
        }
        self.path = path;
        let mut assigned = BTreeMap::new();
        for (slot, old) in self.journal.drain(mark..).rev() {
            let (value, defined) = &mut self.slots[slot as usize];
            if *defined <= began {
                assigned.entry(slot).or_insert(std::mem::replace(value, old));
            }
        }
        Ok(assigned)
    }
}
