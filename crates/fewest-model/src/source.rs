//! The text of a model and of its settings, and how a mistake in them is shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use fewest::Fingerprint;
use fewest_puzzles::input::{InputError, TextReader};

use crate::limits::LONGEST_FILE;
use crate::mistake::{Details, Mistake, Span};

/// The file and then each `--set`, in one string, so that one kind of [`Span`] serves them all.
pub struct Source {
    pub name: String,
    pub text: String,
    pub file: Span,
    pub settings: Vec<Span>,
}

impl Source {
    pub fn new(name: String, mut text: String, settings: &[impl AsRef<str>]) -> Self {
        let file = Span::new(0..text.len());
        let mut append = |setting: &str| {
            text.extend(["\n", setting]);
            Span::new(text.len() - setting.len()..text.len())
        };
        let settings = settings.iter().map(|setting| append(setting.as_ref())).collect();
        Self { name, text, file, settings }
    }

    pub fn read(reader: &mut TextReader) -> Result<String, InputError> {
        let mut text = String::new();
        while let Some(chunk) = reader.next_chunk()? {
            text.push_str(&String::from_utf8_lossy(chunk.bytes));
            if text.len() > LONGEST_FILE {
                return Err(InputError::new(format!("a model may take at most {} MiB", LONGEST_FILE >> 20)));
            }
        }
        Ok(text)
    }

    /// The order of the settings plays no part.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut settings = Vec::from_iter(self.settings.iter().map(|setting| setting.of(&self.text)));
        settings.sort_unstable();
        let file = Fingerprint::new("model").bytes(self.file.of(&self.text).as_bytes());
        settings.iter().fold(file, |whole, setting| whole.bytes(setting.as_bytes()))
    }

    /// Words a mistake, with its line and a caret, and then the `notes`.
    pub fn report(&self, mistake: &Mistake, notes: &[String]) -> InputError {
        let Details { span, cause, help, related } = &*mistake.0;
        let mut group = Group::with_level(Level::ERROR).element(self.snippet(*span, None));
        group = group.elements(related.map(|(span, role)| self.snippet(span, Some(role))));
        group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        group = group.elements(notes.iter().map(|note| Level::NOTE.message(note)));
        let error = InputError::new(cause).with_details(Renderer::plain().render(&[group]));
        match self.line_number(*span) {
            Some(line) => error.at_line(line as u64).in_file(&self.name),
            None => error.in_file("--set"),
        }
    }

    /// `None` in a setting.
    fn line_number(&self, span: Span) -> Option<usize> {
        let start = span.range().start;
        (start <= self.file.range().end).then(|| 1 + self.text[..start].matches('\n').count())
    }

    /// The first line of `span`, marked.
    fn snippet(
        &self,
        span: Span,
        role: Option<&'static str>,
    ) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
        let marked = span.range();
        let start = self.text[..marked.start].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].split('\n').next().unwrap_or_default();
        let kind = if role.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
        let mark = kind.span(marked.start - start..line.len().min(marked.end - start)).label(role);
        Snippet::source(line).line_start(self.line_number(span).unwrap_or(1)).annotation(mark)
    }
}
