//! The memory budget and the limits of one query, shared by all its threads and buffers.

use std::collections::TryReserveError;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::deadline::Limits;
use crate::cpu;
use crate::error::Abort;

#[derive(Clone)]
pub(crate) struct Budget(Arc<Ledger>);

struct Ledger {
    limits: Limits,
    /// They take the place of `limits` once the deadline is lifted.
    untimed: OnceLock<Limits>,
    ceiling: AtomicUsize,
    used: AtomicUsize,
    peak: AtomicUsize,
}

impl Budget {
    pub fn new(bytes: usize, limits: Limits) -> Self {
        Self(Arc::new(Ledger {
            limits,
            untimed: OnceLock::new(),
            ceiling: bytes.into(),
            used: 0.into(),
            peak: 0.into(),
        }))
    }

    pub fn unlimited() -> Self {
        Self::new(usize::MAX, Limits::default())
    }

    /// Fails once the search is cancelled or out of time.
    pub fn check(&self) -> Result<(), Abort> {
        self.limits().check().map_err(Abort::Stop)
    }

    pub fn limits(&self) -> &Limits {
        self.0.untimed.get().unwrap_or(&self.0.limits)
    }

    pub fn lift_deadline(&self) {
        self.0.untimed.get_or_init(|| self.0.limits.without_deadline());
    }

    pub fn set_ceiling(&self, bytes: usize) {
        self.0.ceiling.store(bytes, Relaxed);
    }

    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    pub fn peak(&self) -> usize {
        self.0.peak.load(Relaxed)
    }

    pub fn spare(&self) -> usize {
        self.0.ceiling.load(Relaxed).saturating_sub(self.used())
    }
}

/// The bytes charged for one collection. Dropping it gives them back.
pub(crate) struct Reservation {
    budget: Budget,
    bytes: usize,
}

impl Reservation {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), bytes: 0 }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Raises the charge to that of `capacity` items.
    pub fn cover<T>(&mut self, capacity: usize) -> Result<(), Abort> {
        self.charge(size_of::<T>(), capacity)
    }

    pub fn lower_to(&mut self, bytes: usize) {
        let freed = self.bytes.saturating_sub(bytes);
        self.budget.0.used.fetch_sub(freed, Relaxed);
        self.bytes -= freed;
    }

    fn charge(&mut self, item: usize, capacity: usize) -> Result<(), Abort> {
        let extra = capacity.checked_mul(item).ok_or(Abort::MEMORY)?.saturating_sub(self.bytes);
        let ledger = &self.budget.0;
        let ceiling = ledger.ceiling.load(Relaxed);
        let within = |used: usize| used.checked_add(extra).filter(|&total| total <= ceiling);
        let before = ledger.used.fetch_update(Relaxed, Relaxed, within).map_err(|_| Abort::MEMORY)?;
        ledger.peak.fetch_max(before + extra, Relaxed);
        self.bytes += extra;
        Ok(())
    }

    /// Makes room for `extra` more items in a collection of `len`, through its `try_reserve_exact`.
    ///
    /// It doubles while memory is plentiful. Near the ceiling it takes a quarter of what is left, so that
    /// one collection's unused room does not starve the others.
    #[cold]
    pub fn grow<T>(
        &mut self,
        len: usize,
        extra: usize,
        reserve: impl FnOnce(usize) -> Result<(), TryReserveError>,
    ) -> Result<(), Abort> {
        reserve(self.next_capacity(size_of::<T>(), len, extra)? - len).map_err(|_| Abort::MEMORY)
    }

    fn next_capacity(&mut self, item: usize, len: usize, extra: usize) -> Result<usize, Abort> {
        let affordable = self.budget.spare() / 4 / item.max(1);
        let extra = len.max(8).min(affordable).max(len / 64).max(extra);
        let least = len.checked_add(extra).ok_or(Abort::MEMORY)?;
        let filled =
            Some(cpu::fill_huge_pages(item, least)).filter(|filled| filled - least <= affordable / 4);
        let capacity = filled.unwrap_or(least);
        self.charge(item, capacity).map(|()| capacity)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.lower_to(0);
    }
}
