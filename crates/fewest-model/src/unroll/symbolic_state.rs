//! The symbolic state during a move.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Graph, Interval, Node, NodeKind};
use crate::program::Operator::{Add, And, Equal, Multiply, Or, Shift, Subtract};
use crate::program::{Layout, Variable};

/// A cell that may lie in more words than this is read by an indexed load, and not from each in turn.
const MAX_WORDS_TRIED: usize = 4;

/// A cell holds its value minus the least value of its type.
#[derive(Clone)]
pub struct SymbolicState {
    /// The words that differ from those before the move.
    words: BTreeMap<usize, Node>,
    /// Writes to known cells that have yet to reach the words, by variable and cell.
    pending: BTreeMap<(usize, usize), Node>,
}

impl SymbolicState {
    pub const UNCHANGED: Self = Self { words: BTreeMap::new(), pending: BTreeMap::new() };

    /// What it costs to copy.
    pub fn size(&self) -> usize {
        self.words.len() + self.pending.len()
    }

    pub fn word(&self, graph: &mut Graph, index: usize) -> Node {
        self.words.get(&index).copied().unwrap_or_else(|| graph.node(NodeKind::Word(index), Interval::ANY))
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
        let (bit, words) = first_bit(graph, declared, cell);
        let is_untouched = self.words.range(words.clone()).next().is_none();
        let mut bits = Node::FALSE;
        if words.len() > MAX_WORDS_TRIED {
            bits = self.bits_from(graph, bit, words);
        } else {
            for (index, distance) in distances(graph, bit, words) {
                let (word, back) = (self.word(graph, index), graph.binary(Subtract, Node::FALSE, distance));
                let piece = graph.binary(Shift, word, back);
                bits = graph.binary(Or, bits, piece);
            }
        }
        let value = graph.with_constant(And, bits, declared.mask() as i64);
        if is_untouched {
            graph.cap(value, declared.values.count - 1);
        }
        value
    }

    /// The bits from `bit` on, of which only those within `words` are right.
    fn bits_from(&self, graph: &mut Graph, bit: Node, words: Range<usize>) -> Node {
        let (first, offset) = (graph.with_constant(Shift, bit, -6), graph.with_constant(And, bit, 63));
        let back = graph.binary(Subtract, Node::FALSE, offset);
        let [low, high] = [0, 1].map(|later| {
            let index = graph.with_constant(Add, first, later);
            let before = graph.node(NodeKind::WordAt(index), Interval::ANY);
            let word = self.words.range(words.clone()).fold(before, |word, (&changed, &value)| {
                let is_changed = graph.with_constant(Equal, index, changed as i64);
                graph.select(is_changed, value, word)
            });
            let distance = graph.with_constant(Add, back, 64 * later);
            graph.binary(Shift, word, distance)
        });
        graph.binary(Or, low, high)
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

    /// Joins two branches: the result is `then` where `condition` is true, and `self` elsewhere.
    pub fn merge(&mut self, graph: &mut Graph, layout: &Layout, condition: Node, mut then: Self) {
        if self.words == then.words {
            // Each list is sorted, and most of the writes came before the branch.
            let differing = |one: &Self, other: &Self| {
                let mut others = other.pending.iter().peekable();
                let is_new = move |write: &(&(usize, usize), &Node)| {
                    while others.next_if(|other| other.0 < write.0).is_some() {}
                    others.next_if(|other| other == write).is_none()
                };
                Vec::from_iter(one.pending.iter().filter(is_new).map(|(&place, _)| place))
            };
            for (variable, cell) in [differing(self, &then), differing(&then, self)].concat() {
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

    /// If the move only permutes cells: the source of each cell's value.
    pub fn permutation(&mut self, graph: &mut Graph, layout: &Layout) -> Option<Vec<usize>> {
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

/// A cell index is in range on any path that is taken. Clamping it keeps its interval tight on the others too.
fn within(graph: &mut Graph, variable: &Variable, cell: Node) -> Node {
    graph.clamp(cell, 0, variable.cells().saturating_sub(1) as i64)
}

/// The words that a cell may overlap, each with the offset of the cell's lowest bit from the word's.
fn locate(graph: &mut Graph, variable: &Variable, cell: Node) -> Vec<(usize, Node)> {
    let (bit, words) = first_bit(graph, variable, cell);
    distances(graph, bit, words)
}

/// The position of a cell's lowest bit, and the words that the cell may overlap.
fn first_bit(graph: &mut Graph, variable: &Variable, cell: Node) -> (Node, Range<usize>) {
    if variable.bits().is_empty() {
        return (Node::FALSE, 0..0);
    }
    let offset = graph.with_constant(Multiply, cell, variable.width() as i64);
    let bit = graph.with_constant(Add, offset, variable.first_bit as i64);
    let Interval { least, most } = graph.bounds(bit);
    (bit, least as usize / 64..(most as usize + variable.width()).div_ceil(64))
}

fn distances(graph: &mut Graph, bit: Node, words: Range<usize>) -> Vec<(usize, Node)> {
    words.map(|index| (index, graph.with_constant(Subtract, bit, 64 * index as i64))).collect()
}
