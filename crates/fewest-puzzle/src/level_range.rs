//! The `--level` option of a collection.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use crate::input::InputError;

/// One level such as `3`, or several such as `1-10`, counted from 1.
#[derive(Clone, Debug)]
pub struct LevelRange(RangeInclusive<usize>);

impl FromStr for LevelRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err("expected a level such as 3, or a rising range such as 1-10, counted from 1"),
        }
    }
}

impl LevelRange {
    /// The indices, from 0, of the `chosen` levels among `count`, or of all.
    pub fn indices(chosen: Option<&Self>, count: usize) -> Result<Range<usize>, InputError> {
        match chosen.map(|Self(range)| (*range.start(), *range.end())) {
            None => Ok(0..count),
            Some((first, last)) if last <= count => Ok(first - 1..last),
            Some((_, last)) => Err(InputError::new(format!("there is no level {last}; the last is {count}"))),
        }
    }
}
