//! Costs as they are written, read and printed without rounding up to 38 digits.

use std::fmt::{self, Write};

use fewest_puzzle::input::{InputError, quote};

/// The most decimal places: 10³⁸ is the last power of ten in 128 bits.
pub const MAX_PLACES: u32 = 38;

/// `units` / 10^`places`, with as few places as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub units: u128,
    pub places: u32,
    pub is_rounded: bool,
}

/// Why a text is not a valid cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostError {
    NotANumber,
    Negative,
    TooLarge,
    Infinite,
}

impl CostError {
    /// The message for the cost `text`.
    pub fn of(self, text: &str) -> InputError {
        let cause = match self {
            Self::NotANumber => "is not a number",
            Self::Negative => "is negative; --unweighted ignores costs and counts edges",
            Self::TooLarge | Self::Infinite => "is more than 2^64 - 1; `Inf` closes an edge",
        };
        InputError::new(format!("the cost {} {cause}", quote(text)))
    }
}

impl Decimal {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(number: u64) -> Self {
        Self { units: number as u128, places: 0, is_rounded: false }
    }

    /// Reads forms such as `7`, `+.5`, `0,25`, `1.5e-3` and Fortran's `1.5D-3`.
    pub fn parse(text: &str) -> Result<Self, CostError> {
        if let Some(number) = Self::parse_short(text) {
            return Ok(number);
        }
        let (negative, text) = match text.strip_prefix(['-', '−']) {
            Some(rest) => (true, rest),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        if text == "∞" || text.eq_ignore_ascii_case("inf") || text.eq_ignore_ascii_case("infinity") {
            return Err(if negative { CostError::Negative } else { CostError::Infinite });
        }
        // Without a point, `2d6` is more likely dice.
        let fortran = || text.split_once(['d', 'D']).filter(|(digits, _)| digits.contains('.'));
        let (digits, exponent) = match text.split_once(['e', 'E']).or_else(fortran) {
            Some((digits, exponent)) => (digits, exponent.parse::<i32>().map_err(|_| CostError::NotANumber)?),
            None => (text, 0),
        };
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(CostError::NotANumber);
        }
        let zeros = digits().rev().take_while(|&digit| digit == b'0').count();
        let significant =
            || digits().take(whole.len() + fraction.len() - zeros).skip_while(|&digit| digit == b'0');
        let len = significant().count() as i64;
        if len == 0 {
            return Ok(Self::ZERO);
        } else if negative {
            return Err(CostError::Negative);
        }
        let power = i64::from(exponent) + zeros as i64 - fraction.len() as i64;
        let dropped = (len.max(-power) - i64::from(MAX_PLACES)).max(0);
        let (power, mut digits) = (power + dropped, significant());
        let units = usize::try_from(len - dropped).map_or(0, |kept| {
            let units =
                digits.by_ref().take(kept).fold(0, |units, digit| units * 10 + u128::from(digit - b'0'));
            units + u128::from(digits.next() >= Some(b'5'))
        });
        let shift = u32::try_from(power.max(0)).ok().and_then(|shift| 10u128.checked_pow(shift));
        let units = shift.and_then(|shift| units.checked_mul(shift)).ok_or(CostError::TooLarge)?;
        let number = Self { units, places: (-power).max(0) as u32, is_rounded: dropped > 0 };
        let limit = Self::whole(u64::MAX).in_places(number.places).unwrap_or(u128::MAX);
        if number.units <= limit { Ok(number) } else { Err(CostError::TooLarge) }
    }

    /// The usual case, in one pass: digits with at most a point, too few to overflow.
    #[inline]
    fn parse_short(text: &str) -> Option<Self> {
        let (mut units, mut point) = (0, None);
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'0'..=b'9' if at < 19 => units = units * 10 + u64::from(byte - b'0'),
                b'.' if at > 0 && point.is_none() => point = Some(at),
                _ => return None,
            }
        }
        let mut places = point.map_or(0, |point| text.len() - point - 1) as u32;
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        (!text.is_empty()).then_some(Self { places, ..Self::whole(units) })
    }

    /// The nearest number of 10^-`places` to this, if 128 bits hold it.
    pub fn in_places(self, places: u32) -> Option<u128> {
        if let Some(more) = places.checked_sub(self.places) {
            return self.units.checked_mul(10u128.pow(more));
        }
        let one = 10u128.pow(self.places - places);
        Some(self.units / one + u128::from(self.units % one >= one / 2))
    }
}

/// Whether `text` is a number, even one that is not a valid cost.
pub fn is_number(text: &str) -> bool {
    Decimal::parse(text) != Err(CostError::NotANumber)
}

/// Whether `text` is like `1,250`, where `mark` might set off thousands as well as a fraction.
pub fn may_be_thousands(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(high, low)| {
        (1..=3).contains(&high.len())
            && !high.starts_with('0')
            && low.len() == 3
            && high.bytes().chain(low.bytes()).all(|digit| digit.is_ascii_digit())
    })
}

/// Writes `units` / 10^`places` without trailing zeros.
pub fn write_scaled(mut units: u128, mut places: u32, out: &mut impl Write) -> fmt::Result {
    while places > 0 && units.is_multiple_of(10) {
        (units, places) = (units / 10, places - 1);
    }
    if places == 0 {
        return out.write_str(itoa::Buffer::new().format(units));
    }
    let one = 10u128.pow(places);
    write!(out, "{}.{:02$}", units / one, units % one, places as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reprinted(text: &str) -> Result<String, CostError> {
        let (Decimal { units, places, .. }, mut out) = (Decimal::parse(text)?, String::new());
        write_scaled(units, places, &mut out).unwrap();
        Ok(out)
    }

    #[test]
    fn numbers_keep_their_exact_value() {
        for (text, value) in [
            ("007", "7"),
            ("1200", "1200"),
            ("+.50", "0.5"),
            ("3.", "3"),
            ("0,025", "0.025"),
            ("-0.0", "0"),
            ("1.5E+3", "1500"),
            ("1.5D+01", "15"),
            ("120e-5", "0.0012"),
            ("0.30000000000000004", "0.30000000000000004"),
            ("18446744073709551615.000000000000000000000000", "18446744073709551615"),
        ] {
            assert_eq!(reprinted(text).as_deref(), Ok(value));
        }
    }

    #[test]
    fn digits_past_the_38th_are_rounded() {
        let zeros = "0".repeat(36);
        for (text, value) in [
            ("1e-300".into(), "0".into()),
            ("15e-39".into(), format!("0.{zeros}02")),
            (format!("1.{zeros}14"), format!("1.{zeros}1")),
            (format!("0.{}", "9".repeat(50)), "1".to_owned()),
        ] {
            assert_eq!((reprinted(&text), Decimal::parse(&text).unwrap().is_rounded), (Ok(value), true));
        }
    }

    #[test]
    fn each_flaw_is_told_apart() {
        for text in ["", ".", "-", "e5", "1e", "1.2.3", "1,2.3", "nan", "2d6", "0x10", "--1", "٣"] {
            assert_eq!(reprinted(text), Err(CostError::NotANumber), "{text}");
        }
        for text in ["18446744073709551616", "18446744073709551615.1", "1e20", "1e2000000000"] {
            assert_eq!(reprinted(text), Err(CostError::TooLarge), "{text}");
        }
        assert_eq!(reprinted("-.2"), Err(CostError::Negative));
        assert_eq!(reprinted("+Inf"), Err(CostError::Infinite));
    }
}
