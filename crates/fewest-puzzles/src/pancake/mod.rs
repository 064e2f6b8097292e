//! Sorting a stack by flipping its top.

mod rules;
mod stack;

use self::rules::Pancakes;
use crate::batch::{Batch, is_separator};
use crate::input::{InputError, quote};
use crate::{Fact, Request, Setup, Visitor};

/// The moves of one state take n² steps, and limits are checked only between states.
const MOST_PANCAKES: usize = 1000;

/// Sort a stack of pancakes by flipping its top
///
/// A move reverses the top two or more. The goal is the smallest on top and the largest at the bottom.
#[derive(clap::Args, Clone, Debug)]
#[command(group = clap::ArgGroup::new("start").args(["stack", "size", "batch"]).required(true))]
pub struct Args {
    /// The sizes, top first: 361524, or 3,6,1,5,2,4 when some have two digits. They may repeat or skip
    #[arg(allow_negative_numbers = true)]
    stack: Vec<String>,

    /// Start from the sorted stack of N pancakes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_PANCAKES as i64))]
    size: Option<u16>,

    #[command(flatten)]
    batch: Batch,
}

impl Setup for Args {
    const NAME: &'static str = "pancake";
    const EXAMPLE: &'static str = "361524";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/pancake.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch -";

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        match self.size {
            Some(count) => visit((1..=count.into()).collect(), &[], visitor),
            None => self.batch.load(&self.stack.join(" "), request, visitor, parse_sizes, visit),
        }
    }
}

fn visit<V: Visitor>(sizes: Vec<u64>, labels: &[Fact<'_>], visitor: &mut V) -> Result<(), V::Error> {
    match sizes.len() {
        ..=16 => visitor.visit_labelled(labels, &Pancakes::<[u8; 16]>::new(&sizes)?),
        17..=64 => visitor.visit_labelled(labels, &Pancakes::<[u8; 64]>::new(&sizes)?),
        _ => visitor.visit_labelled(labels, &Pancakes::<Vec<u16>>::new(&sizes)?),
    }
}

fn parse_sizes(text: &str) -> Result<Vec<u64>, InputError> {
    let text = text.trim();
    let words: Vec<&str> = if text.contains(is_separator) {
        text.split(is_separator).filter(|word| !word.is_empty()).collect()
    } else {
        text.split_inclusive(|_| true).collect()
    };
    if !(1..=MOST_PANCAKES).contains(&words.len()) {
        let count = words.len();
        return Err(InputError::new(format!("the stack has {count} pancakes; give 1 to {MOST_PANCAKES}")));
    }
    let size = |(word, place): (&str, usize)| {
        word.parse().map_err(|_| {
            let (word, largest) = (quote(word), u64::MAX);
            InputError::new(format!("pancake {place} is {word}, not a whole number from 0 to {largest}"))
        })
    };
    words.into_iter().zip(1..).map(size).collect()
}
