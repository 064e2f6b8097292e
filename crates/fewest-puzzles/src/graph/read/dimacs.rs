//! The shortest-path format of the DIMACS challenges.

use super::Warn;
use super::head::Head;
use super::layout::{Columns, Header, Layout, Sizes};
use super::table::title_warning;
use crate::input::InputError;

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['c', 'C'])
}

/// The index of the line `p KIND n m`. With four fields, it cannot be a line of an edge list.
pub fn problem_line(head: &Head) -> Option<usize> {
    head.lines.iter().position(|line| {
        matches!(line.words(), Some(["p" | "P", kind, count, _])
            if kind.starts_with(char::is_alphabetic) && count.starts_with(|c: char| c.is_ascii_digit()))
    })
}

pub fn layout(head: &mut Head, warn: Warn) -> Result<Layout, InputError> {
    let missing = || InputError::new("a DIMACS file needs the line `p sp VERTICES EDGES` before its edges");
    let index = problem_line(head).ok_or_else(missing)?;
    for line in head.lines[..index].iter().filter(|line| !is_comment(&line.text)) {
        match line.words() {
            Some(["a" | "A", from, _, _]) if from.parse::<u64>().is_ok() => {
                return Err(missing().at_line(line.number));
            }
            _ => warn(title_warning(line)),
        }
    }
    let line = &head.lines[index];
    let sizes = match line.words() {
        Some([_, kind, vertices, edges]) if kind.eq_ignore_ascii_case("sp") => {
            Sizes::parse(vertices, edges, line)?
        }
        _ => return Err(line.error("of the DIMACS problems, only shortest paths (`p sp`) can be read")),
    };
    head.lines.drain(..=index);
    let columns = Columns { ends: [1, 2], cost: Some(3), width: 4 };
    Ok(Layout { directed: true, tagged: true, ..Layout::new(columns, Header::Sizes(sizes)) })
}
