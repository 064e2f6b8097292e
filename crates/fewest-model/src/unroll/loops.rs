//! Loops: unrolled if they are short, and otherwise kept as nodes.

use std::collections::BTreeSet;

use super::unroller::{Test, Unrolled, Unroller};
use super::{Bounds, Kind, Loop, Node};
use crate::program::Operator::{Add, And, Equal, Less, Subtract, Unequal};
use crate::program::{Atom, Op, Program, Slot};

/// The most rounds to unroll when the state decides how many of them happen.
const LONGEST_GUESS: i64 = 8;

/// How a round ended, unless it ran to its end.
const REJECTED: i64 = 1;
const DEFERRED: i64 = 2;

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
    pub(super) fn count(&mut self, counter: Slot, bounds: [Atom; 2], running: Atom, body: &[Op]) -> Unrolled {
        let [from, to] = bounds.map(|bound| self.get(bound));
        let goes_on = |this: &mut Self, value| {
            let (is_inside, running) = (this.graph.binary(Less, value, to), this.get(running));
            this.graph.binary(And, is_inside, running)
        };
        let (of_from, of_to) = (self.graph.bounds(from), self.graph.bounds(to));
        let is_known = self.graph.value(from).and(self.graph.value(to)).is_some();
        let longest = if is_known { self.longest } else { self.longest.min(LONGEST_GUESS) };
        let rounds = of_to.most.saturating_sub(of_from.least);
        if rounds > longest {
            self.define(counter, from);
            let enters = goes_on(self, from);
            return self.keep_loop(
                enters,
                Some((counter, Bounds::new(of_from.least, of_to.most - 1))),
                body,
                |this| {
                    let value = this.get(Atom::Slot(counter));
                    this.run(body)?;
                    let next = this.graph.with_constant(Add, value, 1);
                    this.define(counter, next);
                    Ok(goes_on(this, next))
                },
            );
        }
        // Each round is for a value, and not for a distance from `from`, so that its indices are known.
        for value in of_from.least..of_to.most {
            self.spend(1)?;
            let value = self.graph.constant(value);
            let (goes_on, is_early) = (goes_on(self, value), self.graph.binary(Less, value, from));
            let has_begun = self.graph.not(is_early);
            let happens = self.graph.binary(And, goes_on, has_begun);
            self.define(counter, value);
            self.fork(happens, |this| this.run(body), |_| Ok(()))?;
        }
        Ok(())
    }

    pub(super) fn repeat(&mut self, test: &[Op], condition: Atom, body: &[Op]) -> Unrolled {
        let holds = |this: &mut Self| this.run(test).map(|()| this.get(condition));
        let enters = holds(self)?;
        self.keep_loop(enters, None, body, |this| this.run(body).and_then(|()| holds(this)))
    }

    /// `round` runs `body`, and says whether to go on. A counter comes with its bounds within a round.
    fn keep_loop(
        &mut self,
        enters: Node,
        counter: Option<(Slot, Bounds)>,
        body: &[Op],
        round: impl FnOnce(&mut Self) -> Unrolled<Node>,
    ) -> Unrolled {
        let enters = self.graph.binary(And, self.path, enters);
        if enters == Node::FALSE || self.is_over {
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
        let first_inside = self.graph.frontier();
        let carried = Vec::from_iter((0..firsts.len()).map(|position| {
            let counter = counter.filter(|_| position + 1 == slots.len());
            self.graph.carried(counter.map_or(Bounds::ANY, |(_, bounds)| bounds))
        }));
        self.put_carried(&slots, &words, &carried);
        let (repeats, ending) = self.one_round(round)?;
        let nexts = self.take_carried(&slots, &words, ending);

        let roots = Vec::from_iter(nexts.iter().copied().chain([repeats]));
        let mut captured = self.graph.needs(&roots, |node| node < first_inside, usize::MAX);
        captured.retain(|&node| node < first_inside);
        let count = firsts.len();
        self.graph.loops.push(Loop { enters, repeats, firsts, carried, nexts, captured });
        let whole = self.graph.node(Kind::Loop(self.graph.loops.len() - 1), Bounds::ANY);
        let outcomes =
            Vec::from_iter((0..count).map(|at| self.graph.node(Kind::Outcome(whole, at), Bounds::ANY)));
        self.put_carried(&slots, &words, &outcomes);

        let is_deferred = self.graph.with_constant(Equal, outcomes[count - 1], DEFERRED);
        self.tests.push(Test::Defer(is_deferred));
        let applies = self.graph.with_constant(Unequal, outcomes[count - 1], REJECTED);
        self.tests.push(Test::Require(applies));
        Ok(())
    }

    /// Gives whether another round follows, and how this one ended.
    fn one_round(&mut self, round: impl FnOnce(&mut Self) -> Unrolled<Node>) -> Unrolled<(Node, Node)> {
        let (path, in_loop, first_test, began) = (self.path, self.in_loop, self.tests.len(), self.work);
        (self.path, self.in_loop) = (Node::TRUE, true);
        let goes_on = round(self)?;
        self.fuel = self.graph.with_constant(Subtract, self.fuel, (self.work - began + 1) as i64);
        let is_spent = self.graph.binary(Less, self.fuel, Node::FALSE);
        self.defer(is_spent);
        (self.path, self.in_loop) = (path, in_loop);

        let [rejected, deferred] = [REJECTED, DEFERRED].map(|ending| self.graph.constant(ending));
        let ending = self.tests.drain(first_test..).rev().fold(Node::FALSE, |later, test| match test {
            Test::Require(condition) => self.graph.select(condition, later, rejected),
            Test::Defer(condition) => self.graph.select(condition, deferred, later),
        });
        let is_whole = self.graph.not(ending);
        Ok((self.graph.binary(And, is_whole, goes_on), ending))
    }

    /// The values that pass from round to round: slots, words, the fuel, and the ending.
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
