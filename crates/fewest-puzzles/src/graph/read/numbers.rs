//! The fast path: lines that are nothing but whole numbers, one separator apart.
//!
//! It reports no errors: any other line is left to the general reader.

use std::ops::RangeInclusive;

use super::row::Separator;
use super::schema::Schema;
use crate::graph::names::HIGHEST_ID;

#[derive(Clone, Copy)]
pub struct NumberLines {
    tag: Option<u8>,
    has_cost: bool,
    unweighted: bool,
    separators: [u8; 2],
    lowest: u64,
    highest: u64,
}

impl NumberLines {
    /// `None` if the columns are not in the usual order. It takes only edges between `vertices`.
    pub fn new(schema: &Schema, vertices: RangeInclusive<u64>, unweighted: bool) -> Option<Self> {
        let separators = match schema.separator {
            Separator::Spaces => *b" \t",
            Separator::Mark(mark) => [mark as u8; 2],
        };
        let (lowest, highest) = (*vertices.start(), u64::from(HIGHEST_ID).min(*vertices.end()));
        let (tag, has_cost) = (schema.tag, schema.columns.cost.is_some());
        (tag.is_some() || schema.columns.are_plain()).then_some(Self {
            tag,
            has_cost,
            unweighted,
            separators,
            lowest,
            highest,
        })
    }

    /// The ends and the cost on the first line of `text`, and the lines after it.
    #[inline(always)]
    pub fn edge<'a>(&self, text: &'a [u8]) -> Option<([u32; 2], u64, &'a [u8])> {
        let text = self.tag.map_or(Some(text), |tag| text.strip_prefix(&[tag, b' ']))?;
        let (from, text) = number(text)?;
        let (to, mut text) = number(self.after_separator(text)?)?;
        let mut cost = 1;
        if self.has_cost {
            (cost, text) = number(self.after_separator(text)?)?;
        }
        let rest = text.strip_prefix(b"\n")?;
        let within = from.min(to) >= self.lowest && from.max(to) <= self.highest;
        within.then_some(([from as u32, to as u32], if self.unweighted { 1 } else { cost }, rest))
    }

    #[inline(always)]
    fn after_separator<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let (&first, rest) = text.split_first()?;
        (first == self.separators[0] || first == self.separators[1]).then_some(rest)
    }
}

/// The number that begins `text` without a leading zero, and what follows. The first eight digits are
/// read at once, so eight bytes must be left.
#[inline(always)]
fn number(text: &[u8]) -> Option<(u64, &[u8])> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    // A byte above 9 has its top bit set, or gains it here. Carries spoil only later bytes.
    let others = (digits | digits.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80);
    let len = others.trailing_zeros() as usize / 8;
    if len == 1 {
        return Some((digits & 0xFF, &text[1..]));
    } else if len == 0 || digits & 0xFF == 0 {
        return None;
    }
    let ones = digits << (64 - 8 * len);
    let hundreds = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let myriads = (hundreds.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    let (mut number, mut rest) = (myriads.wrapping_mul(10_000 << 32 | 1) >> 32, &text[len..]);
    while len == 8
        && let [digit @ b'0'..=b'9', after @ ..] = rest
    {
        (number, rest) = (number.checked_mul(10)?.checked_add((digit - b'0').into())?, after);
    }
    Some((number, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_of_any_length_ends_at_any_other_byte() {
        let mut rng = fastrand::Rng::with_seed(1);
        for end in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
            for value in (0..64).map(|shift| rng.u64(..) >> shift) {
                let rest = [&[end][..], b"12345678"].concat();
                let text = [value.to_string().as_bytes(), &rest].concat();
                assert_eq!(number(&text), Some((value, &rest[..])));
            }
        }
    }

    #[test]
    fn unusual_numbers_are_left_to_the_general_reader() {
        for text in ["007 1 2 3", "-1 2 3 4 5", "18446744073709551616 ", "1 2\n"] {
            assert_eq!(number(text.as_bytes()), None, "{text}");
        }
    }
}
