//! Parts a file's rules from its drawing, so that a change to the drawing leaves tables and spill folders valid.

use std::ops::Range;

use foldhash::HashSet;

use super::tree::Declaration;
use crate::diagnostic::Span;

pub struct File {
    pub rules: Vec<Declaration>,
    /// The lines on how a state looks, and each `def` and `const` that only they use.
    pub drawing: Vec<Declaration>,
    /// The text without the drawing.
    pub rules_text: String,
}

impl File {
    /// `text` is the file's. The `settings` may use its names too.
    pub(super) fn new(text: &str, declarations: Vec<(Declaration, Span)>, settings: &[&str]) -> Self {
        let mut in_rules = HashSet::from_iter(settings.iter().flat_map(|setting| words(setting)));
        let mut in_drawing = HashSet::default();
        for (_, span) in declarations.iter().filter(|(declaration, _)| declaration.is_for_drawing()) {
            in_drawing.extend(words(span.of(text)));
        }
        let (mut rules, mut drawing, mut cuts) = (Vec::new(), Vec::new(), Vec::new());
        for (declaration, span) in declarations.into_iter().rev() {
            let is_helper = declaration
                .helper_name()
                .is_some_and(|name| in_drawing.contains(name.of(text)) && !in_rules.contains(name.of(text)));
            if is_helper || declaration.is_for_drawing() {
                in_drawing.extend(words(span.of(text)));
                drawing.push(declaration);
                cuts.push(span.range());
            } else {
                in_rules.extend(words(span.of(text)));
                rules.push(declaration);
            }
        }
        rules.reverse();
        drawing.reverse();
        Self { rules, drawing, rules_text: without(text, cuts.into_iter().rev()) }
    }
}

/// Every name in `text`, and also the words of its strings and comments.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// Takes out whole lines, with the comments directly above them, and the blank line before a paragraph of them.
fn without(text: &str, cuts: impl Iterator<Item = Range<usize>>) -> String {
    let line_start = |text: &str| text.rfind('\n').map_or(0, |end| end + 1);
    let last_line = |kept: &str| line_start(kept.strip_suffix('\n').unwrap_or(kept));
    let (mut kept, mut at) = (String::new(), 0);
    for cut in cuts {
        kept += &text[at..line_start(&text[..cut.start])];
        at = text[cut.end..].find('\n').map_or(text.len(), |end| cut.end + end + 1);
        while kept[last_line(&kept)..].trim_start().starts_with('#') {
            kept.truncate(last_line(&kept));
        }
        let next_line = text[at..].lines().next().unwrap_or_default();
        if next_line.trim().is_empty() && kept[last_line(&kept)..].trim().is_empty() {
            kept.truncate(last_line(&kept));
        }
        if !text[..at].ends_with('\n') {
            kept.pop();
        }
    }
    kept + &text[at..]
}
