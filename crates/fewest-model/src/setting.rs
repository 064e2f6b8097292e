//! One `--set`, and the file that it may name.

use std::path::Path;

use fewest_puzzle::Request;
use fewest_puzzle::input::{InputError, TextReader};

use crate::limits::LONGEST_DATA;

/// `NAME=EXPRESSION`, or `NAME=@FILE`.
#[derive(Clone, Debug)]
pub struct Setting(pub(crate) String);

impl From<String> for Setting {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl Setting {
    /// Reads the `NAME=FILE` of `--levels`.
    pub(crate) fn of_pack(text: &str) -> Result<Self, &'static str> {
        let setting = text
            .split_once('=')
            .map(|(name, file)| Self(format!("{name}=@{}", file.strip_prefix('@').unwrap_or(file))));
        setting
            .filter(|setting| setting.file().is_some())
            .ok_or("expected a parameter and a file, such as map=levels.txt")
    }

    /// The FILE of `NAME=@FILE`.
    pub fn file(&self) -> Option<&Path> {
        let (_, value) = self.0.split_once('=')?;
        value.trim_start().strip_prefix('@').filter(|file| !file.is_empty()).map(Path::new)
    }
}

/// Reads the files of settings, within the limits on all of them together.
#[derive(Clone, Copy)]
pub struct DataReader<'a> {
    pub request: &'a Request,
    /// The bytes of text so far.
    pub length: usize,
    /// The memory that loading the model will take.
    pub memory: usize,
}

impl DataReader<'_> {
    /// The lines, without the blank ones at the end.
    pub fn read(&mut self, reader: &mut TextReader) -> Result<String, InputError> {
        let (mut text, mut kept) = (String::new(), 0);
        while let Some(line) = reader.next_line()? {
            self.charge(line.bytes.len())?;
            let line = String::from_utf8_lossy(line.bytes);
            text.extend([&*line, "\n"]);
            if !line.trim().is_empty() {
                kept = text.len();
            }
        }
        text.truncate(kept);
        text.shrink_to_fit();
        Ok(text)
    }

    /// Fails if the `rows` of a level would pass a limit, beside its pack.
    pub fn afford(mut self, rows: &str, pack_bytes: usize) -> Result<(), InputError> {
        self.memory += pack_bytes;
        rows.lines().try_for_each(|row| self.charge(row.len()))
    }

    /// Counts a line of `bytes`.
    fn charge(&mut self, bytes: usize) -> Result<(), InputError> {
        let size = bytes + 1;
        // Each character becomes a number, and each line two.
        (self.length, self.memory) = (self.length + size, self.memory + size + 8 * (size + 1));
        if self.length > LONGEST_DATA {
            let most = LONGEST_DATA >> 20;
            return Err(InputError::new(format!("the files of --set may take at most {most} MiB in all")));
        }
        self.request.afford(self.memory)
    }
}
