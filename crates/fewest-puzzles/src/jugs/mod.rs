//! Measuring water with unmarked jugs.

mod look;
mod name;
mod rules;

use std::path::PathBuf;

use fewest_puzzle::Batch;
use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{LoadError, Request, Setup, Visitor, is_separator};

use self::name::Name;
use self::rules::Jugs;

/// Up to this many jugs, a state is an array and moves do not allocate.
const FEW_JUGS: usize = 6;
/// A state has up to n² moves, and limits are checked only between states.
const MAX_JUGS: usize = 1000;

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

    /// Take one instance from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Setup for Args {
    const NAME: &'static str = "jugs";
    const EXAMPLE: &'static str = "9 4 --target 6";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/jugs.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch - --target 6";

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        if request.needs_goal() && self.target.is_none() {
            return Err(InputError::new("say what to measure with --target AMOUNT").into());
        }
        Batch::new(self.batch.as_deref()).load(
            &self.sizes.join(" "),
            request,
            visitor,
            parse_sizes,
            |sizes, labels, visitor| {
                if sizes.len() <= FEW_JUGS {
                    visitor.visit_labelled(labels, &Jugs::<[u64; FEW_JUGS]>::new(&sizes, self.target)?)
                } else {
                    visitor.visit_labelled(labels, &Jugs::<Vec<u64>>::new(&sizes, self.target)?)
                }
            },
        )
    }
}

fn amount(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn parse_sizes(text: &str) -> Result<Vec<u64>, InputError> {
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let count = words().count();
    if !(1..=MAX_JUGS).contains(&count) {
        return Err(InputError::new(format!("there are {count} jugs; give 1 to {MAX_JUGS}")));
    }
    let size = |(jug, word)| {
        amount(word)
            .map_err(|cause| InputError::new(format!("jug {} is {}: {cause}", Name(jug), quote(word))))
    };
    words().enumerate().map(size).collect()
}
