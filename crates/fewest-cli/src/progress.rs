//! The progress bar.

use std::sync::OnceLock;
use std::time::Duration;

use fewest_puzzle::{DynPuzzle, Progress};
use fewest_verbs::text::{binary_bytes, thousands};
use indicatif::{ProgressBar, ProgressStyle};

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// Draws on standard error.
///
/// How far a search has to go is unknown, so the bar fills toward the nearer of its limits.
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
        let time_used = self.time_limit.map_or(0.0, |limit| progress.elapsed.div_duration_f64(limit));
        let memory_used = progress.bytes as f64 / self.memory_limit as f64;
        let bar = self.bar.get_or_init(new_bar);
        bar.set_message(format!(
            "cost {}, {} states, {}, {:.1} s",
            puzzle.cost_text(progress.lower_bound),
            thousands(progress.states),
            binary_bytes(progress.bytes as u64),
            progress.elapsed.as_secs_f64(),
        ));
        bar.set_position((time_used.max(memory_used) * STEPS as f64) as u64);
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
