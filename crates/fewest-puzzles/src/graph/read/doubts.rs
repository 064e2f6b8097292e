//! Rows that would pass for edges, but are likely to be something else.

use fewest_puzzle::input::InputError;

use super::builder::Builder;
use super::columns::Columns;
use super::row::{Row, Separator};

/// Fails if punctuation would be read as part of the vertices, in at least half of `rows`.
pub fn require_plain_ends(rows: &[Row], columns: &Columns) -> Result<(), InputError> {
    let depth = |text: &str| {
        text.matches(['(', '[', '{', '<']).count() as isize
            - text.matches([')', ']', '}', '>']).count() as isize
    };
    let is_arrow = |text: &str| text.chars().all(|c| "<->=|→–—".contains(c)) && !text.is_empty();
    let flaw = |row: &Row| match columns.ends.map(|end| row.get(end)) {
        [from, _] if depth(from) > 0 && row.fields().any(|field| depth(field) < 0) => Some(
            "has brackets that span its fields; write `u v cost` without them, or a list such as [[0, 1], [1, 2]]",
        ),
        [from, to] if is_arrow(to) || from.contains("->") => {
            Some("has an arrow or a rule between its vertices; write `u v cost` without it")
        }
        [from, to] if from.ends_with(':') || to == ":" || from.contains(": ") => {
            Some("lists a vertex's neighbours; write an edge on each line, or JSON such as {\"a\": [\"b\"]}")
        }
        _ => None,
    };
    let flawed = Vec::from_iter(rows.iter().filter_map(|row| Some((row, flaw(row)?))));
    match flawed.first() {
        Some((row, flaw)) if 2 * flawed.len() >= rows.len() && columns.headings.len() == 0 => {
            Err(row.error(format!("{flaw}. To read it as it stands, give --format")))
        }
        _ => Ok(()),
    }
}

/// Warns if the row of the first edge may be headings or sizes.
pub fn of_first_edge(row: &Row, builder: &mut Builder) {
    const SIZES: &str =
        "was read as an edge, but may count the vertices and edges; remove it, or give --no-header";
    let Builder { vertices, edges, .. } = &*builder;
    let later = edges.len().saturating_sub(1) as u64;
    let numbers: Option<Vec<u64>> = row.fields().map(|field| field.parse().ok()).collect();
    let is_headings = match numbers.as_deref() {
        // As pandas heads columns that have no names.
        Some([0, 1, 2]) if row.separator != Separator::Spaces => true,
        _ if vertices.are_numbers() || later < 2 || row.len() > 2 => false,
        _ => {
            let (ids, mut uses) = ([0, 1].map(|end| vertices.id(row.get(end))), 0);
            edges.for_each_end(|end| uses += usize::from(ids.contains(&Some(end))));
            uses == 2
        }
    };
    let is_sizes = |count: u64| {
        let mut within = vertices.are_numbers() && builder.options.format.is_none();
        let mut is_first = true;
        edges.for_each_edge(|ends| {
            within &= std::mem::take(&mut is_first) || ends.iter().all(|&end| u64::from(end) <= count)
        });
        within
    };
    let doubt = match numbers.as_deref() {
        _ if is_headings => {
            "was read as an edge, but may be headings; settle it with --header or --no-header"
        }
        Some(&[count, second, third])
            if later > 1 && (second == later || (second, third) == (count, later)) && is_sizes(count) =>
        {
            SIZES
        }
        Some(&[count, edges])
            if row.separator != Separator::Spaces && later > 1 && edges == later && is_sizes(count) =>
        {
            SIZES
        }
        _ => return,
    };
    (builder.warn)(row.error(doubt));
}
