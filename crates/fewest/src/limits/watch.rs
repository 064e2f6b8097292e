//! Keeps an eye on one running query: its clock, its counters and its threads.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Allowance, Cancel, Crew};
use crate::error::Trouble;
use crate::{Algorithm, Cost, Stats, Store, Traffic};

const POLL_EVERY: Duration = Duration::from_millis(1);
const REPORT_EVERY: Duration = Duration::from_millis(50);
/// The most work between two looks at the clock, however cheap it has been so far.
const LONGEST_STRIDE: usize = 1024;

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<C> {
    /// The states reached so far.
    pub states: u64,
    /// No solution costs less than this. In a census, every cheaper state has been counted.
    pub lower_bound: C,
    /// The time since the query began.
    pub elapsed: Duration,
    /// The memory held, as the memory limit counts it.
    pub bytes: usize,
}

type Observer<'a, C> = Arc<dyn Fn(&Progress<C>) + Send + Sync + 'a>;

/// What the user allows each query.
#[derive(Clone)]
pub(crate) struct Limits<'a, C> {
    pub threads: usize,
    pub time: Option<Duration>,
    pub memory: usize,
    pub cancel: Option<Cancel>,
    pub observer: Option<Observer<'a, C>>,
}

impl<C> Default for Limits<'_, C> {
    fn default() -> Self {
        Self { threads: 1, time: None, memory: usize::MAX, cancel: None, observer: None }
    }
}

pub(crate) struct Watch<'a, C> {
    pub allowance: Allowance,
    pub states: u64,
    pub lower_bound: C,
    pub crew: Crew,
    pub traffic: Option<Traffic>,
    memory: usize,
    probe: Option<usize>,
    observer: Option<Observer<'a, C>>,
    began: Instant,
    polled: Instant,
    next_report: Duration,
    reported: u64,
    stride: usize,
    countdown: usize,
}

impl<'a, C: Cost> Watch<'a, C> {
    pub fn start(limits: &Limits<'a, C>) -> Self {
        let began = Instant::now();
        let deadline = limits.time.and_then(|time| began.checked_add(time));
        Self {
            allowance: Allowance::new(limits.memory, deadline, limits.cancel.clone()),
            states: 0,
            lower_bound: C::ZERO,
            memory: limits.memory,
            probe: None,
            crew: Crew::new(limits.threads),
            traffic: None,
            observer: limits.observer.clone(),
            began,
            polled: began,
            next_report: Duration::ZERO,
            reported: 0,
            stride: 1,
            countdown: 0,
        }
    }

    #[inline]
    pub fn raise_bound(&mut self, bound: C) {
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// Notes `work` expansions, and now and then checks the limits and reports progress.
    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<(), Trouble> {
        self.countdown = self.countdown.saturating_sub(work);
        if self.countdown == 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Trouble> {
        let now = Instant::now();
        // Slow rules get a short stride, so that they too stop on time.
        self.stride = if now - self.polled < POLL_EVERY { LONGEST_STRIDE.min(self.stride * 2) } else { 1 };
        (self.countdown, self.polled) = (self.stride, now);

        let elapsed = now - self.began;
        if let Some(observer) = self.observer.as_ref().filter(|_| elapsed >= self.next_report) {
            // The count starts again with a new store, but progress does not go backwards.
            self.reported = self.reported.max(self.states);
            let bytes = self.allowance.used();
            observer(&Progress { states: self.reported, lower_bound: self.lower_bound, elapsed, bytes });
            self.next_report = elapsed + REPORT_EVERY;
        }
        self.allowance.check()
    }

    /// How many expansions may pass before the next [`tick`](Self::tick).
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Lowers the memory ceiling for a trial in a sparse store, or restores it.
    pub fn set_probe(&mut self, bytes: Option<usize>) {
        self.probe = bytes;
        self.allowance.set_ceiling(bytes.map_or(self.memory, |bytes| bytes.min(self.memory)));
    }

    pub fn without_probe<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let probe = self.probe;
        self.set_probe(None);
        let result = work();
        self.set_probe(probe);
        result
    }

    pub fn stats(&self, algorithm: Algorithm, store: Option<Store>) -> Stats {
        let (elapsed, peak_bytes) = (self.began.elapsed(), self.allowance.peak());
        Stats { states: self.states, elapsed, peak_bytes, algorithm, store, traffic: self.traffic }
    }
}
