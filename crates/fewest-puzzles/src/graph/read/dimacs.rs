//! The formats of the DIMACS challenges: shortest paths, and the undirected graphs of cliques and colouring.

use fewest_puzzle::input::InputError;

use super::builder::Builder;
use super::columns::Columns;
use super::preamble::{NumberedLine, Preamble, is_dimacs_comment};
use super::row::Separator;
use super::schema::{Header, Schema, Sizes};
use super::table::title_warning;

/// The line `p KIND n m`. With four fields, it cannot be a line of an edge list.
pub fn problem_line(preamble: &Preamble) -> Option<&NumberedLine> {
    preamble.filled().find(|line| {
        matches!(line.words(), Some(["p" | "P", kind, count, _])
            if kind.starts_with(char::is_alphabetic) && count.starts_with(|c: char| c.is_ascii_digit()))
    })
}

pub fn schema(preamble: &mut Preamble, builder: &mut Builder) -> Result<Schema, InputError> {
    let missing = || InputError::new("a DIMACS file needs the line `p sp VERTICES EDGES` before its edges");
    let line = problem_line(preamble).ok_or_else(missing)?;
    let mut rows = preamble.rows(Separator::Spaces);
    rows.retain(|row| !is_dimacs_comment(row.get(0)));
    for row in rows.iter().take_while(|row| row.line < line.number) {
        if matches!(row.get(0), "a" | "A" | "e" | "E") && row.get(1).parse::<u64>().is_ok() {
            return Err(missing().at_line(row.line));
        }
        (builder.warn)(title_warning(row));
    }
    let [_, kind, vertices, edges] = line.words().ok_or_else(missing)?;
    let first = rows.iter().find(|row| row.line > line.number);
    let (tag, has_costs) = match &*kind.to_lowercase() {
        "sp" => (b'a', true),
        "edge" | "edges" | "col" => (b'e', first.is_some_and(|row| row.len() > 3)),
        _ => return Err(line.error("of the DIMACS problems, only `p sp` and `p edge` can be read")),
    };
    let sizes = Sizes::parse(vertices, edges, line.number)?;
    preamble.skip_to(sizes.line + 1);
    builder.set_directed(tag == b'a')?;
    let columns = Columns {
        ends: [1, 2],
        cost: has_costs.then_some(3),
        width: 3 + usize::from(has_costs),
        ..Columns::default()
    };
    if builder.options.cost_column.is_some() {
        return Err(InputError::new("a DIMACS file has only one cost, so it takes no --cost-column"));
    }
    Ok(Schema { tag: Some(tag), ..Schema::new(columns, Header::Sizes(sizes)) })
}
