//! Collections of levels, as text (XSB, SOK) or as XML (SLC).

mod line;
mod row;
mod slc;
mod text;

use fewest_puzzle::input::{InputError, TextReader};
use fewest_puzzle::{Reading, Request};

use super::level::{LONGEST_SIDE, Row};
use crate::grid::Summary;

/// A level as it is written.
pub struct RawLevel {
    pub title: String,
    /// Not empty, and within [`LONGEST_SIDE`] each way.
    pub rows: Result<Vec<Row>, InputError>,
}

impl RawLevel {
    fn new() -> Self {
        Self { title: String::new(), rows: Ok(Vec::new()) }
    }

    /// Adds the rows on a line, which may be run-length encoded.
    fn add_line(&mut self, line: u64, text: &str) {
        row::rows(text).into_iter().for_each(|squares| self.add(line, squares));
    }

    /// The first fault is the one kept.
    fn add(&mut self, line: u64, squares: Result<Vec<u8>, InputError>) {
        let Ok(rows) = &mut self.rows else { return };
        match squares {
            Ok(squares) if rows.len() < LONGEST_SIDE => rows.push(Row { line, squares }),
            Ok(_) => self.rows = Err(row::too_large().at_line(line)),
            Err(fault) => self.rows = Err(fault.at_line(line)),
        }
    }

    pub fn bytes(&self) -> usize {
        let rows = self.rows.iter().flatten().map(|row| 2 * size_of::<Row>() + row.squares.capacity());
        2 * size_of::<Self>() + self.title.len() + rows.sum::<usize>()
    }
}

/// The name of the format, and every level in order, bad ones included.
pub fn collection(
    reader: &mut TextReader,
    request: &Request,
) -> Result<(&'static str, Vec<RawLevel>), InputError> {
    let is_xml = reader.peek()?.is_some_and(|head| {
        let has =
            |text: &[u8]| head.bytes.windows(text.len()).any(|window| window.eq_ignore_ascii_case(text));
        head.bytes.trim_ascii_start().starts_with(b"<") && (has(b"<?xml") || has(b"</"))
    });
    let (mut levels, mut bytes) = (Vec::new(), 0);
    let mut keep = |level: RawLevel| {
        bytes += level.bytes();
        levels.push(level);
        request.afford(bytes)
    };
    if is_xml {
        slc::levels(&reader.take_all(request.memory / 2)?, &mut keep)?;
    } else {
        text::levels(reader, &mut keep)?;
    }
    if levels.is_empty() {
        return Err(InputError::new(
            "there is no level: one is drawn with # for walls, @ for the player, $ for boxes and . for goals",
        ));
    }
    Ok((if is_xml { "slc" } else { "xsb" }, levels))
}

/// The facts are those of one level's `rows`. The words are of all the `levels`, as they are printed once.
pub fn reading(format: &'static str, levels: usize, rows: &[Row]) -> Option<Reading> {
    let width = rows.iter().map(|row| row.squares.len()).max()?;
    let walls = rows.iter().flat_map(|row| &row.squares).filter(|&&square| square == b'#').count();
    let words = format!("{levels} level{}, as {format}", if levels == 1 { "" } else { "s" });
    Some(Reading { words, ..Summary::new(format, width as u32, rows.len() as u32, walls as u64).reading()? })
}

type Keep<'a> = &'a mut dyn FnMut(RawLevel) -> Result<(), InputError>;
