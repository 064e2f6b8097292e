//! Text files as a stream of UTF-8 lines, whatever their encoding and line ends.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::bytes::{Source, peek, unpacked};
use super::encoding::ascii_compatible;
use super::{InputError, read_bytes, unreadable};

/// The most bytes in a line.
pub const LONGEST_LINE: usize = 4 << 20;
/// Small enough to stay in the cache between the passes over it.
const BLOCK: usize = 128 << 10;

/// Reads text in any encoding, with any line ends and perhaps gzipped, and hands out UTF-8 with `\n`, a block at a time.
pub struct TextReader<'a> {
    source: Source<'a>,
    /// Unless it is named, the first block that is not ASCII decides it for the whole file.
    encoding: Option<&'static Encoding>,
    /// Whole converted lines up to `clean`, then raw bytes from `raw` on.
    buffer: Vec<u8>,
    /// Where the lines not yet handed out begin.
    next: usize,
    clean: usize,
    raw: usize,
    /// The number of the line at `next`.
    line: u64,
    longest_line: usize,
}

/// One line, without its end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    /// Valid UTF-8.
    pub bytes: &'a [u8],
}

/// One or more whole lines.
#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    /// The number of the first, counted from 1.
    pub first_line: u64,
    /// Valid UTF-8 without `\r` or NUL. Every line ends in `\n`, even the last of the file.
    pub bytes: &'a [u8],
}

impl<'a> TextReader<'a> {
    /// Runs `parse` on a file, or on standard input for `-`, and names the file in any error.
    pub fn read<T>(
        path: &Path,
        parse: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        read_bytes(path, |source| parse(&mut Self::new(source)?))
    }

    /// Reads from any source of bytes.
    pub fn new(source: impl Read + 'a) -> Result<Self, InputError> {
        let (source, encoding) = ascii_compatible(unpacked(Box::new(source))?)?;
        Ok(Self {
            source,
            encoding,
            buffer: Vec::new(),
            next: 0,
            clean: 0,
            raw: 0,
            line: 1,
            longest_line: LONGEST_LINE,
        })
    }

    /// The first `len` bytes, not yet decoded, however long their line. Call it before anything is taken.
    pub fn opening(&mut self, len: usize) -> Result<Vec<u8>, InputError> {
        peek(&mut self.source, len)
    }

    /// The lines that [`next_chunk`](Self::next_chunk) would give, without taking them. At the start of a
    /// file that is about 128 KiB, or all of it.
    pub fn peek(&mut self) -> Result<Option<Chunk<'_>>, InputError> {
        let any = self.fill()?;
        Ok(any.then(|| Chunk { first_line: self.line, bytes: &self.buffer[self.next..self.clean] }))
    }

    /// Takes all the whole lines that are buffered.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk<'_>>, InputError> {
        if !self.fill()? {
            return Ok(None);
        }
        let chunk = Chunk { first_line: self.line, bytes: &self.buffer[self.next..self.clean] };
        self.line += count_lines(chunk.bytes);
        self.next = self.clean;
        Ok(Some(chunk))
    }

    /// Takes the rest of the text, however long its lines, if that can be done in `memory` bytes.
    pub fn take_all(&mut self, memory: usize) -> Result<String, InputError> {
        // A line is held twice while it is copied.
        self.longest_line = memory / 2;
        let mut text = String::new();
        while let Some(Chunk { bytes, .. }) = self.next_chunk()? {
            if text.len() + 2 * bytes.len() > memory || text.try_reserve(bytes.len()).is_err() {
                return Err(InputError::out_of_memory());
            }
            text.push_str(&String::from_utf8_lossy(bytes));
        }
        Ok(text)
    }

    /// Takes one line.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, InputError> {
        if !self.fill()? {
            return Ok(None);
        }
        let rest = &self.buffer[self.next..self.clean];
        let line = Line { number: self.line, bytes: &rest[..memchr(b'\n', rest).unwrap_or(rest.len())] };
        self.line += 1;
        self.next += line.bytes.len() + 1;
        Ok(Some(line))
    }

    /// Makes sure that a converted line is buffered, unless the text has ended.
    #[inline]
    fn fill(&mut self) -> Result<bool, InputError> {
        if self.next >= self.clean {
            self.buffer.drain(..self.raw);
            (self.next, self.clean, self.raw) = (0, 0, 0);
            self.raw = self.read_whole_lines()?;
            self.clean = self.unify_line_ends()?;
            self.decode()?;
        }
        Ok(self.next < self.clean)
    }

    /// Reads until the buffer has a line end, and returns how many of its bytes are whole lines.
    fn read_whole_lines(&mut self) -> Result<usize, InputError> {
        loop {
            let searched = self.buffer.len().saturating_sub(1);
            self.buffer.try_reserve(BLOCK + 1).map_err(|_| InputError::out_of_memory())?;
            let read = self.source.by_ref().take(BLOCK as u64).read_to_end(&mut self.buffer);
            if read.map_err(unreadable)? < BLOCK {
                // A terminal would wait for more if asked again.
                self.source = Box::new(io::empty());
                if !matches!(self.buffer.last(), None | Some(b'\n' | b'\r')) {
                    self.buffer.push(b'\n');
                }
                return Ok(self.buffer.len());
            }
            // A final `\r` may be half of a `\r\n`.
            let settled = self.buffer.strip_suffix(b"\r").unwrap_or(&self.buffer);
            if let Some(end) = memrchr2(b'\n', b'\r', &settled[searched..]) {
                return Ok(searched + end + 1);
            }
            if self.buffer.len() > self.longest_line {
                if self.longest_line != LONGEST_LINE {
                    return Err(InputError::out_of_memory());
                }
                return Err(line_too_long().at_line(self.line));
            }
        }
    }

    /// Turns `\r\n` and `\r` into `\n` in place, and returns the new length of the whole lines.
    fn unify_line_ends(&mut self) -> Result<usize, InputError> {
        let lines = &mut self.buffer[..self.raw];
        let (mut from, mut to) = (0, 0);
        while let Some(run) = memchr2(b'\r', 0, &lines[from..]) {
            let found = lines[from + run];
            lines.copy_within(from..from + run, to);
            (from, to) = (from + run + 1, to + run);
            if found == 0 {
                let line = self.line + count_lines(&lines[..to]);
                return Err(InputError::new("this is not a text file: it has a NUL byte").at_line(line));
            }
            if lines.get(from) != Some(&b'\n') {
                lines[to] = b'\n';
                to += 1;
            }
        }
        if from != to {
            lines.copy_within(from.., to);
        }
        Ok(to + lines.len() - from)
    }

    /// Turns the whole lines into UTF-8.
    fn decode(&mut self) -> Result<(), InputError> {
        let lines = &self.buffer[..self.clean];
        if lines.is_ascii() {
            return Ok(());
        }
        let encoding =
            *self.encoding.get_or_insert_with(|| str::from_utf8(lines).map_or(WINDOWS_1252, |_| UTF_8));
        let decode = |bytes| encoding.decode_without_bom_handling_and_without_replacement(bytes);
        match decode(lines) {
            Some(Cow::Borrowed(_)) => {}
            Some(Cow::Owned(text)) => {
                self.buffer.splice(..self.raw, text.bytes());
                (self.clean, self.raw) = (text.len(), text.len());
            }
            None => {
                let sound = lines.split(|&byte| byte == b'\n').map_while(decode).count() as u64;
                let cause = format!(
                    "the file is read as {}, but this line is not; save it all in one encoding, or name its \
                     encoding with --encoding",
                    encoding.name()
                );
                return Err(InputError::new(cause).at_line(self.line + sound));
            }
        }
        Ok(())
    }
}

/// The fault of a line longer than [`LONGEST_LINE`].
pub fn line_too_long() -> InputError {
    InputError::new(format!("the line is longer than {} MiB", LONGEST_LINE >> 20))
}

fn count_lines(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Result<Vec<String>, InputError> {
        let (mut reader, mut lines) = (TextReader::new(bytes)?, Vec::new());
        while let Some(line) = reader.next_line()? {
            lines.push(String::from_utf8(line.bytes.to_vec()).unwrap());
            assert_eq!(line.number, lines.len() as u64);
        }
        Ok(lines)
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same() {
        let want = ["café", "", "b"];
        for text in ["\n", "\r\n", "\r"].into_iter().flat_map(|end| [want.join(end), want.join(end) + end]) {
            let mut saved = vec![WINDOWS_1252.encode(&text).0.into_owned()];
            for text in [format!("\u{feff}{text}"), text] {
                saved.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                saved.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                saved.push(text.into_bytes());
            }
            for bytes in saved {
                assert_eq!(lines(&bytes).unwrap(), want, "{bytes:?}");
            }
        }
    }

    #[test]
    fn a_file_has_one_encoding() {
        let around = |first: &[u8], last: &[u8]| lines(&[first, &b"\n".repeat(2 * BLOCK), last].concat());
        let ends = |lines: Vec<String>| format!("{} {}", lines[0], lines[2 * BLOCK]);
        assert_eq!(ends(around(b"a", b"\xFC").unwrap()), "a ü");
        assert_eq!(ends(around(b"\xE9\xC3\xBC", b"\xC3\xBC").unwrap()), "éÃ¼ Ã¼");
        let error = around(b"\xC3\xBC", b"\xFC").unwrap_err().to_string();
        assert!(error.starts_with("line 262145: the file is read as UTF-8, but"), "{error}");
    }

    #[test]
    fn a_named_encoding_yields_only_to_a_byte_order_mark() {
        let named = |label: &str, bytes| {
            crate::input::with_encoding(Encoding::for_label(label.as_bytes()), || lines(bytes))
        };
        assert_eq!(named("shift_jis", b"\x93\x8C\x8B\x9E").unwrap(), ["東京"]);
        assert_eq!(named("utf-16be", b"\x67\x71\x4E\xAC").unwrap(), ["東京"]);
        assert_eq!(named("shift_jis", "\u{feff}東京".as_bytes()).unwrap(), ["東京"]);
        assert_eq!(named("latin1", b"\xC3\xBC").unwrap(), ["Ã¼"]);
        assert!(named("utf-8", b"a\n\xFC").unwrap_err().to_string().starts_with("line 2: "));
    }

    #[test]
    fn a_block_may_end_anywhere_in_a_line_end() {
        for len in (BLOCK - 3..BLOCK + 2).chain([3 * BLOCK - 1]) {
            for end in ["\n", "\r\n", "\r"] {
                let want = ["x".repeat(len), "é".repeat(BLOCK), String::new(), "z".into()];
                assert!(lines(want.join(end).as_bytes()).unwrap() == want, "{len} {end:?}");
            }
        }
    }

    #[test]
    fn chunks_are_whole_numbered_lines() {
        let text: String = (1..100_000).map(|number| format!("{number}\r\n")).collect();
        let (mut reader, mut joined) = (TextReader::new(text.as_bytes()).unwrap(), Vec::new());
        assert!(reader.peek().unwrap().unwrap().bytes.starts_with(b"1\n2\n"));
        while let Some(chunk) = reader.next_chunk().unwrap() {
            assert!(chunk.bytes.starts_with(format!("{}\n", chunk.first_line).as_bytes()));
            joined.extend_from_slice(chunk.bytes);
        }
        assert!(joined == text.replace('\r', "").as_bytes());
    }

    #[test]
    fn an_empty_file_has_no_lines() {
        assert!(lines(b"").unwrap().is_empty());
        assert!(lines("\u{feff}".as_bytes()).unwrap().is_empty());
    }

    #[test]
    fn binary_files_and_endless_lines_are_refused() {
        let error = lines(b"ab\r\ncd\nef\0").unwrap_err();
        assert_eq!(error.to_string(), "line 3: this is not a text file: it has a NUL byte");
        let error = TextReader::new(io::repeat(b'.')).unwrap().next_line().unwrap_err();
        assert_eq!(error.to_string(), "line 1: the line is longer than 4 MiB");
    }
}
