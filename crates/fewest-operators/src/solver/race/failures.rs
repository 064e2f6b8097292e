//! Keeps a move that can fail out of any proof.

use std::sync::atomic::Ordering::Relaxed;

use fewest::Method;

use super::{Race, Side};
use crate::solver::run::Plan;
use crate::solver::{Derived, Ending, Purpose, Run, Settings};
use crate::task::{Formula, Task};

impl Race<'_> {
    /// Accounts for the states in which the rules may fail.
    pub(super) fn conclude(&self, side: Side, run: Run) -> Run {
        let lower_bound = self.lower_bound.load(Relaxed);
        match run.ending {
            Ending::Stopped(reason, _) => Run { ending: Ending::Stopped(reason, lower_bound), ..run },
            Ending::Failed(..) if self.derived.may_fail() => self.seek_failure(lower_bound).unwrap_or(run),
            // A heuristic or a search from the goals can prove this without meeting every state.
            Ending::Unsolvable if self.derived.may_fail() && !self.is_plain(side) => {
                self.seek_failure(u64::MAX).unwrap_or(Run { ending: Ending::Failed(Vec::new(), 0), ..run })
            }
            _ => run,
        }
    }

    /// Solves the task whose goal is a failure. No solution of the real one costs less than `least`.
    fn seek_failure(&self, least: u64) -> Option<Run> {
        let task = &self.derived.task;
        let task = Task {
            goal: Formula { clauses: vec![task.failures.clone()] },
            failures: Vec::new(),
            ..task.clone()
        };
        let seeker = Derived::new(task, Purpose::Solve, self.settings.limits).ok()?;
        let (states, lower_bound) = (self.states.load(Relaxed), self.lower_bound.load(Relaxed));
        let observer = &|more, _, bytes| (self.settings.observer)(states + more, lower_bound, bytes);
        let settings = Settings {
            method: Method::Auto,
            memory: self.settings.memory - self.table_bytes(),
            observer,
            ..self.settings
        };
        let run = seeker.solve(&settings, &|control| seeker.run(Plan::PLAIN, control), None).ok()?.run;
        self.states.fetch_add(run.stats?.states, Relaxed);
        let ending = match run.ending {
            Ending::Solved(path, _) => Ending::Failed(
                path.into_iter().map(|state| self.derived.restore_labels(state)).collect(),
                least,
            ),
            Ending::Stopped(reason, _) => Ending::Stopped(reason, lower_bound),
            Ending::Unsolvable if least == u64::MAX => Ending::Unsolvable,
            _ => return None,
        };
        Some(Run { ending, ..run })
    }
}
