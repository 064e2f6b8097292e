//! Euclid's algorithm.

use std::ops::Rem;

/// The greatest common divisor of two unsigned numbers.
pub fn gcd<N: Copy + PartialEq + From<u8> + Rem<Output = N>>(one: N, other: N) -> N {
    if other == N::from(0) { one } else { gcd(other, one % other) }
}
