//! When a query must stop, in a form that the rules can read too.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::clock::Instant;
use crate::outcome::Reason;

thread_local! {
    static CURRENT: RefCell<Option<Limits>> = const { RefCell::new(None) };
}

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
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The deadline and the cancel switches of a query. The default has neither.
///
/// A search checks them between calls to the space. Rules that can take long in one call, such as an
/// estimate that builds a table at its first use, should check [`current`](Self::current) themselves, and
/// give up through [`Space::reason_to_stop`](crate::Space::reason_to_stop) or with a weaker estimate.
///
/// ```
/// use fewest::{Cancel, Limits, Outcome};
///
/// let cancel = Cancel::new();
/// let slow = |&n: &u32| {
///     cancel.cancel();
///     while Limits::current().check().is_ok() {}
///     [n + 1]
/// };
/// let outcome = fewest::bfs_search(slow, |_| false).cancel(cancel.clone()).solve([0]).unwrap();
/// assert!(matches!(outcome, Outcome::Stopped { .. }));
/// assert_eq!(Limits::current().check(), Ok(()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    switches: Arc<[Cancel]>,
}

impl Limits {
    /// Limits for work outside a search. The time runs from now.
    #[doc(hidden)]
    pub fn new(time: Option<Duration>, cancel: &Cancel) -> Self {
        Self::default().and(time, Some(cancel))
    }

    /// The limits of the query that is calling the space on this thread. Outside a
    /// [`Search`](crate::Search) there are none. Once a query has proved the cost, it has no deadline.
    pub fn current() -> Self {
        CURRENT.with_borrow(Option::clone).unwrap_or_default()
    }

    /// Fails once the time is up or a switch is on. It reads the clock, so do not call it for each state.
    pub fn check(&self) -> Result<(), Reason> {
        if self.switches.iter().any(Cancel::is_cancelled) {
            Err(Reason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    /// Runs `work` with these as the [`current`](Self::current) limits. A search inside it obeys them only
    /// if it is told to by [`Search::within`](crate::Search::within).
    #[doc(hidden)]
    pub fn scope<R>(&self, work: impl FnOnce() -> R) -> R {
        let _scope = self.enter();
        work()
    }

    /// These limits, with a further time from now and a further switch.
    pub(crate) fn and(&self, time: Option<Duration>, cancel: Option<&Cancel>) -> Self {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let switches = match cancel {
            Some(cancel) => self.switches.iter().chain([cancel]).cloned().collect(),
            None => self.switches.clone(),
        };
        Self { deadline: deadline.into_iter().chain(self.deadline).min(), switches }
    }

    /// The earlier deadline of the two, and the switches of both.
    pub(crate) fn with(&self, other: &Self) -> Self {
        let switches = match self.switches.is_empty() {
            true => other.switches.clone(),
            false => self.switches.iter().chain(&*other.switches).cloned().collect(),
        };
        Self { deadline: self.deadline.into_iter().chain(other.deadline).min(), switches }
    }

    pub(crate) fn without_deadline(&self) -> Self {
        Self { deadline: None, switches: self.switches.clone() }
    }

    pub(crate) fn enter(&self) -> Scope {
        Scope { outer: CURRENT.replace(Some(self.clone())) }
    }
}

/// Restores the thread's earlier limits when dropped.
pub(crate) struct Scope {
    outer: Option<Limits>,
}

impl Drop for Scope {
    fn drop(&mut self) {
        CURRENT.set(self.outer.take());
    }
}
