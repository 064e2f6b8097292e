//! Reading a map, whose format is told from its content.

mod moving_ai;
mod numbers;
mod picture;
mod rows;

use std::io::{Cursor, Read};
use std::path::Path;

use crate::Request;
use crate::grid::TextMap;
use crate::input::{InputError, TextReader, read_bytes, unreadable};
pub use picture::opening;
use rows::Size;

const MARKS: &[u8] = b"SG";

/// Where a map's own start and goals are.
#[derive(Clone, Copy)]
pub enum Format {
    /// At its marks.
    Text,
    /// Nowhere.
    MovingAi,
    /// At the openings in its top and bottom rows.
    Picture,
}

pub fn map(path: &Path, request: &Request) -> Result<(TextMap, Format), InputError> {
    read_bytes(path, |mut source| {
        let mut head = Vec::new();
        source.by_ref().take(picture::SIGNATURE.len() as u64).read_to_end(&mut head).map_err(unreadable)?;
        let is_picture = head == picture::SIGNATURE;
        let source = Cursor::new(head).chain(source);
        if is_picture {
            Ok((TextMap::new(picture::read(source, request)?, Vec::new()), Format::Picture))
        } else {
            text(&mut TextReader::new(source)?, request)
        }
    })
}

fn text(reader: &mut TextReader<'_>, request: &Request) -> Result<(TextMap, Format), InputError> {
    let Some(Layout { skip, kind }) = reader.peek()?.and_then(|chunk| Layout::of(chunk.bytes)) else {
        return Ok((TextMap::read(reader, MARKS, request)?, Format::Text));
    };
    for _ in 0..skip {
        reader.next_line()?;
    }
    Ok(match kind {
        Kind::MovingAi => (moving_ai::read(reader, request)?, Format::MovingAi),
        Kind::Numbers => (rows::read(reader, None, request, numbers::translate)?, Format::Text),
        Kind::Sized(size) => {
            let size = size.check(skip)?;
            let first_row = reader.peek()?.and_then(|chunk| filled_lines(chunk.bytes).next());
            let map = if first_row.is_some_and(|(_, row)| numbers::is_row(row)) {
                rows::read(reader, Some(size), request, numbers::translate)
            } else {
                rows::read_drawn(reader, size, request)
            };
            (map?, Format::Text)
        }
    })
}

/// How a text that is not a bare drawing begins.
struct Layout {
    /// The lines that are dealt with: titles, and the size.
    skip: u64,
    kind: Kind,
}

enum Kind {
    MovingAi,
    Numbers,
    /// Under a `ROWS COLUMNS` line.
    Sized(Size),
}

impl Layout {
    fn of(text: &[u8]) -> Option<Self> {
        let mut lines = filled_lines(text).skip_while(|&(_, line)| is_title(line));
        let (skip, first) = lines.next()?;
        if moving_ai::is_header(first) {
            return Some(Self { skip, kind: Kind::MovingAi });
        }
        let second = lines.next().map(|(_, line)| line.trim_ascii());
        // `1 0` is a row of a grid, and so is `1 1` unless a single cell follows.
        let is_size = |size: &Size| match (size.rows, size.columns) {
            (1, 1) => second.is_some_and(|row| row.len() == 1),
            (rows, columns) => rows.max(columns) > 1,
        };
        match Size::parse(first).filter(is_size) {
            Some(size) => Some(Self { skip: skip + 1, kind: Kind::Sized(size) }),
            None => numbers::is_row(first).then_some(Self { skip, kind: Kind::Numbers }),
        }
    }
}

/// The lines that are not blank, each with the number of lines before it.
fn filled_lines(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    (0..).zip(text.split(|&byte| byte == b'\n')).filter(|(_, line)| !rows::is_blank(line))
}

/// Whether a line is words. A row with a stray word in it is not, lest it be lost.
fn is_title(line: &[u8]) -> bool {
    let has_cells = line[0].is_ascii_digit() || rows::fields(line).any(|field| matches!(field, b"0" | b"1"));
    has_word(line) && !has_cells && !moving_ai::is_header(line)
}

/// Whether three letters stand together that are not just marks.
fn has_word(line: &[u8]) -> bool {
    let is_mark = |letter: &u8| MARKS.contains(&letter.to_ascii_uppercase());
    line.windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic) && !run.iter().all(is_mark))
}
