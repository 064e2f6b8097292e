//! A table of names, each with an id in order of appearance.

use std::hash::BuildHasher;

use encoding_rs::WINDOWS_1252;
use fewest_puzzle::input::InputError;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use unicode_normalization::UnicodeNormalization;

use super::decimal::{Decimal, write_scaled};

/// The highest number that can be its own id. One more still fits in 32 bits, as the count of ids.
pub const HIGHEST_ID: u32 = u32::MAX - 2;

/// Distinct names, end to end in one string.
#[derive(Default)]
pub struct Names {
    text: Text,
    ids: HashTable<u32>,
    hasher: RandomState,
}

#[derive(Default)]
struct Text {
    joined: String,
    ends: Vec<usize>,
}

impl Text {
    fn get(&self, id: u32) -> &str {
        let start = id.checked_sub(1).map_or(0, |previous| self.ends[previous as usize]);
        &self.joined[start..self.ends[id as usize]]
    }
}

impl Names {
    pub fn len(&self) -> u32 {
        self.text.ends.len() as u32
    }

    pub fn get(&self, id: u32) -> &str {
        self.text.get(id)
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.ids.find(self.hasher.hash_one(name), |&id| self.get(id) == name).copied()
    }

    pub fn intern(&mut self, name: &str) -> Result<u32, InputError> {
        if let Some(id) = self.find(name) {
            return Ok(id);
        }
        let (id, Self { text, ids, hasher }) = (self.len(), self);
        if id > HIGHEST_ID {
            return Err(InputError::new("there are too many vertices to number in 32 bits"));
        }
        let room = text.joined.try_reserve(name.len()).is_ok()
            && text.ends.try_reserve(1).is_ok()
            && ids.try_reserve(1, |&id| hasher.hash_one(text.get(id))).is_ok();
        if !room {
            return Err(InputError::out_of_memory());
        }
        text.joined.push_str(name);
        text.ends.push(text.joined.len());
        ids.insert_unique(hasher.hash_one(name), id, |&id| hasher.hash_one(text.get(id)));
        Ok(id)
    }

    /// A name that is the same as `name` after [`fold`].
    pub fn like(&self, name: &str) -> Option<&str> {
        let [mut wanted, mut folded] = [String::new(), String::new()];
        fold(name, &mut wanted);
        (0..self.len()).map(|id| self.get(id)).find(|other| fold(other, &mut folded) == wanted)
    }

    /// Two names that are the same after [`fold`].
    pub fn lookalikes(&self) -> Option<[&str; 2]> {
        let [mut one, mut other] = [String::new(), String::new()];
        let key = |id| (self.hasher.hash_one(fold(self.get(id), &mut one)) as u32, id);
        let mut keys: Vec<(u32, u32)> = (0..self.len()).map(key).collect();
        keys.sort_unstable();
        let pairs = keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]);
        let alike = pairs
            .filter(|&[first, second]| fold(self.get(first), &mut one) == fold(self.get(second), &mut other));
        alike.min().map(|ids| ids.map(|id| self.get(id)))
    }

    /// The table counts three times: while it doubles, both copies are held. That room also serves
    /// [`lookalikes`](Self::lookalikes).
    pub fn bytes(&self) -> usize {
        self.text.joined.len() + size_of_val(&self.text.ends[..]) + 3 * self.ids.allocation_size()
    }
}

/// Writes a name in a form that its lookalikes share: without its case, its spaces or a final `.`, with one spelling
/// of each number and accent, and mended if it is UTF-8 that was read as Latin-1, as in a file that mixes the two.
fn fold<'a>(name: &str, out: &'a mut String) -> &'a str {
    let mut write = |name: &str| {
        out.clear();
        match Decimal::parse(name) {
            Ok(number) if !number.is_rounded && name.contains(['.', 'e', 'E']) => {
                write_scaled(number.units, number.places, out).expect("a string takes any text");
            }
            _ => {
                let characters = name.strip_suffix('.').unwrap_or(name).chars();
                out.extend(
                    characters.filter(|character| !character.is_whitespace()).flat_map(char::to_lowercase),
                );
            }
        }
    };
    if name.is_ascii() {
        write(name);
    } else {
        let (bytes, _, is_lossy) = WINDOWS_1252.encode(name);
        write(&String::from_iter(str::from_utf8(&bytes).ok().filter(|_| !is_lossy).unwrap_or(name).nfkc()));
    }
    out
}
