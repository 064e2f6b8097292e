//! What a move may cost.

use std::fmt::Debug;
use std::time::Duration;

/// An exact, totally ordered amount that can be added without wrapping.
///
/// Every primitive integer is one, and so is [`Duration`]. Floats are not, since their sums depend on the order of addition:
/// wrap them in [`Real`](crate::Real), scale decimals to integers, or implement this trait for a type such as a + b√2.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a move",
    note = "use an integer or a `Duration`, or wrap a float with `fewest::Real::new`",
    note = "for an exact type of your own, implement `fewest::Cost`"
)]
pub trait Cost: Copy + Ord + Debug + Send + Sync + 'static {
    /// The cost of doing nothing.
    const ZERO: Self;
    /// The cost of a move under [`Costs::Unit`](crate::Costs::Unit).
    const ONE: Self;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// A whole number that sorts as this cost does, if there is one. It is not asked of negative costs.
    ///
    /// With it, Dijkstra and A\* keep their queue in buckets. Without it they use a heap, which is slower.
    fn sort_key(self) -> Option<u64> {
        None
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn sort_key(self) -> Option<u64> {
                self.try_into().ok()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::from_nanos(1);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Self::checked_add(self, other)
    }

    #[inline]
    fn sort_key(self) -> Option<u64> {
        self.as_nanos().try_into().ok()
    }
}
