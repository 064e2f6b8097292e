//! Memoises unrolled loops. Moves often call the same `def` with the same arguments, and it is then unrolled once.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::Node;
use super::unroller::{Attempt, Unroller};
use crate::program::{Atom, Op, Slot};

/// A look-up pays only for a loop that takes this much work, and has at most this many inputs.
const LEAST_WORK: u64 = 64;
const MAX_INPUTS: usize = 16;

#[derive(Default)]
pub struct Memo {
    /// The older slots that each loop reads or assigns, by its address, once it has taken [`LEAST_WORK`].
    inputs: HashMap<*const Op, Option<Rc<[Slot]>>>,
    /// By the loop and the values of its inputs.
    outcomes: HashMap<(*const Op, Vec<Node>), Outcome>,
}

struct Outcome {
    /// The inputs' values afterwards.
    values: Rc<[Node]>,
    work: u64,
    uses: usize,
}

impl Unroller<'_> {
    /// Runs `unroll` on the loop `op`, unless it has been run on the same values.
    ///
    /// An outcome is kept only if it cannot depend on the path or the facts: the loop saw the state as it was
    /// before the move, changed only slots, and added no test and asked nothing of the facts.
    pub(super) fn memoised(&mut self, op: &Op, unroll: impl FnOnce(&mut Self) -> Attempt) -> Attempt {
        let inputs = self.memo.inputs.get(&(op as _)).cloned().flatten().filter(|_| self.memory.size() == 0);
        let before = (self.work, self.graph.uses, self.tests.len(), self.facts_asked);
        let Some(inputs) = inputs else {
            unroll(self)?;
            if self.work - before.0 >= LEAST_WORK {
                self.memo.inputs.entry(op).or_insert_with(|| free_slots(op));
            }
            return Ok(());
        };
        let values = |this: &mut Self| Vec::from_iter(inputs.iter().map(|&slot| this.get(Atom::Slot(slot))));
        let key = (op as _, values(self));
        if let Some(Outcome { values, work, uses }) = self.memo.outcomes.get(&key) {
            let values = values.clone();
            // The limits and the sizes of moves are as if it had been run.
            (self.work, self.graph.uses) = (self.work + work, self.graph.uses + uses);
            for ((&slot, old), &new) in inputs.iter().zip(key.1).zip(&*values) {
                if new != old {
                    self.assign(slot, new);
                }
            }
            return self.spend(0);
        }
        unroll(self)?;
        let (work, uses) = (self.work - before.0, self.graph.uses - before.1);
        if work >= LEAST_WORK
            && (self.tests.len(), self.facts_asked, self.memory.size()) == (before.2, before.3, 0)
        {
            let values = values(self).into();
            self.memo.outcomes.insert(key, Outcome { values, work, uses });
        }
        Ok(())
    }
}

/// `None` if there are too many.
fn free_slots(op: &Op) -> Option<Rc<[Slot]>> {
    let mut free = BTreeSet::new();
    add_free(std::slice::from_ref(op), &mut free);
    (free.len() <= MAX_INPUTS).then(|| free.into_iter().collect())
}

/// Goes backwards, so that a slot's definition is met after its uses.
fn add_free(block: &[Op], free: &mut BTreeSet<Slot>) {
    for op in block.iter().rev() {
        let (defined, read): (_, &[Atom]) = match *op {
            Op::Define { slot, value } => (Some(slot), &[value]),
            Op::Assign { slot, value } => (None, &[Atom::Slot(slot), value]),
            Op::Compute { slot, left, right, .. } => (Some(slot), &[left, right]),
            Op::Fetch { slot, address } => (Some(slot), &[address]),
            Op::Load { slot, cell, .. } => (Some(slot), &[cell]),
            Op::Store { cell, value, .. } => (None, &[cell, value]),
            Op::Check(ref check) => (None, &[check.value, check.least, check.most]),
            Op::Require(condition) => (None, &[condition]),
            Op::If { condition, ref then, ref otherwise } => {
                [then, otherwise].into_iter().for_each(|block| add_free(block, free));
                (None, &[condition])
            }
            Op::For { counter, from, to, running, ref body, .. } => {
                add_free(body, free);
                (Some(counter), &[from, to, running])
            }
            Op::While { ref test, condition, ref body, .. } => {
                add_free(body, free);
                free.extend(condition.slot());
                add_free(test, free);
                (None, &[])
            }
            Op::Label(_) | Op::PrintText(_) | Op::PrintValue(..) | Op::PrintLetter(_) | Op::Yield(_) => {
                (None, &[])
            }
        };
        defined.inspect(|slot| _ = free.remove(slot));
        free.extend(read.iter().filter_map(|atom| atom.slot()));
    }
}
