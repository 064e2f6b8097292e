//! A vector that counts against the memory limit.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::budget::{Budget, Reservation};
use crate::cpu;
use crate::error::Abort;

/// A `Vec` whose capacity is charged to a [`Budget`], and that fails instead of aborting.
pub(crate) struct Buffer<T> {
    items: Vec<T>,
    reservation: Reservation,
}

impl<T> Buffer<T> {
    pub fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), reservation: Reservation::new(budget) }
    }

    /// `len` zeros. The system clears a large buffer page by page, as it is first touched.
    pub fn zeroed(budget: &Budget, len: u64) -> Result<Self, Abort>
    where
        T: Zeroable,
    {
        let len = usize::try_from(len).map_err(|_| Abort::MEMORY)?;
        let mut reservation = Reservation::new(budget);
        reservation.cover::<T>(len)?;
        let items = bytemuck::try_zeroed_vec(len).map_err(|()| Abort::MEMORY)?;
        cpu::prefer_huge_pages(&items);
        Ok(Self { items, reservation })
    }

    pub fn budget(&self) -> &Budget {
        self.reservation.budget()
    }

    #[inline(always)]
    pub fn reserve(&mut self, extra: usize) -> Result<(), Abort> {
        if self.items.capacity() - self.items.len() >= extra || self.grow(extra) {
            Ok(())
        } else {
            Err(Abort::MEMORY)
        }
    }

    /// Returns whether it could. A plain flag keeps the code at each `push` small.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, extra: usize) -> bool {
        let grown =
            self.reservation.grow::<T>(self.items.len(), extra, |extra| self.items.try_reserve_exact(extra));
        cpu::prefer_huge_pages(&self.items);
        grown.is_ok()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Abort> {
        self.reserve(1)?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Abort> {
        self.reserve(items.len())?;
        self.items.extend(items);
        Ok(())
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T]) -> Result<(), Abort>
    where
        T: Clone,
    {
        self.reserve(items.len())?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Takes out all the items, in order.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.items.drain(..)
    }

    /// Moves all of `other` to the end of this.
    #[inline]
    pub fn append(&mut self, other: &mut Self) -> Result<(), Abort> {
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

    /// Gives back the room that no item takes.
    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        self.reservation.lower_to(self.items.capacity() * size_of::<T>());
    }

    /// Empties the buffer and gives its memory back.
    pub fn release(&mut self) {
        *self = Self::new(self.budget());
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
