//! Phrases that the plain reports share.

use std::fmt::{self, Display, Write};
use std::iter;

use fewest_puzzles::{Fact, PathOf, Puzzle, Value};
use indicatif::HumanCount;

use super::escape::{Escaped, Printable};

/// The characters in the longest bar of a histogram.
const BAR: u128 = 30;

pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// A bar of a histogram, to the eighth of a character. Only nothing has no bar.
pub fn bar(amount: u64, greatest: u64) -> impl Iterator<Item = char> {
    let eighths = (8 * BAR * u128::from(amount)).div_ceil(greatest.max(1).into()) as usize;
    let end = (eighths % 8).checked_sub(1).map(|part| ['▏', '▎', '▍', '▌', '▋', '▊', '▉'][part]);
    iter::repeat_n('█', eighths / 8).chain(end)
}

/// `text` as it will be printed, cut short if that is more than `most` characters.
pub fn clipped(text: &str, most: usize) -> String {
    let text = Printable(text).to_string();
    if text.chars().count() > most { text.chars().take(most - 1).chain(['…']).collect() } else { text }
}

/// Such as `level 3, "Tight corner"`.
pub fn facts(facts: &[Fact<'_>], out: &mut impl Write) -> fmt::Result {
    for (index, Fact { key, value }) in facts.iter().filter(|fact| fact.value != Value::Text("")).enumerate()
    {
        out.write_str(if index == 0 { "" } else { ", " })?;
        match value {
            Value::Number(number) => write!(out, "{key} {number}"),
            Value::Text(text) => write!(out, "\"{text}\""),
            Value::Flag(flag) => write!(out, "{key}: {}", if *flag { "yes" } else { "no" }),
        }?;
    }
    Ok(())
}

/// The moves on one line, as `--moves` takes them. `spelt` is what [`Puzzle::spell`] makes of them.
pub fn moves<P: Puzzle>(
    puzzle: &P,
    path: &PathOf<P>,
    spelt: Option<impl Iterator<Item = impl Display>>,
    out: &mut impl Write,
) -> fmt::Result {
    let separator = puzzle.notation().separator();
    let out = &mut Escaped::plain(out);
    let before = |index| if index == 0 { "" } else { separator };
    match spelt {
        Some(names) => names.enumerate().try_for_each(|(index, name)| write!(out, "{}{name}", before(index))),
        None => path.moves.iter().enumerate().try_for_each(|(index, step)| {
            out.write_str(before(index))?;
            puzzle.write_move(step, out)
        }),
    }
}
