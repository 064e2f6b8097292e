//! Phrases that the plain reports share.

use std::fmt::{self, Write};

use fewest_puzzles::{Fact, PathOf, Puzzle, Value};
use indicatif::HumanCount;

use super::escape::Escaped;

pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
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

/// The moves on one line, as `--moves` takes them.
pub fn moves<P: Puzzle>(puzzle: &P, path: &PathOf<P>, out: &mut impl Write) -> fmt::Result {
    let separator = puzzle.notation().separator();
    let out = &mut Escaped::plain(out);
    let before = |index| if index == 0 { "" } else { separator };
    match puzzle.spell(path) {
        Some(names) => names.enumerate().try_for_each(|(index, name)| write!(out, "{}{name}", before(index))),
        None => path.moves.iter().enumerate().try_for_each(|(index, step)| {
            out.write_str(before(index))?;
            puzzle.write_move(step, out)
        }),
    }
}
