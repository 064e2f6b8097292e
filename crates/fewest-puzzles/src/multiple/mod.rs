//! The smallest multiple of a number that is written with given digits.

mod rules;
mod suffix;

use std::path::PathBuf;

use fewest_puzzle::Batch;
use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{LoadError, Request, Setup, Visitor, is_separator};

use self::rules::Multiple;

/// Ten times a remainder, plus a digit, then fits in 64 bits.
const LARGEST: u64 = 10u64.pow(18);

/// Find the smallest multiple of a number that has only the given digits
///
/// A move writes one more digit, so the cost is the multiple's length.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The number that must divide it
    #[arg(value_name = "N", allow_negative_numbers = true)]
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    number: Option<String>,

    /// The digits that it may have, such as 01
    #[arg(long, default_value = "1")]
    digits: String,

    /// Take one instance from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Setup for Args {
    const NAME: &'static str = "multiple";
    const EXAMPLE: &'static str = "2026 --digits 01";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/multiple.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch -";

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let digits = parse_digits(&self.digits)?;
        let typed = self.number.as_deref().unwrap_or_default();
        Batch::new(self.batch.as_deref()).load(
            typed,
            request,
            visitor,
            parse_number,
            |number, labels, visitor| visitor.visit_labelled(labels, &Multiple::new(number, &digits)),
        )
    }
}

fn parse_number(text: &str) -> Result<u64, InputError> {
    let number = text.trim().parse().ok().filter(|number| (1..=LARGEST).contains(number));
    number.ok_or_else(|| InputError::new(format!("{} is not a whole number from 1 to 10^18", quote(text))))
}

/// The distinct digits, in rising order.
fn parse_digits(text: &str) -> Result<Vec<u8>, InputError> {
    if let Some(other) = text.chars().find(|&typed| !typed.is_ascii_digit() && !is_separator(typed)) {
        return Err(InputError::new(format!("--digits has {}, which is no digit", quote(other.to_string()))));
    }
    let digits: Vec<u8> = (0..10).filter(|digit| text.contains(char::from(b'0' + digit))).collect();
    if digits.is_empty() { Err(InputError::new("--digits needs at least one digit")) } else { Ok(digits) }
}
