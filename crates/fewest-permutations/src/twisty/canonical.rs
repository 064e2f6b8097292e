//! Canonical sequences. They prune any sequence that equals a shorter or lexicographically earlier one, such as
//! `R R'`, `R R2`, and one of `U D` and `D U`.

use foldhash::HashSet;

use super::transformation::Transformation;
use super::turns::Turn;

/// The budget for comparing sequences, in slots composed.
const MAX_WORK: usize = 1 << 20;
const LONGEST: u32 = 8;

/// An automaton. Its states are the last few moves, and state 0 is before the first.
pub struct CanonicalSequences {
    /// For each state, the moves that may follow and the states they lead to.
    onward: Vec<Vec<(u16, u32)>>,
}

impl CanonicalSequences {
    /// Where some states are illegal, moves cannot be reordered, and only a single move can stand for two.
    pub fn new(identity: &Transformation, turns: &[Turn], has_illegal: bool) -> Self {
        let fits = |&len: &u32| {
            turns.len().saturating_pow(len).saturating_mul(identity.from.len().max(32)) <= MAX_WORK
        };
        let window =
            (2..=if has_illegal { 2 } else { LONGEST }).take_while(fits).last().unwrap_or(1) as usize;
        let (mut known, mut states) =
            (HashSet::from_iter([identity.clone()]), vec![(Vec::new(), identity.clone())]);
        let mut onward = Vec::new();
        // States are made in shortlex order.
        while let Some((moves, before)) = states.get(onward.len()).cloned() {
            let mut allowed = Vec::new();
            for (index, turn) in (0u16..).zip(turns) {
                let (longer, after) = ([&moves[..], &[index]].concat(), before.then(&turn.transformation));
                let is_new = if has_illegal && longer.len() == 2 {
                    !known.contains(&after)
                } else {
                    known.insert(after.clone())
                };
                if is_new && longer.len() < window {
                    allowed.push((index, states.len() as u32));
                    states.push((longer, after));
                } else if is_new {
                    let recent = &longer[1..];
                    let state = states.binary_search_by(|(moves, _)| {
                        (moves.len(), &moves[..]).cmp(&(recent.len(), recent))
                    });
                    allowed.extend(state.map(|state| (index, state as u32)));
                }
            }
            onward.push(allowed);
        }
        Self { onward }
    }

    #[inline(always)]
    pub fn after(&self, state: u32) -> &[(u16, u32)] {
        &self.onward[state as usize]
    }

    /// How many sequences have no moves, one move, and so on.
    pub fn counts(&self) -> impl Iterator<Item = u64> {
        let longer = |counts: &Vec<u64>| {
            let add = |sum: u64, &(_, next): &(u16, u32)| sum.saturating_add(counts[next as usize]);
            Some(self.onward.iter().map(|onward| onward.iter().fold(0, add)).collect())
        };
        std::iter::successors(Some(vec![1; self.onward.len()]), longer).map(|counts| counts[0])
    }
}
