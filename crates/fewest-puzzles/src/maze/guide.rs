//! The lower bound for one query of a scenario.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fewest::Estimate;

use super::gait::Gait;
use super::landmarks::{Landmarks, Row};
use crate::grid::Cell;

/// Bounds the cost to one goal, from any cell that one start reaches.
pub struct Guide<'a, G: Gait> {
    pub goal: Cell,
    /// With the goal's row, if they reach it.
    landmarks: Option<(&'a Landmarks<G>, Row)>,
    /// Whether the landmarks reach only one of the start and the goal.
    is_cut_off: bool,
    estimates: AtomicU64,
}

impl<'a, G: Gait> Guide<'a, G> {
    pub fn new(start: Cell, goal: Cell, landmarks: Option<&'a Landmarks<G>>) -> Self {
        let reaching = |cell| landmarks.filter(|landmarks| landmarks.row(cell).is_reached());
        Self {
            goal,
            landmarks: reaching(goal).map(|landmarks| (landmarks, *landmarks.row(goal))),
            is_cut_off: reaching(start).is_some() != reaching(goal).is_some(),
            estimates: AtomicU64::new(0),
        }
    }

    #[inline(always)]
    pub fn estimate(&self, (x, y): Cell) -> Estimate<G::Cost> {
        if self.is_cut_off {
            return Estimate::Hopeless;
        }
        let span = G::span(x.abs_diff(self.goal.0), y.abs_diff(self.goal.1));
        if let Some((landmarks, goal)) = &self.landmarks {
            landmarks.prefetch_around((x, y));
            return Estimate::AtLeast(span.max(landmarks.bound(landmarks.row((x, y)), goal)));
        }
        // A rough count will do, and a locked addition is slow.
        self.estimates.store(self.estimates.load(Relaxed) + 1, Relaxed);
        Estimate::AtLeast(span)
    }

    /// How often it has answered without landmarks, which measures the effort that they might have saved.
    pub fn estimates(&self) -> u64 {
        self.estimates.load(Relaxed)
    }
}
