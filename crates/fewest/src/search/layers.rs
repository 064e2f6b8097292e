//! Every reachable state, a layer at a time.

use std::fmt;

use super::Search;
use super::conclude::census;
use super::space_task::SpaceTask;
use crate::error::Error;
use crate::outcome::{Census, Layer, Reason, Stats};
use crate::query::{Run, Traversal};
use crate::space::{Space, SyncSpace};

/// A search that goes on one layer of equal cost each time it is asked. See [`Search::layers`].
pub struct Layers<'a, S: Space> {
    run: Box<Run<'a, S::Cost>>,
    task: Box<SpaceTask<'a, S>>,
    traversal: Traversal<S::Cost>,
    /// What every further step returns, once the search is over.
    end: Option<Step<S::Cost>>,
}

impl<S: Space> fmt::Debug for Layers<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// What [`Layers::step`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Step<C> {
    /// It finished this layer, which is not empty.
    Layer(Layer<C>),
    /// There are no more states.
    Done,
    /// It gave up.
    Stopped(Reason),
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Counts the states at each least cost from `starts`. Goals play no part.
    pub fn census(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Census<S::Cost>, Error<S::State, S::Error>> {
        let (mut run, mut task) = self.start(Vec::from_iter(starts));
        let _scope = run.monitor.enter();
        let counts = run.census(&mut *task);
        census(&task.problem.rules, counts, &run.monitor)
    }

    /// Begins a census that goes on only when asked, and shows each layer's states. The time limit runs
    /// from this call.
    pub fn layers(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Layers<'a, S>, Error<S::State, S::Error>> {
        let (mut run, task) = self.start(Vec::from_iter(starts));
        match run.traverse(&*task) {
            Ok(traversal) => Ok(Layers { run, task, traversal, end: None }),
            Err(abort) => Err(task.problem.rules.explain(abort).expect_err("planning does not give up")),
        }
    }
}

impl<S: Space> Layers<'_, S> {
    /// Finishes the next layer. The first holds the starts, and whatever they reach for free.
    ///
    /// After an error, it tries the same layer again from the beginning of the search.
    pub fn step(&mut self) -> Result<Step<S::Cost>, Error<S::State, S::Error>> {
        if let Some(end) = self.end {
            return Ok(end);
        }
        let _scope = self.run.monitor.enter();
        let end = match self.run.advance(&mut self.traversal, &mut *self.task) {
            Ok(Some(layer)) => return Ok(Step::Layer(layer)),
            Ok(None) => Step::Done,
            Err(abort) => Step::Stopped(
                self.task.problem.rules.explain(abort).inspect_err(|_| self.run.monitor.states = 0)?,
            ),
        };
        Ok(*self.end.insert(end))
    }

    /// Shows each state of the layer that the last step finished, if it did. Unless every move costs 1,
    /// they come in the order in which they were expanded.
    pub fn for_each_state(&self, mut each: impl FnMut(&S::State)) {
        // Only the sink could fail.
        let _ = self.task.scan(self.traversal.ids(), &mut |states| {
            states.iter().for_each(&mut each);
            Ok(())
        });
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.run.monitor.stats()
    }
}
