//! Costs as they are written, read and printed without rounding.

use std::fmt::{self, Write};

/// The most decimal places: 10³⁸ is the last power of ten in 128 bits.
const MOST_PLACES: u32 = 38;

/// `units` / 10^`places`, with as few places as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub units: u128,
    pub places: u32,
}

/// Why a text is no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NotANumber,
    Negative,
    TooLarge,
    TooPrecise,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotANumber => "is not a number",
            Self::Negative => "is negative; --unweighted ignores costs and counts edges",
            Self::TooLarge => "is more than 2^64 - 1",
            Self::TooPrecise => "needs more than 38 digits to be added exactly to the others",
        })
    }
}

impl Decimal {
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(number: u64) -> Self {
        Self { units: number as u128, places: 0 }
    }

    /// Reads forms such as `7`, `+.5`, `0,25` and `1.5e-3`.
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let (negative, text) = match text.strip_prefix(['-', '−']) {
            Some(rest) => (true, rest),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        let (digits, exponent) = match text.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, exponent.parse::<i32>().map_err(|_| Flaw::NotANumber)?),
            None => (text, 0),
        };
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return Err(Flaw::NotANumber);
        }
        let zeros = digits().rev().take_while(|&digit| digit == b'0').count();
        let significant = whole.len() + fraction.len() - zeros;
        if significant == 0 {
            return Ok(Self::whole(0));
        } else if negative {
            return Err(Flaw::Negative);
        }
        let power = i64::from(exponent) + zeros as i64 - fraction.len() as i64;
        let too_long = if power < 0 { Flaw::TooPrecise } else { Flaw::TooLarge };
        let append = |units: u128, digit: u8| units.checked_mul(10)?.checked_add((digit - b'0').into());
        let units = digits().take(significant).try_fold(0, append).ok_or(too_long)?;
        let shift = u32::try_from(power.unsigned_abs()).ok().filter(|&shift| shift <= MOST_PLACES);
        let shift = shift.ok_or(too_long)?;
        let number = match power {
            ..0 => Self { units, places: shift },
            _ => Self { units: units.checked_mul(10u128.pow(shift)).ok_or(too_long)?, places: 0 },
        };
        let limit = Self::whole(u64::MAX).in_places(number.places).unwrap_or(u128::MAX);
        if number.units <= limit { Ok(number) } else { Err(Flaw::TooLarge) }
    }

    /// The number of 10^-`places` in this, if 128 bits hold it. `places` is no less than its own.
    pub fn in_places(self, places: u32) -> Option<u128> {
        self.units.checked_mul(10u128.pow(places - self.places))
    }
}

/// Whether `text` is written as a number, be it a fit cost or not.
pub fn is_number(text: &str) -> bool {
    Decimal::parse(text) != Err(Flaw::NotANumber)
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

    fn reprinted(text: &str) -> Result<String, Flaw> {
        let (Decimal { units, places }, mut out) = (Decimal::parse(text)?, String::new());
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
            ("120e-5", "0.0012"),
            ("0.30000000000000004", "0.30000000000000004"),
            ("18446744073709551615.000000000000000000000000", "18446744073709551615"),
        ] {
            assert_eq!(reprinted(text).as_deref(), Ok(value));
        }
    }

    #[test]
    fn each_flaw_is_told_apart() {
        for text in ["", ".", "-", "e5", "1e", "1.2.3", "1,2.3", "nan", "inf", "0x10", "--1", "٣"] {
            assert_eq!(reprinted(text), Err(Flaw::NotANumber), "{text}");
        }
        for text in ["18446744073709551616", "18446744073709551615.1", "1e20", "1e2000000000"] {
            assert_eq!(reprinted(text), Err(Flaw::TooLarge), "{text}");
        }
        assert_eq!(reprinted("-.2"), Err(Flaw::Negative));
        assert_eq!(reprinted("1e-39"), Err(Flaw::TooPrecise));
    }
}
