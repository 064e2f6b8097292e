//! Nothing marks a board from a note, so each line is told by its characters.

use super::row;

const TAB: &str = "        ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Note,
    /// Squares, with a wall, a box or the player among them.
    Row,
    /// Squares with none of those, which are a row beside other rows, and otherwise a rule or dots.
    Filler,
    /// Nearly a row. Beside a board it is a slip, which must not shorten the level unseen.
    Damaged,
}

/// Drops the marks that joining files leaves, and a remark after a row, and turns an indent into spaces.
pub fn tidy(line: &str) -> String {
    let line = line.trim_matches(['\u{FEFF}', '\u{1A}']);
    let text = line.trim_start_matches('\t');
    let line = TAB.repeat((line.len() - text.len()).min(256)) + text;
    match line.split_once(';') {
        Some((squares, _)) if kind(squares) == Kind::Row => squares.into(),
        _ => line,
    }
}

pub fn kind(line: &str) -> Kind {
    let line = line.trim_end();
    let count = |wanted: fn(char) -> bool| line.chars().filter(|&character| wanted(character)).count();
    let (strange, walls) = (count(|character| !row::belongs(character)), count(|character| character == '#'));
    let pieces = count(|character| "#@+$*.".contains(character));
    // A number repeats what follows it, so `#1` and `# 12.` are titles.
    let is_numbered =
        pieces < 3 && line.trim_end_matches([')', '.']).ends_with(|last: char| last.is_ascii_digit());
    if line.is_empty() {
        Kind::Blank
    } else if line.trim_start().starts_with(';') || is_numbered {
        Kind::Note
    } else if strange == 0 && (walls > 0 || line.contains(['@', '$', '+'])) {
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
