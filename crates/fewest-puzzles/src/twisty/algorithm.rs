//! Sequences of moves as cubers write them: `R U2 F'`, `(R U)3`, `[R, U]` and `[F: R U]`.

use super::transformation::Transformation;
use crate::input::{InputError, quote};
use crate::notation::PRIMES;

/// The most brackets and derived moves that may lie one within another.
const DEEPEST: usize = 100;
const MARKS: [char; 7] = ['(', ')', '[', ']', ':', ',', ';'];

/// Knows what the moves do.
pub trait Names {
    fn identity(&self) -> Transformation;

    /// The move with exactly this name, which is met `depth` levels down.
    fn find(&mut self, name: &str, depth: usize) -> Result<Option<Transformation>, InputError>;
}

/// What `text` does, if it is met `depth` levels down.
pub fn evaluate(text: &str, names: &mut impl Names, depth: usize) -> Result<Transformation, InputError> {
    let lines = text.lines().map(|line| line.split_once("//").map_or(line, |(before, _)| before));
    let text = Vec::from_iter(lines).join("\n").replace(PRIMES, "'");
    Parser { rest: &text, names }.sequence(&[], depth)
}

struct Parser<'a, N> {
    rest: &'a str,
    names: &'a mut N,
}

impl<'a, N: Names> Parser<'a, N> {
    /// Reads up to one of `ends`, which it leaves, or with none to the end of the text.
    fn sequence(&mut self, ends: &[char], depth: usize) -> Result<Transformation, InputError> {
        if depth > DEEPEST {
            return Err(InputError::new(format!("brackets and derived moves lie more than {DEEPEST} deep")));
        }
        let mut whole = self.names.identity();
        loop {
            self.rest = self.rest.trim_start();
            let part = match self.rest.chars().next() {
                None if ends.is_empty() => return Ok(whole),
                None => return Err(InputError::new("a bracket is not closed")),
                Some(mark) if ends.contains(&mark) => return Ok(whole),
                Some(mark) if !MARKS.contains(&mark) => self.named(depth)?,
                Some(_) => match self.take_mark() {
                    "," | ";" => continue,
                    opening @ ("(" | "[") => self.bracketed(opening, depth + 1)?,
                    mark => return Err(InputError::new(format!("{} is out of place", quote(mark)))),
                },
            };
            whole = whole.then(&part);
        }
    }

    fn bracketed(&mut self, opening: &str, depth: usize) -> Result<Transformation, InputError> {
        let first = self.sequence(if opening == "(" { &[')'] } else { &[',', ':', ']'] }, depth)?;
        let whole = match self.take_mark() {
            ")" => first,
            "]" => return Err(InputError::new("square brackets need a comma or a colon: [A, B] or [A: B]")),
            middle => {
                let second = self.sequence(&[']'], depth)?;
                self.take_mark();
                let conjugate = first.then(&second).then(&first.inverse());
                if middle == ":" { conjugate } else { conjugate.then(&second.inverse()) }
            }
        };
        let word = self.take_word();
        let fault =
            || InputError::new(format!("{} after a bracket is no amount, such as 2 or 3'", quote(word)));
        Ok(whole.power(amount(word).ok_or_else(fault)?))
    }

    /// Names may end in digits, so the longest that leaves an amount is taken.
    fn named(&mut self, depth: usize) -> Result<Transformation, InputError> {
        let word = self.take_word();
        let stem = word.trim_end_matches(|symbol: char| symbol == '\'' || symbol.is_ascii_digit());
        for (name, rest) in (stem.len()..=word.len()).rev().take(20).map(|end| word.split_at(end)) {
            if let Some(amount) = amount(rest)
                && let Some(found) = self.names.find(name, depth + 1)?
            {
                return Ok(if amount == 1 { found } else { found.power(amount) });
            }
        }
        Err(InputError::new(format!("{} is not a move", quote(word))))
    }

    fn take_mark(&mut self) -> &'a str {
        self.take(1)
    }

    fn take_word(&mut self) -> &'a str {
        let end = self.rest.find(|symbol: char| symbol.is_whitespace() || MARKS.contains(&symbol));
        self.take(end.unwrap_or(self.rest.len()))
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }
}

/// Reads digits and then a prime, each if it is there.
fn amount(text: &str) -> Option<i64> {
    let (digits, sign) = text.strip_suffix('\'').map_or((text, 1), |digits| (digits, -1));
    Some(sign * if digits.is_empty() { 1 } else { i64::from(digits.parse::<u32>().ok()?) })
}
