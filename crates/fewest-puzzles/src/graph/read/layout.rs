//! How the edges of a file are written.

use super::head::NumberedLine;
use super::row::Separator;
use crate::input::{InputError, quote};

const MOST_VERTICES: u64 = 1 << 32;

pub struct Layout {
    pub separator: Separator,
    pub columns: Columns,
    pub header: Header,
    pub directed: bool,
    /// Whether lines begin as in DIMACS: `a` for an edge and `c` for a comment.
    pub tagged: bool,
}

impl Layout {
    /// Undirected edges, with spaces between their fields.
    pub fn new(columns: Columns, header: Header) -> Self {
        Self { separator: Separator::Spaces, columns, header, directed: false, tagged: false }
    }
}

/// Which field of a line holds what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// The most fields in a line.
    pub width: usize,
}

impl Columns {
    pub const PAIR: Self = Self { ends: [0, 1], cost: None, width: 2 };
    pub const TRIPLE: Self = Self { ends: [0, 1], cost: Some(2), width: 3 };
}

pub enum Header {
    None,
    Sizes(Sizes),
    /// Two whole numbers above edges without costs. Only the rest of the file tells if they are an edge too.
    Doubtful(NumberedLine),
}

/// What a header declares.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub vertices: u64,
    pub edges: u64,
    pub line: u64,
}

impl Sizes {
    /// Nothing is allocated on their word, so a false size costs nothing.
    pub fn parse(vertices: &str, edges: &str, line: &NumberedLine) -> Result<Self, InputError> {
        let count = |text: &str, things, least, most| match text.parse() {
            Ok(count) if (least..=most).contains(&count) => Ok(count),
            _ => Err(line.error(format!("the count of {things} is {}, not {least} to {most}", quote(text)))),
        };
        Ok(Self {
            vertices: count(vertices, "vertices", 1, MOST_VERTICES)?,
            edges: count(edges, "edges", 0, u32::MAX.into())?,
            line: line.number,
        })
    }
}
