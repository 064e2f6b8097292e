//! Ranks for states that fit in one word.

use fewest::Fingerprint;
use fewest::rank::{Permutation, Rank};

use super::word::Word;
use crate::analysis::Permutations;
use crate::program::Layout;

/// A word serves as its own rank if that wastes no more than this factor.
const MAX_WASTE: u64 = 2;

/// One type for all three ranks, so that their codec is compiled once.
pub enum WordRank {
    /// The word is its own rank, and is below this count.
    Itself(u64),
    Radix {
        digits: Vec<Digit>,
        count: u64,
    },
    Permutation(Permutation<Word>),
}

/// Adjacent cells merged into one digit. All but the highest have a power of two as their radix.
pub struct Digit {
    shift: usize,
    mask: u64,
    radix: u64,
    weight: u64,
}

impl Digit {
    #[inline(always)]
    fn weighted(&self, state: Word) -> u64 {
        (state.0 >> self.shift & self.mask) * self.weight
    }
}

impl WordRank {
    /// `None` if there are 2⁶⁴ states.
    pub fn new(layout: &Layout, permutations: Option<Permutations>) -> Option<Self> {
        if let Some(permutations) = permutations {
            return Permutation::new(permutations.labels).ok().map(Self::Permutation);
        }
        let (mut digits, mut count, mut shift, mut largest) = (Vec::<Digit>::new(), 1u64, 0, 0u64);
        for (variable, _) in layout.cells() {
            let (radix, mask) = (variable.values.count as u64, variable.mask());
            let weight = count;
            count = count.checked_mul(radix)?;
            match digits.last_mut() {
                Some(digit) if digit.radix == digit.mask + 1 => {
                    (digit.radix, digit.mask) =
                        (digit.radix * radix, digit.mask | mask << (shift - digit.shift));
                }
                _ => digits.push(Digit { shift, mask, radix, weight }),
            }
            (shift, largest) = (shift + variable.width(), largest | (radix - 1) << shift);
        }
        Some(match largest.checked_add(1) {
            Some(words) if words / MAX_WASTE <= count => Self::Itself(words),
            _ => Self::Radix { digits, count },
        })
    }
}

/// Moves keep every cell within its type, so only a permutation needs checking.
impl Rank for WordRank {
    type Value = Word;

    #[inline(always)]
    fn count(&self) -> u64 {
        match self {
            Self::Itself(count) | Self::Radix { count, .. } => *count,
            Self::Permutation(permutation) => permutation.count(),
        }
    }

    #[inline(always)]
    fn rank(&self, state: &Word) -> Option<u64> {
        match self {
            Self::Permutation(permutation) => permutation.rank(state),
            Self::Itself(_) => Some(state.0),
            Self::Radix { digits, .. } => Some(digits.iter().map(|digit| digit.weighted(*state)).sum()),
        }
    }

    #[inline(always)]
    fn rank_array<const N: usize>(&self, states: &[Word; N]) -> Option<[u64; N]> {
        let mut ranks = [0; N];
        match self {
            Self::Permutation(permutation) => return permutation.rank_array(states),
            Self::Itself(_) => ranks.iter_mut().zip(states).for_each(|(rank, state)| *rank = state.0),
            Self::Radix { digits, .. } => {
                for digit in digits {
                    for lane in 0..N {
                        ranks[lane] += digit.weighted(states[lane]);
                    }
                }
            }
        }
        Some(ranks)
    }

    #[inline(always)]
    fn unrank(&self, mut rank: u64) -> Word {
        match self {
            Self::Permutation(permutation) => permutation.unrank(rank),
            Self::Itself(_) => Word(rank),
            Self::Radix { digits, .. } => Word(digits.iter().fold(0, |word, digit| {
                let value = rank % digit.radix;
                rank /= digit.radix;
                word | value << digit.shift
            })),
        }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        match self {
            Self::Permutation(permutation) => permutation.fingerprint(),
            Self::Itself(count) => Some(Fingerprint::new("model word").numbers([*count])),
            Self::Radix { digits, .. } => {
                Some(Fingerprint::new("model radix").numbers(digits.iter().map(|digit| digit.radix)))
            }
        }
    }
}
