//! A vector that answers to the memory limit.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::{Allowance, Lease};
use crate::cpu;
use crate::error::Trouble;

/// A `Vec` whose capacity is charged to an [`Allowance`], and that fails instead of aborting.
pub struct Buffer<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Buffer<T> {
    pub fn new(allowance: &Allowance) -> Self {
        Self { items: Vec::new(), lease: Lease::new(allowance) }
    }

    /// `len` zeros. The system clears a large buffer page by page, as it is first touched.
    pub fn zeroed(allowance: &Allowance, len: u64) -> Result<Self, Trouble>
    where
        T: Zeroable,
    {
        let len = usize::try_from(len).map_err(|_| Trouble::MEMORY)?;
        let mut lease = Lease::new(allowance);
        lease.cover::<T>(len)?;
        let items = bytemuck::try_zeroed_vec(len).map_err(|()| Trouble::MEMORY)?;
        cpu::prefer_huge_pages(&items);
        Ok(Self { items, lease })
    }

    pub fn allowance(&self) -> &Allowance {
        self.lease.allowance()
    }

    #[inline(always)]
    pub fn reserve(&mut self, extra: usize) -> Result<(), Trouble> {
        if self.items.capacity() - self.items.len() < extra { self.grow(extra) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, extra: usize) -> Result<(), Trouble> {
        self.lease.grow::<T>(self.items.len(), extra, |extra| self.items.try_reserve_exact(extra))?;
        cpu::prefer_huge_pages(&self.items);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Trouble> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Trouble> {
        self.reserve(items.len())?;
        self.items.extend(items);
        Ok(())
    }

    /// Moves all of `other` to the end of this.
    #[inline]
    pub fn append(&mut self, other: &mut Self) -> Result<(), Trouble> {
        self.reserve(other.len())?;
        self.items.append(&mut other.items);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Empties the buffer and gives its memory back.
    pub fn release(&mut self) {
        *self = Self::new(self.allowance());
    }

    /// Hands the items to the user, who is not charged for them.
    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
