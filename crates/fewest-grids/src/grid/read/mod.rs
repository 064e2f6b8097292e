//! Reading a map from text, whose layout is detected from its content.

mod builder;
mod drawn;
mod fields;
mod layout;
mod legend;
mod list;
mod rows;

use std::path::PathBuf;

use fewest_puzzle::input::{InputError, TextReader, file_name};
use fewest_puzzle::{Request, Visitor};

use super::TextMap;
pub use builder::{MOST_CELLS, character_at, grow, unexpected};
pub use fields::{fields, whole_number};
pub use layout::{Kind, Layout};
pub use legend::Legend;
pub use rows::{Rows, Size};

// The arguments that name a map and say what its characters mean.
#[derive(clap::Args, Clone, Debug)]
pub struct MapFile {
    /// The map, or - for standard input
    pub file: PathBuf,

    /// The characters that are walls, in place of #. Every other but the marks is then floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub walls: Option<String>,

    /// The character that marks the start, in place of S
    #[arg(long, value_name = "CHAR")]
    pub start: Option<char>,

    /// The character that marks a goal, in place of G, or the mirror's partner, in place of M
    #[arg(long, value_name = "CHAR")]
    pub goal: Option<char>,

    /// Take a drawing as it stands: spaces between cells are floor, and so is a margin
    #[arg(long)]
    pub literal: bool,
}

impl MapFile {
    /// Reads a map that may have the marks in `symbols`, and makes a puzzle of it. Any error names the file.
    pub fn read<T>(
        &self,
        symbols: &[u8],
        request: &Request,
        visitor: &mut dyn Visitor,
        make: impl FnOnce(TextMap) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let legend = Legend::new(self, symbols, false)?;
        TextReader::read(&self.file, |reader| {
            let layout = Layout::read(reader, &legend, &mut |doubt| visitor.warn(self.place(doubt)))?;
            make(rows(reader, layout, &legend, request)?.finish()?)
        })
    }

    /// Names the file in a fault or a warning.
    pub fn place(&self, fault: InputError) -> InputError {
        fault.in_file(file_name(&self.file))
    }
}

/// Reads the rows that follow the header.
pub fn rows<'a>(
    reader: &mut TextReader<'_>,
    Layout { kind, size }: Layout,
    legend: &'a Legend,
    request: &'a Request,
) -> Result<Rows<'a>, InputError> {
    let mut rows = Rows::new(kind, size, legend, request);
    let refusal = |what| Err(InputError::new(format!("this is {what}, which only the maze puzzle reads")));
    match kind {
        Kind::Text => drawn::read(reader, None, &mut rows),
        Kind::Spaced(spacing) => drawn::read(reader, Some(spacing), &mut rows),
        Kind::Fields => fields::read(reader, &mut rows),
        Kind::List => list::read(reader, &mut rows),
        Kind::Lines => refusal("a maze drawn with lines"),
        Kind::MovingAi => refusal("a Moving AI map"),
    }?;
    Ok(rows)
}
