//! Grounds a model bit by bit while the plain search runs, so that a small puzzle pays nothing and a large one little.

use std::fmt;
use std::sync::{Mutex, MutexGuard};

use fewest::{Limits, Progress};
use fewest_operators::{Derived, Purpose, Unfit};

use crate::ground::{self, Grounder, TooLarge};
use crate::model::Model;
use crate::tiers::Tiers;

/// The states after which the plain search first calls [`Probe::take_turn`].
pub const FIRST_CHECKPOINT: u64 = 256;
/// The plain search takes this many steps alone.
const STEPS_ALONE: u64 = 1_000_000;
/// Grounding goes on to the end if that should take at most this many times as long as the search so far.
const TURNS_AHEAD: u64 = 12;
/// The two take turns only while they hold less than the memory divided by this.
const MEMORY_SHARE: usize = 8;

/// Why there is no derived search.
#[derive(Clone, Copy)]
pub enum Obstacle {
    TooLarge,
    Unfit(Unfit),
    /// The limits have passed.
    Stopped,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the rules have too many cases to analyse within the limits"),
            Self::Unfit(unfit) => unfit.fmt(f),
            Self::Stopped => f.write_str("the search was stopped"),
        }
    }
}

enum Stage<'m> {
    Unstarted,
    Grounding(Box<Grounder<'m>>),
    Done(Result<Box<Derived>, Obstacle>),
}

pub struct Probe<'m> {
    model: &'m Model,
    starts: Vec<&'m [u64]>,
    purpose: Purpose,
    with_goal: bool,
    limits: &'m Limits,
    memory: usize,
    stage: Mutex<Stage<'m>>,
}

impl<'m> Probe<'m> {
    pub fn new(
        (model, starts): (&'m Model, Vec<&'m [u64]>),
        (purpose, with_goal): (Purpose, bool),
        limits: &'m Limits,
        memory: usize,
    ) -> Self {
        Self { model, starts, purpose, with_goal, limits, memory, stage: Mutex::new(Stage::Unstarted) }
    }

    /// Grounds for about half as long as the plain search has run. It ends that search once the result `is_wanted`.
    pub fn take_turn(
        &self,
        progress: &Progress<u64>,
        tiers: &Tiers,
        is_wanted: &dyn Fn(Result<&Derived, Obstacle>) -> bool,
    ) -> Option<u64> {
        // Bytecode sets the pace if it does most of the work before the first turn.
        let weight = tiers.steps_per_state(STEPS_ALONE / 2);
        let steps = progress.states * weight;
        if steps < STEPS_ALONE {
            return Some(STEPS_ALONE.div_ceil(weight));
        }
        let room = (self.memory / MEMORY_SHARE).saturating_sub(progress.bytes);
        let mut stage = self.advance(if room > 0 { steps / 2 } else { 0 });
        if let Stage::Grounding(grounder) = &*stage
            && let Some(rest) = grounder.forecast().filter(|&rest| room > 0 && rest <= TURNS_AHEAD * steps)
        {
            drop(stage);
            stage = self.advance(2 * rest);
        }
        match &*stage {
            Stage::Done(result) if is_wanted(result.as_deref().map_err(|obstacle| *obstacle)) => return None,
            Stage::Grounding(grounder) if grounder.bytes() < room => return Some(2 * progress.states),
            // The two may not fit together until the next turn, so one must go.
            Stage::Grounding(_) if self.purpose == Purpose::Solve => return None,
            _ => *stage = Stage::Done(Err(Obstacle::TooLarge)),
        }
        Some(u64::MAX)
    }

    /// Grounds the rest.
    pub fn finish(self) -> Result<Box<Derived>, Obstacle> {
        match std::mem::replace(&mut *self.advance(u64::MAX), Stage::Unstarted) {
            Stage::Done(result) => result,
            _ => Err(Obstacle::Stopped),
        }
    }

    fn advance(&self, steps: u64) -> MutexGuard<'_, Stage<'m>> {
        let mut stage = self.stage.lock().expect("grounding does not panic");
        if let Stage::Unstarted = *stage {
            *stage = match Grounder::new(&self.model.program, self.with_goal, self.memory) {
                Ok(grounder) => Stage::Grounding(grounder.into()),
                Err(TooLarge) => Stage::Done(Err(Obstacle::TooLarge)),
            };
        }
        if let Stage::Grounding(grounder) = &mut *stage {
            match grounder.advance(steps, self.limits) {
                Ok(None) => {}
                Ok(Some(mut task)) => {
                    task.starts.extend(
                        self.starts.iter().map(|start| ground::values(&self.model.program.layout, start)),
                    );
                    *stage = Stage::Done(
                        Derived::new(task, self.purpose, self.limits).map(Box::new).map_err(Obstacle::Unfit),
                    )
                }
                Err(TooLarge) => *stage = Stage::Done(Err(Obstacle::TooLarge)),
            }
        }
        stage
    }
}
