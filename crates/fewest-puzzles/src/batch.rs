//! Many instances of a puzzle that is typed on one line.

use std::path::PathBuf;

use crate::input::{InputError, LONGEST_LINE, TextReader, file_name, line_too_long};
use crate::{Fact, Request, Visitor};

/// The `--batch` option. Flatten it into a puzzle's arguments, where its id is `batch`.
#[derive(clap::Args, Clone, Debug)]
#[group(skip)]
pub struct Batch {
    /// Take one instance from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Batch {
    /// Whether there is a file.
    pub fn is_given(&self) -> bool {
        self.batch.is_some()
    }

    /// Parses each line of the file, or `typed` if there is no file, and lets `visit` hand it over.
    pub fn load<T, V: Visitor>(
        &self,
        typed: &str,
        request: &Request,
        visitor: &mut V,
        parse: impl Fn(&str) -> Result<T, InputError>,
        visit: impl Fn(T, &[Fact<'_>], &mut V) -> Result<(), V::Error>,
    ) -> Result<(), V::Error> {
        let Some(path) = &self.batch else {
            return visit(parse(typed)?, &[], visitor);
        };
        let text = TextReader::read(path, |reader| reader.take_all(request.memory))?;
        let instances = || text.lines().map(instance).zip(1..).filter(|(input, _)| !input.is_empty());
        let place = |fault: InputError| fault.in_file(file_name(path));
        if let Some((_, line)) = text.lines().zip(1..).find(|(text, _)| text.len() > LONGEST_LINE) {
            return Err(place(line_too_long().at_line(line)).into());
        }
        match instances().count() {
            0 => return Err(place(InputError::new("there is no instance: put one on each line")).into()),
            count => visitor.announce(count)?,
        }
        instances().for_each(|(input, line)| visitor.foresee(&labels(line, &input)));
        instances().try_for_each(|(input, line)| {
            let labels = labels(line, &input);
            match parse(&input) {
                Ok(parsed) => visit(parsed, &labels, visitor),
                Err(fault) => visitor.reject(&labels, place(fault.at_line(line))),
            }
        })
    }
}

fn labels(line: u64, input: &str) -> [Fact<'_>; 2] {
    [Fact::number("line", line), Fact::text("input", input)]
}

/// A line without its comment, or the quotes and empty cells that a spreadsheet adds.
fn instance(line: &str) -> String {
    // A cell such as `#N/A` is a formula that failed. As a comment it would leave half an instance.
    let is_failed_cell = |at: usize| {
        line[..at].ends_with([',', ';', '\t'])
            && matches!(line.as_bytes()[at..], [_, b'A'..=b'Z', b'A'..=b'Z' | b'/', ..])
    };
    let end = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_failed_cell(at));
    let mut bare = String::new();
    for cell in line[..end.unwrap_or(line.len())].split_inclusive(is_separator) {
        let word = cell.trim_end_matches(is_separator);
        bare += word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word);
        bare += &cell[word.len()..];
    }
    bare.trim_matches(|character| is_separator(character) || character == '"').into()
}

/// Whether `character` may stand between the items of a typed list.
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}
