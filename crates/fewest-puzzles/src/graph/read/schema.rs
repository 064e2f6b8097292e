//! How the edges of a file are written, one to a line.

use fewest_puzzle::input::{InputError, quote};

use super::columns::Columns;
use super::row::{Row, Separator};

const MAX_VERTICES: u64 = 1 << 32;

pub struct Schema {
    pub separator: Separator,
    pub columns: Columns,
    pub header: Header,
    /// The letter that begins each edge in DIMACS, where `c` begins a comment.
    pub tag: Option<u8>,
    /// Whether a vertex may have any name, or be 0.
    pub is_table: bool,
}

impl Schema {
    /// With spaces between the fields.
    pub fn new(columns: Columns, header: Header) -> Self {
        Self { separator: Separator::Spaces, columns, header, tag: None, is_table: false }
    }
}

pub enum Header {
    None,
    Sizes(Sizes),
    /// Two whole numbers above edges without costs. Only the rest of the file tells if they are an edge too.
    Ambiguous(Row),
}

/// What a header declares.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub vertices: u64,
    pub edges: u64,
    pub line: u64,
}

impl Sizes {
    /// Nothing is allocated from these numbers, so a false size is harmless.
    pub fn parse(vertices: &str, edges: &str, line: u64) -> Result<Self, InputError> {
        let count = |text: &str, things, least, most| match text.parse() {
            Ok(count) if (least..=most).contains(&count) => Ok(count),
            _ => Err(InputError::new(format!(
                "the count of {things} is {}, not {least} to {most}",
                quote(text)
            ))
            .at_line(line)),
        };
        Ok(Self {
            vertices: count(vertices, "vertices", 1, MAX_VERTICES)?,
            edges: count(edges, "edges", 0, u32::MAX.into())?,
            line,
        })
    }
}
