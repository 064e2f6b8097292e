//! Rows in square brackets, as JSON, Python, NumPy and MATLAB write them. A row is a list of cells, or a string.

use fewest_puzzle::input::{InputError, Line, TextReader, quote};

use super::Rows;
use super::fields::{add, add_run};

const PUNCTUATION: &[u8] = b" \t,;[]()}";

pub fn read(reader: &mut TextReader<'_>, rows: &mut Rows) -> Result<(), InputError> {
    // The depth is unknown until the first bracket. What comes before that is the list's name.
    let (mut depth, mut cells, mut last_line) = (None::<usize>, Vec::new(), 0);
    while let Some(Line { number, bytes }) = reader.next_line()? {
        let fault = |error: InputError| error.at_line(number);
        let mut rest = if depth.is_some() {
            bytes
        } else {
            &bytes[memchr::memchr(b'[', bytes).unwrap_or(bytes.len())..]
        };
        while !rest.is_empty() {
            let token;
            (token, rest) = rest.split_at(token_len(rest).map_err(fault)?);
            match (token, depth.unwrap_or(0)) {
                (b"[", within) => depth = Some(within + 1),
                (b"]", within) => depth = Some(within.saturating_sub(1)),
                ([mark], _) if PUNCTUATION.contains(mark) => {}
                (_, 0) => {
                    let advice =
                        "only the rows are read, so delete the rest, and mark or give the start and the goal";
                    return Err(fault(InputError::new(format!(
                        "{} follows the list: {advice}",
                        quote(token)
                    ))));
                }
                ([b'"' | b'\'', text @ .., _], within) if is_row(text, within, rows) => {
                    add_run(text, &mut cells, rows).map_err(fault)?;
                    rows.push_whole(number, &mut cells)?;
                }
                ([b'"' | b'\'', field @ .., _] | field, _) => add(field, &mut cells, rows).map_err(fault)?,
            }
            if matches!(token, b"[" | b"]" | b")") || token == b";" && depth == Some(1) {
                rows.push_whole(number, &mut cells)?;
            }
        }
        if depth == Some(1) {
            rows.push_whole(number, &mut cells)?;
        }
        last_line = number;
    }
    match depth {
        Some(0) => Ok(()),
        Some(_) => Err(InputError::new("a [ is never closed: is the list cut off?").at_line(last_line)),
        None => Err(InputError::new("there is no list of rows")),
    }
}

/// Whether a string that lies in `depth` lists is a whole row, not one cell.
fn is_row(text: &[u8], depth: usize, rows: &Rows) -> bool {
    String::from_utf8_lossy(text).chars().nth(1).is_some() && (depth == 1 || !rows.legend.has_weights)
}

/// The length of the string, the word or the mark that `text` begins with.
fn token_len(text: &[u8]) -> Result<usize, InputError> {
    match text[0] {
        mark @ (b'"' | b'\'') => {
            Ok(2 + memchr::memchr(mark, &text[1..])
                .ok_or_else(|| InputError::new("a quote is never closed"))?)
        }
        _ => Ok(text.iter().position(|byte| PUNCTUATION.contains(byte)).unwrap_or(text.len()).max(1)),
    }
}
