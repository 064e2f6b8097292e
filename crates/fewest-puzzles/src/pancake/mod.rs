//! Sorting a stack by flipping its top.

mod rules;
mod stack;

use self::rules::Pancakes;
use crate::input::{InputError, quote};
use crate::{Request, Setup, Visitor};

/// The moves of one state take n² steps, and limits are checked only between states.
const MOST_PANCAKES: usize = 1000;

/// Sort a stack of pancakes by flipping its top
///
/// A move reverses the top two or more. The goal is the smallest on top and the largest at the bottom.
#[derive(clap::Args, Clone, Debug)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// The sizes, top first: 361524, or 3,6,1,5,2,4 when some have two digits. They may repeat or skip
    #[arg(allow_negative_numbers = true)]
    stack: Vec<String>,

    /// Start from the sorted stack of N pancakes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_PANCAKES as i64))]
    size: Option<u16>,
}

impl Setup for Args {
    const NAME: &'static str = "pancake";
    const EXAMPLE: &'static str = "361524";

    fn load<V: Visitor>(&self, _: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let sizes = match self.size {
            Some(count) => (1..=count.into()).collect(),
            None => parse_sizes(&self.stack.join(" "))?,
        };
        match sizes.len() {
            ..=16 => visitor.visit(&Pancakes::<[u8; 16]>::new(&sizes)?),
            17..=64 => visitor.visit(&Pancakes::<[u8; 64]>::new(&sizes)?),
            _ => visitor.visit(&Pancakes::<Vec<u16>>::new(&sizes)?),
        }
    }
}

fn parse_sizes(text: &str) -> Result<Vec<u64>, InputError> {
    let is_separator = |character: char| character == ',' || character.is_whitespace();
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
