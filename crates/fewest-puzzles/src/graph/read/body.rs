//! The lines of edges, in any schema.

use std::ops::RangeInclusive;

use fewest_puzzle::input::{Chunk, InputError, LONGEST_LINE, TextReader, quote};

use super::builder::Builder;
use super::matrix::WIDE_ROW_HINT;
use super::numbers::NumberLines;
use super::preamble::{Preamble, is_blank_or_comment, is_dimacs_comment, is_marked_name};
use super::row::{Row, Separator, Splitter};
use super::schema::{Header, Schema, Sizes};
use crate::graph::decimal::{CostError, is_number};

/// The bytes of `1 2\n`.
const SHORTEST_LINE: usize = 4;

/// Reads the edges left in `preamble`, and then the rest of `text`. Says whether a header gave their number.
pub fn read(
    preamble: &Preamble,
    text: &mut TextReader,
    schema: Schema,
    builder: &mut Builder,
) -> Result<bool, InputError> {
    builder.set_columns(&schema.columns)?;
    let [mut splitter, spare] = [schema.separator; 2].map(Splitter::new);
    let lowest = (!schema.is_table).then_some(1);
    let mut body =
        Body { schema, builder, lowest, spare, marked: Vec::new(), first_line: None, doubts_quotes: false };
    if let Header::Sizes(sizes) = body.schema.header {
        body.declare(sizes);
    }
    for line in &preamble.lines {
        body.read_line(line.number, &line.text, &mut splitter)?;
    }
    while let Some(chunk) = text.next_chunk()? {
        body.read_chunk(chunk, &mut splitter)?;
    }
    splitter.require_closed()?;
    body.settle_marked()?;
    body.finish()
}

struct Body<'a, 'b> {
    schema: Schema,
    builder: &'a mut Builder<'b>,
    /// Where the vertices under a header of `n` are numbered from. In a table, the first `0` or `n` decides.
    lowest: Option<u64>,
    /// For looking at a line out of turn.
    spare: Splitter,
    /// Comments that have the shape of an edge. Only the rest of the file tells which they are.
    marked: Vec<Row>,
    /// That of the first edge that is not among them.
    first_line: Option<u64>,
    doubts_quotes: bool,
}

impl Body<'_, '_> {
    fn read_chunk(&mut self, chunk: Chunk, splitter: &mut Splitter) -> Result<(), InputError> {
        self.builder.edges.reserve(chunk.bytes.len() / SHORTEST_LINE)?;
        let (mut rest, mut number) = (chunk.bytes, chunk.first_line);
        loop {
            if self.builder.vertices.are_numbers() && self.first_line.is_some() && !splitter.is_open {
                let before = self.builder.edges.len();
                rest = self.read_numbers(rest);
                number += (self.builder.edges.len() - before) as u64;
            }
            let Some(end) = memchr::memchr(b'\n', rest) else { break };
            let line = str::from_utf8(&rest[..end]).expect("a chunk is UTF-8");
            self.read_line(number, line, splitter)?;
            (rest, number) = (&rest[end + 1..], number + 1);
        }
        self.builder.afford()
    }

    /// Takes the fast path as far as it goes, and gives the rest of `text`.
    fn read_numbers<'t>(&mut self, text: &'t [u8]) -> &'t [u8] {
        let (range, room) = match self.schema.header {
            Header::Sizes(sizes) => {
                (self.settled_range(sizes), (sizes.edges - self.builder.listed()) as usize)
            }
            _ => (0..=u64::MAX, usize::MAX),
        };
        let Some(numbers) = NumberLines::new(&self.schema, range, self.builder.options.unweighted) else {
            return text;
        };
        let most = self.builder.edges.len().saturating_add(room);
        self.builder.edges.extend_while(
            text,
            #[inline(always)]
            |text| numbers.edge(text),
            most,
        )
    }

    fn read_line(&mut self, number: u64, line: &str, splitter: &mut Splitter) -> Result<(), InputError> {
        if splitter.is_open {
            if splitter.bytes() > LONGEST_LINE {
                return splitter.require_closed();
            }
            let width = self.schema.columns.width;
            if !self.doubts_quotes && self.as_edge(number, line).is_some_and(|row| row.len() == width) {
                self.doubts_quotes = true;
                let doubt = format!(
                    "a quote opens on this line and takes in line {number}, which looks like an edge"
                );
                (self.builder.warn)(InputError::new(doubt).at_line(splitter.row.line));
            }
        } else if is_blank_or_comment(line) {
            if self.schema.is_table
                && is_marked_name(line.trim_start())
                && let Some(mut row) = self.as_edge(number, line).cloned()
            {
                // Cells between tabs are read as words where that gives the same fields.
                if line.contains('\t') && row.separator == Separator::Spaces {
                    row.separator = Separator::Mark('\t');
                }
                self.builder.held += row.bytes();
                self.marked.push(row);
            }
            return Ok(());
        } else if self.schema.tag.is_some() && is_dimacs_comment(line) {
            return Ok(());
        }
        let Some(row) = splitter.split(number, line) else { return Ok(()) };
        self.first_line.get_or_insert(row.line);
        self.add(row).map_err(|error| error.at_line(row.line))
    }

    /// The row of a line, if it has the shape of an edge.
    fn as_edge(&mut self, number: u64, line: &str) -> Option<&Row> {
        self.spare.is_open = false;
        self.spare.split(number, line).filter(|row| self.schema.columns.fit(row))
    }

    fn add(&mut self, row: &Row) -> Result<(), InputError> {
        let (Schema { columns, tag, .. }, unweighted) = (&self.schema, self.builder.options.unweighted);
        if let Some(tag) = tag.filter(|&tag| !row.get(0).as_bytes().eq_ignore_ascii_case(&[tag])) {
            return Err(row.error(format!("does not begin with `{}`, as an edge does", char::from(tag))));
        } else if row.len() > columns.width && !(unweighted && row.len() == 3 && is_weight(row.get(2))) {
            return Err(too_many_fields(row, &self.schema));
        }
        if !columns.ends.contains(&0)
            && ["total", "totals", "sum"].iter().any(|word| row.get(0).eq_ignore_ascii_case(word))
        {
            return Err(row.error("is a row of totals, not an edge; remove it"));
        }
        // A word in the place of a cost may be half of a name with a space in it.
        let cost = columns.cost.map_or("", |cost| row.get(cost));
        if unweighted && row.separator == Separator::Spaces && !is_weight(cost) {
            return Err(CostError::NotANumber.of(cost));
        }
        let (mut ends, mut digits) = (columns.ends.map(|end| row.get(end)), [itoa::Buffer::new(); 2]);
        if let (Header::Sizes(sizes), [from, to], false) =
            (&self.schema.header, &mut digits, ends.contains(&""))
        {
            let sizes @ Sizes { edges, line, .. } = *sizes;
            if self.builder.listed() == edges {
                return Err(InputError::new(format!(
                    "there are more edges than the {edges} declared on line {line}"
                )));
            }
            ends = [
                from.format(self.vertex_number(ends[0], sizes)?),
                to.format(self.vertex_number(ends[1], sizes)?),
            ];
        }
        self.builder.add_row(ends, row, &self.schema.columns)
    }

    fn vertex_number(&mut self, name: &str, sizes: Sizes) -> Result<u64, InputError> {
        let Sizes { vertices, line, .. } = sizes;
        let number = name.parse().ok();
        if self.lowest.is_none() && (number == Some(0) || number == Some(vertices)) {
            self.lowest = number.min(Some(1));
        }
        let range = self.range(sizes);
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (name, first, last) = (quote(name), range.start(), range.end());
            InputError::new(format!(
                "the vertex {name} is not one of {first} to {last}, as line {line} declares"
            ))
        })
    }

    fn range(&self, sizes: Sizes) -> RangeInclusive<u64> {
        let lowest = self.lowest.unwrap_or(1);
        lowest..=lowest + sizes.vertices - 1
    }

    /// The vertices that decide nothing about the numbering.
    fn settled_range(&self, sizes: Sizes) -> RangeInclusive<u64> {
        if self.lowest.is_some() { self.range(sizes) } else { 1..=sizes.vertices - 1 }
    }

    fn declare(&mut self, sizes: Sizes) {
        let range = self.range(sizes);
        self.builder.first = Some(range.start().to_string());
        self.builder.vertices.declare(range);
    }

    /// Reads the marked rows as edges if their names suit the graph. A comment would be an edge with `#` put before it.
    fn settle_marked(&mut self) -> Result<(), InputError> {
        let (rows, vertices) = (std::mem::take(&mut self.marked), &self.builder.vertices);
        let Some(first) = rows.first() else { return Ok(()) };
        let ends = || rows.iter().map(|row| self.schema.columns.ends.map(|end| row.get(end)));
        let is_certain = vertices.has_name(is_marked_name) || ends().any(|[_, to]| is_marked_name(to));
        let is_new =
            |name: &str| is_marked_name(name) && !is_number(&name[1..]) && vertices.id(&name[1..]).is_none();
        let is_cells = first.separator != Separator::Spaces;
        let is_likely =
            self.first_line.is_none() || ends().any(|[from, to]| is_new(from) && vertices.id(to).is_some());
        let are_edges =
            !matches!(self.schema.header, Header::Sizes(_)) && (is_certain || is_cells && is_likely);
        if is_cells && !is_certain {
            let (reading, way) = match are_edges {
                true => ("read as an edge", "a space after the mark makes it a comment"),
                false => ("skipped as a comment", "quotes around its first cell make it an edge"),
            };
            (self.builder.warn)(
                first.error(format!("was {reading} ({} such rows in all); {way}", rows.len())),
            );
        }
        if are_edges {
            self.builder.first.take_if(|_| self.first_line > Some(first.line));
            rows.iter().try_for_each(|row| self.add(row).map_err(|error| error.at_line(row.line)))?;
        }
        self.builder.afford()
    }

    fn finish(mut self) -> Result<bool, InputError> {
        let sizes = match std::mem::replace(&mut self.schema.header, Header::None) {
            Header::None => None,
            Header::Sizes(sizes) => Some(sizes),
            Header::Ambiguous(row) => self.decide_header(&row)?,
        };
        let (Some(sizes), found) = (sizes, self.builder.listed()) else { return Ok(false) };
        if sizes.edges > found {
            let cause = format!("{} edges are declared, but the file ends after {found}", sizes.edges);
            return Err(InputError::new(cause).at_line(sizes.line));
        }
        self.declare(sizes);
        Ok(true)
    }

    /// Returns the sizes if the edges match `row` as a header, and otherwise adds it as an edge.
    fn decide_header(&mut self, row: &Row) -> Result<Option<Sizes>, InputError> {
        const SETTLE: &str = "say which it is with --format edges or --format contest";
        if let (Ok(vertices), Ok(edges)) = (row.get(0).parse::<u64>(), row.get(1).parse()) {
            let (found, mut lowest, mut highest) = (self.builder.listed(), 1, 0);
            self.builder.edges.for_each_end(|end| (lowest, highest) = (lowest.min(end), highest.max(end)));
            let within = self.builder.vertices.are_numbers()
                && u64::from(highest) < vertices.saturating_add(lowest.into());
            if within && found == edges {
                if lowest == 0 {
                    (self.builder.warn)(
                        row.error(format!(
                            "was read as the counts of vertices from 0 and of edges; {SETTLE}"
                        )),
                    );
                }
                self.lowest = Some(lowest.into());
                return Sizes::parse(row.get(0), row.get(1), row.line).map(Some);
            } else if within && found < edges {
                (self.builder.warn)(row.error(format!(
                    "was read as an edge, since {found} edges follow it and not {edges}; {SETTLE}"
                )));
            }
        }
        self.builder.first = None;
        self.add(row).map(|()| None)
    }
}

/// Whether `text` is an acceptable weight when weights are ignored.
fn is_weight(text: &str) -> bool {
    text.is_empty() || is_number(text) || text.parse::<f64>().is_ok()
}

fn too_many_fields(row: &Row, schema: &Schema) -> InputError {
    let hint = match schema.separator {
        _ if schema.columns.cost.is_none() && row.len() == 3 => "give every edge a cost, or none",
        _ if schema.is_table && schema.columns.headings.len() == 0 && row.fields().skip(2).all(is_number) => {
            WIDE_ROW_HINT
        }
        Separator::Spaces => "names with spaces need --format csv",
        Separator::Mark(_) => "quote a field that holds the separator, and name further columns in a header",
    };
    row.error(format!("has {} fields, not {}; {hint}", row.len(), schema.columns.width))
}
