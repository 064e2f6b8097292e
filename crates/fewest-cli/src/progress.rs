//! Progress reports, and the command's progress bar.

use std::sync::OnceLock;
use std::time::Duration;

use fewest_puzzle::{DynPuzzle, Progress};
use fewest_verbs::text::{binary_bytes, thousands};
use indicatif::{ProgressBar, ProgressStyle};

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// How far a search has come.
pub struct ProgressReport {
    /// The states reached.
    pub states: u64,
    /// No solution costs less.
    pub lower_bound: String,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The memory that the search holds.
    pub bytes: usize,
    /// How far a search has to go is unknown, so a bar fills toward the nearer of its limits.
    pub limit_used: f64,
    /// The figures in words.
    pub line: String,
}

impl ProgressReport {
    pub(crate) fn new(
        progress: &Progress,
        lower_bound: String,
        time: Option<Duration>,
        memory: usize,
    ) -> Self {
        let &Progress { states, elapsed, bytes, .. } = progress;
        let time_used = time.map_or(0.0, |limit| elapsed.div_duration_f64(limit));
        let (reached, held, seconds) = (thousands(states), binary_bytes(bytes as u64), elapsed.as_secs_f64());
        let line = format!("cost {lower_bound}, {reached} states, {held}, {seconds:.1} s");
        Self {
            states,
            lower_bound,
            elapsed,
            bytes,
            limit_used: time_used.max(bytes as f64 / memory as f64),
            line,
        }
    }
}

/// Draws on standard error.
pub struct ProgressDisplay {
    time_limit: Option<Duration>,
    memory_limit: usize,
    bar: OnceLock<ProgressBar>,
}

impl ProgressDisplay {
    pub fn new(time_limit: Option<Duration>, memory_limit: usize) -> Self {
        Self { time_limit, memory_limit, bar: OnceLock::new() }
    }

    pub fn show(&self, puzzle: &dyn DynPuzzle, progress: &Progress) {
        if progress.elapsed < DELAY {
            return;
        }
        let bound = puzzle.cost_text(progress.lower_bound);
        let report = ProgressReport::new(progress, bound, self.time_limit, self.memory_limit);
        let bar = self.bar.get_or_init(new_bar);
        bar.set_message(report.line);
        bar.set_position((report.limit_used * STEPS as f64) as u64);
    }

    pub fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("limit [{bar:20}] {wide_msg}").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style.progress_chars("=> "))
}
