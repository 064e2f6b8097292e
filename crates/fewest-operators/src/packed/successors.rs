//! Applies operators to packed states.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::layout::{Field, Layout};
use super::matcher::Matcher;
use crate::task::{Operator, Source, Value};

/// The successor generator for a list of operators.
pub struct Successors {
    matcher: Matcher,
    operators: Vec<Compiled>,
    writes: Vec<Write>,
    maps: Vec<Map>,
}

struct Compiled {
    writes: Range<u32>,
    maps: Range<u32>,
    cost: u64,
}

/// Changes the word `to`: it keeps some bits, sets some, and takes some from the word `from`, rotated.
struct Write {
    keep: u64,
    set: u64,
    take: u64,
    rotation: u32,
    from: u8,
    to: u8,
}

/// Fills a field that a [`Write`] has cleared.
struct Map {
    from: Field,
    to: Field,
    table: Arc<Vec<Value>>,
}

impl Successors {
    /// Operators with the same effects and cost share their code, which then stays in the cache, and their position.
    pub fn new(operators: &[Operator], layout: &Layout) -> Self {
        let (mut compiled, mut known) = (Self::matching(operators, layout), HashMap::default());
        let positions = Vec::from_iter(operators.iter().map(|operator| {
            *known.entry((&operator.effects, operator.cost)).or_insert_with(|| {
                compiled.add(operator, &layout.fields);
                compiled.operators.len() - 1
            })
        }));
        compiled.matcher.renumber(&positions);
        compiled
    }

    /// Each operator keeps its own position.
    pub fn numbered(operators: &[Operator], layout: &Layout) -> Self {
        let mut compiled = Self::matching(operators, layout);
        operators.iter().for_each(|operator| compiled.add(operator, &layout.fields));
        compiled
    }

    fn matching(operators: &[Operator], layout: &Layout) -> Self {
        let matcher =
            Matcher::new(&Vec::from_iter(operators.iter().map(|operator| &operator.precondition)), layout);
        Self { matcher, operators: Vec::new(), writes: Vec::new(), maps: Vec::new() }
    }

    fn add(&mut self, operator: &Operator, fields: &[Field]) {
        let (first, first_map) = (self.writes.len(), self.maps.len());
        for (cell, source) in &operator.effects {
            let to = fields[*cell];
            let mut write = Write { keep: !to.bits(), set: 0, take: 0, rotation: 0, from: 0, to: to.word };
            match source {
                Source::Constant(value) => write.set = to.place(*value),
                Source::Copy(from) => {
                    let from = fields[*from];
                    (write.from, write.take) = (from.word, from.place(to.mask));
                    write.rotation = u32::from(to.shift.wrapping_sub(from.shift) % 64);
                }
                Source::Map(from, table) => {
                    self.maps.push(Map { from: fields[*from], to, table: table.clone() })
                }
            }
            // Cells that move together share one write.
            let can_share = |other: &&mut Write| {
                other.to == write.to
                    && (other.take == 0
                        || write.take == 0
                        || (other.from, other.rotation) == (write.from, write.rotation))
            };
            match self.writes[first..].iter_mut().find(can_share) {
                Some(other) if write.take == 0 => {
                    (other.keep, other.set) = (other.keep & write.keep, other.set | write.set)
                }
                Some(other) => {
                    *other = Write {
                        keep: other.keep & write.keep,
                        set: other.set,
                        take: other.take | write.take,
                        ..write
                    }
                }
                None => self.writes.push(write),
            }
        }
        let [writes, maps] = [first..self.writes.len(), first_map..self.maps.len()]
            .map(|range| range.start as u32..range.end as u32);
        self.operators.push(Compiled { writes, maps, cost: operator.cost });
    }

    /// Calls `each` with the position, the successor and the cost of every operator that applies.
    #[inline(always)]
    pub fn for_each<const W: usize>(&self, words: &[u64; W], mut each: impl FnMut(usize, [u64; W], u64)) {
        self.matcher.for_each(
            words,
            #[inline(always)]
            |index| {
                let (Compiled { writes, maps, cost }, mut next) = (&self.operators[index], *words);
                for write in &self.writes[writes.start as usize..writes.end as usize] {
                    let (taken, word) = (
                        words[usize::from(write.from) % W] & write.take,
                        &mut next[usize::from(write.to) % W],
                    );
                    *word = *word & write.keep | write.set | taken.rotate_left(write.rotation);
                }
                for Map { from, to, table } in &self.maps[maps.start as usize..maps.end as usize] {
                    next[usize::from(to.word) % W] |= to.place(table[usize::from(from.get(words))]);
                }
                each(index, next, *cost);
            },
        );
    }

    pub fn bytes(&self) -> usize {
        self.matcher.bytes()
            + size_of_val(&self.operators[..])
            + size_of_val(&self.writes[..])
            + size_of_val(&self.maps[..])
    }
}
