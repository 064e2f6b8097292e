//! The best known cost and parent of each id: the closed list of a best-first search.

use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

const PAGE: usize = 256;
/// A page has a few spare records, so that those at one place in many pages do not share a set of the cache.
const STRIDE: usize = PAGE + 8;
const UNREACHED: u32 = u32::MAX;

/// Packed, so that a 64-bit cost and a parent take 12 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Record<C: Copy> {
    cost: C,
    /// A start is its own parent.
    parent: u32,
}

impl<C: Cost> Record<C> {
    #[inline(always)]
    pub fn is_worse_than(&self, cost: C) -> bool {
        (self.parent == UNREACHED) | (cost < { self.cost })
    }

    /// Returns whether this is the first way found.
    #[inline(always)]
    pub fn set(&mut self, cost: C, parent: u32) -> bool {
        std::mem::replace(self, Self { cost, parent }).parent == UNREACHED
    }
}

/// Pages of records are made as they are touched, so a query pays for the ids it meets, not for all.
pub struct Records<C: Copy> {
    /// For each page of ids, its place in `pages` counted from 1, or 0.
    directory: Buffer<u32>,
    pages: Buffer<[Record<C>; STRIDE]>,
}

impl<C: Cost> Records<C> {
    pub const BYTES_EACH: u64 = size_of::<Record<C>>() as u64;

    pub fn new(budget: &Budget) -> Self {
        Self { directory: Buffer::new(budget), pages: Buffer::new(budget) }
    }

    #[inline(always)]
    pub fn cost(&self, id: u32) -> Option<C> {
        self.get(id).map(|record| record.cost)
    }

    #[inline(always)]
    pub fn entry(&mut self, id: u32) -> Result<&mut Record<C>, Abort> {
        let page = match self.page(id) {
            Some(page) => page,
            None => self.add_page(id)?,
        };
        Ok(&mut self.pages[page][id as usize % PAGE])
    }

    /// Starts to load the record of `id`, or another if it has none.
    #[inline(always)]
    pub fn prefetch(&self, id: u32) {
        let place = self.directory[(id as usize / PAGE).min(self.directory.len() - 1)];
        cpu::prefetch(
            self.pages.as_flattened(),
            place.saturating_sub(1) as usize * STRIDE + id as usize % PAGE,
        );
    }

    /// `id`, its parent, and so on to a start.
    pub fn ancestors(&self, id: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(Some(id), |&id| {
            self.get(id).map(|record| record.parent).filter(|&parent| parent != id)
        })
    }

    /// Every id reached, in order, with its cost.
    pub fn iter(&self) -> impl Iterator<Item = (u32, C)> {
        let pages = self.directory.iter().enumerate().filter(|&(_, &place)| place != 0);
        let ids = pages.flat_map(|(page, _)| (0..PAGE).map(move |offset| (page * PAGE + offset) as u32));
        ids.filter_map(|id| Some((id, self.cost(id)?)))
    }

    #[inline(always)]
    fn page(&self, id: u32) -> Option<usize> {
        (*self.directory.get(id as usize / PAGE)? as usize).checked_sub(1)
    }

    #[inline(always)]
    fn get(&self, id: u32) -> Option<Record<C>> {
        Some(self.pages[self.page(id)?][id as usize % PAGE]).filter(|record| record.parent != UNREACHED)
    }

    #[cold]
    #[inline(never)]
    fn add_page(&mut self, id: u32) -> Result<usize, Abort> {
        let page = id as usize / PAGE;
        self.directory.extend(std::iter::repeat_n(0, (page + 1).saturating_sub(self.directory.len())))?;
        self.pages.push([Record { cost: C::ZERO, parent: UNREACHED }; STRIDE])?;
        self.directory[page] = self.pages.len() as u32;
        Ok(self.pages.len() - 1)
    }
}
