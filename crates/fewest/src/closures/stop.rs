//! When a search on closures gives up.

use std::time::Duration;

use crate::cost::Cost;
use crate::limits::{Cancel, Instant, next_stride};
use crate::outcome::Reason;

/// The limits that were set, and how the query in hand stands to them.
pub struct Stop<C> {
    pub cost_limit: Option<C>,
    pub state_limit: u64,
    pub time_limit: Option<Duration>,
    pub cancel: Option<Cancel>,
    /// No solution costs less than this.
    pub lower_bound: C,
    /// When the clock was last read, counted from the start of the query.
    polled: Duration,
    began: Option<Instant>,
    stride: usize,
    countdown: usize,
}

impl<C: Cost> Default for Stop<C> {
    fn default() -> Self {
        Self {
            cost_limit: None,
            state_limit: u64::MAX,
            time_limit: None,
            cancel: None,
            lower_bound: C::ZERO,
            polled: Duration::ZERO,
            began: None,
            stride: 1,
            countdown: 1,
        }
    }
}

impl<C: Cost> Stop<C> {
    #[inline]
    pub fn restart(&mut self) {
        (self.lower_bound, self.stride, self.countdown) = (C::ZERO, 1, 1);
        (self.began, self.polled) = (Some(Instant::now()), Duration::ZERO);
    }

    #[inline]
    pub fn elapsed(&self) -> Duration {
        self.began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    #[inline(always)]
    pub fn is_past_cost_limit(&self) -> bool {
        self.cost_limit.is_some_and(|limit| self.lower_bound > limit)
    }

    /// It follows each expansion, so that a closure that cancels the search need not give all its successors.
    #[inline(always)]
    pub fn check(&mut self, states: usize) -> Result<(), Reason> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Reason::Cancelled)
        } else if states as u64 > self.state_limit {
            Err(Reason::StateLimit)
        } else if let Some(limit) = self.time_limit {
            self.countdown -= 1;
            if self.countdown == 0 { self.poll(limit) } else { Ok(()) }
        } else {
            Ok(())
        }
    }

    #[cold]
    fn poll(&mut self, limit: Duration) -> Result<(), Reason> {
        let elapsed = self.elapsed();
        self.stride = next_stride(self.stride, elapsed.saturating_sub(self.polled));
        (self.countdown, self.polled) = (self.stride, elapsed);
        if elapsed >= limit { Err(Reason::Time) } else { Ok(()) }
    }
}
