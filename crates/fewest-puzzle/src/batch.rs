//! Many instances of a puzzle that is typed on one line.

use std::path::Path;

use crate::fact::Fact;
use crate::input::{InputError, LONGEST_LINE, TextReader, file_name, is_failed_formula, line_too_long};
use crate::notation::is_separator;
use crate::request::Request;
use crate::setup::{LoadError, Visitor};

/// How many lines are set out for the threads at a time.
const LINES_AT_ONCE: usize = 1 << 14;

/// A puzzle's `--batch` option.
pub struct Batch<'a> {
    file: Option<&'a Path>,
    shared_bytes: usize,
}

impl<'a> Batch<'a> {
    /// Takes the file, if it was given.
    pub fn new(file: Option<&'a Path>) -> Self {
        Self { file, shared_bytes: 0 }
    }

    /// Says how much memory the instances hold in common.
    pub fn sharing(self, shared_bytes: usize) -> Self {
        Self { shared_bytes, ..self }
    }

    /// Parses each line of the file, or `typed` if there is no file, and lets `visit` hand it over.
    pub fn load<T>(
        &self,
        typed: &str,
        request: &Request,
        visitor: &mut dyn Visitor,
        parse: impl Fn(&str) -> Result<T, InputError> + Sync,
        visit: impl Fn(T, &[Fact<'_>], &mut dyn Visitor) -> Result<(), LoadError> + Sync,
    ) -> Result<(), LoadError> {
        let Some(path) = self.file else {
            return visit(parse(typed)?, &[], visitor);
        };
        let text = TextReader::read(path, |reader| reader.take_all(request.memory))?;
        let instances = || text.lines().map(instance).zip(1..).filter(|(input, _)| !input.is_empty());
        let place = |fault: InputError| fault.in_file(file_name(path));
        if let Some((_, line)) = text.lines().zip(1..).find(|(text, _)| text.len() > LONGEST_LINE) {
            return Err(place(line_too_long().at_line(line)).into());
        }
        let mut hidden = text.lines().zip(1..).filter(|(text, _)| is_hidden_row(text)).map(|(_, line)| line);
        if let Some(first) = hidden.next() {
            let cause = format!(
                "this row begins with `#`, so it was skipped as a comment ({} in all); a space after the `#` \
                 says that it is one",
                1 + hidden.count()
            );
            visitor.warn(place(InputError::new(cause).at_line(first)));
        }
        match instances().count() {
            0 => return Err(place(InputError::new("there is no instance: put one on each line")).into()),
            count => visitor.announce(count)?,
        }
        instances().for_each(|(input, line)| visitor.preview(&labels(line, &input)));
        let mut rest = instances().peekable();
        while rest.peek().is_some() {
            let lines = Vec::from_iter(rest.by_ref().take(LINES_AT_ONCE));
            visitor.visit_each(0..lines.len(), request, self.shared_bytes, &|index, _, visitor| {
                let (input, line) = &lines[index];
                match parse(input) {
                    Ok(parsed) => visit(parsed, &labels(*line, input), visitor),
                    Err(fault) => visitor.reject(&labels(*line, input), place(fault.at_line(*line))),
                }
            })?;
        }
        Ok(())
    }
}

fn labels(line: u64, input: &str) -> [Fact<'_>; 2] {
    [Fact::number("line", line), Fact::text("input", input)]
}

/// Whether a comment might be a row of cells, such as `####,1,2` from a column that was too narrow.
fn is_hidden_row(line: &str) -> bool {
    let first_cell = line.split_once([',', ';', '\t']).map_or("", |(cell, _)| cell);
    first_cell.starts_with('#')
        && first_cell.len() > 1
        && !first_cell.contains(' ')
        && instance(line).is_empty()
}

/// A line without its comment, or the quotes and empty cells that a spreadsheet adds.
fn instance(line: &str) -> String {
    // A cell such as `#N/A` is a formula that failed. As a comment it would leave half an instance.
    let is_failed_cell = |at: usize| {
        let is_shouted = matches!(line.as_bytes()[at..], [_, b'A'..=b'Z', b'A'..=b'Z', ..]);
        is_shouted && line[..at].ends_with([',', ';', '\t'])
            || line[at..]
                .split(|character| is_separator(character) || character == '"')
                .next()
                .is_some_and(is_failed_formula)
    };
    let end = line.find('#').filter(|&at| !is_failed_cell(at));
    let mut bare = String::new();
    for cell in line[..end.unwrap_or(line.len())].split_inclusive(is_separator) {
        let word = cell.trim_end_matches(is_separator);
        bare += word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word);
        bare += &cell[word.len()..];
    }
    bare.trim_matches(|character| is_separator(character) || character == '"').into()
}
