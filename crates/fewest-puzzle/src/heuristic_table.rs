//! The table behind a heuristic, built only if a search asks for an estimate.

use std::sync::OnceLock;

use fewest::{Limits, Method};

use crate::request::{Request, Verb};

/// A table that is built at its first use. That is inside the search, so the search's limits apply to it.
pub struct HeuristicTable<T> {
    /// Zero if the table is not to be built.
    bytes: usize,
    table: OnceLock<Option<T>>,
}

/// The bytes that heuristic tables may take: half of what `held` bytes of input leave, or none if the search
/// uses no heuristic.
pub fn table_budget(request: &Request, held: usize) -> usize {
    let is_wanted =
        request.verb == Verb::Solve && !matches!(request.method, Method::Bfs | Method::Bidirectional);
    if is_wanted { request.memory.saturating_sub(held) / 2 } else { 0 }
}

impl<T> HeuristicTable<T> {
    /// Plans a table of `bytes`, if that is within the [`table_budget`].
    pub fn new(request: &Request, held: usize, bytes: usize) -> Self {
        Self { bytes: if bytes <= table_budget(request, held) { bytes } else { 0 }, table: OnceLock::new() }
    }

    /// The memory set aside.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The table, unless it was not planned or `build` gave up.
    #[inline]
    pub fn get(&self, build: impl FnOnce(&Limits) -> Option<T>) -> Option<&T> {
        self.table.get_or_init(|| if self.bytes == 0 { None } else { build(&Limits::current()) }).as_ref()
    }
}
