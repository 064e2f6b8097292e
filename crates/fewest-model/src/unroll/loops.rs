//! Loops: unrolled if they are short, and otherwise kept as nodes.

use std::collections::BTreeSet;

use super::unroller::{Attempt, Test, Unroller};
use super::{Interval, Loop, Node, NodeKind};
use crate::program::Operator::{Add, And, AtMost, Equal, Less, Subtract, Unequal};
use crate::program::{Atom, Op, Program, Slot};

/// The most iterations to unroll when the trip count depends on the state.
const MAX_SPECULATIVE_UNROLL: i64 = 8;

/// How an iteration ended early.
const REJECTED: i64 = 1;
const BAILED_OUT: i64 = 2;

/// What a loop's body changes.
#[derive(Default)]
struct Changes {
    slots: BTreeSet<Slot>,
    variables: BTreeSet<usize>,
    /// How many operations were looked at.
    size: usize,
}

impl Changes {
    /// Goes backwards, so that a slot's definition is met after its assignments.
    fn add(&mut self, block: &[Op]) {
        self.size += block.len();
        for op in block.iter().rev() {
            match op {
                Op::Assign { slot, .. } => drop(self.slots.insert(*slot)),
                Op::Define { slot, .. } => drop(self.slots.remove(slot)),
                Op::Store { variable, .. } => drop(self.variables.insert(*variable)),
                Op::If { then, otherwise, .. } => {
                    [then, otherwise].into_iter().for_each(|block| self.add(block))
                }
                Op::For { body, .. } | Op::While { body, .. } => self.add(body),
                _ => {}
            }
        }
    }

    fn words(&self, program: &Program) -> BTreeSet<usize> {
        let bits = self.variables.iter().map(|&variable| program.layout.variables[variable].bits());
        bits.filter(|bits| !bits.is_empty()).flat_map(|bits| bits.start / 64..bits.end.div_ceil(64)).collect()
    }
}

impl Unroller<'_> {
    pub(super) fn count(&mut self, counter: Slot, bounds: [Atom; 2], running: Atom, body: &[Op]) -> Attempt {
        let [from, to] = bounds.map(|bound| self.get(bound));
        let goes_on = |this: &mut Self, value| {
            let (is_inside, running) = (this.graph.binary(Less, value, to), this.get(running));
            this.graph.binary(And, is_inside, running)
        };
        let [of_from, of_to] = [from, to].map(|bound| self.bounds_here(bound));
        let is_known = self.graph.value(from).and(self.graph.value(to)).is_some();
        let max_unroll = if is_known { self.max_unroll } else { self.max_unroll.min(MAX_SPECULATIVE_UNROLL) };
        let trip_count = of_to.most.saturating_sub(of_from.least);
        if trip_count > max_unroll {
            self.define(counter, from);
            let enters = goes_on(self, from);
            // The loop also runs where the facts do not hold.
            let values = Interval::new(self.graph.bounds(from).least, self.graph.bounds(to).most - 1);
            return self.keep_loop(enters, Some((counter, values)), body, |this| {
                let value = this.get(Atom::Slot(counter));
                this.run(body)?;
                let next = this.graph.with_constant(Add, value, 1);
                this.define(counter, next);
                Ok(goes_on(this, next))
            });
        }
        // Unroll by the counter's value, not its offset from `from`, so that indices are constant.
        for value in of_from.least..of_to.most {
            self.spend(1)?;
            let (node, mut happens) = (self.graph.constant(value), self.get(running));
            if value >= of_to.least {
                happens = goes_on(self, node);
            }
            if value < of_from.most {
                let has_begun = self.graph.binary(AtMost, from, node);
                happens = self.graph.binary(And, happens, has_begun);
            }
            self.define(counter, node);
            self.branch_on(happens, |this| this.run(body), |_| Ok(()))?;
        }
        Ok(())
    }

    pub(super) fn repeat(&mut self, test: &[Op], condition: Atom, body: &[Op]) -> Attempt {
        let holds = |this: &mut Self| this.run(test).map(|()| this.get(condition));
        let enters = holds(self)?;
        self.keep_loop(enters, None, body, |this| this.run(body).and_then(|()| holds(this)))
    }

    /// `iteration` runs `body`, and returns whether to continue. A counter comes with its interval inside the loop.
    fn keep_loop(
        &mut self,
        enters: Node,
        counter: Option<(Slot, Interval)>,
        body: &[Op],
        iteration: impl FnOnce(&mut Self) -> Attempt<Node>,
    ) -> Attempt {
        let enters = self.graph.binary(And, self.path, enters);
        if enters == Node::FALSE || self.is_unreachable {
            return Ok(());
        }
        let mut changes = Changes::default();
        changes.add(body);
        let (slots, words) = (
            Vec::from_iter(changes.slots.iter().copied().chain(counter.map(|(slot, _)| slot))),
            changes.words(self.program),
        );
        self.spend(changes.size + words.len())?;

        let firsts = self.take_carried(&slots, &words, Node::FALSE);
        let first_inside = self.graph.next_node();
        let carried = Vec::from_iter((0..firsts.len()).map(|position| {
            let counter = counter.filter(|_| position + 1 == slots.len());
            self.graph.carried(counter.map_or(Interval::ANY, |(_, bounds)| bounds))
        }));
        self.put_carried(&slots, &words, &carried);
        let (repeats, ending) = self.one_iteration(iteration)?;
        let nexts = self.take_carried(&slots, &words, ending);

        let roots = Vec::from_iter(nexts.iter().copied().chain([repeats]));
        let mut captured = self.graph.dependencies(&roots, |node| node < first_inside, usize::MAX);
        captured.retain(|&node| node < first_inside);
        let count = firsts.len();
        self.graph.loops.push(Loop { enters, repeats, firsts, carried, nexts, captured });
        let whole = self.graph.node(NodeKind::Loop(self.graph.loops.len() - 1), Interval::ANY);
        let outcomes =
            Vec::from_iter((0..count).map(|at| self.graph.node(NodeKind::Outcome(whole, at), Interval::ANY)));
        self.put_carried(&slots, &words, &outcomes);

        let has_bailed_out = self.graph.with_constant(Equal, outcomes[count - 1], BAILED_OUT);
        self.tests.push(Test::Bailout(has_bailed_out));
        let applies = self.graph.with_constant(Unequal, outcomes[count - 1], REJECTED);
        self.tests.push(Test::Require(applies));
        Ok(())
    }

    /// Returns whether another iteration follows, and how this one ended.
    fn one_iteration(&mut self, iteration: impl FnOnce(&mut Self) -> Attempt<Node>) -> Attempt<(Node, Node)> {
        let (path, in_loop, first_test, began) = (self.path, self.in_loop, self.tests.len(), self.work);
        (self.path, self.in_loop) = (Node::TRUE, true);
        let goes_on = iteration(self)?;
        self.fuel = self.graph.with_constant(Subtract, self.fuel, (self.work - began + 1) as i64);
        let is_spent = self.graph.binary(Less, self.fuel, Node::FALSE);
        self.bail_out(is_spent);
        (self.path, self.in_loop) = (path, in_loop);

        let [rejected, bailed_out] = [REJECTED, BAILED_OUT].map(|ending| self.graph.constant(ending));
        let ending = self.tests.drain(first_test..).rev().fold(Node::FALSE, |later, test| match test {
            Test::Require(condition) => self.graph.select(condition, later, rejected),
            Test::Bailout(condition) => self.graph.select(condition, bailed_out, later),
        });
        let is_whole = self.graph.not(ending);
        Ok((self.graph.binary(And, is_whole, goes_on), ending))
    }

    /// The loop-carried values: slots, words, the fuel, and the ending.
    fn take_carried(&mut self, slots: &[Slot], words: &BTreeSet<usize>, ending: Node) -> Vec<Node> {
        self.memory.flush_all(&mut self.graph, &self.program.layout);
        let mut values = Vec::from_iter(slots.iter().map(|&slot| self.get(Atom::Slot(slot))));
        values.extend(words.iter().map(|&word| self.memory.word(&mut self.graph, word)));
        values.extend([self.fuel, ending]);
        values
    }

    fn put_carried(&mut self, slots: &[Slot], words: &BTreeSet<usize>, values: &[Node]) {
        slots.iter().zip(values).for_each(|(&slot, &value)| self.assign(slot, value));
        words
            .iter()
            .zip(&values[slots.len()..])
            .for_each(|(&word, &value)| self.memory.set_word(word, value));
        self.fuel = values[values.len() - 2];
    }
}
