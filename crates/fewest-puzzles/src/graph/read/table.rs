//! Contest graphs, edge lists and CSV: tables that may have titles, headings or sizes above their edges.

use fewest_puzzle::input::{InputError, TextReader};

use super::builder::Builder;
use super::columns::{self, Columns};
use super::comments::{self, Konect};
use super::matrix::Matrix;
use super::options::{Format, Options};
use super::preamble::Preamble;
use super::row::{Row, Separator, Splitter};
use super::schema::{Header, Schema, Sizes};
use super::{body, doubts, separator};
use crate::graph::decimal::is_number;

/// The most rows that titles and headings may take.
const MAX_OPENING_ROWS: usize = 10;

pub fn read(
    mut preamble: Preamble,
    text: &mut TextReader,
    builder: &mut Builder,
) -> Result<Format, InputError> {
    let options = builder.options;
    let separator = separator::find(&preamble, options.format);
    let rows = preamble.rows(separator);
    // Everything in the preamble is skipped if no row is left.
    let line_of = |at: usize| rows.get(at).map_or(u64::MAX, |row| row.line);

    let is_table =
        options.format != Some(Format::Matrix) && rows.iter().take(MAX_OPENING_ROWS).any(columns::names_ends);
    if !is_table
        && Konect::of(&preamble).is_none()
        && let Some(matrix) = Matrix::recognise(&rows, preamble.is_whole, builder)?
    {
        preamble.skip_to(line_of(matrix.skipped_rows));
        return matrix.read(&preamble, text, separator, builder).map(|()| Format::Matrix);
    }

    let (titles, has_headings) = opening(&rows, options);
    // One cell above the headings is plainly a title. Anything else might have been meant as an edge.
    for title in rows[..titles].iter().filter(|row| !has_headings || row.len() > 1) {
        (builder.warn)(title_warning(title));
    }
    comments::heed_direction(&preamble, &rows[..titles], builder)?;
    let (first, below) = rows[titles..].split_first().ok_or_else(|| InputError::new("there are no edges"))?;
    let (columns, header) = if has_headings {
        (Columns::named(first, below, options)?, Header::None)
    } else {
        unheaded(&preamble, &rows[titles..], options)?
    };
    if options.format.is_none() {
        doubts::require_plain_ends(&rows[titles + usize::from(has_headings)..], &columns)?;
    }

    if has_headings || !matches!(header, Header::None) {
        skip_row(&mut preamble, first);
    } else if titles > 0 {
        preamble.skip_to(first.line);
    }
    let is_bare = options.has_headings.is_none() && !has_headings && columns.headings.len() == 0;
    let promised = comments::promised_edges(&preamble);
    let schema = Schema { separator, is_table: true, ..Schema::new(columns, header) };
    if body::read(&preamble, text, schema, builder)? {
        return Ok(Format::Contest);
    }
    if let Some(promised) = promised.filter(|&promised| promised > builder.listed()) {
        let cause =
            format!("a comment counts {promised} edges, but there are {}; is it cut off?", builder.listed());
        (builder.warn)(InputError::new(cause));
    }
    if is_bare && promised.is_none() {
        doubts::of_first_edge(first, builder);
    }
    Ok(if separator == Separator::Spaces { Format::Edges } else { Format::Csv })
}

pub fn title_warning(row: &Row) -> InputError {
    row.error("was taken for a title and skipped")
}

/// Removes the lines up to the end of `row`.
fn skip_row(preamble: &mut Preamble, row: &Row) {
    preamble.skip_to(row.line);
    let mut splitter = Splitter::new(row.separator);
    let last = preamble.lines.iter().find(|line| splitter.split(line.number, &line.text).is_some());
    preamble.skip_to(last.map_or(row.line, |line| line.number) + 1);
}

/// How many of `rows` are titles, and whether headings follow them.
fn opening(rows: &[Row], options: &Options) -> (usize, bool) {
    if options.has_headings == Some(false) {
        return (0, false);
    }
    let find = |is_headings: &dyn Fn(usize) -> bool| {
        (0..rows.len().min(MAX_OPENING_ROWS)).find(|&at| is_headings(at))
    };
    // Between spaces, the words of a title could pass for headings.
    let is_cells = |at: usize| rows[at].separator != Separator::Spaces;
    let heads_cost = |at: usize| {
        (is_cells(at) || options.cost_column.is_some())
            && rows.get(at + 1).is_some_and(|below| columns::names_cost(&rows[at], below, options))
    };
    let heads_numbers = |at: usize| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        is_cells(at)
            && row.len() > 2
            && below.first().is_some_and(|edge| edge.len() == row.len())
            && !row.fields().any(is_number)
            && (0..row.len()).any(|column| below.iter().all(|edge| is_number(edge.get(column))))
            && !row.fields().take(3).any(|name| {
                !name.is_empty() && below.iter().any(|edge| edge.fields().any(|field| field == name))
            })
    };
    let titles = count_titles(rows);
    let is_last_title = |at: usize| {
        at + 1 == titles && is_cells(at) && rows.get(titles).is_some_and(|edge| edge.len() == rows[at].len())
    };
    let headings = find(&|at| columns::names_ends(&rows[at]))
        .or_else(|| find(&heads_cost))
        .or_else(|| find(&|at| options.has_headings == Some(true) && rows[at].len() > 1))
        .or_else(|| find(&|at| is_last_title(at) || at == titles && heads_numbers(at)));
    (headings.unwrap_or(titles), headings.is_some())
}

/// How many of the first rows are words that look nothing like the edges below them.
fn count_titles(rows: &[Row]) -> usize {
    let is_title = |&at: &usize| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        let edges = &below[below.len() / 2..];
        let ends = [row.get(0), row.get(1)];
        let numbered = |row: &Row| is_number(row.get(0)) && is_number(row.get(1));
        let width = usual_width(edges);
        let unlike_edges = row.len() != width
            && edges.iter().all(|edge| edge.len() != row.len() || row.len() < 4)
            || width > 2 && !is_number(row.get(2))
            || below.len() > 1 && below.iter().all(numbered) && !ends.into_iter().any(is_number);
        let meets_a_vertex =
            below.iter().any(|edge| ends.contains(&edge.get(0)) || ends.contains(&edge.get(1)));
        let edges_are_sound = edges.iter().any(|edge| edge.len() == 2 || is_number(edge.get(2)));
        !is_number(ends[0]) && unlike_edges && edges_are_sound && (row.len() == 1 || !meets_a_vertex)
    };
    (0..rows.len().min(MAX_OPENING_ROWS)).take_while(is_title).count()
}

/// The columns of rows without headings of their own, and the sizes that the first may give.
fn unheaded(preamble: &Preamble, rows: &[Row], options: &Options) -> Result<(Columns, Header), InputError> {
    let first = &rows[0];
    let unnamed = |rows: &[Row]| match options.cost_column {
        Some(_) => Columns::unnamed(rows.iter().map(Row::len).max().unwrap_or(0), options),
        None => Columns::unnamed(usual_width(rows), options),
    };
    if let Some(konect) = Konect::of(preamble) {
        if let (Some(reason), None) = (konect.refusal, options.format) {
            let cause = format!("this KONECT graph {reason}; --format edges reads each line as a plain edge");
            return Err(preamble.comments[0].error(cause));
        }
        let columns = unnamed(rows)?;
        let cost = columns.cost.filter(|_| konect.has_weights || options.cost_column.is_some());
        return Ok((Columns { cost, width: 4, ..columns }, Header::None));
    }
    let may_have_sizes = first.separator == Separator::Spaces && options.format != Some(Format::Edges);
    let two_numbers =
        first.len() == 2 && first.fields().all(|field| field.bytes().all(|c| c.is_ascii_digit()));
    let is_counted =
        comments::promised_edges(preamble).is_some_and(|count| first.get(1).parse() != Ok(count));
    if may_have_sizes
        && two_numbers
        && (options.format.is_some() || !is_counted || usual_width(&rows[1..]) > 2)
    {
        let columns = unnamed(&rows[1..])?;
        let header = match (columns.cost, options.format) {
            (None, None) => Header::Ambiguous(first.clone()),
            _ => Header::Sizes(Sizes::parse(first.get(0), first.get(1), first.line)?),
        };
        return Ok((columns, header));
    } else if options.format == Some(Format::Contest) {
        return Err(InputError::new("a contest graph begins with two whole numbers, `VERTICES EDGES`")
            .at_line(first.line));
    }
    let columns = match commented_headings(preamble, rows).filter(|_| options.has_headings != Some(false)) {
        Some(headings) => match Columns::named(&headings, rows, options) {
            // A comment such as `# from to km` says no more than the order of the fields does.
            Err(_) if headings.len() == 3 && columns::names_ends(&headings.first(2)) => unnamed(rows)?,
            named => named?,
        },
        None => unnamed(rows)?,
    };
    Ok((columns, Header::None))
}

/// Headings in a comment above the edges, as NumPy and SNAP write them.
fn commented_headings(preamble: &Preamble, rows: &[Row]) -> Option<Row> {
    let width = rows.iter().map(Row::len).max()?;
    let mut above = preamble.comments.iter().rev().filter(|comment| comment.number < rows[0].line);
    let mut splitters = [rows[0].separator, Separator::Mark(','), Separator::Spaces].map(Splitter::new);
    above.find_map(|comment| {
        splitters.iter_mut().find_map(|splitter| {
            splitter.is_open = false;
            splitter
                .split(comment.number, &comment.text)
                .filter(|row| row.len() == width && columns::names_ends(row))
                .cloned()
        })
    })
}

/// Two ends, and a cost if at least half of the rows have one.
fn usual_width(rows: &[Row]) -> usize {
    let with_cost = rows.iter().filter(|row| row.len() > 2).count();
    if with_cost > 0 && 2 * with_cost >= rows.len() { 3 } else { 2 }
}
