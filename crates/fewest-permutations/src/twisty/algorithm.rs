//! Sequences of moves as cubers write them: `R U2 F'`, `(R U)3`, `[R, U]` and `[F: R U]`, with the clock's `U2+`,
//! the Megaminx's `R++`, and Square-1's `(1, -3)` and `/`.

use fewest_puzzle::PRIMES;
use fewest_puzzle::input::{InputError, quote};

use super::transformation::Transformation;

/// The most brackets and derived moves that may lie one within another.
const DEEPEST: usize = 100;
/// In bytes. It keeps a long run of slashes from being scanned once for each.
const LONGEST_WORD: usize = 1024;
const MARKS: [char; 7] = ['(', ')', '[', ']', ':', ',', ';'];

/// How cubing.js names the moves that are written with signs: the sign, the end of the name, and the direction.
pub const SIGNS: [(&str, &str, i64); 5] = [
    ("++", "_PLUSPLUS_", 1),
    ("--", "_PLUSPLUS_", -1),
    ("+", "_PLUS_", 1),
    ("-", "_PLUS_", -1),
    ("/", "_SLASH_", 1),
];

/// Resolves the names of moves.
pub trait MoveResolver {
    fn identity(&self) -> Transformation;

    /// The move with exactly this name. `depth` is the nesting depth of the reference.
    fn find(&mut self, name: &str, depth: usize) -> Result<Option<Transformation>, InputError>;
}

/// The transformation that `text` performs. `depth` is its nesting depth.
pub fn evaluate(
    text: &str,
    names: &mut impl MoveResolver,
    depth: usize,
) -> Result<Transformation, InputError> {
    let lines = text.lines().map(|line| line.split_once("//").map_or(line, |(before, _)| before));
    let text = Vec::from_iter(lines).join("\n").replace(PRIMES, "'");
    Parser { rest: &text, names }.sequence(&[], depth)
}

struct Parser<'a, N> {
    rest: &'a str,
    names: &'a mut N,
}

impl<'a, N: MoveResolver> Parser<'a, N> {
    /// Parses up to but not including one of `ends`, or to the end of the text if `ends` is empty.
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
        if opening == "("
            && let Some(pair) = self.square_1_pair(depth)?
        {
            return Ok(pair);
        }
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
        let word = self.take(self.word().split('/').next().map_or(0, str::len));
        let error =
            || InputError::new(format!("{} after a bracket is no amount, such as 2 or 3'", quote(word)));
        Ok(whole.power(amount(word).ok_or_else(error)?))
    }

    /// The rest of `(1, -3)`, which turns the top and the bottom.
    fn square_1_pair(&mut self, depth: usize) -> Result<Option<Transformation>, InputError> {
        let len = self.rest.find(|symbol: char| !symbol.is_ascii_digit() && !", -".contains(symbol));
        let Some((pair, rest)) = len.map(|len| self.rest.split_at(len)) else { return Ok(None) };
        let number = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        if let Some((top, bottom)) =
            pair.split_once(',').and_then(|(top, bottom)| number(top).zip(number(bottom)))
            && let Some(rest) = rest.strip_prefix(')')
            && let Some((up, down)) = self.names.find("U_SQ_", depth)?.zip(self.names.find("D_SQ_", depth)?)
        {
            self.rest = rest;
            return Ok(Some(up.power(top).then(&down.power(bottom))));
        }
        Ok(None)
    }

    /// Takes a word. One that is no move may be several, since a slash needs no spaces around it.
    fn named(&mut self, depth: usize) -> Result<Transformation, InputError> {
        let word = self.word();
        for len in [word.len(), word.find('/').map_or(word.len(), |slash| slash.max(1))] {
            if let Some(found) = self.power(&word[..len], depth + 1)? {
                self.take(len);
                return Ok(found);
            }
        }
        Err(InputError::new(format!("{} is not a move", quote(word))))
    }

    /// Names may end in digits, so this finds the longest name that is followed by a valid amount.
    fn power(&mut self, word: &str, depth: usize) -> Result<Option<Transformation>, InputError> {
        let signed = SIGNS.iter().find_map(|&(sign, end, way)| Some((word.strip_suffix(sign)?, end, way)));
        // A puzzle may define `x'` and not `x`.
        for (word, end, way) in [(word, "", 1), signed.unwrap_or((word, "'", -1))] {
            let stem = word.trim_end_matches(|symbol: char| symbol == '\'' || symbol.is_ascii_digit());
            for (name, rest) in (stem.len()..=word.len()).rev().take(20).map(|len| word.split_at(len)) {
                if let Some(amount) = amount(rest).map(|amount| amount * way)
                    && let Some(found) = self.names.find(&format!("{name}{end}"), depth)?
                {
                    return Ok(Some(if amount == 1 { found } else { found.power(amount) }));
                }
            }
        }
        // A dot is a pause.
        Ok((word == ".").then(|| self.names.identity()))
    }

    fn take_mark(&mut self) -> &'a str {
        self.take(1)
    }

    /// The word that comes next, or as much of it as any name could be.
    fn word(&self) -> &'a str {
        let head = &self.rest[..self.rest.floor_char_boundary(LONGEST_WORD)];
        head.split(|symbol: char| symbol.is_whitespace() || MARKS.contains(&symbol))
            .next()
            .unwrap_or_default()
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }
}

/// Parses optional digits and an optional prime.
fn amount(text: &str) -> Option<i64> {
    let (digits, sign) = text.strip_suffix('\'').map_or((text, 1), |digits| (digits, -1));
    Some(sign * if digits.is_empty() { 1 } else { i64::from(digits.parse::<u32>().ok()?) })
}
