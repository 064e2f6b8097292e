//! Runs a program's operations on expressions in place of numbers.
//!
//! Where it can, it takes both ways of a branch and merges them. Where it needs a number, it stops and asks for a
//! split into cases.

use fewest_operators::{Cell, Effort, Exhausted, Values};

use super::expression::{Expr, Expressions, Mark};
use crate::program::{Atom, Op, Operator, Program};
use crate::unroll::Interval;

/// The deepest expression. Refining one is recursive.
const DEEPEST: u32 = 2500;
/// The most rounds of a `while`.
const MOST_ROUNDS: usize = 100_000;

/// Why an operation did not finish.
pub enum Stop {
    Rejected,
    /// The rules fail.
    Failed,
    /// This must be simpler first.
    Split(Expr),
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

/// A register's value from before it was written.
struct Write {
    register: u32,
    /// Whether the register begins here, and so ends with the block.
    is_definition: bool,
    old: Expr,
}

#[derive(Clone, Copy, Default)]
pub struct Snapshot {
    values: Mark,
    writes: usize,
}

/// What a branch left in the registers that outlive it.
type Changes = Vec<(usize, Expr)>;

pub struct Machine<'p> {
    pub values: Expressions<'p>,
    pub effort: Effort,
    /// The bytes that the expressions may take.
    pub room: usize,
    /// The slots, then the conjunction of the conditions required so far, and then the cells.
    registers: Vec<Expr>,
    required: usize,
    /// The register of each variable's first cell.
    variables: Vec<usize>,
    writes: Vec<Write>,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program, domains: Vec<Values>, effort: Effort, room: usize) -> Self {
        let (required, mut variables) = (program.slots.max(1), Vec::new());
        let mut registers = vec![Expr::TRUE; required + 1];
        for variable in &program.layout.variables {
            let first = registers.len() - required - 1;
            variables.push(registers.len());
            registers.extend(
                (first..first + variable.cells())
                    .map(|cell| Expr::Shifted(cell as u32, variable.values.first)),
            );
        }
        Self {
            values: Expressions::new(&program.constants, domains),
            effort,
            room,
            registers,
            required,
            variables,
            writes: Vec::new(),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { values: self.values.mark(), writes: self.writes.len() }
    }

    pub fn restore(&mut self, snapshot: Snapshot) {
        self.unwrite(snapshot.writes);
        self.values.reset(snapshot.values);
    }

    fn unwrite(&mut self, count: usize) {
        self.writes
            .drain(count..)
            .rev()
            .for_each(|write| self.registers[write.register as usize] = write.old);
    }

    #[inline(always)]
    pub fn set(&mut self, register: usize, value: Expr, is_definition: bool) {
        let old = std::mem::replace(&mut self.registers[register], value);
        self.writes.push(Write { register: register as u32, is_definition, old });
    }

    #[inline(always)]
    pub fn get(&mut self, atom: Atom) -> Expr {
        match atom {
            Atom::Constant(value) => Expr::Constant(value),
            Atom::Slot(slot) => self.values.refine(self.registers[slot as usize]),
        }
    }

    #[inline(always)]
    pub fn number(&mut self, atom: Atom) -> Result<i64, Stop> {
        match self.get(atom) {
            Expr::Constant(value) => Ok(value),
            other => Err(Stop::Split(other)),
        }
    }

    /// What the `require` statements so far ask for, beyond the narrowings.
    pub fn required(&mut self) -> Expr {
        self.values.refine(self.registers[self.required])
    }

    /// Each cell that has been written, with its value.
    pub fn stores(&mut self) -> Vec<(Cell, Expr)> {
        let mut cells = Vec::from_iter(
            self.writes.iter().filter_map(|write| (write.register as usize).checked_sub(self.required + 1)),
        );
        self.values.steps += self.writes.len() / 8;
        cells.sort_unstable();
        cells.dedup();
        cells
            .into_iter()
            .map(|cell| (cell, self.values.refine(self.registers[self.required + 1 + cell])))
            .collect()
    }

    fn run(&mut self, block: &[Op]) -> Result<(), Stop> {
        self.charge(1 + block.len())?;
        block.iter().try_for_each(|op| self.execute(op))
    }

    #[inline]
    pub fn charge(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.effort.spend(steps + std::mem::take(&mut self.values.steps))?;
        let bytes = self.values.bytes() + size_of_val(&self.writes[..]);
        if self.values.depth > DEEPEST || bytes > self.room { Err(Exhausted) } else { Ok(()) }
    }

    #[inline]
    pub fn execute(&mut self, op: &Op) -> Result<(), Stop> {
        let (slot, value) = match *op {
            Op::Define { slot, value } => (slot, self.get(value)),
            Op::Compute { slot, operator, left, right, error_span } => {
                let (left, right) = (self.get(left), self.get(right));
                if error_span.is_some() {
                    self.rule_out_failure(operator, left, right)?;
                }
                (slot, self.values.binary(operator, left, right))
            }
            Op::Fetch { slot, address } => {
                let address = self.get(address);
                (slot, self.values.fetch(address))
            }
            Op::Load { slot, variable, cell } => {
                let register = self.variables[variable] + self.number(cell)? as usize;
                (slot, self.registers[register])
            }
            _ => return self.perform(op),
        };
        self.set(slot as usize, value, true);
        Ok(())
    }

    /// An operation that defines no slot.
    fn perform(&mut self, op: &Op) -> Result<(), Stop> {
        match *op {
            Op::Assign { slot, value } => {
                let value = self.get(value);
                self.set(slot as usize, value, false);
            }
            Op::Store { variable, cell, value } => {
                let (register, value) =
                    (self.variables[variable] + self.number(cell)? as usize, self.get(value));
                self.set(register, value, false);
            }
            Op::Check(ref check) => {
                let (value, least, most) =
                    (self.get(check.value), self.get(check.least), self.get(check.most));
                if !self
                    .values
                    .bounds(value)
                    .is_within(self.values.bounds(least).most, self.values.bounds(most).least)
                {
                    expect(self.values.binary(Operator::AtMost, least, value))?;
                    expect(self.values.binary(Operator::AtMost, value, most))?;
                }
            }
            Op::Require(condition) => {
                let (so_far, condition) = (self.required(), self.get(condition));
                match self.values.select(so_far, condition, Expr::FALSE) {
                    Expr::FALSE => return Err(Stop::Rejected),
                    both => self.set(self.required, both, false),
                }
            }
            Op::If { condition, ref then, ref otherwise } => self.branch(condition, then, otherwise)?,
            Op::For { counter, from, to, running, ref body, .. } => {
                for value in self.number(from)?..self.number(to)? {
                    if self.get(running) == Expr::FALSE {
                        break;
                    }
                    self.set(counter as usize, Expr::Constant(value), true);
                    self.branch(running, body, &[])?;
                }
            }
            Op::While { ref test, condition, ref body, .. } => {
                for _ in 0..MOST_ROUNDS {
                    self.run(test)?;
                    if self.number(condition)? == 0 {
                        return Ok(());
                    }
                    self.run(body)?;
                }
                return Err(Stop::Exhausted);
            }
            _ => {}
        }
        Ok(())
    }

    fn rule_out_failure(&mut self, operator: Operator, left: Expr, right: Expr) -> Result<(), Stop> {
        let succeeds = |[left, right]: [i64; 2]| i64::from(operator.apply(left, right).is_some());
        if let (Expr::Constant(left), Expr::Constant(right)) = (left, right) {
            return expect(Expr::Constant(succeeds([left, right])));
        } else if Interval::apply(operator, self.values.bounds(left), self.values.bounds(right)).is_some() {
            return Ok(());
        }
        let unsettled = if let Expr::Constant(_) = right { left } else { right };
        self.values.unary([left, right], succeeds).map_or(Err(Stop::Split(unsettled)), expect)
    }

    fn branch(&mut self, atom: Atom, then: &[Op], otherwise: &[Op]) -> Result<(), Stop> {
        let condition = self.get(atom);
        if let Expr::Constant(truth) = condition {
            return self.run(if truth != 0 { then } else { otherwise });
        }
        let sides = [
            self.speculate((atom, condition), true, then)?,
            self.speculate((atom, condition), false, otherwise)?,
        ];
        let mut registers = Vec::from_iter(sides.iter().flatten().map(|&(register, _)| register));
        registers.sort_unstable();
        registers.dedup();
        let mut merged = Vec::with_capacity(registers.len());
        for register in registers {
            let [then, otherwise] =
                [0, 1].map(|side| match sides[side].binary_search_by_key(&register, |change| change.0) {
                    Ok(at) => self.values.refine(sides[side][at].1),
                    Err(_) if atom == Atom::Slot(register as u32) => Expr::Constant((side == 0).into()),
                    Err(_) => self.values.refine(self.registers[register]),
                });
            match self.values.select(condition, then, otherwise) {
                // The cell would need this split in the end, and then after others that it makes needless.
                Expr::Node(_) if register > self.required => return Err(Stop::Split(condition)),
                value => merged.push((register, value)),
            }
        }
        merged.into_iter().for_each(|(register, value)| self.set(register, value, false));
        Ok(())
    }

    /// Runs `block` as if `condition` were `truth`, and undoes it.
    fn speculate(
        &mut self,
        (atom, condition): (Atom, Expr),
        truth: bool,
        block: &[Op],
    ) -> Result<Changes, Stop> {
        if block.is_empty() {
            return Ok(Changes::new());
        }
        let before = self.snapshot();
        self.values.assume(condition, truth);
        if let (Atom::Slot(slot), Expr::Node(_)) = (atom, condition) {
            self.set(slot as usize, Expr::Constant(truth.into()), false);
        }
        let changes = match self.run(block) {
            Ok(()) => Ok(self.changes(before.writes)),
            Err(Stop::Rejected) => Ok(vec![(self.required, Expr::FALSE)]),
            Err(Stop::Exhausted) => Err(Stop::Exhausted),
            Err(Stop::Failed | Stop::Split(_)) => Err(Stop::Split(condition)),
        };
        self.unwrite(before.writes);
        self.values.widen(before.values);
        changes
    }

    /// In the order of the registers.
    fn changes(&mut self, since: usize) -> Changes {
        let writes = &self.writes[since..];
        let is_local =
            |register| writes.iter().any(|write| write.register == register && write.is_definition);
        let mut registers =
            Vec::from_iter(writes.iter().filter(|write| !write.is_definition).map(|write| write.register));
        registers.sort_unstable();
        registers.dedup();
        self.values.steps += 10 + registers.len() * writes.len() / 16;
        let outer = registers.into_iter().filter(|&register| !is_local(register));
        outer.map(|register| (register as usize, self.registers[register as usize])).collect()
    }
}

/// The rules fail unless `condition` holds.
fn expect(condition: Expr) -> Result<(), Stop> {
    match condition {
        Expr::FALSE => Err(Stop::Failed),
        Expr::Constant(_) => Ok(()),
        _ => Err(Stop::Split(condition)),
    }
}
