//! The format does not mark which lines are boards and which are notes, so their characters decide.

use super::row;

const TAB: &str = "        ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Note,
    /// Squares, with a wall or the player among them.
    Row,
    /// Squares with neither. Beside a row it is a row, and elsewhere a separator.
    Filler,
    /// Nearly a row. Beside a board it is reported as a typo, since taking it for a note would cut the level short.
    Damaged,
}

/// Drops byte-order and end-of-file marks, and a comment after a row, and turns leading tabs into spaces.
pub fn tidy(line: &str) -> String {
    let line = line.trim_matches(['\u{FEFF}', '\u{1A}']);
    let text = line.trim_start_matches('\t');
    let line = TAB.repeat((line.len() - text.len()).min(256)) + text;
    match line.split_once(';') {
        Some((squares, _)) if kind(squares) == Kind::Row => squares.into(),
        _ => line,
    }
}

/// Whether a line is such as `+-----+`. As a row it would have several players.
fn is_ruled(line: &str) -> bool {
    line.matches(['+', '@']).count() > 1 && line.chars().all(|character| "+@-_|*. ".contains(character))
}

/// Whether a line is such as `-----` or `* * *`, which could as well be a row.
pub fn is_plain_rule(line: &str) -> bool {
    ['-', '_', '*', '.', '$']
        .iter()
        .any(|&mark| line.matches(mark).count() > 2 && line.trim_matches([mark, ' ']).is_empty())
}

/// Whether a line is a title such as `B` or `2b`, whose letter is also a square.
fn is_letter(line: &str) -> bool {
    let name = line.trim_start().trim_start_matches(|first: char| first.is_ascii_digit() || first == '(');
    matches!(name.trim_end_matches(')'), "b" | "B" | "p" | "P" | "B." | "P.")
}

pub fn kind(line: &str) -> Kind {
    let line = line.trim_end();
    let count = |wanted: fn(char) -> bool| line.chars().filter(|&character| wanted(character)).count();
    let (strange, walls) = (count(|character| !row::belongs(character)), count(|character| character == '#'));
    let pieces = count(|character| "#@+$*.".contains(character));
    // A number repeats what follows it, so `#1` and `# 12.` are titles.
    let is_numbered =
        pieces < 3 && line.trim_end_matches([')', '.']).ends_with(|last: char| last.is_ascii_digit());
    if line.is_empty() || is_ruled(line) {
        Kind::Blank
    } else if line.trim_start().starts_with(';') || is_numbered || is_letter(line) {
        Kind::Note
    } else if strange == 0 && (walls > 0 || line.contains(['@', '+'])) {
        Kind::Row
    } else if strange == 0 && count(|character| row::square(character).is_some()) > 0 {
        Kind::Filler
    } else if walls > 0
        && pieces >= 2
        && (strange <= 2 || strange <= count(|character| character == '\t') || pieces > strange)
    {
        Kind::Damaged
    } else {
        Kind::Note
    }
}
