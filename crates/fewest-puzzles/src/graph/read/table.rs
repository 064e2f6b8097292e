//! Contest graphs, edge lists and CSV: tables that may have titles, headings or sizes above their edges.

use super::head::{Head, NumberedLine};
use super::layout::{Columns, Header, Layout, Sizes};
use super::row::{Row, Separator};
use super::{Format, Warn, columns};
use crate::graph::decimal::is_number;
use crate::input::{InputError, quote};

/// The most lines that titles and headings may take.
const MOST_OPENING_LINES: usize = 10;

/// `format` is `None` if the user named none.
pub fn layout(
    head: &mut Head,
    format: Option<Format>,
    unweighted: bool,
    warn: Warn,
) -> Result<Layout, InputError> {
    let separator = match format {
        None => separator(&head.lines).unwrap_or(Separator::Spaces),
        Some(Format::Csv) => Separator::Mark(commonest_mark(&head.lines).unwrap_or(',')),
        Some(_) => Separator::Spaces,
    };
    let mut rows = Vec::new();
    for line in std::mem::take(&mut head.lines) {
        let mut row = Row::default();
        row.split(&line.text, separator).map_err(|error| error.at_line(line.number))?;
        if row.len() > 0 {
            rows.push(row);
            head.lines.push(line);
        }
    }

    let opening = rows.iter().take(MOST_OPENING_LINES);
    let headings = opening.enumerate().find_map(|(at, row)| Some((at, columns::named_by(row)?)));
    let titles = headings.map_or_else(|| count_titles(&rows), |(at, _)| at);
    for (line, row) in head.lines.drain(..titles).zip(rows.drain(..titles)) {
        // One cell above the headings is plainly a title. Anything else might have been meant as an edge.
        if headings.is_none() || row.len() > 1 {
            warn(title_warning(&line));
        }
    }
    let first = rows.first().ok_or_else(|| InputError::new("there are no edges"))?;

    let may_have_sizes = separator == Separator::Spaces && format != Some(Format::Edges);
    let two_numbers =
        first.len() == 2 && first.fields().all(|field| field.bytes().all(|c| c.is_ascii_digit()));
    let (columns, header) = if may_have_sizes && two_numbers {
        let (columns, line) = (unnamed_columns(&rows[1..]), head.lines.remove(0));
        if columns == Columns::PAIR && format.is_none() {
            (columns, Header::Doubtful(line))
        } else {
            (columns, Header::Sizes(Sizes::parse(first.get(0), first.get(1), &line)?))
        }
    } else if format == Some(Format::Contest) {
        return Err(head.lines[0].error("a contest graph begins with two whole numbers, `VERTICES EDGES`"));
    } else if let Some((_, columns)) = headings {
        let line = head.lines.remove(0);
        if let (Some(sample), false) = (rows.get(1), unweighted) {
            columns::require_clear_cost(columns, first, sample)
                .map_err(|error| error.at_line(line.number))?;
        }
        (columns, Header::None)
    } else {
        (unnamed_columns(&rows), Header::None)
    };
    Ok(Layout { separator, ..Layout::new(columns, header) })
}

pub fn title_warning(line: &NumberedLine) -> InputError {
    line.error(format!("{} was taken for a title and skipped", quote(line.text.trim())))
}

/// The mark between the fields, unless spaces explain the lines as well.
fn separator(lines: &[NumberedLine]) -> Option<Separator> {
    let mark = commonest_mark(lines)?;
    let spaces_suffice = |line: &NumberedLine| match mark {
        '\t' => {
            let cells = line.text.trim_end().split('\t').map(str::trim);
            !line.text.contains('"')
                && (cells.eq(line.text.split_whitespace()) || line.text.split_whitespace().all(is_number))
        }
        // As in `a b 0,5`.
        _ => line.words().is_some_and(|[from, to, cost]| {
            !from.contains(mark) && !to.contains(mark) && !cost.starts_with(mark) && is_number(cost)
        }),
    };
    let mut marked = lines.iter().filter(|line| line.text.contains(mark));
    (!marked.all(spaces_suffice)).then_some(Separator::Mark(mark))
}

/// The mark that splits the most lines, if that is half of them. Commas lose ties: they may be decimal.
fn commonest_mark(lines: &[NumberedLine]) -> Option<char> {
    let mut row = Row::default();
    let counts = [',', ';', '\t'].map(|mark| {
        let mut splits = |line: &str| row.split(line, Separator::Mark(mark)).is_ok() && row.len() > 1;
        // A row of empty cells, or a title padded with them, shows the mark too.
        (lines.iter().filter(|line| splits(&line.text) || line.text.ends_with([mark])).count(), mark)
    });
    let (count, mark) = counts.into_iter().max_by_key(|&(count, _)| count)?;
    (2 * count >= lines.len()).then_some(mark)
}

/// How many of the first rows are words that look nothing like the edges below them.
fn count_titles(rows: &[Row]) -> usize {
    let is_title = |&at: &usize| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        let edges = &below[below.len() / 2..];
        let ends = [row.get(0), row.get(1)];
        let numbered = |row: &Row| is_number(row.get(0)) && is_number(row.get(1));
        let columns = unnamed_columns(edges);
        let unlike_edges = row.len() != columns.width
            || columns.cost.is_some_and(|cost| !is_number(row.get(cost)))
            || below.len() > 1 && below.iter().all(numbered) && !ends.into_iter().any(is_number);
        let meets_a_vertex =
            below.iter().any(|edge| ends.contains(&edge.get(0)) || ends.contains(&edge.get(1)));
        let edges_are_sound = edges.iter().any(|edge| edge.len() == 2 || is_number(edge.get(2)));
        !is_number(ends[0]) && unlike_edges && edges_are_sound && (row.len() == 1 || !meets_a_vertex)
    };
    (0..rows.len().min(MOST_OPENING_LINES)).take_while(is_title).count()
}

/// Two ends, and a cost if at least half of the rows have one.
fn unnamed_columns(rows: &[Row]) -> Columns {
    let with_cost = rows.iter().filter(|row| row.len() > 2).count();
    if with_cost > 0 && 2 * with_cost >= rows.len() { Columns::TRIPLE } else { Columns::PAIR }
}
