//! A query's limits and threads, without its type of cost.

use crate::error::Trouble;
use crate::limits::{Allowance, Crew};

/// How many cheap steps pass between two looks at the limits.
const STRIDE: usize = 1 << 12;

pub struct Pace<'a> {
    pub allowance: Allowance,
    pub crew: &'a mut Crew,
    /// Reports progress, and checks the limits.
    poll: &'a mut dyn FnMut() -> Result<(), Trouble>,
    countdown: usize,
}

impl<'a> Pace<'a> {
    pub fn new(
        allowance: Allowance,
        crew: &'a mut Crew,
        poll: &'a mut dyn FnMut() -> Result<(), Trouble>,
    ) -> Self {
        Self { allowance, crew, poll, countdown: 0 }
    }

    /// Notes one step of a few nanoseconds.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Trouble> {
        self.countdown = self.countdown.saturating_sub(1);
        if self.countdown == 0 { self.poll() } else { Ok(()) }
    }

    pub fn poll(&mut self) -> Result<(), Trouble> {
        self.countdown = STRIDE;
        (self.poll)()
    }
}
