//! Interval analysis.

use crate::program::Operator;

/// It must hold on every path, even one that is not taken, since nodes are shared and evaluated speculatively.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    pub const BOOL: Self = Self::new(0, 1);

    pub const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    /// The hull of some values, or zero if there are none.
    pub fn of(values: &[i64]) -> Self {
        values.iter().map(|&value| Self::new(value, value)).reduce(Self::union).unwrap_or(Self::new(0, 0))
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// `None` if it is empty.
    pub fn intersection(self, other: Self) -> Option<Self> {
        Some(Self::new(self.least.max(other.least), self.most.min(other.most)))
            .filter(|both| both.least <= both.most)
    }

    pub fn is_within(self, least: i64, most: i64) -> bool {
        least <= self.least && self.most <= most
    }

    pub fn is_bool(self) -> bool {
        self.is_within(0, 1)
    }

    pub fn contains(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// The bounds of the result, or `None` if the operator might fail.
    pub fn apply(operator: Operator, left: Self, right: Self) -> Option<Self> {
        // These are monotonic in each operand, so their extremes lie at the corners.
        let corners = || {
            let at = |left| Some([operator.apply(left, right.least)?, operator.apply(left, right.most)?]);
            Some(Self::of([at(left.least)?, at(left.most)?].as_flattened()))
        };
        let (is_natural, are_natural) = (left.least >= 0, left.least >= 0 && right.least >= 0);
        let are_apart = left.most < right.least || right.most < left.least;
        Some(match operator {
            Operator::Divide | Operator::Remainder if right.contains(0) => return None,
            Operator::Remainder if are_natural => Self::new(0, left.most.min(right.most - 1)),
            Operator::Remainder if right.least > 0 => Self::new(0, right.most - 1),
            Operator::Remainder => Self::new(right.least + 1, 0),
            Operator::Equal if are_apart => Self::new(0, 0),
            Operator::Unequal if are_apart => Self::new(1, 1),
            Operator::Equal | Operator::Unequal => Self::BOOL,
            Operator::And => {
                let naturals = [left, right].into_iter().filter(|side| side.least >= 0);
                naturals.map(|side| side.most).min().map_or(Self::ANY, |most| Self::new(0, most))
            }
            Operator::Or | Operator::Xor if are_natural => {
                let ones = u64::MAX.checked_shr((left.most | right.most).leading_zeros()).unwrap_or(0);
                Self::new(if operator == Operator::Or { left.least.max(right.least) } else { 0 }, ones as i64)
            }
            Operator::Shift if right.least >= 64 || right.most <= -64 => Self::new(0, 0),
            Operator::Shift if is_natural && right.most < left.most.leading_zeros().into() => corners()?,
            Operator::Or | Operator::Xor | Operator::Shift => Self::ANY,
            _ => corners()?,
        })
    }
}

#[test]
fn results_lie_within_their_bounds() {
    use Operator::*;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut number = || match rng.u8(..4) {
        0 => rng.i64(-3..=3),
        1 => rng.i64(-70..=70),
        2 => rng.i64(..) >> rng.u8(..64),
        _ => [i64::MIN, i64::MAX][rng.usize(..2)],
    };
    for _ in 0..50_000 {
        let [left, right] = [(); 2].map(|()| [number(), number(), number()]);
        for operator in [
            Add, Subtract, Multiply, Divide, Remainder, Min, Max, Equal, Unequal, Less, AtMost, And, Or,
            Shift, Xor, ShiftLeft, ShiftRight,
        ] {
            if let Some(bounds) = Interval::apply(operator, Interval::of(&left), Interval::of(&right)) {
                let result = operator.apply(left[0], right[0]);
                assert!(
                    result.is_some_and(|result| bounds.contains(result)),
                    "{operator:?} {left:?} {right:?}"
                );
            }
        }
    }
}
