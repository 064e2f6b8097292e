//! Tables behind an estimate, built only if a search asks for one.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fewest::{Cancel, Method, Search, SyncSpace};

use crate::{Request, Verb};

/// Holds tables that are built at their first use. That is inside the search, so its clock counts them.
pub struct Guide<T> {
    /// Zero if the tables are not to be built.
    bytes: usize,
    time_limit: Option<Duration>,
    cancel: Cancel,
    tables: OnceLock<Option<T>>,
}

/// Says when to give up building.
pub struct Patience {
    deadline: Option<Instant>,
    cancel: Cancel,
}

/// The bytes that tables may take beside `held` bytes of input. The search keeps the other half.
pub fn room(request: &Request, held: usize) -> usize {
    let is_wanted =
        request.verb == Verb::Solve && !matches!(request.method, Method::Bfs | Method::Bidirectional);
    if is_wanted { request.memory.saturating_sub(held) / 2 } else { 0 }
}

impl<T> Guide<T> {
    /// Plans tables of `bytes`, if there is [`room`] for them.
    pub fn new(request: &Request, held: usize, bytes: usize) -> Self {
        Self {
            bytes: if bytes <= room(request, held) { bytes } else { 0 },
            time_limit: request.time_limit,
            cancel: request.cancel.clone(),
            tables: OnceLock::new(),
        }
    }

    /// The memory set aside.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The tables, unless they were not planned or `build` gave up.
    #[inline]
    pub fn get(&self, build: impl FnOnce(&Patience) -> Option<T>) -> Option<&T> {
        let build =
            || if self.bytes == 0 { None } else { build(&Patience::new(self.time_limit, &self.cancel)) };
        self.tables.get_or_init(build).as_ref()
    }
}

impl Patience {
    /// The time runs from now.
    pub fn new(time_limit: Option<Duration>, cancel: &Cancel) -> Self {
        Self {
            deadline: time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            cancel: cancel.clone(),
        }
    }

    /// Holds a search to the same end.
    pub fn limit<'a, S: SyncSpace>(&self, search: Search<'a, S>) -> Search<'a, S> {
        let left = self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
        search.time_limit(left).cancel(self.cancel.clone())
    }

    /// Call it at each step of a long loop. It is `None` once the search has been told to stop.
    #[inline]
    pub fn check(&self, step: usize) -> Option<()> {
        if step.is_multiple_of(1 << 12) && self.is_over() { None } else { Some(()) }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.cancel.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
