//! A budget of work. Work is counted and not timed, so that runs repeat.

use fewest::Limits;

/// The limits are polled once for this many steps.
const POLL_INTERVAL: u64 = 1 << 16;

/// A computation needed more than its [`Effort`], or its limits passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// The steps that a computation may take. A step is roughly ten nanoseconds.
pub struct Effort {
    spent: u64,
    allowed: u64,
    next_poll: u64,
    limits: Limits,
}

impl Effort {
    /// Allows this many steps, within `limits`.
    pub fn new(allowed: u64, limits: &Limits) -> Self {
        Self { spent: 0, allowed, next_poll: POLL_INTERVAL, limits: limits.clone() }
    }

    /// Counts `steps`, and fails if they are too many.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(steps as u64);
        if self.spent > self.next_poll.min(self.allowed) { self.poll() } else { Ok(()) }
    }

    /// The steps counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The steps that may still be taken.
    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Exhausted> {
        if self.spent > self.allowed || self.limits.check().is_err() {
            self.allowed = 0;
            return Err(Exhausted);
        }
        self.next_poll = self.spent + POLL_INTERVAL;
        Ok(())
    }
}
