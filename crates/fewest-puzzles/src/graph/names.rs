//! A table of names, each with an id in order of appearance.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::vertices::HIGHEST_ID;
use crate::input::InputError;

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

    /// A name that differs from `name` at most as a slip of typing would.
    pub fn like(&self, name: &str) -> Option<&str> {
        (0..self.len()).map(|id| self.get(id)).find(|other| folded(other).eq(folded(name)))
    }

    /// Two names that differ only as a slip of typing would.
    pub fn lookalikes(&self) -> Option<[&str; 2]> {
        let key = |id| {
            let mut hasher = self.hasher.build_hasher();
            folded(self.get(id)).for_each(|character| character.hash(&mut hasher));
            (hasher.finish() as u32, id)
        };
        let mut keys: Vec<(u32, u32)> = (0..self.len()).map(key).collect();
        keys.sort_unstable();
        let pairs = keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]);
        let alike = pairs.filter(|&[first, second]| folded(self.get(first)).eq(folded(self.get(second))));
        alike.min().map(|ids| ids.map(|id| self.get(id)))
    }

    /// The table counts three times: while it doubles, both copies are held. That room also serves
    /// [`lookalikes`](Self::lookalikes).
    pub fn bytes(&self) -> usize {
        self.text.joined.len() + size_of_val(&self.text.ends[..]) + 3 * self.ids.allocation_size()
    }
}

/// A name without its case, its spaces, or a final `.` or `.0`.
fn folded(name: &str) -> impl Iterator<Item = char> {
    let name = name.strip_suffix(".0").or(name.strip_suffix('.')).unwrap_or(name);
    name.chars().filter(|character| !character.is_whitespace()).flat_map(char::to_lowercase)
}
