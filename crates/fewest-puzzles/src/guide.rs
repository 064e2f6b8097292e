//! Tables behind an estimate, built only if a search asks for one.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fewest::{Cancel, Method};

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
pub struct Patience<'a> {
    deadline: Option<Instant>,
    cancel: &'a Cancel,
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
    pub fn get(&self, build: impl FnOnce(&Patience<'_>) -> Option<T>) -> Option<&T> {
        let build = || {
            let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
            if self.bytes == 0 { None } else { build(&Patience { deadline, cancel: &self.cancel }) }
        };
        self.tables.get_or_init(build).as_ref()
    }
}

impl Patience<'_> {
    /// Call it at each step of a long loop. It is `None` once the search has been told to stop.
    #[inline]
    pub fn check(&self, step: usize) -> Option<()> {
        let is_over = || self.cancel.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end);
        if step.is_multiple_of(1 << 12) && is_over() { None } else { Some(()) }
    }
}
