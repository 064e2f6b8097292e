//! Which bits each cell takes.

use crate::task::{Cell, Value, Values};

/// The bits of one cell. They lie in one word, and a cell with only one value has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub word: u8,
    pub shift: u8,
    pub mask: Value,
}

impl Field {
    #[inline(always)]
    pub fn get(self, words: &[u64]) -> Value {
        (words[usize::from(self.word)] >> self.shift) as Value & self.mask
    }

    /// `value` in its place in the word.
    #[inline(always)]
    pub fn place(self, value: Value) -> u64 {
        u64::from(value & self.mask) << self.shift
    }

    pub fn bits(self) -> u64 {
        self.place(Value::MAX)
    }

    pub fn width(self) -> u32 {
        self.mask.count_ones()
    }
}

#[derive(Clone)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub words: usize,
    /// The value of each cell that has no bits, and 0 for the others.
    constants: Vec<Value>,
}

impl Layout {
    /// The `nibbles` come first, at four bits each. `None` if it takes more than `most_words`.
    pub fn new(domains: &[Values], nibbles: &[Cell], most_words: usize) -> Option<Self> {
        let (mut fields, mut bit) = (vec![Field::default(); domains.len()], 0usize);
        let others =
            (0..domains.len()).filter(|cell| domains[*cell].only().is_none() && !nibbles.contains(cell));
        let others = others.map(|cell| (cell, domains[cell].end().next_power_of_two().ilog2() as usize));
        for (cell, width) in nibbles.iter().map(|&cell| (cell, 4)).chain(others) {
            if bit % 64 + width > 64 {
                bit = bit.next_multiple_of(64);
            }
            if bit / 64 == most_words {
                return None;
            }
            fields[cell] =
                Field { word: (bit / 64) as u8, shift: (bit % 64) as u8, mask: Value::MAX >> (16 - width) };
            bit += width;
        }
        let constants = domains.iter().map(|values| values.only().unwrap_or(0)).collect();
        Some(Self { fields, words: bit.div_ceil(64).max(1), constants })
    }

    pub fn pack<const W: usize>(&self, state: &[Value]) -> [u64; W] {
        let mut words = [0; W];
        self.fields
            .iter()
            .zip(state)
            .for_each(|(field, &value)| words[usize::from(field.word)] |= field.place(value));
        words
    }

    pub fn unpack(&self, words: &[u64]) -> Vec<Value> {
        self.fields.iter().zip(&self.constants).map(|(field, constant)| field.get(words) | constant).collect()
    }
}
