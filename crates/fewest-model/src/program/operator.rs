//! Arithmetic on two numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    And,
    Or,
    /// Moves bits up, or down if the distance is negative. Zeros come in.
    Shift,
    Xor,
    /// Multiplies by a power of two.
    ShiftLeft,
    /// Divides by a power of two, rounding down.
    ShiftRight,
}

impl Operator {
    /// `None` for an overflow, a division by zero, or `<<` or `>>` by a negative distance.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let rounds_up = || left.wrapping_rem(right) != 0 && (left < 0) != (right < 0);
        Some(match self {
            Self::Add => left.checked_add(right)?,
            Self::Subtract => left.checked_sub(right)?,
            Self::Multiply => left.checked_mul(right)?,
            Self::Divide => left.checked_div(right)? - i64::from(rounds_up()),
            Self::Remainder if right == 0 => return None,
            Self::Remainder => left.wrapping_rem(right) + if rounds_up() { right } else { 0 },
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Shift => match right {
                0..64 => left << right,
                -63..0 => (left as u64 >> -right) as i64,
                _ => 0,
            },
            Self::Xor => left ^ right,
            Self::ShiftLeft | Self::ShiftRight if right < 0 => return None,
            Self::ShiftLeft => i64::try_from(i128::from(left) << right.min(64)).ok()?,
            Self::ShiftRight => left >> right.min(63),
        })
    }

    /// Says why [`apply`](Self::apply) failed.
    pub fn failure(self, left: i64, right: i64) -> String {
        let sign = match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "//",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            _ => "%",
        };
        let problem = match (self, right) {
            (Self::ShiftLeft | Self::ShiftRight, ..0) => "shifts by a negative distance",
            (Self::Divide | Self::Remainder, 0) => "divides by zero",
            _ => "overflows 64 bits",
        };
        format!("{left} {sign} {right} {problem}")
    }
}
