//! The names of the vertices, and their ids.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use fewest_puzzle::Request;
use fewest_puzzle::input::{InputError, quote};

use super::edges::Edges;
use super::names::{HIGHEST_ID, Names};

/// The least that listing a vertex's cost takes: its place in the adjacency arrays, and the search's record.
const BYTES_PER_LISTED_VERTEX: usize = 16;

/// While every name is a number, and the numbers are close together, each is its own id and no table is
/// kept. Otherwise ids count up from 0 in order of appearance.
#[derive(Default)]
pub struct Vertices {
    names: Option<Names>,
    /// The first and last vertex that a header gives, whether or not an edge meets them.
    declared: Option<(u64, u64)>,
    /// Without names or a header: whether each number is a vertex.
    present: Vec<bool>,
}

impl Vertices {
    pub fn declare(&mut self, numbers: RangeInclusive<u64>) {
        self.declared = Some(numbers.into_inner());
    }

    /// Adds a vertex that may be the end of no edge.
    pub fn add(&mut self, name: &str, edges: &mut Edges, request: &Request) -> Result<(), InputError> {
        if self.declared.is_none() {
            self.name_all(edges, request)?.intern(name)?;
        }
        Ok(())
    }

    /// The id of a name, unless the vertices [`are_numbers`](Self::are_numbers).
    pub fn id(&self, name: &str) -> Option<u32> {
        self.names.as_ref()?.find(name)
    }

    pub fn has_name(&self, is_wanted: fn(&str) -> bool) -> bool {
        self.names.as_ref().is_some_and(|names| (0..names.len()).any(|id| is_wanted(names.get(id))))
    }

    pub fn are_numbers(&self) -> bool {
        self.names.is_none()
    }

    /// The ids of an edge's ends. The first name that cannot be its own id renumbers `edges`.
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
    pub fn finalise_ids(
        &mut self,
        edges: &mut Edges,
        lists_all: bool,
        request: &Request,
    ) -> Result<(), InputError> {
        // Up to here, the unused ids take less memory than a table of names would.
        let dense = (8 * edges.len() as u64 + (1 << 16)).min(HIGHEST_ID.into());
        match self.declared.map(|(_, last)| last) {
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
            (Some((first, last)), names) => {
                let number = name.parse().ok().filter(|number| (first..=last).contains(number));
                let number =
                    number.ok_or_else(|| absent(format!("; they are numbered {first} to {last}")))?;
                names.as_mut().map_or(Ok(number as u32), |names| names.intern(&number.to_string()))
            }
            (None, None) => own_id(name)
                .filter(|&id| self.present.get(id as usize) == Some(&true))
                .ok_or_else(|| absent(String::new())),
            (None, Some(names)) => names.find(name).map_or_else(
                || match names.like(name) {
                    // NumPy writes 1 as 1.000000000000000000e+00.
                    Some(float) if own_id(name).is_some() && float.contains('.') => {
                        names.find(float).ok_or_else(|| absent(String::new()))
                    }
                    alike => Err(absent(
                        alike.map(|name| format!("; did you mean {}?", quote(name))).unwrap_or_default(),
                    )),
                },
                Ok,
            ),
        }
    }

    /// Warns of two names that may be meant as one, since that would silently split a vertex. Or else of a missing
    /// value, which would join several.
    pub fn warning(&self) -> Option<InputError> {
        if let Some(name) = ["NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", r"\N"]
            .iter()
            .find(|name| self.id(name).is_some())
        {
            return Some(InputError::new(format!(
                "{} may be a missing value, but is read as a vertex",
                quote(name)
            )));
        }
        let [first, second] = self.names.as_ref()?.lookalikes()?.map(quote);
        Some(InputError::new(format!("{first} and {second} look alike, but are read as two vertices")))
    }

    /// Every id is below this.
    pub fn id_count(&self) -> usize {
        match (&self.names, self.declared) {
            (Some(names), _) => names.len() as usize,
            (None, Some((_, last))) => last as usize + 1,
            (None, None) => self.present.len(),
        }
    }

    pub fn count(&self) -> u64 {
        self.declared.map_or_else(|| self.all().count() as u64, |(first, last)| last - first + 1)
    }

    pub fn all(&self) -> impl Iterator<Item = u32> {
        let first = self.declared.filter(|_| self.are_numbers()).map_or(0, |(first, _)| first as u32);
        (first..self.id_count() as u32).filter(|&id| self.present.get(id as usize) != Some(&false))
    }

    #[inline]
    pub fn write_name(&self, id: u32, out: &mut impl Write) -> fmt::Result {
        match &self.names {
            Some(names) => out.write_str(names.get(id)),
            None => out.write_str(itoa::Buffer::new().format(id)),
        }
    }

    pub fn name(&self, id: u32) -> String {
        let mut name = String::new();
        self.write_name(id, &mut name).expect("a string takes any text");
        name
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
fn own_id(name: &str) -> Option<u32> {
    let plain = name == "0" || !name.starts_with(['0', '+']);
    name.parse().ok().filter(|&number| plain && number <= HIGHEST_ID)
}
