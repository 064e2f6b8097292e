//! The buffer between a report and its writer.

use std::fmt::{self, Write};
use std::io;

use crate::text::{Printable, is_control};

/// The capacity of a pipe.
const BUFFER: usize = 64 << 10;
/// Its two quotes count as suspect bytes, which `json_strings` allows for.
const BETWEEN_STRINGS: &str = r#"",""#;

/// Puzzles append names straight to the buffer, since a path may have millions. It also keeps the I/O error, which
/// [`fmt`] cannot carry.
pub struct Output<'a> {
    buffer: String,
    writer: &'a mut dyn io::Write,
    error: Option<io::Error>,
}

impl Output<'_> {
    /// Sends what `write` writes to `writer`, and flushes it.
    pub fn send(
        writer: &mut dyn io::Write,
        write: impl FnOnce(&mut Output<'_>) -> fmt::Result,
    ) -> io::Result<()> {
        let mut out = Output { buffer: String::new(), writer, error: None };
        match write(&mut out).and_then(|()| out.drain()) {
            Ok(()) => out.writer.flush(),
            Err(error) => Err(out.error.unwrap_or_else(|| io::Error::other(error))),
        }
    }

    /// Lets `write` append text that needs no escapes.
    #[inline]
    pub fn raw(&mut self, write: impl FnOnce(&mut String)) -> fmt::Result {
        write(&mut self.buffer);
        if self.buffer.len() < BUFFER { Ok(()) } else { self.drain() }
    }

    /// Lets `write` append any text, and escapes its control characters.
    #[inline]
    pub fn escaped(&mut self, write: impl FnOnce(&mut String)) -> fmt::Result {
        self.raw(|buffer| append_escaped(buffer, false, write))
    }

    /// Lets `write` append any text, as a JSON string.
    #[inline]
    pub fn json_string(&mut self, write: impl FnOnce(&mut String)) -> fmt::Result {
        self.raw(|buffer| {
            buffer.push('"');
            append_escaped(buffer, true, write);
            buffer.push('"');
        })
    }

    /// Writes `count` JSON strings with commas between. `write` appends the text of one, given its index.
    ///
    /// Checking a whole buffer for characters to escape is faster than checking each string. If there may be any, the
    /// strings in that buffer are written again with escapes.
    #[inline]
    pub fn json_strings(&mut self, count: usize, write: impl Fn(usize, &mut String)) -> fmt::Result {
        let mut next = 0;
        while next < count {
            self.write_str(if next == 0 { "\"" } else { ",\"" })?;
            let (first, start, buffer) = (next, self.buffer.len(), &mut self.buffer);
            write(first, buffer);
            next += 1;
            while next < count && buffer.len() < BUFFER {
                buffer.push_str(BETWEEN_STRINGS);
                write(next, buffer);
                next += 1;
            }
            if count_suspects(&buffer.as_bytes()[start..]) > 2 * (next - first - 1) {
                buffer.truncate(start);
                for index in first..next {
                    buffer.push_str(if index == first { "" } else { BETWEEN_STRINGS });
                    append_escaped(buffer, true, |buffer| write(index, buffer));
                }
            }
            self.write_str("\"")?;
        }
        Ok(())
    }

    fn drain(&mut self) -> fmt::Result {
        let written = self.writer.write_all(self.buffer.as_bytes());
        self.buffer.clear();
        written.map_err(|error| {
            self.error = Some(error);
            fmt::Error
        })
    }
}

impl Write for Output<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.raw(|buffer| buffer.push_str(text))
    }
}

#[inline]
fn append_escaped(buffer: &mut String, in_json: bool, write: impl FnOnce(&mut String)) {
    let start = buffer.len();
    write(buffer);
    if buffer.as_bytes()[start..].iter().any(|&byte| is_suspect(byte)) {
        escape_from(buffer, start, in_json);
    }
}

/// Whether a character that begins with `byte` may need an escape. It has no branches, so that it vectorises.
#[inline]
fn is_suspect(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\') | (byte == 0x7F) | (byte == 0xC2) | (byte == 0xE2)
}

fn count_suspects(bytes: &[u8]) -> usize {
    // Sums that fit in a byte take the fewest vector instructions.
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_suspect(byte))).sum::<u8>();
    bytes.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

#[cold]
fn escape_from(buffer: &mut String, start: usize, in_json: bool) {
    let is_special = |character| is_control(character) || in_json && matches!(character, '"' | '\\');
    let Some(first) = buffer[start..].find(is_special) else { return };
    let mut rest = buffer.split_off(start + first);
    if in_json {
        rest = rest.replace('\\', r"\\").replace('"', r#"\""#);
    }
    *buffer += &Printable(&rest).to_string();
}

#[test]
fn controls_are_escaped_and_json_reads_back_the_same() {
    let name = "é\"\\\n\x1b[2J\u{9b}\u{202e}😀";
    let (mut plain, mut json) = (Vec::new(), Vec::new());
    Output::send(&mut plain, |out| out.escaped(|buffer| buffer.push_str(name))).unwrap();
    Output::send(&mut json, |out| out.json_string(|buffer| buffer.push_str(name))).unwrap();
    let [plain, json] = [plain, json].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(plain, "é\"\\\\u000a\\u001b[2J\\u009b\\u202e😀");
    assert_eq!(Printable(name).to_string(), plain);
    assert!(!json.contains(char::is_control));
    assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
}

#[test]
fn every_control_character_begins_with_a_suspect_byte() {
    let mut controls = ('\0'..=char::MAX).filter(|&character| is_control(character));
    assert!(controls.all(|character| is_suspect(character.to_string().as_bytes()[0])));
}

#[test]
fn a_list_is_written_as_its_strings_are_one_by_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for (count, rarity) in [(0, 1), (1, 1), (2, 2), (50, 3), (30_000, 10_000), (30_000, 2)] {
        let name = |number: usize| match random.usize(..rarity) {
            0 => {
                random.choice(["", "\"", "\",\"", "\\", "\n", "é", "£", "\u{9b}", "\u{202e}"]).unwrap().into()
            }
            _ => number.to_string(),
        };
        let (names, mut whole, mut singly) = (Vec::from_iter((0..count).map(name)), Vec::new(), Vec::new());
        Output::send(&mut whole, |out| {
            out.json_strings(count, |index, buffer| buffer.push_str(&names[index]))
        })
        .unwrap();
        for name in &names {
            Output::send(singly.push_mut(Vec::new()), |out| out.json_string(|buffer| buffer.push_str(name)))
                .unwrap();
        }
        assert!(whole == singly.join(&b','), "{count} names");
    }
}
