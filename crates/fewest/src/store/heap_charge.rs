//! Charges the heap memory that whole states own.

use crate::error::Abort;
use crate::limits::{Budget, Reservation};

pub struct HeapCharge<T> {
    heap_size: fn(&T) -> usize,
    /// How many states have been charged, and their bytes.
    counted: usize,
    bytes: usize,
    reservation: Reservation,
}

impl<T> HeapCharge<T> {
    pub fn new(heap_size: fn(&T) -> usize, budget: &Budget) -> Self {
        Self { heap_size, counted: 0, bytes: 0, reservation: Reservation::new(budget) }
    }

    /// Charges the states that `arena` has gained since the last call.
    #[inline(never)]
    pub fn cover(&mut self, arena: &[T]) -> Result<(), Abort> {
        let added = &arena[std::mem::replace(&mut self.counted, arena.len())..];
        self.bytes = added.iter().map(self.heap_size).fold(self.bytes, usize::saturating_add);
        self.reservation.cover::<u8>(self.bytes)
    }
}
