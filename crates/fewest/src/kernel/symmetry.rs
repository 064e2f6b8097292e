//! Symmetry reduction: from states to their representatives, and from a route of those back to real states.

use super::rules::Rules;
use crate::cost::Cost;
use crate::cpu;
use crate::error::{Abort, Breach};
use crate::space::Space;

/// A canonical form with its type erased. So this code is compiled only for the spaces that have one.
pub trait Symmetry<S: Space>: Send + Sync {
    /// Replaces each state by its representative.
    fn reduce(&self, states: &mut [S::State]);

    /// Replaces the representatives of a route that costs `cost` by real states, from one of `starts` to a goal.
    fn lift(
        &self,
        rules: &Rules<S>,
        starts: &[S::State],
        route: &mut [S::State],
        cost: S::Cost,
    ) -> Result<(), Abort>;
}

/// A function that gives a state's representative.
pub struct Canonical<F>(pub F);

impl<S: Space, F: Fn(&S::State) -> S::State + Send + Sync> Symmetry<S> for Canonical<F> {
    #[inline(never)]
    fn reduce(&self, states: &mut [S::State]) {
        cpu::tuned(
            #[inline(always)]
            || {
                for state in states {
                    *state = self.0(state);
                }
            },
        );
    }

    fn lift(
        &self,
        rules: &Rules<S>,
        starts: &[S::State],
        route: &mut [S::State],
        cost: S::Cost,
    ) -> Result<(), Abort> {
        const BREACH: Abort = Abort::Breach(Breach::Symmetry);
        let stands_for = |wanted: &S::State, state: &S::State| {
            let mut image = [state.clone()];
            Symmetry::<S>::reduce(self, &mut image);
            image[0] == *wanted
        };
        let Some(start) = starts.iter().find(|start| stands_for(&route[0], start)) else {
            return Err(BREACH);
        };
        route[0] = start.clone();
        let mut total = S::Cost::ZERO;
        for at in 1..route.len() {
            let mut cheapest: Option<(S::State, S::Cost)> = None;
            rules.each_move(&route[at - 1], &mut |_, next, step| {
                if cheapest.as_ref().is_none_or(|&(_, least)| step < least) && stands_for(&route[at], &next) {
                    cheapest = Some((next, step));
                }
            })?;
            let Some((next, step)) = cheapest else { return Err(BREACH) };
            (route[at], total) = (next, total.checked_add(step).ok_or(BREACH)?);
        }
        if total == cost && rules.test_goal(&route[route.len() - 1])? { Ok(()) } else { Err(BREACH) }
    }
}
