//! What is wrong with an input, and where.

use std::fmt;

/// The most characters of the user's text that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// A fault in the input. It prints as `FILE, line N: cause`, without the parts it lacks.
///
/// With `{:#}` its details follow on further lines, and a line end within the message is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Fault>);

/// Boxed, so that the results of a reader's hot loop stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    file: Option<String>,
    line: Option<u64>,
    cause: String,
    details: Vec<String>,
    out_of_memory: bool,
}

impl InputError {
    /// A fault with no place yet.
    #[cold]
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Fault {
            file: None,
            line: None,
            cause: cause.into(),
            details: Vec::new(),
            out_of_memory: false,
        }))
    }

    /// The input may be valid, but does not fit in the memory allowed.
    #[cold]
    pub fn out_of_memory() -> Self {
        let mut error = Self::new("the input does not fit in the memory allowed");
        error.0.out_of_memory = true;
        error
    }

    /// Names the line, counted from 1, unless one is named already.
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Removes the line, for a fault that belongs to another file.
    pub fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    /// Adds lines to show below the message, such as the faulty line with a caret under it.
    pub fn with_details(mut self, lines: impl AsRef<str>) -> Self {
        self.0.details.extend(lines.as_ref().lines().map(String::from));
        self
    }

    /// Adds a remark below the details, in line with the notes among them.
    pub fn with_note(mut self, note: &str) -> Self {
        let indent = self.0.details.last().map_or(0, |last| last.len() - last.trim_start().len());
        self.0.details.push(format!("{:indent$}= note: {note}", ""));
        self
    }

    /// Whether this came from [`out_of_memory`](Self::out_of_memory).
    pub fn is_out_of_memory(&self) -> bool {
        self.0.out_of_memory
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { file, line, cause, details, .. } = &*self.0;
        let message = match (file, line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: {cause}"),
            (Some(file), None) => format!("{file}: {cause}"),
            (None, Some(line)) => format!("line {line}: {cause}"),
            (None, None) => cause.clone(),
        };
        if !f.alternate() {
            return f.write_str(&message);
        }
        f.write_str(&message.replace('\n', "\\u000a"))?;
        details.iter().try_for_each(|detail| write!(f, "\n{detail}"))
    }
}

impl std::error::Error for InputError {}

impl From<fewest::TooLarge> for InputError {
    fn from(error: fewest::TooLarge) -> Self {
        Self::new(error.to_string())
    }
}

/// A piece of the user's text, fit for a message: in quotes, cut short, with invisible characters escaped.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(text.as_ref());
    let mut characters = text.chars();
    let head: String = characters.by_ref().take(LONGEST_QUOTE).collect();
    format!("{head:?}{}", if characters.next().is_some() { "..." } else { "" })
}
