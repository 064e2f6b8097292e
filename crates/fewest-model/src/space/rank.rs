//! Numbering the states that fit in a word.

use fewest::Fingerprint;
use fewest::rank::{Permutation, Rank};

use super::facts::Arrangement;
use super::state::Word;
use crate::program::Layout;

/// A word serves as its own rank if that wastes no more than this factor.
const MOST_WASTE: u64 = 2;

/// One type for all, so that the ranked searches are compiled once.
pub enum Numbering {
    /// The words below this one.
    Itself(u64),
    Radix {
        digits: Vec<Digit>,
        count: u64,
    },
    Permutation(Permutation<Word>),
}

/// Cells side by side whose values leave no gaps but at the top.
pub struct Digit {
    shift: usize,
    mask: u64,
    radix: u64,
    weight: u64,
}

impl Numbering {
    /// `None` if there are 2⁶⁴ states.
    pub fn new(layout: &Layout, arrangement: Option<Arrangement>) -> Option<Self> {
        if let Some(arrangement) = arrangement {
            return Permutation::new(arrangement.labels).ok().map(Self::Permutation);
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
            Some(words) if words / MOST_WASTE <= count => Self::Itself(words),
            _ => Self::Radix { digits, count },
        })
    }
}

/// The rules make no state that is not among the values, so only a permutation is checked.
impl Rank for Numbering {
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
            _ => self.rank_array(&[*state]).map(|[rank]| rank),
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
                        ranks[lane] += (states[lane].0 >> digit.shift & digit.mask) * digit.weight;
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
