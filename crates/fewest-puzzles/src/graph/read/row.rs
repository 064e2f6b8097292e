//! Splitting a line into fields.

use crate::input::InputError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Any run of spaces and tabs. Quotes mean nothing, and a comment may follow the edge.
    Spaces,
    /// This character, with quoting as in CSV.
    Mark(char),
}

/// The fields of a line, trimmed and unquoted, up to the last that is not empty. Its memory is reused.
#[derive(Default)]
pub struct Row {
    text: String,
    ends: Vec<usize>,
}

impl Row {
    pub fn split(&mut self, line: &str, separator: Separator) -> Result<(), InputError> {
        self.text.clear();
        self.ends.clear();
        match separator {
            Separator::Spaces => {
                for word in line.split_whitespace() {
                    if self.len() >= 2 && word.starts_with(['#', '%']) {
                        break;
                    }
                    self.text.push_str(word);
                    self.ends.push(self.text.len());
                }
            }
            Separator::Mark(mark) => {
                let mut rest = Some(line);
                while let Some(text) = rest {
                    rest = self.take_field(text, mark)?;
                    self.ends.push(self.text.len());
                }
                while self.len() > 0 && self.get(self.len() - 1).is_empty() {
                    self.ends.pop();
                }
            }
        }
        Ok(())
    }

    /// Appends the first field of `text`, and returns what follows its separator.
    fn take_field<'a>(&mut self, text: &'a str, mark: char) -> Result<Option<&'a str>, InputError> {
        let mut rest = text.trim_start_matches(' ');
        let mut doubled = false;
        while let Some(opened) = rest.strip_prefix('"') {
            let unclosed = || InputError::new("a quote opens on this line and does not close on it");
            let (inside, after) = opened.split_once('"').ok_or_else(unclosed)?;
            self.text.extend([if doubled { "\"" } else { "" }, inside]);
            (rest, doubled) = (after, true);
        }
        let (bare, after) = rest.split_once(mark).map_or((rest, None), |(bare, after)| (bare, Some(after)));
        self.text.push_str(bare);
        Ok(after)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The field at `index`, which is empty past the last.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        self.text[index.checked_sub(1).map_or(0, |previous| self.ends[previous])..end].trim()
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(line: &str, separator: Separator) -> Vec<String> {
        let mut row = Row::default();
        row.split(line, separator).unwrap();
        row.fields().map(str::to_owned).collect()
    }

    #[test]
    fn quotes_protect_separators_and_quotes() {
        let line = r#" a , "b, ""the"" town" ,,5" nail,"", "#;
        assert_eq!(fields(line, Separator::Mark(',')), ["a", r#"b, "the" town"#, "", r#"5" nail"#]);
        assert!(Row::default().split(r#"a,"b"#, Separator::Mark(',')).is_err());
    }

    #[test]
    fn a_comment_may_follow_an_edge() {
        assert_eq!(fields(" a\t#b  3 # toll", Separator::Spaces), ["a", "#b", "3"]);
    }
}
