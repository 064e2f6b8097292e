//! What a file's first bytes say of it: that it is compressed, or that it is no text at all.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::{InputError, unreadable};

/// The most that a gzip file may unpack to.
const MAX_UNPACKED: u64 = 4 << 30;

const GZIP: &[u8] = b"\x1F\x8B";
const SAVE: &str = "save it as CSV";
const UNPACK: &str = "unpack it first";
/// The signature of each format that is not read, its name, and the way forward.
const UNREAD: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a workbook (xlsx or ods) or a zip archive", "save the sheet as CSV, or unpack it"),
    (b"\xD0\xCF\x11\xE0", "an xls workbook or another Office document", SAVE),
    (b"PAR1\x15", "a Parquet file", SAVE),
    (b"\x93NUMPY", "a NumPy array", SAVE),
    (b"SQLite format 3\0", "an SQLite database", SAVE),
    (b"%PDF-", "a PDF", "save its content as text"),
    (b"BZh91AY&SY", "packed by bzip2", UNPACK),
    (b"\xFD7zXZ", "packed by xz", UNPACK),
    (b"\x28\xB5\x2F\xFD", "packed by zstd", UNPACK),
    (b"7z\xBC\xAF", "a 7z archive", UNPACK),
];

pub type Source<'a> = Box<dyn Read + 'a>;

/// The first `len` bytes of `source`, or all that it has. They stay in it.
pub fn peek(source: &mut Source<'_>, len: usize) -> Result<Vec<u8>, InputError> {
    let mut head = Vec::new();
    source.by_ref().take(len as u64).read_to_end(&mut head).map_err(unreadable)?;
    let rest = std::mem::replace(source, Box::new(Cursor::new(head.clone())));
    // After its end, a terminal would wait for more if asked again.
    if head.len() == len {
        *source = Box::new(Cursor::new(head.clone()).chain(rest));
    }
    Ok(head)
}

/// Unpacks gzip, and refuses the binary formats that people take for text.
pub fn unpacked(mut source: Source<'_>) -> Result<Source<'_>, InputError> {
    if peek(&mut source, GZIP.len())? == GZIP {
        source = Box::new(Gzip { decoder: MultiGzDecoder::new(source), room: MAX_UNPACKED });
    }
    let head = peek(&mut source, 16)?;
    match UNREAD.iter().find(|(signature, ..)| head.starts_with(signature)) {
        Some((_, name, way)) => Err(InputError::new(format!("this is {name}, which is not read; {way}"))),
        None => Ok(source),
    }
}

struct Gzip<'a> {
    decoder: MultiGzDecoder<Source<'a>>,
    room: u64,
}

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| io::Error::new(error.kind(), format!("as gzip, {error}"));
        let len = self.decoder.read(buffer).map_err(damaged)?;
        self.room = self.room.checked_sub(len as u64).ok_or_else(|| {
            io::Error::other(format!("it unpacks to more than {} GiB; {UNPACK}", MAX_UNPACKED >> 30))
        })?;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
        packed
    }

    fn read(bytes: &[u8]) -> Result<String, String> {
        let text = unpacked(Box::new(bytes)).and_then(|text| io::read_to_string(text).map_err(unreadable));
        text.map_err(|error| error.to_string())
    }

    #[test]
    fn gzip_is_unpacked_to_its_last_member() {
        assert_eq!(read(&[gzip(b"a b\n"), gzip(b"b c\n")].concat()).unwrap(), "a b\nb c\n");
    }

    #[test]
    fn gzip_that_is_cut_off_or_too_large_is_refused() {
        let packed = gzip(&b"a b\n".repeat(100));
        assert!((2..packed.len()).all(|len| read(&packed[..len]).unwrap_err().contains("gzip")));
        let read =
            |room| io::read_to_string(Gzip { decoder: MultiGzDecoder::new(Box::new(&packed[..])), room });
        assert_eq!(read(400).unwrap().len(), 400);
        assert!(read(399).unwrap_err().to_string().contains("unpacks to more than"));
    }

    #[test]
    fn a_workbook_is_named() {
        assert!(read(b"PK\x03\x04\x14\0").unwrap_err().contains("save the sheet as CSV"));
    }
}
