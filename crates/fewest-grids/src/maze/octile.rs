//! The exact length of a path with diagonal steps.

use std::fmt;
use std::num::TryFromIntError;

use fewest::Cost;

/// `DIAGONAL / STRAIGHT` is a convergent of √2, so no fraction with a smaller denominator lies between the two.
const STRAIGHT: u64 = 7_645_370_045;
const DIAGONAL: u64 = 10_812_186_007;

/// A length a + b√2, kept as the integer `a * STRAIGHT + b * DIAGONAL`.
///
/// That rounds √2, yet never changes a comparison. Two lengths could only compare otherwise if the ratio of
/// their differences in a and in b lay between √2 and the convergent, which takes a difference in b of
/// `STRAIGHT` or more; and no b that large fits in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Octile(u64);

const _: () = {
    let (straight, diagonal) = (STRAIGHT as u128, DIAGONAL as u128);
    assert!(
        (diagonal * diagonal).abs_diff(2 * straight * straight) == 1,
        "a convergent solves Pell's equation"
    );
    assert!(u64::MAX / DIAGONAL < STRAIGHT);
    assert!(u64::MAX / STRAIGHT > crate::grid::MOST_CELLS, "a walk over every cell fits");
};

impl Octile {
    pub const ROOT_TWO: Self = Self(DIAGONAL);

    /// The length of so many steps of each kind, saturating.
    #[inline]
    pub fn of_steps(straight: u32, diagonal: u32) -> Self {
        let length = |steps: u32, each| u64::from(steps).saturating_mul(each);
        Self(length(straight, STRAIGHT).saturating_add(length(diagonal, DIAGONAL)))
    }
}

impl Cost for Octile {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(STRAIGHT);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn sort_key(self) -> Option<u64> {
        Some(self.0)
    }
}

impl From<Octile> for u128 {
    fn from(Octile(scaled): Octile) -> Self {
        scaled.into()
    }
}

impl TryFrom<u128> for Octile {
    type Error = TryFromIntError;

    fn try_from(scaled: u128) -> Result<Self, TryFromIntError> {
        scaled.try_into().map(Self)
    }
}

impl From<Octile> for f64 {
    fn from(Octile(scaled): Octile) -> Self {
        // Divided in fixed point, so that it is rounded only once.
        ((u128::from(scaled) << 64) / u128::from(STRAIGHT)) as f64 / (1u128 << 64) as f64
    }
}

impl fmt::Display for Octile {
    /// As a float, with its point even if it is whole.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", f64::from(*self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whole numbers come nearest to multiples of √2 at the Pell numbers, where floats fail to tell them apart.
    #[test]
    fn the_nearest_lengths_compare_as_their_squares_do() {
        let (mut whole, mut roots) = (1u32, 1u32);
        while whole < 1 << 30 {
            (whole, roots) = (whole + 2 * roots, whole + roots);
            for whole in whole - 1..=whole + 1 {
                let exact = u128::from(whole).pow(2).cmp(&(2 * u128::from(roots).pow(2)));
                assert_eq!(Octile::of_steps(whole + 5, 3).cmp(&Octile::of_steps(5, roots + 3)), exact);
            }
        }
    }

    #[test]
    fn lengths_print_as_floats() {
        assert_eq!(Octile::ZERO.to_string(), "0.0");
        assert_eq!(Octile::of_steps(2_000_000_001, 0).to_string(), "2000000001.0");
        assert_eq!(Octile::ROOT_TWO.to_string(), 2f64.sqrt().to_string());
    }
}
