//! Text for people: numbers, labels and bars, and escapes that keep a user's names from controlling a terminal.

use std::fmt::{self, Display};
use std::iter;

use fewest::Costs;
use fewest_puzzle::{DynCost, DynPuzzle, Fact, Value};

/// The characters in the longest bar of a histogram.
const BAR: u128 = 30;

/// Displays text with `\u001b` and the like in place of control characters.
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0;
        while let Some((at, control)) = rest.char_indices().find(|&(_, character)| is_control(character)) {
            write!(f, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
            rest = &rest[at + control.len_utf8()..];
        }
        f.write_str(rest)
    }
}

/// The last two ranges change the direction of the text that follows.
pub(crate) fn is_control(character: char) -> bool {
    matches!(character, '\0'..' ' | '\x7F'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// A number with commas between its thousands.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Such as `512 B` or `1.50 MiB`.
pub fn binary_bytes(bytes: u64) -> String {
    match bytes.max(1).ilog(1024) {
        0 => format!("{bytes} B"),
        power => {
            let prefix = ['K', 'M', 'G', 'T', 'P', 'E'][power as usize - 1];
            format!("{:.2} {prefix}iB", bytes as f64 / 1024u64.pow(power) as f64)
        }
    }
}

/// Such as `level 3, "Tight corner"`, unescaped.
pub fn facts(facts: &[Fact<'_>]) -> String {
    // A par is part of its title.
    let phrases = facts.iter().filter(|fact| fact.value != Value::Text("") && fact.key != Fact::PAR).map(
        |Fact { key, value }| match value {
            Value::Number(number) => format!("{key} {number}"),
            Value::Text(text) => format!("\"{text}\""),
            Value::Flag(flag) => format!("{key}: {}", if *flag { "yes" } else { "no" }),
        },
    );
    Vec::from_iter(phrases).join(", ")
}

/// Such as `1 move` or `1,000 moves`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// Such as `3 moves`, or `cost 7` where moves differ in cost.
pub(crate) fn amount(puzzle: &dyn DynPuzzle, cost: DynCost) -> String {
    let text = puzzle.cost_text(cost);
    match text.parse() {
        Ok(moves) if counts_moves(puzzle) => count(moves, "move"),
        _ => format!("cost {text}"),
    }
}

/// Whether every move is written as costing 1.
pub(crate) fn counts_moves(puzzle: &dyn DynPuzzle) -> bool {
    puzzle.costs() == Costs::Unit && puzzle.cost_text(DynCost::new(1u8)) == "1"
}

/// A bar of a histogram, rounded up to an eighth of a character.
pub(crate) fn bar(amount: u64, greatest: u64) -> impl Iterator<Item = char> {
    let eighths = (8 * BAR * u128::from(amount)).div_ceil(greatest.max(1).into()) as usize;
    let end = (eighths % 8).checked_sub(1).map(|part| ['▏', '▎', '▍', '▌', '▋', '▊', '▉'][part]);
    iter::repeat_n('█', eighths / 8).chain(end)
}

/// `text` as it will be printed, cut short if that is more than `most` characters.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    let text = Printable(text).to_string();
    if text.chars().count() > most { text.chars().take(most - 1).chain(['…']).collect() } else { text }
}

#[test]
fn large_numbers_are_grouped_or_scaled() {
    assert_eq!([0, 999, 1000, 20_030_004].map(thousands), ["0", "999", "1,000", "20,030,004"]);
    let sizes = [0, 1023, 1024, 3 << 19, u64::MAX].map(binary_bytes);
    assert_eq!(sizes, ["0 B", "1023 B", "1.00 KiB", "1.50 MiB", "16.00 EiB"]);
}
