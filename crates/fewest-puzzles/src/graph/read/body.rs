//! The lines of edges, in any layout.

use super::head::{Head, NumberedLine, is_blank_or_comment};
use super::layout::{Header, Layout, Sizes};
use super::numbers::NumberLines;
use super::row::{Row, Separator};
use super::{Listing, Options, Warn, dimacs};
use crate::graph::decimal::{Decimal, Flaw, may_be_thousands};
use crate::graph::edges::Edges;
use crate::graph::vertices::Vertices;
use crate::input::{Chunk, InputError, TextReader, quote};

/// The bytes of `1 2\n`.
const SHORTEST_LINE: usize = 4;

/// Reads the edges left in `head`, and then the rest of `text`.
pub fn read(
    head: Head,
    text: &mut TextReader,
    layout: &Layout,
    options: &Options,
    warn: Warn,
) -> Result<Listing, InputError> {
    let mut body = Body {
        layout,
        options,
        vertices: Vertices::default(),
        edges: Edges::new(),
        first: None,
        marks: DecimalMarks::default(),
    };
    let mut row = Row::default();
    for line in &head.lines {
        body.read_line(&line.text, &mut row).map_err(|error| error.at_line(line.number))?;
    }
    while let Some(chunk) = text.next_chunk()? {
        body.read_chunk(chunk, &mut row)?;
    }
    let listing = body.finish(warn)?;
    if let Some(promised) = head.promised_edges.filter(|&promised| promised > listing.edges.len() as u64) {
        let found = listing.edges.len();
        warn(InputError::new(format!(
            "a comment counts {promised} edges, but there are {found}; is it cut off?"
        )));
    }
    Ok(listing)
}

struct Body<'a> {
    layout: &'a Layout,
    options: &'a Options<'a>,
    vertices: Vertices,
    edges: Edges,
    first: Option<String>,
    marks: DecimalMarks,
}

impl Body<'_> {
    fn read_chunk(&mut self, chunk: Chunk, row: &mut Row) -> Result<(), InputError> {
        self.edges.reserve(chunk.bytes.len() / SHORTEST_LINE)?;
        let numbers = NumberLines::new(self.layout, self.options.unweighted);
        let most = match self.layout.header {
            Header::Sizes(sizes) => sizes.edges as usize,
            _ => usize::MAX,
        };
        let (mut rest, mut number) = (chunk.bytes, chunk.first_line);
        loop {
            if let Some(numbers) = numbers.filter(|_| self.vertices.are_numbers() && self.first.is_some()) {
                let before = self.edges.len();
                rest = self.edges.extend_while(
                    rest,
                    #[inline(always)]
                    |text| numbers.edge(text),
                    most,
                );
                number += (self.edges.len() - before) as u64;
            }
            let Some(end) = memchr::memchr(b'\n', rest) else { break };
            self.read_line(&String::from_utf8_lossy(&rest[..end]), row)
                .map_err(|error| error.at_line(number))?;
            (rest, number) = (&rest[end + 1..], number + 1);
        }
        self.options.request.afford(self.edges.bytes() + self.vertices.bytes())
    }

    fn read_line(&mut self, line: &str, row: &mut Row) -> Result<(), InputError> {
        let Layout { separator, columns, tagged, .. } = *self.layout;
        if is_blank_or_comment(line) || tagged && dimacs::is_comment(line) {
            return Ok(());
        }
        row.split(line, separator)?;
        if row.len() == 0 {
            return Ok(());
        }
        let ends = columns.ends.map(|column| row.get(column));
        let cost = columns.cost.map(|column| row.get(column));
        let fault = if tagged && !row.get(0).eq_ignore_ascii_case("a") {
            "does not begin with `a`, as an edge does"
        } else if ends.contains(&"") {
            "does not name two vertices"
        } else if cost == Some("") && !self.options.unweighted {
            "has no cost, though other edges do; --unweighted ignores costs and counts edges"
        } else if row.len() == 3 && columns.width == 2 && self.options.unweighted && is_weight(row.get(2)) {
            return self.add(ends, Decimal::ONE);
        } else if row.len() > columns.width {
            return Err(too_many_fields(line, row, self.layout));
        } else {
            let cost = self.cost(cost)?;
            return self.add(ends, cost);
        };
        Err(InputError::new(format!("{} {fault}", quote(line.trim()))))
    }

    fn cost(&mut self, text: Option<&str>) -> Result<Decimal, InputError> {
        let flawed = |text, flaw| InputError::new(format!("the cost {} {flaw}", quote(text)));
        match text {
            Some(text) if !self.options.unweighted => {
                self.marks.note(text, self.layout.separator)?;
                Decimal::parse(text).map_err(|flaw| flawed(text, flaw))
            }
            // A word here may be half of a name with a space in it.
            Some(text) if self.layout.separator == Separator::Spaces && !is_weight(text) => {
                Err(flawed(text, Flaw::NotANumber))
            }
            _ => Ok(Decimal::ONE),
        }
    }

    fn add(&mut self, ends: [&str; 2], cost: Decimal) -> Result<(), InputError> {
        self.first.get_or_insert_with(|| ends[0].to_owned());
        let mut digits = [itoa::Buffer::new(); 2];
        let ends = match (&self.layout.header, &mut digits) {
            (Header::Sizes(sizes), _) if self.edges.len() as u64 == sizes.edges => {
                let Sizes { edges, line, .. } = sizes;
                return Err(InputError::new(format!(
                    "there are more edges than the {edges} declared on line {line}"
                )));
            }
            (Header::Sizes(sizes), [from, to]) => {
                [from.format(vertex_number(ends[0], sizes)?), to.format(vertex_number(ends[1], sizes)?)]
            }
            _ => ends,
        };
        let ids = self.vertices.ids(ends, &mut self.edges, self.options.request)?;
        self.edges.push(ids, cost, self.options.request)
    }

    fn finish(mut self, warn: Warn) -> Result<Listing, InputError> {
        let sizes = match &self.layout.header {
            Header::None => None,
            Header::Sizes(sizes) => Some(*sizes),
            Header::Doubtful(line) => self.decide_header(line, warn)?,
        };
        let Self { mut vertices, edges, mut first, .. } = self;
        if let Some(sizes) = sizes {
            if sizes.edges > edges.len() as u64 {
                let cause =
                    format!("{} edges are declared, but the file ends after {}", sizes.edges, edges.len());
                return Err(InputError::new(cause).at_line(sizes.line));
            }
            vertices.declare(sizes.vertices);
            first = Some("1".to_owned());
        }
        let first = first.ok_or_else(|| InputError::new("there are no edges"))?;
        Ok(Listing { vertices, edges, first, directed: self.layout.directed })
    }

    /// Returns the sizes if the edges bear out that `line` declares them, and otherwise adds it as an edge.
    fn decide_header(&mut self, line: &NumberedLine, warn: Warn) -> Result<Option<Sizes>, InputError> {
        let mut row = Row::default();
        row.split(&line.text, Separator::Spaces)?;
        let ends = [row.get(0), row.get(1)];
        if let [Ok(vertices), Ok(edges)] = ends.map(str::parse::<u64>) {
            let (found, mut within) = (self.edges.len() as u64, self.vertices.are_numbers());
            self.edges.for_each_end(|end| within &= (1..=vertices).contains(&end.into()));
            if within && found == edges {
                return Sizes::parse(ends[0], ends[1], line).map(Some);
            } else if within && found < edges {
                warn(line.error(format!(
                    "this was read as an edge, since {found} edges follow it and not {edges}; say which it is \
                     with --format edges or --format contest"
                )));
            }
        }
        self.first = None;
        self.add(ends, Decimal::ONE).map(|()| None)
    }
}

fn vertex_number(name: &str, sizes: &Sizes) -> Result<u64, InputError> {
    let Sizes { vertices, line, .. } = *sizes;
    name.parse().ok().filter(|number| (1..=vertices).contains(number)).ok_or_else(|| {
        InputError::new(format!(
            "the vertex {} is not one of 1 to {vertices}, as line {line} declares",
            quote(name)
        ))
    })
}

/// Whether `text` will do where weights are ignored.
fn is_weight(text: &str) -> bool {
    text.is_empty() || text.replace(',', ".").parse::<f64>().is_ok()
}

fn too_many_fields(line: &str, row: &Row, layout: &Layout) -> InputError {
    let hint = match layout.separator {
        _ if layout.columns.cost.is_none() && row.len() == 3 => "give every edge a cost, or none",
        Separator::Spaces => "names with spaces need --format csv",
        Separator::Mark(_) => "quote a field that holds the separator, and name further columns in a header",
    };
    let (found, width) = (row.len(), layout.columns.width);
    InputError::new(format!("{} has {found} fields, not {width}; {hint}", quote(line.trim())))
}

/// Catches costs such as `1,250` where the mark might set off thousands.
#[derive(Default)]
struct DecimalMarks {
    has_comma: bool,
    /// The first cost like `1.250`, which is in doubt if others have a decimal comma.
    dotted: Option<String>,
}

impl DecimalMarks {
    fn note(&mut self, cost: &str, separator: Separator) -> Result<(), InputError> {
        self.has_comma |= cost.contains(',');
        if self.dotted.is_none() && may_be_thousands(cost, '.') {
            self.dotted = Some(cost.to_owned());
        }
        let doubtful = match &self.dotted {
            _ if separator != Separator::Mark(';') && may_be_thousands(cost, ',') => cost,
            Some(dotted) if self.has_comma => dotted,
            _ => return Ok(()),
        };
        Err(InputError::new(format!(
            "the cost {} may be thousands or a decimal; write all costs with decimal points and no other mark",
            quote(doubtful)
        )))
    }
}
