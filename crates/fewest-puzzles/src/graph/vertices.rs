//! The names of the vertices, and their ids.

use std::fmt::{self, Write};
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::edges::Edges;
use crate::Request;
use crate::input::{InputError, quote};

/// The highest number that can be its own id. One more still fits in 32 bits, as the count of ids.
pub const HIGHEST_ID: u32 = u32::MAX - 2;

/// The least that listing a vertex's cost takes: its place in the adjacency arrays, and the search's record.
const BYTES_PER_LISTED_VERTEX: usize = 16;

/// While every name is a number, and the numbers are close together, each is its own id and no table is
/// kept. Otherwise ids count up from 0 in order of appearance.
#[derive(Default)]
pub struct Vertices {
    names: Option<Names>,
    /// The `n` of a header: the vertices are 1 to `n`, whether or not an edge meets them.
    declared: Option<u64>,
    /// Without names or a header: whether each number is a vertex.
    present: Vec<bool>,
}

impl Vertices {
    pub fn declare(&mut self, count: u64) {
        self.declared = Some(count);
    }

    pub fn are_numbers(&self) -> bool {
        self.names.is_none()
    }

    /// The ids of an edge's ends. The first name that is no id renumbers `edges`.
    pub fn ids(
        &mut self,
        ends: [&str; 2],
        edges: &mut Edges,
        request: &Request,
    ) -> Result<[u32; 2], InputError> {
        if self.are_numbers()
            && let [Some(from), Some(to)] = ends.map(own_id)
        {
            return Ok([from, to]);
        }
        let names = self.name_all(edges, request)?;
        Ok([names.intern(ends[0])?, names.intern(ends[1])?])
    }

    /// Fixes the ids once all edges are read, renumbering them if the numbers leave wide gaps.
    pub fn settle(
        &mut self,
        edges: &mut Edges,
        lists_all: bool,
        request: &Request,
    ) -> Result<(), InputError> {
        // Up to here, the unused ids take less memory than a table of names would.
        let dense = (8 * edges.len() as u64 + (1 << 16)).min(HIGHEST_ID.into());
        match self.declared {
            Some(count) if lists_all && count > HIGHEST_ID.into() => return Err(InputError::out_of_memory()),
            Some(count) if lists_all => request.afford(count as usize * BYTES_PER_LISTED_VERTEX)?,
            Some(count) if count <= dense => {}
            None if self.are_numbers() => {
                let mut highest = 0;
                edges.for_each_end(|end| highest = highest.max(end));
                if u64::from(highest) > dense {
                    return self.name_all(edges, request).map(drop);
                }
                request.afford(edges.bytes() + highest as usize)?;
                self.present = vec![false; highest as usize + 1];
                edges.for_each_end(|end| self.present[end as usize] = true);
            }
            _ => drop(self.name_all(edges, request)?),
        }
        Ok(())
    }

    /// The id of the vertex that the user named with `option`.
    pub fn find(&mut self, name: &str, option: &str) -> Result<u32, InputError> {
        let absent =
            |hint| InputError::new(format!("{option} {}: there is no such vertex{hint}", quote(name)));
        let name = name.trim();
        match (self.declared, &mut self.names) {
            (Some(count), names) => {
                let number = name.parse().ok().filter(|number| (1..=count).contains(number));
                let number = number.ok_or_else(|| absent(format!("; they are numbered 1 to {count}")))?;
                names.as_mut().map_or(Ok(number as u32), |names| names.intern(&number.to_string()))
            }
            (None, None) => own_id(name)
                .filter(|&id| self.present.get(id as usize) == Some(&true))
                .ok_or_else(|| absent(String::new())),
            (None, Some(names)) => names.find(name).ok_or_else(|| {
                let lower = name.to_lowercase();
                let alike =
                    (0..names.len()).map(|id| names.get(id)).find(|name| name.to_lowercase() == lower);
                absent(alike.map(|name| format!("; did you mean {}?", quote(name))).unwrap_or_default())
            }),
        }
    }

    /// Every id is below this.
    pub fn id_count(&self) -> usize {
        match (&self.names, self.declared) {
            (Some(names), _) => names.len() as usize,
            (None, Some(count)) => count as usize + 1,
            (None, None) => self.present.len(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = u32> {
        let first = u32::from(self.are_numbers() && self.declared.is_some());
        (first..self.id_count() as u32).filter(|&id| self.present.get(id as usize) != Some(&false))
    }

    #[inline]
    pub fn write_name(&self, id: u32, out: &mut impl Write) -> fmt::Result {
        match &self.names {
            Some(names) => out.write_str(names.get(id)),
            None => out.write_str(itoa::Buffer::new().format(id)),
        }
    }

    pub fn bytes(&self) -> usize {
        self.present.len() + self.names.as_ref().map_or(0, Names::bytes)
    }

    fn name_all(&mut self, edges: &mut Edges, request: &Request) -> Result<&mut Names, InputError> {
        if self.are_numbers() {
            let (mut names, held) = (Names::default(), edges.bytes());
            edges.rename(|number| {
                request.afford(held + names.bytes())?;
                names.intern(itoa::Buffer::new().format(number))
            })?;
            self.names = Some(names);
        }
        Ok(self.names.get_or_insert_default())
    }
}

/// The number that `name` spells, if printing the number gives the name back. `007` is just a name.
pub fn own_id(name: &str) -> Option<u32> {
    let plain = name == "0" || !name.starts_with(['0', '+']);
    name.parse().ok().filter(|&number| plain && number <= HIGHEST_ID)
}

/// Distinct names, end to end in one string.
#[derive(Default)]
struct Names {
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
    fn len(&self) -> u32 {
        self.text.ends.len() as u32
    }

    fn get(&self, id: u32) -> &str {
        self.text.get(id)
    }

    fn find(&self, name: &str) -> Option<u32> {
        self.ids.find(self.hasher.hash_one(name), |&id| self.get(id) == name).copied()
    }

    fn intern(&mut self, name: &str) -> Result<u32, InputError> {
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

    /// The table counts three times: while it doubles, both copies are held.
    fn bytes(&self) -> usize {
        self.text.joined.len() + size_of_val(&self.text.ends[..]) + 3 * self.ids.allocation_size()
    }
}
