//! Renders a [`Diagnostic`] against the text that it points into.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use fewest_puzzle::input::InputError;

use crate::diagnostic::{Details, Diagnostic, Span};
use crate::source::Source;

impl Source {
    /// Renders a diagnostic, with its line and a caret, followed by the `notes`.
    pub fn report(&self, diagnostic: &Diagnostic, notes: &[String]) -> InputError {
        let Details { span, cause, help, related } = &*diagnostic.0;
        let mut group = Group::with_level(Level::ERROR).element(self.snippet(*span, None));
        group = group.elements(related.map(|(span, role)| self.snippet(span, Some(role))));
        group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        group = group.elements(notes.iter().map(|note| Level::NOTE.message(note)));
        let error = InputError::new(cause).with_details(Renderer::plain().render(&[group]));
        match self.line_number(*span) {
            Some(line) => error.at_line(line as u64).in_file(&self.name),
            None if self.distinct.is_some_and(|part| part.encloses(*span)) => error.in_file("--distinct"),
            None if self.levels.is_some_and(|part| part.encloses(*span)) => error.in_file("--levels"),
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
