//! Measuring water with unmarked jugs.

mod look;

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::hash::Hash;

use fewest::pack::Fields;
use fewest::rank::MixedRadix;
use fewest::{Costs, Digits, Estimate, Fingerprint, Search, Space};

use crate::batch::{Batch, is_separator};
use crate::input::{InputError, quote};
use crate::look::Look;
use crate::{Notation, Puzzle, Request, Setup, Visitor};

/// Up to this many jugs, a state is an array and moves do not allocate.
const FEW_JUGS: usize = 6;
/// A state has up to n² moves, and limits are checked only between states.
const MOST_JUGS: usize = 1000;

/// Measure an amount by filling, emptying and pouring jugs
///
/// The jugs start empty, and are named A, B, C and so on. A pour ends when one jug is empty or the other
/// is full. The goal is for any jug to hold the target.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// How much each jug holds
    #[arg(value_name = "SIZE", allow_negative_numbers = true)]
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    sizes: Vec<String>,

    /// The amount to measure
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = amount)]
    target: Option<u64>,

    #[command(flatten)]
    batch: Batch,
}

impl Setup for Args {
    const NAME: &'static str = "jugs";
    const EXAMPLE: &'static str = "9 4 --target 6";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/jugs.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch - --target 6";

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        if request.needs_goal() && self.target.is_none() {
            return Err(InputError::new("say what to measure with --target AMOUNT").into());
        }
        self.batch.load(&self.sizes.join(" "), request, visitor, parse_sizes, |sizes, labels, visitor| {
            if sizes.len() <= FEW_JUGS {
                visitor.visit_labelled(labels, &Jugs::<[u64; FEW_JUGS]>::new(&sizes, self.target)?)
            } else {
                visitor.visit_labelled(labels, &Jugs::<Vec<u64>>::new(&sizes, self.target)?)
            }
        })
    }
}

fn amount(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn parse_sizes(text: &str) -> Result<Vec<u64>, InputError> {
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let count = words().count();
    if !(1..=MOST_JUGS).contains(&count) {
        return Err(InputError::new(format!("there are {count} jugs; give 1 to {MOST_JUGS}")));
    }
    let size = |(jug, word)| {
        amount(word)
            .map_err(|cause| InputError::new(format!("jug {} is {}: {cause}", Name(jug), quote(word))))
    };
    words().enumerate().map(size).collect()
}

/// The rules. A state is a row `L` of how much each jug holds.
struct Jugs<L> {
    sizes: Vec<u64>,
    target: Option<u64>,
    measurable: bool,
    packing: Fields<L>,
}

#[derive(Clone, Copy)]
enum Step {
    Fill(u16),
    Empty(u16),
    Pour { from: u16, into: u16 },
}

impl<L: Digits> Jugs<L> {
    fn new(sizes: &[u64], target: Option<u64>) -> Result<Self, InputError> {
        // Every move keeps each level a multiple of the sizes' common divisor.
        let unit = sizes.iter().copied().fold(0, gcd);
        let fits = |target| sizes.iter().any(|&size| size >= target);
        let measurable = target.is_some_and(|target| target.is_multiple_of(unit) && fits(target));
        Ok(Self { sizes: sizes.into(), target, measurable, packing: Fields::new(sizes.iter().copied())? })
    }

    /// Writes one right-aligned cell for each jug.
    fn write_columns<T: fmt::Display>(&self, cell: impl Fn(usize) -> T, out: &mut impl Write) -> fmt::Result {
        let name_width = Name(self.sizes.len().saturating_sub(1)).len();
        self.sizes.iter().enumerate().try_for_each(|(jug, size)| {
            let width = name_width.max(size.checked_ilog10().unwrap_or(0) as usize + 1);
            write!(out, "{}{:>width$}", if jug == 0 { "" } else { "  " }, cell(jug))
        })
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl<L: Digits + Clone + Eq + Hash> Space for Jugs<L> {
    type State = L;
    type Move = Step;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, levels: &L, next: &mut impl FnMut(Step, L, u32)) -> Result<(), Infallible> {
        let with = |jug, level| {
            let mut levels = levels.clone();
            levels.set_digit(jug, level);
            levels
        };
        for (from, &size) in self.sizes.iter().enumerate() {
            let held = levels.digit(from);
            if held < size {
                next(Step::Fill(from as u16), with(from, size), 1);
            }
            if held == 0 {
                continue;
            }
            next(Step::Empty(from as u16), with(from, 0), 1);
            for (into, &size) in self.sizes.iter().enumerate() {
                let poured = held.min(size - levels.digit(into));
                if into != from && poured > 0 {
                    let mut after = with(from, held - poured);
                    after.set_digit(into, levels.digit(into) + poured);
                    next(Step::Pour { from: from as u16, into: into as u16 }, after, 1);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, levels: &L) -> Result<bool, Infallible> {
        Ok((0..self.sizes.len()).any(|jug| Some(levels.digit(jug)) == self.target))
    }

    fn estimate(&self, _: &L) -> Estimate<u32> {
        if self.measurable || self.target.is_none() { Estimate::Unknown } else { Estimate::Hopeless }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("jugs").numbers(self.sizes.iter().copied()).numbers(self.target))
    }
}

impl<L: Digits + Clone + Eq + Hash + Send + Sync> Puzzle for Jugs<L> {
    fn start(&self) -> L {
        L::zeros(self.sizes.len())
    }

    fn search(&self) -> Search<'_, Self> {
        let search = Search::new(self).packed(self.packing.clone());
        let radices: Option<Vec<u64>> = self.sizes.iter().map(|size| size.checked_add(1)).collect();
        match radices.and_then(|radices| MixedRadix::new(radices).ok()) {
            Some(rank) => search.ranked(rank),
            None => search,
        }
    }

    fn write_move(&self, &step: &Step, out: &mut impl Write) -> fmt::Result {
        match step {
            Step::Fill(jug) => write!(out, "fill {}", Name(jug.into())),
            Step::Empty(jug) => write!(out, "empty {}", Name(jug.into())),
            Step::Pour { from, into } => write!(out, "pour {} into {}", Name(from.into()), Name(into.into())),
        }
    }

    fn useless_moves(&self, levels: &L, next: &mut impl FnMut(Step, L, u32)) {
        let is_full = |jug: u16| levels.digit(jug.into()) == self.sizes[usize::from(jug)];
        let jugs = 0..self.sizes.len() as u16;
        for from in jugs.clone() {
            let is_empty = levels.digit(from.into()) == 0;
            let pours = jugs.clone().filter(|&into| into != from && (is_empty || is_full(into)));
            let steps = pours.map(|into| Step::Pour { from, into });
            let steps = steps.chain(is_full(from).then_some(Step::Fill(from)));
            steps.chain(is_empty.then_some(Step::Empty(from))).for_each(|step| next(step, levels.clone(), 1));
        }
    }

    fn notation(&self) -> Notation {
        Notation::Phrases
    }

    fn write_state(&self, levels: &L, out: &mut impl Write) -> fmt::Result {
        self.write_columns(|jug| levels.digit(jug), out)
    }

    fn state_heading(&self) -> Option<String> {
        let mut heading = String::new();
        self.write_columns(|jug| Name(jug).to_string(), &mut heading).ok().map(|()| heading)
    }

    fn look(&self, _: &[L]) -> Option<Look<'_, L>> {
        Some(look::look(&self.sizes, self.target, L::digit))
    }
}

/// A jug's name, like a spreadsheet column's: A to Z, then AA, AB and so on.
struct Name(usize);

impl Name {
    fn prefix(&self) -> Option<Self> {
        (self.0 / 26).checked_sub(1).map(Self)
    }

    fn len(&self) -> usize {
        1 + self.prefix().map_or(0, |prefix| prefix.len())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prefix().map_or(Ok(()), |prefix| prefix.fmt(f))?;
        f.write_char(char::from(b'A' + (self.0 % 26) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn names_go_on_past_z() {
        let names = [0, 25, 26, 27, 701, 702].map(|jug| Name(jug).to_string());
        assert_eq!(names, ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
    }
}
