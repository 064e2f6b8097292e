//! The first lines of a file, from which its layout is worked out.

use super::dimacs;
use crate::input::{InputError, TextReader};

/// Enough lines to show what the edges look like.
const LINES: usize = 100;
const MOST_BYTES: usize = 1 << 20;

pub struct Head {
    /// Those that are neither blank nor comments. A format removes its opening lines, and leaves edges.
    pub lines: Vec<NumberedLine>,
    /// The `%%MatrixMarket` line, in lower case.
    pub banner: Option<NumberedLine>,
    /// The count in a comment such as SNAP's `# Nodes: 5 Edges: 9`.
    pub promised_edges: Option<u64>,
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

impl Head {
    pub fn read(reader: &mut TextReader) -> Result<Self, InputError> {
        let mut head = Self { lines: Vec::new(), banner: None, promised_edges: None };
        let (mut telling, mut bytes) = (0, 0);
        while telling < LINES
            && bytes < MOST_BYTES
            && let Some(line) = reader.next_line()?
        {
            let (number, text) = (line.number, String::from_utf8_lossy(line.bytes).into_owned());
            if is_blank_or_comment(&text) {
                head.note_comment(number, text.trim().to_lowercase());
            } else {
                telling += usize::from(!dimacs::is_comment(&text));
                bytes += size_of::<NumberedLine>() + text.len();
                head.lines.push(NumberedLine { number, text });
            }
        }
        Ok(head)
    }

    fn note_comment(&mut self, number: u64, text: String) {
        if text.trim_start_matches(['%', ' ']).starts_with("matrixmarket") {
            self.banner.get_or_insert(NumberedLine { number, text });
        } else if let ["#", "nodes:", _, "edges:", count] = text.split_whitespace().collect::<Vec<_>>()[..] {
            self.promised_edges = count.parse().ok();
        }
    }
}

pub fn is_blank_or_comment(line: &str) -> bool {
    matches!(line.trim_start().bytes().next(), None | Some(b'#' | b'%'))
}
