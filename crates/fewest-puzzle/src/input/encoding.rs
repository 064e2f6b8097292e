//! Which encoding a text file has.

use std::cell::Cell;

pub use encoding_rs::Encoding;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::InputError;
use super::bytes::{Source, peek};

thread_local! {
    static NAMED: Cell<Option<&'static Encoding>> = const { Cell::new(None) };
}

/// Runs `read` with `encoding` for every text that this thread opens, unless it has a byte-order mark.
pub fn with_encoding<T>(encoding: Option<&'static Encoding>, read: impl FnOnce() -> T) -> T {
    let outer = NAMED.replace(encoding);
    let result = read();
    NAMED.set(outer);
    result
}

/// The text without its byte-order mark, in an encoding whose line ends are ASCII's, and that encoding if it is known.
pub fn ascii_compatible(
    mut source: Source<'_>,
) -> Result<(Source<'_>, Option<&'static Encoding>), InputError> {
    let head = peek(&mut source, 3)?;
    let encoding = match (Encoding::for_bom(&head), NAMED.get(), &head[..]) {
        (Some(_), ..) => None,
        // No library detects UTF-16 without a mark.
        (_, None, [1..=0x7F, 0, ..]) => Some(UTF_16LE),
        (_, None, [0, 1..=0x7F, ..]) => Some(UTF_16BE),
        (_, named, _) => named,
    };
    let wide = encoding.filter(|encoding| !encoding.is_ascii_compatible());
    let source =
        DecodeReaderBytesBuilder::new().encoding(wide).utf8_passthru(true).strip_bom(true).build(source);
    Ok((Box::new(source), wide.and(Some(UTF_8)).or(encoding)))
}
