//! Splitting lines into fields.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};
use fewest_puzzle::input::{InputError, quote};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Separator {
    /// Any run of spaces and tabs. Quotes mean nothing, and a comment may follow the edge.
    #[default]
    Spaces,
    /// This character, with quoting as in CSV.
    Mark(char),
}

/// Fields, trimmed and unquoted. Its memory is reused.
#[derive(Clone, Default)]
pub struct Row {
    /// Where it begins, or 0 if that is not known.
    pub line: u64,
    pub separator: Separator,
    text: String,
    ends: Vec<usize>,
}

impl Row {
    pub fn push(&mut self, field: &str) {
        self.text.push_str(field.trim());
        self.ends.push(self.text.len());
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&self.ends[..])
    }

    /// The field at `index`, which is empty past the last.
    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        &self.text[index.checked_sub(1).map_or(0, |previous| self.ends[previous])..end]
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// A copy of its first `len` fields.
    pub fn first(&self, len: usize) -> Self {
        Self { ends: self.ends[..len].into(), ..self.clone() }
    }

    /// A message that begins with the row, in quotes.
    pub fn error(&self, predicate: impl AsRef<str>) -> InputError {
        let mark = match self.separator {
            Separator::Spaces => ' ',
            Separator::Mark(mark) => mark,
        };
        let text = Vec::from_iter(self.fields().take(100)).join(&mark.to_string());
        let error = InputError::new(format!("{} {}", quote(text), predicate.as_ref()));
        if self.line > 0 { error.at_line(self.line) } else { error }
    }
}

/// Makes rows of lines, without the empty fields at their ends.
pub struct Splitter {
    pub row: Row,
    /// Whether the last line ended within quotes, so that the row goes on.
    pub is_open: bool,
    /// Made when a line first has a quote.
    csv: Option<Reader>,
    /// The part of a field that it has read.
    field: Vec<u8>,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        Self { row: Row { separator, ..Row::default() }, is_open: false, csv: None, field: Vec::new() }
    }

    /// Takes a line, and gives the row that it completes, unless that is empty.
    pub fn split(&mut self, number: u64, line: &str) -> Option<&Row> {
        if !self.is_open {
            self.row.clear();
            self.row.line = number;
        }
        match self.row.separator {
            Separator::Spaces => {
                for word in line.split_whitespace() {
                    if self.row.len() >= 2 && word.starts_with(['#', '%']) {
                        break;
                    }
                    self.row.push(word);
                }
            }
            Separator::Mark(mark) if self.is_open || line.contains('"') => self.split_quoted(line, mark),
            Separator::Mark(mark) => line.split([mark]).for_each(|field| self.row.push(field)),
        }
        let row = &mut self.row;
        while !self.is_open && row.len() > 0 && row.get(row.len() - 1).is_empty() {
            row.ends.pop();
        }
        (!self.is_open && row.len() > 0).then_some(row)
    }

    fn split_quoted(&mut self, mut line: &str, mark: char) {
        let Self { row, is_open, csv, field } = self;
        let csv = csv.get_or_insert_with(|| {
            ReaderBuilder::new().delimiter(mark as u8).terminator(Terminator::Any(b'\n')).build()
        });
        if !*is_open {
            csv.reset();
            field.clear();
        }
        *is_open = true;
        while *is_open {
            // To the CSV reader, a quote that follows a space would be part of the field.
            if field.is_empty() {
                line = line.trim_start_matches(' ');
            }
            let (input, start) = (if line.is_empty() { "\n" } else { line }, field.len());
            // Up to the next mark, so that the room made for it stays small.
            let input = &input.as_bytes()[..input.find(mark).map_or(input.len(), |at| at + 1)];
            field.resize(start + input.len(), 0);
            let (result, read, written) = csv.read_field(input, &mut field[start..]);
            field.truncate(start + written);
            match result {
                ReadFieldResult::Field { record_end } => {
                    row.push(&String::from_utf8_lossy(field));
                    field.clear();
                    *is_open = !record_end;
                }
                ReadFieldResult::End => *is_open = false,
                _ if line.is_empty() => return,
                _ => {}
            }
            line = line.get(read..).unwrap_or_default();
        }
    }

    /// The memory of the row so far.
    pub fn bytes(&self) -> usize {
        self.row.bytes() + self.field.len()
    }

    /// Fails if a quote is still open.
    pub fn require_closed(&self) -> Result<(), InputError> {
        let unclosed =
            || InputError::new("a quote opens on this line and does not close").at_line(self.row.line);
        if self.is_open { Err(unclosed()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(text: &str, separator: Separator) -> Option<Vec<String>> {
        let mut splitter = Splitter::new(separator);
        text.lines().find_map(|line| Some(splitter.split(1, line)?.fields().map(str::to_owned).collect()))
    }

    #[test]
    fn quotes_protect_separators_quotes_and_line_ends() {
        let fields = |text| fields(text, Separator::Mark(','));
        let line = r#" a , "b, ""the"" town" ,,5" nail,"", "#;
        assert_eq!(fields(line).unwrap(), ["a", r#"b, "the" town"#, "", r#"5" nail"#]);
        assert_eq!(fields("a,\"é\n\n b\",c").unwrap(), ["a", "é\n\n b", "c"]);
        assert_eq!(fields("a,\"b\nc"), None);
    }

    #[test]
    fn a_comment_may_follow_an_edge() {
        assert_eq!(fields(" a\t#b  3 # toll", Separator::Spaces).unwrap(), ["a", "#b", "3"]);
    }
}
