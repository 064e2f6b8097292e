//! Numbers the states that fit in one word.

use fewest::rank::{Permutation, Rank};
use fewest::{Digits, Fingerprint};

use super::layout::{Field, Layout};
use super::space::State;
use crate::task::Values;

/// The rank of the arrangement in the first nibbles, if there is one, and above it a digit for each other cell.
///
/// Saved tables depend on this numbering.
#[derive(Clone)]
pub struct WordRank {
    arrangement: Permutation<State<1>>,
    labels: usize,
    /// Each with its radix and its weight.
    digits: Vec<(Field, u64, u64)>,
    count: u64,
}

impl WordRank {
    /// `None` if there are too many states.
    pub fn new(domains: &[Values], layout: &Layout, labels: usize) -> Option<Self> {
        let arrangement = Permutation::new(labels).ok().filter(|_| layout.words == 1)?;
        let (mut digits, mut count) = (Vec::new(), arrangement.count());
        for (&field, values) in layout.fields.iter().zip(domains) {
            if field.mask != 0 && usize::from(field.shift) >= 4 * labels {
                digits.push((field, values.end() as u64, count));
                count = count.checked_mul(values.end() as u64)?;
            }
        }
        Some(Self { arrangement, labels, digits, count })
    }

    /// The length of the arrangement.
    pub fn labels(&self) -> usize {
        self.labels
    }

    /// How many values the cells outside the arrangement can have together.
    pub fn variants(&self) -> u64 {
        self.count / self.arrangement.count()
    }

    #[inline(always)]
    fn of_digits(&self, state: &State<1>) -> u64 {
        self.digits.iter().map(|&(field, _, weight)| u64::from(field.get(&state.0)) * weight).sum()
    }
}

impl Rank for WordRank {
    type Value = State<1>;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn rank(&self, state: &State<1>) -> Option<u64> {
        Some(self.arrangement.rank(state)? + self.of_digits(state))
    }

    #[inline(always)]
    fn rank_array<const N: usize>(&self, states: &[State<1>; N]) -> Option<[u64; N]> {
        let mut ranks = self.arrangement.rank_array(states)?;
        ranks.iter_mut().zip(states).for_each(|(rank, state)| *rank += self.of_digits(state));
        Some(ranks)
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u64) -> State<1> {
        let mut word = 0;
        for &(field, _, weight) in self.digits.iter().rev() {
            word |= field.place((rank / weight) as u16);
            rank %= weight;
        }
        State([word | self.arrangement.unrank(rank).0[0]])
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let radices = self.digits.iter().map(|&(_, radix, _)| radix);
        Some(Fingerprint::new("arrangement and cells").numbers([self.labels as u64]).numbers(radices))
    }
}

impl Digits for State<1> {
    #[inline(always)]
    fn zeros(_: usize) -> Self {
        Self([0])
    }

    #[inline(always)]
    fn holds(len: usize, largest: u64) -> bool {
        len <= 16 && largest < 16
    }

    #[inline(always)]
    fn digit(&self, index: usize) -> u64 {
        self.0[0] >> (4 * index) & 15
    }

    #[inline(always)]
    fn set_digit(&mut self, index: usize, digit: u64) {
        self.0[0] = self.0[0] & !(15 << (4 * index)) | digit << (4 * index);
    }
}
