//! The state as a move changes it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Bounds, Graph, Kind, Node};
use crate::program::Operator::{Add, And, Multiply, Or, Shift, Subtract};
use crate::program::{Layout, Variable};

/// Cells hold their value less the first of their type.
#[derive(Clone)]
pub struct Memory {
    /// The words that differ from those before the move.
    words: BTreeMap<usize, Node>,
    /// Writes to known cells that have yet to reach the words, by variable and cell.
    pending: BTreeMap<(usize, usize), Node>,
}

impl Memory {
    pub const UNCHANGED: Self = Self { words: BTreeMap::new(), pending: BTreeMap::new() };

    /// What it costs to copy.
    pub fn size(&self) -> usize {
        self.words.len() + self.pending.len()
    }

    pub fn word(&self, graph: &mut Graph, index: usize) -> Node {
        self.words.get(&index).copied().unwrap_or_else(|| graph.node(Kind::Word(index), Bounds::ANY))
    }

    pub fn set_word(&mut self, index: usize, word: Node) {
        self.words.insert(index, word);
    }

    pub fn read(&mut self, graph: &mut Graph, layout: &Layout, variable: usize, cell: Node) -> Node {
        let declared = &layout.variables[variable];
        let cell = within(graph, declared, cell);
        match graph.value(cell) {
            Some(cell) if let Some(&value) = self.pending.get(&(variable, cell as usize)) => return value,
            Some(_) => {}
            None => self.flush(graph, layout, variable..variable + 1),
        }
        let (mut bits, mut is_untouched) = (Node::FALSE, true);
        for (index, distance) in locate(graph, declared, cell) {
            is_untouched &= !self.words.contains_key(&index);
            let (word, back) = (self.word(graph, index), graph.binary(Subtract, Node::FALSE, distance));
            let piece = graph.binary(Shift, word, back);
            bits = graph.binary(Or, bits, piece);
        }
        let value = graph.with_constant(And, bits, declared.mask() as i64);
        if is_untouched {
            graph.cap(value, declared.values.count - 1);
        }
        value
    }

    pub fn write(&mut self, graph: &mut Graph, layout: &Layout, variable: usize, cell: Node, value: Node) {
        let declared = &layout.variables[variable];
        let cell = within(graph, declared, cell);
        if let Some(cell) = graph.value(cell) {
            self.pending.insert((variable, cell as usize), value);
            return;
        }
        self.flush(graph, layout, variable..variable + 1);
        let mask = graph.constant(declared.mask() as i64);
        for (index, distance) in locate(graph, declared, cell) {
            let [mask, bits] = [mask, value].map(|bits| graph.binary(Shift, bits, distance));
            self.replace_bits(graph, index, mask, bits);
        }
    }

    fn replace_bits(&mut self, graph: &mut Graph, index: usize, mask: Node, bits: Node) {
        let (word, ones) = (self.word(graph, index), graph.constant(-1));
        let others = graph.binary(Subtract, ones, mask);
        let kept = graph.binary(And, word, others);
        self.set_word(index, graph.binary(Or, kept, bits));
    }

    /// Carries out the pending writes to some variables, with one mask for each word.
    pub fn flush(&mut self, graph: &mut Graph, layout: &Layout, variables: Range<usize>) {
        let mut changes = BTreeMap::new();
        for ((variable, cell), value) in
            self.pending.extract_if((variables.start, 0)..(variables.end, 0), |_, _| true)
        {
            let declared = &layout.variables[variable];
            let (cell, mask) = (graph.constant(cell as i64), graph.constant(declared.mask() as i64));
            for (index, distance) in locate(graph, declared, cell) {
                let (masks, bits) = changes.entry(index).or_insert((Node::FALSE, Node::FALSE));
                for (sum, part) in [(masks, mask), (bits, value)] {
                    let placed = graph.binary(Shift, part, distance);
                    *sum = graph.binary(Or, *sum, placed);
                }
            }
        }
        changes.into_iter().for_each(|(index, (mask, bits))| self.replace_bits(graph, index, mask, bits));
    }

    pub fn flush_all(&mut self, graph: &mut Graph, layout: &Layout) {
        self.flush(graph, layout, 0..layout.variables.len());
    }

    /// Becomes `then` where `condition` is true.
    pub fn merge(&mut self, graph: &mut Graph, layout: &Layout, condition: Node, mut then: Self) {
        if self.words == then.words {
            for (variable, cell) in Vec::from_iter(self.pending.keys().chain(then.pending.keys()).copied()) {
                let at = graph.constant(cell as i64);
                let [yes, no] = [&mut then, self].map(|side| side.read(graph, layout, variable, at));
                let merged = graph.select(condition, yes, no);
                // Both sides take it, so that a cell met twice is merged once.
                for side in [&mut then, self] {
                    side.pending.insert((variable, cell), merged);
                }
            }
            return;
        }
        then.flush_all(graph, layout);
        self.flush_all(graph, layout);
        for index in Vec::from_iter(self.words.keys().chain(then.words.keys()).copied()) {
            let (yes, no) = (then.word(graph, index), self.word(graph, index));
            let merged = graph.select(condition, yes, no);
            then.set_word(index, merged);
            self.set_word(index, merged);
        }
    }

    /// If all that has happened is that cells changed places: for each, the one its value came from.
    pub fn rearrangement(&mut self, graph: &mut Graph, layout: &Layout) -> Option<Vec<usize>> {
        let variables = layout.variables.iter().enumerate().filter(|(_, variable)| variable.width() > 0);
        let cells =
            variables.flat_map(|(index, variable)| (0..variable.cells()).map(move |cell| (index, cell)));
        let (mut unchanged, mut before, mut after) = (Self::UNCHANGED, Vec::new(), Vec::new());
        for (variable, cell) in cells {
            let cell = graph.constant(cell as i64);
            before.push(Some(unchanged.read(graph, layout, variable, cell)));
            after.push(self.read(graph, layout, variable, cell));
        }
        let take = |value| {
            let source = before.iter().position(|&old| old == Some(value))?;
            before[source] = None;
            Some(source)
        };
        after.into_iter().map(take).collect()
    }

    /// The words that have changed.
    pub fn into_words(mut self, graph: &mut Graph, layout: &Layout) -> Vec<(usize, Node)> {
        self.flush_all(graph, layout);
        self.words.into_iter().collect()
    }
}

/// A cell is in range on any path that is taken. Saying so makes the bounds tight on all of them.
fn within(graph: &mut Graph, variable: &Variable, cell: Node) -> Node {
    graph.clamp(cell, 0, variable.cells().saturating_sub(1) as i64)
}

/// The words that a cell may lie in, each with how far the cell's lowest bit is above its own.
fn locate(graph: &mut Graph, variable: &Variable, cell: Node) -> Vec<(usize, Node)> {
    if variable.bits().is_empty() {
        return Vec::new();
    }
    let offset = graph.with_constant(Multiply, cell, variable.width() as i64);
    let bit = graph.with_constant(Add, offset, variable.first_bit as i64);
    let Bounds { least, most } = graph.bounds(bit);
    let words = least as usize / 64..(most as usize + variable.width()).div_ceil(64);
    words.map(|index| (index, graph.with_constant(Subtract, bit, 64 * index as i64))).collect()
}
