//! The first lines of a file, from which its schema is inferred.

use fewest_puzzle::input::{InputError, TextReader, is_failed_formula};

use super::row::{Row, Separator, Splitter};

/// Enough lines to show what the edges look like.
const LINES: usize = 100;
const MAX_BYTES: usize = 1 << 20;
/// The most comments that are heeded.
const MAX_COMMENTS: usize = 1000;

#[derive(Default)]
pub struct Preamble {
    /// Those that may be part of a row. A format removes its opening lines, and leaves edges.
    pub lines: Vec<NumberedLine>,
    /// Without their `#` or `%`.
    pub comments: Vec<NumberedLine>,
    /// Whether the file ends here.
    pub is_whole: bool,
}

pub struct NumberedLine {
    pub number: u64,
    pub text: String,
}

impl NumberedLine {
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::new(cause).at_line(self.number)
    }

    /// The words of the line, if there are `N`.
    pub fn words<const N: usize>(&self) -> Option<[&str; N]> {
        self.text.split_whitespace().collect::<Vec<_>>().try_into().ok()
    }
}

impl Preamble {
    pub fn read(reader: &mut TextReader) -> Result<Self, InputError> {
        let mut preamble = Self::default();
        let (mut informative, mut bytes, mut may_be_quoted) = (0, 0, false);
        while informative < LINES && bytes < MAX_BYTES {
            let Some(line) = reader.next_line()? else {
                preamble.is_whole = true;
                break;
            };
            let (number, text) = (line.number, String::from_utf8_lossy(line.bytes).into_owned());
            let is_filled = !is_blank_or_comment(&text);
            if !is_filled && !text.trim().is_empty() && preamble.comments.len() < MAX_COMMENTS {
                let remark = text.trim().trim_start_matches(['#', '%']).trim_start();
                preamble.comments.push(NumberedLine { number, text: remark.chars().take(1000).collect() });
            }
            if is_filled || may_be_quoted || is_marked_name(text.trim_start()) {
                informative += usize::from(is_filled && !is_dimacs_comment(&text));
                may_be_quoted |= is_filled && text.contains('"');
                bytes += size_of::<NumberedLine>() + text.len();
                preamble.lines.push(NumberedLine { number, text });
            }
        }
        Ok(preamble)
    }

    /// The lines that are neither blank nor comments.
    pub fn filled(&self) -> impl Iterator<Item = &NumberedLine> {
        self.lines.iter().filter(|line| !is_blank_or_comment(&line.text))
    }

    /// The rows that show what the edges look like.
    pub fn rows(&self, separator: Separator) -> Vec<Row> {
        // Where all lines begin with `#`, as in a graph of hashtags, they are all there is to go by.
        let has_filled = self.filled().next().is_some();
        let (mut splitter, mut rows) = (Splitter::new(separator), Vec::new());
        for NumberedLine { number, text } in &self.lines {
            if splitter.is_open || !(has_filled && is_blank_or_comment(text)) {
                rows.extend(splitter.split(*number, text).cloned());
            }
        }
        rows
    }

    /// Removes the lines above this one.
    pub fn skip_to(&mut self, number: u64) {
        self.lines.retain(|line| line.number >= number);
    }

    /// Gives `each` the lines that are left, and then the rest of `text`.
    pub fn for_each_line(
        &self,
        text: &mut TextReader,
        each: &mut dyn FnMut(u64, &str) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let mut each = |number, line: &str| each(number, line).map_err(|error| error.at_line(number));
        self.lines.iter().try_for_each(|line| each(line.number, &line.text))?;
        while let Some(line) = text.next_line()? {
            each(line.number, &String::from_utf8_lossy(line.bytes))?;
        }
        Ok(())
    }
}

pub fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    match line.bytes().next() {
        None | Some(b'%') => true,
        Some(b'#') => !line.split([',', ';', '\t', ' ']).next().is_some_and(is_failed_formula),
        _ => false,
    }
}

/// Whether `text` begins as a comment does, but might be a name such as `#rust` or `%20`.
pub fn is_marked_name(text: &str) -> bool {
    text.strip_prefix(['#', '%'])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
}

pub fn is_dimacs_comment(line: &str) -> bool {
    line.trim_start().starts_with(['c', 'C'])
}
