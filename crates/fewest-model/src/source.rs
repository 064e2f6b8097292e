//! The text of a model and of its settings.

use fewest::Fingerprint;
use fewest_puzzle::input::{InputError, TextReader};

use crate::diagnostic::Span;
use crate::limits::LONGEST_FILE;
use crate::syntax;

/// The file and then each `--set`, in one string, so that one kind of [`Span`] serves them all.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub file: Span,
    pub settings: Vec<Replacement>,
    /// The expression of `--distinct`.
    pub distinct: Option<Span>,
    /// The setting of `--levels`.
    pub levels: Option<Span>,
}

/// What a `--set` says.
#[derive(Clone)]
pub struct Replacement {
    pub span: Span,
    /// For `NAME=@FILE`, the file's lines. They are no part of the text.
    pub data: Option<String>,
}

impl Replacement {
    /// The `NAME=` of `NAME=@FILE`.
    pub fn before_file(&self, text: &str) -> Span {
        let start = self.span.range().start;
        Span::new(start..start + self.span.of(text).find('=').map_or(0, |sign| sign + 1))
    }
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        Self {
            name,
            file: Span::new(0..text.len()),
            text,
            settings: Vec::new(),
            distinct: None,
            levels: None,
        }
    }

    /// Adds `NAME=EXPRESSION`, or `NAME=@FILE` with its `data`.
    pub fn set(&mut self, setting: &str, data: Option<String>) {
        let span = self.append(setting);
        self.settings.push(Replacement { span, data });
    }

    /// A copy that also has the `NAME=@FILE` of a pack, with the `rows` of one level.
    pub fn with_level(&self, setting: &str, rows: &str) -> Self {
        let mut source = self.clone();
        source.set(setting, Some(rows.lines().flat_map(|row| [row, "\n"]).collect()));
        Self { levels: source.settings.last().map(|setting| setting.span), ..source }
    }

    pub fn set_distinct(&mut self, expression: &str) {
        self.distinct = Some(self.append(expression));
    }

    fn append(&mut self, line: &str) -> Span {
        self.text.extend(["\n", line]);
        Span::new(self.text.len() - line.len()..self.text.len())
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
            + self.settings.iter().flat_map(|setting| &setting.data).map(String::len).sum::<usize>()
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

    /// It does not depend on the drawing, the order of the settings, or the names of their files.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut settings = Vec::from_iter(self.settings.iter().map(|setting| match &setting.data {
            None => (setting.span.of(&self.text), None),
            Some(data) => (setting.before_file(&self.text).of(&self.text), Some(data)),
        }));
        settings.sort_unstable();
        let rules = syntax::parse_file(self).map(|file| file.rules_text);
        let file =
            Fingerprint::new("model").bytes(rules.as_deref().unwrap_or(self.file.of(&self.text)).as_bytes());
        settings.iter().fold(file, |whole, (setting, data)| {
            data.iter().fold(whole.bytes(setting.as_bytes()), |whole, data| whole.bytes(data.as_bytes()))
        })
    }
}

#[test]
fn the_fingerprint_has_the_data_but_not_its_file_name() {
    let of = |setting: &str, data: Option<&str>| {
        let mut source = Source::new("name".into(), "text".into());
        source.set(setting, data.map(String::from));
        source.fingerprint()
    };
    assert_eq!(of("a=1", None), Fingerprint::new("model").bytes(b"text").bytes(b"a=1"));
    assert_eq!(of("a=@one", Some("x\n")), of("a=@other", Some("x\n")));
    assert_ne!(of("a=@one", Some("x\n")), of("a=@one", Some("y\n")));
    assert_ne!(of("a=@one", Some("x\n")), of("b=@one", Some("x\n")));
}
