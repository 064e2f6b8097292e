//! A sum of a weight for the value of each cell, read from a packed state a byte at a time.

use crate::packed::{Field, Layout};
use crate::task::{Cell, Value};

/// Adjacent cells share a table up to this many bits.
const GROUP_BITS: u32 = 8;

pub struct Linear {
    /// The bits of each group of cells, and where its table begins.
    groups: Vec<(Field, usize)>,
    weights: Vec<u64>,
}

impl Linear {
    /// Only `cells` have weights. They are asked for any value that fits their bits.
    pub fn new(layout: &Layout, cells: &[Cell], weight: &dyn Fn(Cell, Value) -> u64) -> Self {
        let (mut groups, mut weights) = (Vec::<(Field, usize)>::new(), Vec::new());
        for &cell in cells {
            let field = layout.fields[cell];
            let adjoins = |group: &Field| {
                (group.word, group.shift + group.width() as u8) == (field.word, field.shift)
                    && group.width() + field.width() <= GROUP_BITS
            };
            let below = match groups.last_mut().filter(|(group, _)| adjoins(group)) {
                Some((group, first)) => {
                    group.mask |= field.mask << group.width();
                    weights.split_off(*first)
                }
                None => {
                    groups.push((field, weights.len()));
                    vec![0]
                }
            };
            for own in (0..=field.mask).map(|value| weight(cell, value)) {
                weights.extend(below.iter().map(|sum| own.wrapping_add(*sum)));
            }
        }
        Self { groups, weights }
    }

    #[inline]
    pub fn of(&self, words: &[u64]) -> u64 {
        self.groups.iter().fold(0, |sum, &(field, first)| {
            sum.wrapping_add(self.weights[first + usize::from(field.get(words))])
        })
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.weights[..])
    }
}
