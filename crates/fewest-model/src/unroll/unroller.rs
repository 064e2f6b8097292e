//! Symbolic execution: runs a program on nodes in place of numbers. Both arms of a branch run, and are merged by
//! selects.

use std::collections::BTreeMap;

use super::facts::Facts;
use super::memo::Memo;
use super::symbolic_state::SymbolicState;
use super::{Graph, Interval, Node};
use crate::program::Operator::{Add, And, Less, Or, Subtract};
use crate::program::{Atom, Check, Op, Program, Slot};

/// The budget for unrolling, which delays the start of the search.
pub const MAX_WORK: u64 = 4_000_000;
const MAX_NODES: usize = 200_000;
/// The most nodes that one move may request. Compiling many more at once is slow.
const MAX_MOVE_NODES: usize = 20_000;

pub struct TooLarge;

pub type Attempt<T = ()> = Result<T, TooLarge>;

/// A move's tests run in order, and the first that triggers ends it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Test {
    /// The move does not apply unless this is true.
    Require(Node),
    /// If this is true, machine code bails out to the interpreter.
    Bailout(Node),
}

impl Test {
    pub fn condition(self) -> Node {
        let (Self::Require(condition) | Self::Bailout(condition)) = self;
        condition
    }
}

pub struct Unroller<'a> {
    pub program: &'a Program,
    pub graph: Graph,
    pub memory: SymbolicState,
    pub tests: Vec<Test>,
    facts: Facts,
    pub memo: Memo,
    /// How often the facts have been asked about a node that is not constant.
    pub facts_asked: u64,
    /// The path condition, within the innermost loop that is not unrolled.
    pub path: Node,
    /// The steps that loops may still take in this move.
    pub fuel: Node,
    /// An upper bound on the interpreter's steps, with each loop that is not unrolled counted once.
    pub work: u64,
    /// The most iterations to unroll.
    pub max_unroll: i64,
    pub in_loop: bool,
    /// Whether this point is unreachable.
    pub is_unreachable: bool,
    uses_before: usize,
    extremes: Interval,
    /// Each slot's value, and the `work` at its definition.
    slots: Vec<(Node, u64)>,
    /// An undo log of assignments.
    undo_log: Vec<(Slot, Node)>,
}

impl<'a> Unroller<'a> {
    pub fn new(program: &'a Program, max_unroll: i64) -> Self {
        Self {
            program,
            graph: Graph::new(),
            memory: SymbolicState::UNCHANGED,
            tests: Vec::new(),
            facts: Facts::default(),
            memo: Memo::default(),
            facts_asked: 0,
            path: Node::TRUE,
            fuel: Node::FALSE,
            work: 0,
            max_unroll,
            in_loop: false,
            is_unreachable: false,
            uses_before: 0,
            extremes: Interval::of(&program.constants),
            slots: vec![(Node::FALSE, 0); program.slots],
            undo_log: Vec::new(),
        }
    }

    /// Begins a move.
    pub fn begin(&mut self, fuel: i64, slots: impl Iterator<Item = (Slot, i64)>) {
        (self.memory, self.fuel, self.is_unreachable) =
            (SymbolicState::UNCHANGED, self.graph.constant(fuel), false);
        (self.uses_before, self.work) = (self.graph.uses, self.work + 1);
        self.tests.clear();
        self.facts.0.clear();
        self.undo_log.clear();
        for (slot, value) in slots {
            let value = self.graph.constant(value);
            self.define(slot, value);
        }
    }

    /// How many nodes this move has requested.
    pub fn size(&self) -> usize {
        self.graph.uses - self.uses_before
    }

    pub fn spend(&mut self, work: usize) -> Attempt {
        self.work += work as u64;
        let is_small = self.graph.len() <= MAX_NODES && self.size() <= MAX_MOVE_NODES;
        if is_small && self.work + self.graph.uses as u64 <= MAX_WORK { Ok(()) } else { Err(TooLarge) }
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
        self.undo_log.push((slot, std::mem::replace(&mut self.slots[slot as usize].0, value)));
    }

    pub fn run(&mut self, block: &[Op]) -> Attempt {
        for op in block {
            if self.is_unreachable {
                break;
            }
            self.work += 1;
            if self.fold(op).is_none() {
                self.spend(0)?;
                self.step(op)?;
            }
        }
        Ok(())
    }

    /// Does an operation whose operands are constants, as most are. `None` if it is not such, or fails.
    #[inline(always)]
    fn fold(&mut self, op: &Op) -> Option<()> {
        let value = |atom| match atom {
            Atom::Constant(value) => Some(value),
            Atom::Slot(slot) => self.graph.value(self.slots[slot as usize].0),
        };
        let (slot, result) = match *op {
            Op::Compute { slot, operator, left, right, .. } => {
                (slot, operator.apply(value(left)?, value(right)?)?)
            }
            Op::Fetch { slot, address } => (slot, *self.program.constants.get(value(address)? as usize)?),
            Op::Check(ref check) => {
                return (value(check.least)?..=value(check.most)?)
                    .contains(&value(check.value)?)
                    .then_some(());
            }
            _ => return None,
        };
        let result = self.graph.constant(result);
        self.define(slot, result);
        Some(())
    }

    fn step(&mut self, op: &Op) -> Attempt {
        match *op {
            Op::If { condition, ref then, ref otherwise } => {
                let condition = self.get(condition);
                self.branch_on(condition, |this| this.run(then), |this| this.run(otherwise))
            }
            Op::For { counter, from, to, running, ref body, .. } => {
                self.memoised(op, |this| this.count(counter, [from, to], running, body))
            }
            Op::While { ref test, condition, ref body, .. } => self.repeat(test, condition, body),
            _ => {
                self.simple_step(op);
                Ok(())
            }
        }
    }

    /// Not inlined, to keep the frames of the recursion small.
    #[inline(never)]
    fn simple_step(&mut self, op: &Op) {
        let Program { layout, constants, .. } = self.program;
        let (slot, value) = match *op {
            Op::Define { slot, value } => (slot, self.get(value)),
            Op::Compute { slot, operator, left, right, error_span } => {
                let (left, right) = (self.get(left), self.get(right));
                if error_span.is_some() {
                    let fails = self.graph.fails(operator, left, right);
                    self.bail_out(fails);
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
        self.bail_out(outside);
    }

    pub fn require(&mut self, condition: Node) {
        let elsewhere = self.graph.not(self.path);
        let passes = self.graph.binary(Or, elsewhere, condition);
        self.is_unreachable |= passes == Node::FALSE && !self.in_loop;
        for conjunct in self.graph.conjuncts(passes) {
            self.tests.push(Test::Require(conjunct));
            // A loop may have no iteration.
            if !self.in_loop {
                self.facts.assume(&self.graph, conjunct);
            }
        }
    }

    pub fn bail_out(&mut self, condition: Node) {
        if self.bounds_here(condition) != Interval::new(0, 0) {
            self.tests.push(Test::Bailout(self.graph.binary(And, self.path, condition)));
        }
    }

    /// The bounds of `node` in the states that have passed the move's tests so far.
    pub fn bounds_here(&mut self, node: Node) -> Interval {
        self.facts_asked += u64::from(self.graph.value(node).is_none());
        self.facts.bounds(&self.graph, node)
    }

    pub fn branch_on(
        &mut self,
        condition: Node,
        then: impl FnOnce(&mut Self) -> Attempt,
        otherwise: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt {
        match self.graph.value(condition) {
            Some(0) => return otherwise(self),
            Some(_) => return then(self),
            None => self.spend(1 + self.memory.size())?,
        }
        let (before, opposite) = (self.memory.clone(), self.graph.not(condition));
        let yes = self.run_arm(condition, then)?;
        let after_yes = std::mem::replace(&mut self.memory, before);
        let no = self.run_arm(opposite, otherwise)?;
        self.memory.merge(&mut self.graph, &self.program.layout, condition, after_yes);
        for &slot in yes.keys().chain(no.keys().filter(|slot| !yes.contains_key(slot))) {
            let [yes, no] =
                [&yes, &no].map(|side| side.get(&slot).copied().unwrap_or(self.slots[slot as usize].0));
            let merged = self.graph.select(condition, yes, no);
            self.assign(slot, merged);
        }
        self.spend(yes.len() + no.len())
    }

    /// Runs `work` under `condition`. Then undoes its assignments to older slots, and returns them.
    fn run_arm(
        &mut self,
        condition: Node,
        work: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt<BTreeMap<Slot, Node>> {
        let (path, began, mark) = (self.path, self.work, self.undo_log.len());
        self.path = self.graph.binary(And, path, condition);
        work(self)?;
        self.path = path;
        let mut assigned = BTreeMap::new();
        for (slot, old) in self.undo_log.drain(mark..).rev() {
            let (value, defined) = &mut self.slots[slot as usize];
            if *defined <= began {
                assigned.entry(slot).or_insert(std::mem::replace(value, old));
            }
        }
        Ok(assigned)
    }
}
