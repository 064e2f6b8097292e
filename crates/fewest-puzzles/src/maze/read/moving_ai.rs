//! The maps of the Moving AI benchmarks.

use super::rows::{self, Size, fields, whole_number};
use crate::Request;
use crate::grid::{TextMap, unexpected};
use crate::input::{InputError, Line, TextReader, quote};

/// Whether a line is one of those that may begin a map.
pub fn is_header(line: &[u8]) -> bool {
    let words = Vec::from_iter(fields(line).take(3).map(<[u8]>::to_ascii_lowercase));
    matches!(&words[..], [key, _] if matches!(&key[..], b"type" | b"height" | b"width"))
}

pub fn read(reader: &mut TextReader<'_>, request: &Request) -> Result<TextMap, InputError> {
    let size = read_header(reader)?;
    rows::read(reader, Some(size), request, translate)
}

fn read_header(reader: &mut TextReader<'_>) -> Result<Size, InputError> {
    let (mut height, mut width) = (None, None);
    while let Some(Line { number, bytes }) = reader.next_line()? {
        let line = bytes.to_ascii_lowercase();
        let fault =
            |wanted| InputError::new(format!("expected {wanted}, not {}", quote(bytes))).at_line(number);
        let side = |field| whole_number(field).ok_or_else(|| fault("a whole number"));
        match (&Vec::from_iter(fields(&line).take(3))[..], height.zip(width)) {
            ([] | [b"type", _], _) => {}
            ([b"height", field], _) => height = Some(side(field)?),
            ([b"width", field], _) => width = Some(side(field)?),
            ([b"map"], Some((rows, columns))) => return Size { rows, columns }.check(number),
            (_, Some(_)) => return Err(fault("the word \"map\"")),
            (_, None) => return Err(fault("the height and the width")),
        }
    }
    Err(InputError::new("the map ends before its first row: is it cut off?"))
}

fn translate(line: &[u8], cells: &mut Vec<u8>) -> Result<(), InputError> {
    let line = line.trim_ascii();
    cells.extend(line.iter().map(|byte| match byte.to_ascii_uppercase() {
        b'.' | b'G' | b'S' => b'.',
        b'@' | b'O' | b'T' | b'W' => b'#',
        _ => 0,
    }));
    let Some(x) = memchr::memchr(0, cells) else { return Ok(()) };
    Err(unexpected(line, x, "a Moving AI map has . G S for floor, and @ O T W for walls"))
}
