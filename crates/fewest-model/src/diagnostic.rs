//! Diagnostics, and the spans of source text that they point to.

use std::ops::Range;

/// The most characters of a name that a message repeats or compares.
const LONGEST_NAME: usize = 60;

/// A stretch of a [`Source`](crate::source::Source)'s text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn encloses(self, part: Self) -> bool {
        self.start <= part.start && part.end <= self.end
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    #[cold]
    pub fn error(self, cause: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details { span: self, cause: cause.into(), help: None, related: None }))
    }
}

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Boxed, to keep the frames of the recursive passes small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(pub Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub span: Span,
    pub cause: String,
    pub help: Option<String>,
    /// A secondary span, with its label.
    pub related: Option<(Span, &'static str)>,
}

impl Diagnostic {
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds `help`, unless there is some already.
    pub fn or_help(self, help: &str) -> Self {
        if self.0.help.is_some() { self } else { self.help(help) }
    }

    pub fn related(mut self, span: Span, role: &'static str) -> Self {
        self.0.related = Some((span, role));
        self
    }

    /// Offers the first name in `known` that is most like `typed`, if one is close.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        if typed.len() > LONGEST_NAME {
            return self;
        }
        // Any name of one letter is one edit from any other.
        let length = typed.chars().count();
        let (typed, slack) = (typed.to_lowercase(), (length / 3).max(usize::from(length > 1)));
        let short = known.into_iter().filter(|name| name.len() <= LONGEST_NAME);
        match short
            .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
            .min_by_key(|&(distance, _)| distance)
        {
            Some((distance, name)) if distance <= slack => self.help(format!("did you mean `{name}`?")),
            _ => self,
        }
    }
}

/// A piece of the model in backticks, cut short.
pub fn code(text: &str) -> String {
    format!("`{}`", shorten(text, LONGEST_NAME))
}

pub fn shorten(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}
