//! Polls the limits of one running query, reports its progress and keeps its statistics.

use std::sync::Arc;
use std::time::Duration;

use super::budget::Budget;
use super::clock::Instant;
use super::deadline::{Cancel, Limits, Scope};
use super::pool::Pool;
use crate::choice::Store;
use crate::cost::Cost;
use crate::error::Abort;
use crate::outcome::{Algorithm, Reason, Stats, Traffic};

const POLL_EVERY: Duration = Duration::from_millis(1);
const REPORT_EVERY: Duration = Duration::from_millis(50);
/// The most work between two polls, however cheap it has been so far.
const LONGEST_STRIDE: usize = 1024;

/// The work to do before the next poll, if the last `stride` took this long. Slow rules get a short one, so that
/// they too stop on time.
pub(crate) fn next_stride(stride: usize, took: Duration) -> usize {
    if took < POLL_EVERY { LONGEST_STRIDE.min(stride * 2) } else { 1 }
}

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
/// Returns the count of states at which to be called next, or `None` to stop the query.
type Hook<'a, C> = Arc<dyn Fn(&Progress<C>) -> Option<u64> + Send + Sync + 'a>;

/// What the user allows each query.
#[derive(Clone)]
pub(crate) struct Settings<'a, C> {
    pub threads: usize,
    pub time: Option<Duration>,
    pub memory: usize,
    pub cost: Option<C>,
    pub states: u64,
    pub cancel: Option<Cancel>,
    pub outer: Limits,
    pub observer: Option<Observer<'a, C>>,
    pub checkpoint: Option<(u64, Hook<'a, C>)>,
}

impl<C> Default for Settings<'_, C> {
    fn default() -> Self {
        Self {
            threads: 1,
            time: None,
            memory: usize::MAX,
            cost: None,
            states: u64::MAX,
            cancel: None,
            outer: Limits::default(),
            observer: None,
            checkpoint: None,
        }
    }
}

/// The monitor as code that knows the type of cost sees it. A reference to it coerces to one to a [`Monitor`].
pub(crate) type CostMonitor<'a, C> = MonitorOf<Reporter<'a, C>>;
/// The monitor as all other code sees it.
pub(crate) type Monitor<'a> = MonitorOf<dyn Report + 'a>;

pub(crate) trait Report {
    fn is_past_cost_limit(&self) -> bool;
    fn report(&self, states: u64, elapsed: Duration, bytes: usize);
    fn call_hook(&self, states: u64, elapsed: Duration, bytes: usize) -> Option<u64>;
}

/// The part of a monitor that depends on the type of cost.
pub(crate) struct Reporter<'a, C> {
    lower_bound: C,
    cost_limit: Option<C>,
    observer: Option<Observer<'a, C>>,
    hook: Option<Hook<'a, C>>,
}

impl<C: Cost> Report for Reporter<'_, C> {
    #[inline]
    fn is_past_cost_limit(&self) -> bool {
        self.cost_limit.is_some_and(|limit| self.lower_bound > limit)
    }

    fn report(&self, states: u64, elapsed: Duration, bytes: usize) {
        if let Some(observer) = &self.observer {
            observer(&Progress { states, lower_bound: self.lower_bound, elapsed, bytes });
        }
    }

    fn call_hook(&self, states: u64, elapsed: Duration, bytes: usize) -> Option<u64> {
        self.hook.as_ref()?(&Progress { states, lower_bound: self.lower_bound, elapsed, bytes })
    }
}

pub(crate) struct MonitorOf<R: ?Sized> {
    pub budget: Budget,
    pub pool: Pool,
    pub states: u64,
    pub algorithm: Algorithm,
    pub store: Option<Store>,
    pub traffic: Option<Traffic>,
    pub is_proved: bool,
    memory: usize,
    trial_ceiling: Option<usize>,
    began: Instant,
    polled: Instant,
    next_report: Duration,
    reported: u64,
    /// The count of states at which the hook is due.
    checkpoint: u64,
    /// The most states allowed, and the reason to give for more.
    state_limit: (u64, Reason),
    stride: usize,
    countdown: usize,
    reporter: R,
}

impl<'a, C: Cost> CostMonitor<'a, C> {
    pub fn start(settings: &Settings<'a, C>) -> Self {
        let (began, limits) = (Instant::now(), settings.outer.and(settings.time, settings.cancel.as_ref()));
        let (checkpoint, hook) = settings.checkpoint.clone().unzip();
        Self {
            budget: Budget::new(settings.memory, limits.clone()),
            pool: Pool::new(settings.threads, limits),
            states: 0,
            algorithm: Algorithm::Bfs,
            store: None,
            traffic: None,
            is_proved: false,
            memory: settings.memory,
            trial_ceiling: None,
            began,
            polled: began,
            next_report: Duration::ZERO,
            reported: 0,
            checkpoint: checkpoint.unwrap_or(u64::MAX),
            state_limit: (settings.states, Reason::StateLimit),
            stride: 1,
            countdown: 0,
            reporter: Reporter {
                lower_bound: C::ZERO,
                cost_limit: settings.cost,
                observer: settings.observer.clone(),
                hook,
            },
        }
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> C {
        self.reporter.lower_bound
    }

    #[inline]
    pub fn raise_bound(&mut self, bound: C) {
        self.reporter.lower_bound = self.reporter.lower_bound.max(bound);
        if self.reporter.is_past_cost_limit() {
            self.countdown = 0;
        }
    }

    /// Fails if a path or a layer of this cost, the least that is left, is past the cost limit. A search stops at
    /// its first tick after that is known, but may finish before one.
    pub fn admit(&mut self, cost: C) -> Result<(), Abort> {
        self.raise_bound(cost);
        let is_past = self.reporter.cost_limit.is_some_and(|limit| cost > limit);
        if is_past { Err(Abort::Stop(Reason::CostLimit)) } else { Ok(()) }
    }

    /// Like [`admit`](Self::admit), for a layer of BFS. If it is the last within the limit, the next new state stops
    /// the search, which need not finish a layer that is not wanted.
    pub fn admit_layer(&mut self, cost: C) -> Result<(), Abort> {
        if self.reporter.cost_limit == Some(cost) && self.states <= self.state_limit.0 {
            self.state_limit = (self.states, Reason::CostLimit);
        }
        self.admit(cost)
    }

    /// For work whose costs are not counted from the starts.
    pub fn lift_cost_limit(&mut self) {
        self.reporter.cost_limit = None;
    }

    /// Notes that `cost` is the least, and only its path is still to be rebuilt. That has all the memory and no
    /// deadline. Keep the scope, so that [`Limits::current`] has no deadline either.
    #[must_use]
    #[inline(never)]
    pub fn prove(&mut self, cost: C) -> Scope {
        self.is_proved = true;
        self.raise_bound(cost);
        self.end_checkpoints();
        self.set_state_limit(u64::MAX);
        self.set_trial_ceiling(None);
        self.budget.lift_deadline();
        self.enter()
    }
}

impl<R: Report + ?Sized> MonitorOf<R> {
    /// Makes the query's limits the [current](Limits::current) ones on this thread.
    pub fn enter(&self) -> Scope {
        self.budget.limits().enter()
    }

    /// Notes `work` expansions, and now and then [polls](Self::poll).
    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<(), Abort> {
        self.countdown = self.countdown.saturating_sub(work);
        // Polls depend on the clock, but the hook must come at the same point in every run.
        let is_due = (self.states >= self.checkpoint) | (self.states > self.state_limit.0);
        if (self.countdown == 0) | is_due { self.poll() } else { Ok(()) }
    }

    /// Checks the limits, and reports progress and calls the hook if those are due.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Abort> {
        let now = Instant::now();
        self.stride = next_stride(self.stride, now - self.polled);
        (self.countdown, self.polled) = (self.stride, now);

        // The count starts again with a new store, but progress does not go backwards.
        self.reported = self.reported.max(self.states);
        let elapsed = now - self.began;
        if elapsed >= self.next_report {
            self.reporter.report(self.reported, elapsed, self.budget.used());
            self.next_report = elapsed + REPORT_EVERY;
        }
        self.budget.check()?;
        if self.reporter.is_past_cost_limit() {
            return Err(Abort::Stop(Reason::CostLimit));
        } else if self.states > self.state_limit.0 {
            return Err(Abort::Stop(self.state_limit.1));
        } else if self.states >= self.checkpoint {
            let next = self.reporter.call_hook(self.checkpoint, elapsed, self.budget.used());
            // A limit that passed in the hook is the better reason.
            self.budget.check()?;
            self.checkpoint = next.ok_or(Abort::Stop(Reason::Cancelled))?;
        }
        Ok(())
    }

    /// Calls the hook no more, as the cost is proved.
    pub fn end_checkpoints(&mut self) {
        self.checkpoint = u64::MAX;
    }

    pub fn set_state_limit(&mut self, states: u64) {
        self.state_limit = (states, Reason::StateLimit);
    }

    /// How many expansions may pass before the next [`tick`](Self::tick).
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Lowers the memory ceiling for a trial in a sparse store, or restores it.
    pub fn set_trial_ceiling(&mut self, bytes: Option<usize>) {
        self.trial_ceiling = bytes;
        self.budget.set_ceiling(bytes.map_or(self.memory, |bytes| bytes.min(self.memory)));
    }

    /// Runs `work` under the real memory limit, for what must outlive a trial.
    pub fn outside_trial<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let trial_ceiling = self.trial_ceiling;
        self.set_trial_ceiling(None);
        let result = work();
        self.set_trial_ceiling(trial_ceiling);
        result
    }

    pub fn stats(&self) -> Stats {
        let Self { states, algorithm, store, traffic, .. } = *self;
        Stats {
            states,
            elapsed: self.began.elapsed(),
            peak_bytes: self.budget.peak(),
            algorithm,
            store,
            traffic,
        }
    }
}
