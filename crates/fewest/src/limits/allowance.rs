//! The time and memory that one query may use, shared by all its threads and buffers.

use std::collections::TryReserveError;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Instant;

use crate::error::Trouble;
use crate::{Reason, cpu};

/// A switch that stops searches from another thread or a signal handler. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

#[derive(Clone)]
pub(crate) struct Allowance(Arc<Ledger>);

struct Ledger {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    ceiling: AtomicUsize,
    used: AtomicUsize,
    peak: AtomicUsize,
}

impl Allowance {
    pub fn new(bytes: usize, deadline: Option<Instant>, cancel: Option<Cancel>) -> Self {
        Self(Arc::new(Ledger { deadline, cancel, ceiling: bytes.into(), used: 0.into(), peak: 0.into() }))
    }

    #[cfg(test)]
    pub fn unlimited() -> Self {
        Self::new(usize::MAX, None, None)
    }

    /// Fails once the search is cancelled or out of time.
    pub fn check(&self) -> Result<(), Trouble> {
        if self.0.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Trouble::Stop(Reason::Cancelled))
        } else if self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Trouble::Stop(Reason::Time))
        } else {
            Ok(())
        }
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
pub(crate) struct Lease {
    allowance: Allowance,
    bytes: usize,
}

impl Lease {
    pub fn new(allowance: &Allowance) -> Self {
        Self { allowance: allowance.clone(), bytes: 0 }
    }

    pub fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    /// Raises the charge to that of `capacity` items.
    pub fn cover<T>(&mut self, capacity: usize) -> Result<(), Trouble> {
        let extra = capacity.checked_mul(size_of::<T>()).ok_or(Trouble::MEMORY)?.saturating_sub(self.bytes);
        let ledger = &self.allowance.0;
        let ceiling = ledger.ceiling.load(Relaxed);
        let within = |used: usize| used.checked_add(extra).filter(|&total| total <= ceiling);
        let before = ledger.used.fetch_update(Relaxed, Relaxed, within).map_err(|_| Trouble::MEMORY)?;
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
    ) -> Result<(), Trouble> {
        let affordable = self.allowance.spare() / 4 / size_of::<T>().max(1);
        let extra = len.max(8).min(affordable).max(len / 64).max(extra);
        let least = len.checked_add(extra).ok_or(Trouble::MEMORY)?;
        let filled = Some(cpu::fill_huge_pages::<T>(least)).filter(|filled| filled - least <= affordable / 4);
        let capacity = filled.unwrap_or(least);
        self.cover::<T>(capacity)?;
        reserve(capacity - len).map_err(|_| Trouble::MEMORY)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.allowance.0.used.fetch_sub(self.bytes, Relaxed);
    }
}
