//! Floats as costs.

use std::fmt;

use crate::cost::Cost;

/// 2⁶⁴, the units in 1.
const SCALE: f64 = (1u128 << 64) as f64;

/// A float as a [`Cost`]. It is a whole number of units of 2⁻⁶⁴, so sums are exact and do not depend on their order.
///
/// - [`new`](Self::new) rounds toward zero to a whole unit, about 5.4 × 10⁻²⁰. That changes no `f64` of 2⁻¹² or more.
/// - [`get`](Self::get) rounds once, to the nearest `f64`.
/// - A total of 2⁶³ or more stops a search with [`Reason::Overflow`](crate::Reason::Overflow).
///
/// The floats are taken as they are: 0.1 + 0.2 is more than 0.3, so such paths do not tie. An estimate that is worked
/// out in floats can be a hair too high, so multiply it by 1 − 10⁻¹².
///
/// ```
/// use fewest::Real;
///
/// let tenth = Real::new(0.1).unwrap();
/// let outcome = fewest::dijkstra(0, |&n| [(n + 1, tenth)], |&n| n == 10);
/// assert_eq!(outcome.cost().map(Real::get), Some(1.0));
/// assert_eq!(Real::new(f64::NAN), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed(8))]
pub struct Real(i128);

impl Real {
    /// `None` for NaN, and from ±2⁶³ outward, which includes the infinities.
    #[inline]
    pub fn new(value: f64) -> Option<Self> {
        // A cast to `i128` would be a call to a slow routine.
        let (bits, fraction) = (value.to_bits(), f64::MANTISSA_DIGITS - 1);
        let exponent = (bits >> fraction & 0x7FF) as i32 - 1023;
        let mantissa = bits << (63 - fraction) | 1 << 63;
        let units = match exponent {
            63.. => return None,
            -1.. => i128::from(mantissa) << ((exponent + 1) & 63),
            -64.. => i128::from(mantissa >> (-1 - exponent)),
            _ => 0,
        };
        Some(Self(if value < 0.0 { -units } else { units }))
    }

    /// The nearest float.
    pub fn get(self) -> f64 {
        self.0 as f64 / SCALE
    }
}

impl Cost for Real {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1 << 64);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.get(), f)
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.get(), f)
    }
}

#[test]
fn it_rounds_as_a_cast_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let edges =
        [0.0, 5e-324, 1.0 / SCALE, 0.99 / SCALE, 1.0 / 4096.0, SCALE / 2.0, (SCALE / 2.0).next_down()];
    let random = (0..20_000).map(|_| rng.f64() * 2f64.powi(rng.i32(-70..70)));
    for value in random.chain(edges).chain([f64::NAN, f64::INFINITY]).flat_map(|value| [value, -value]) {
        let real = Real::new(value);
        assert_eq!(real, (value.abs() < SCALE / 2.0).then_some(Real((value * SCALE) as i128)), "{value}");
        assert!(real.is_none_or(|real| value.abs() < 1.0 / 4096.0 || real.get() == value));
    }
}
