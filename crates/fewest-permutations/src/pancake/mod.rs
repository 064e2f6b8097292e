//! Sorting a stack by flipping its top.

mod look;
mod puzzle;
mod rank;
mod rules;
mod stack;
mod tree;

use std::path::PathBuf;

use fewest_puzzle::Batch;
use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{Fact, LoadError, Request, Setup, Visitor, is_separator};

use self::rules::{Pancake, Pancakes};
use self::stack::Stack;
use crate::typed::{unbracket, whole_number};

/// The moves of one state take n² steps, and limits are checked only between states.
const MAX_PANCAKES: usize = 1000;
/// Plus, and then minus as it is typed and as it is typeset.
const SIGNS: [char; 3] = ['+', '-', '−'];

/// Sort a stack of pancakes by flipping its top
///
/// A move reverses the top two or more. The goal is the smallest on top and the largest at the bottom.
#[derive(clap::Args, Clone, Debug)]
#[command(group = clap::ArgGroup::new("start").args(["stack", "size", "batch"]).required(true))]
pub struct Args {
    /// The sizes, top first: 361524, or 3,6,1,5,2,4 when some have two digits. They may repeat or skip
    #[arg(allow_hyphen_values = true)]
    stack: Option<String>,

    /// The rest of a stack that was typed with spaces. It is separate because a list that allowed hyphens would
    /// swallow the options.
    #[arg(allow_negative_numbers = true, hide = true)]
    below: Vec<String>,

    /// Give each a burnt side, which must end face down. In the stack, -3 is a 3 with that side up
    #[arg(long)]
    burnt: bool,

    /// Start from the sorted stack of N pancakes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_PANCAKES as i64))]
    size: Option<u16>,

    /// Take one instance from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Setup for Args {
    const NAME: &'static str = "pancake";
    const EXAMPLE: &'static str = "361524";
    const TABLE_EXAMPLE: Option<&'static str> = Some("--size 8");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/pancake.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch -";

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let visit = |stack: Vec<Pancake>, labels: &[Fact<'_>], visitor: &mut dyn Visitor| {
            let faces = stack.len() << u8::from(self.burnt);
            if faces <= <[u8; 16]>::MAX_FACES {
                visitor.visit_labelled(labels, &Pancakes::<[u8; 16]>::new(&stack, self.burnt)?)
            } else if faces <= <[u8; 64]>::MAX_FACES {
                visitor.visit_labelled(labels, &Pancakes::<[u8; 64]>::new(&stack, self.burnt)?)
            } else {
                visitor.visit_labelled(labels, &Pancakes::<Vec<u16>>::new(&stack, self.burnt)?)
            }
        };
        let typed = Vec::from_iter(self.stack.iter().chain(&self.below).map(String::as_str)).join(" ");
        match self.size {
            Some(count) => visit((1..=count.into()).map(|size| (size, false)).collect(), &[], visitor),
            None => Batch::new(self.batch.as_deref()).load(
                &typed,
                request,
                visitor,
                |text| self.parse(text),
                visit,
            ),
        }
    }
}

impl Args {
    fn parse(&self, text: &str) -> Result<Vec<Pancake>, InputError> {
        let text = unbracket(text);
        let runs_together = !text.contains(is_separator);
        let ends_word = |symbol| if runs_together { !SIGNS.contains(&symbol) } else { is_separator(symbol) };
        let pieces = text.split_inclusive(ends_word).map(|piece| piece.trim_end_matches(is_separator));
        let words = pieces.filter(|word| !word.is_empty());
        let count = words.clone().count();
        if !(1..=MAX_PANCAKES).contains(&count) {
            return Err(InputError::new(format!("the stack has {count} pancakes; give 1 to {MAX_PANCAKES}")));
        }
        let pancake = |(word, place): (&str, usize)| {
            let error = |cause: &str| InputError::new(format!("pancake {place} is {}, {cause}", quote(word)));
            let turned = word.strip_prefix(&SIGNS[1..]);
            match whole_number(turned.unwrap_or(word)) {
                Some(_) if turned.is_some() && !self.burnt => Err(error("but a minus sign needs --burnt")),
                Some(size) => Ok((size, turned.is_some())),
                None => Err(error(&format!("not a whole number from 0 to {}", u64::MAX))),
            }
        };
        words.zip(1..).map(pancake).collect()
    }
}
