//! Checks that moves can be undone, where a space says so and the search relies on it.
//!
//! Checking one move takes all the moves of its target. So the checks have an allowance, in moves made.

use std::slice;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::graph::Direction;
use super::rules::{Rules, Transitions};
use crate::error::{Abort, Breach};
use crate::limits::{Budget, Buffer};
use crate::space::Space;

/// The moves that a query's checks may make before it has earned any. They cover a small search whole.
const ALLOWANCE: u64 = 1 << 12;
/// What the checks earn for each 256 moves of the search: enough for a sample, or for all unless states have very many.
pub const SAMPLED: u64 = 1;
pub const THOROUGH: u64 = 256 * 256;

/// A [`Reversal`] with its code erased. So that code is compiled only for the spaces that are checked.
pub trait CheckReversal<S: Space>: Send + Sync {
    /// Checks moves that [`Rules::expand`] has just added to `out`, after its `known` states, and fails as that does.
    fn check(
        &self,
        rules: &Rules<S>,
        sources: &[S::State],
        out_and_known: (&mut Buffer<S::State>, usize),
        transitions: &mut Transitions<S::Cost>,
    ) -> Result<(), Abort>;
}

pub struct Reversal<const RATE: u64> {
    made: AtomicU64,
    spent: AtomicU64,
}

impl<const RATE: u64> Reversal<RATE> {
    pub fn start<'a, S: Space>() -> Arc<dyn CheckReversal<S> + 'a> {
        Arc::new(Self { made: 0.into(), spent: 0.into() })
    }
}

impl<S: Space, const RATE: u64> CheckReversal<S> for Reversal<RATE> {
    fn check(
        &self,
        rules: &Rules<S>,
        sources: &[S::State],
        (out, known): (&mut Buffer<S::State>, usize),
        Transitions { costs, ends }: &mut Transitions<S::Cost>,
    ) -> Result<(), Abort> {
        let targets = &out[known..];
        // A count that another thread overwrites only shifts the sample.
        let made = self.made.load(Relaxed) + targets.len() as u64;
        self.made.store(made, Relaxed);
        let (earned, mut spent) = (ALLOWANCE + made.saturating_mul(RATE) / 256, self.spent.load(Relaxed));
        if spent >= earned || targets.is_empty() {
            return Ok(());
        }
        let budget = Budget::unlimited();
        let (mut returns, mut back) = (Buffer::new(&budget), Transitions::new(&budget));
        let first = (made.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % targets.len();
        for at in (first..targets.len()).chain(0..first) {
            let source = ends.partition_point(|&end| end <= at);
            // A space may list a move that changes nothing in only one direction.
            if targets[at] == sources[source] {
                continue;
            }
            returns.clear();
            // If the rules fail here, the search will find that out if it gets so far.
            let expanded = rules.expand_unchecked(
                slice::from_ref(&targets[at]),
                Direction::Forward,
                &mut returns,
                &mut back,
            );
            // A cheaper way back is the one at fault, and is checked from its own side.
            let undoes = |(way, state): (usize, &S::State)| {
                *state == sources[source] && back.costs.get(way) <= costs.get(at)
            };
            if expanded.is_ok() && !returns.iter().enumerate().any(undoes) {
                ends.truncate(source);
                out.truncate(known + ends.last().unwrap_or(&0));
                return Err(blame(rules, &sources[source]));
            }
            spent += returns.len() as u64 + 1;
            if spent >= earned {
                break;
            }
        }
        self.spent.store(spent, Relaxed);
        Ok(())
    }
}

/// The breach that a move from `source` with no way back shows. Among representatives, the symmetry may be at fault.
#[cold]
fn blame<S: Space>(rules: &Rules<S>, source: &S::State) -> Abort {
    let moves_from = |state: &S::State| {
        let mut moves = Vec::new();
        rules
            .each_move(state, &mut |_, next, cost| moves.push((next, cost)))
            .map(|()| moves)
            .unwrap_or_default()
    };
    let can_be_undone = |(next, cost): &(S::State, S::Cost)| {
        moves_from(next).iter().any(|back| back.0 == *source && back.1 <= *cost)
    };
    if rules.symmetry.is_some() && moves_from(source).iter().all(can_be_undone) {
        return Abort::Breach(Breach::Symmetry);
    }
    rules.witness.iter().for_each(|witness| witness.record(source));
    Abort::Breach(Breach::Reversible)
}
