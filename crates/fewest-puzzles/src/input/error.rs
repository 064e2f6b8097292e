//! What is wrong with an input, and where.

use std::fmt;

/// The most characters of the user's text that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// A fault in the input. It prints as `FILE, line N: cause`, without the parts it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Fault>);

/// Boxed, so that the results of a reader's hot loop stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    file: Option<String>,
    line: Option<u64>,
    cause: String,
    out_of_memory: bool,
}

impl InputError {
    /// A fault with no place yet.
    #[cold]
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Fault { file: None, line: None, cause: cause.into(), out_of_memory: false }))
    }

    /// The input may be sound, but does not fit in the memory allowed.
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

    /// Forgets the line, for a fault that is to be blamed on another file.
    pub fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    /// Whether this came from [`out_of_memory`](Self::out_of_memory).
    pub fn is_out_of_memory(&self) -> bool {
        self.0.out_of_memory
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { file, line, cause, .. } = &*self.0;
        match (file, line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: {cause}"),
            (Some(file), None) => write!(f, "{file}: {cause}"),
            (None, Some(line)) => write!(f, "line {line}: {cause}"),
            (None, None) => f.write_str(cause),
        }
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
