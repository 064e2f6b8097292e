//! Floats as costs.

use std::fmt;

use fewest::Cost;

/// A float that is not negative, as its bits, which sort as it does. Rounded sums never fall, and that is all that
/// Dijkstra needs to find the least of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub struct Float(pub u64);

impl Float {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Cost for Float {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1f64.to_bits());

    fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self((self.get() + other.get()).to_bits())).filter(|sum| sum.get().is_finite())
    }

    fn sort_key(self) -> Option<u64> {
        Some(self.0)
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl From<Float> for u128 {
    fn from(float: Float) -> Self {
        { float.0 }.into()
    }
}

impl TryFrom<u128> for Float {
    type Error = std::num::TryFromIntError;

    fn try_from(bits: u128) -> Result<Self, Self::Error> {
        bits.try_into().map(Self)
    }
}
