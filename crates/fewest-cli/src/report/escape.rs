//! Keeps names from the user's files from acting on a terminal or breaking out of a JSON string.

use std::fmt::{self, Display, Write};

/// Passes text on, with `\u001b` and the like in place of control characters.
pub struct Escaped<'a, W> {
    out: &'a mut W,
    in_json: bool,
}

impl<'a, W: Write> Escaped<'a, W> {
    pub fn plain(out: &'a mut W) -> Self {
        Self { out, in_json: false }
    }

    /// Also escapes quotes and backslashes.
    pub fn json(out: &'a mut W) -> Self {
        Self { out, in_json: true }
    }

    #[cold]
    fn write_with_care(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| match character {
            '"' | '\\' if self.in_json => write!(self.out, "\\{character}"),
            // The last two ranges change the direction of the text that follows.
            '\0'..' ' | '\x7F'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                write!(self.out, "\\u{:04x}", u32::from(character))
            }
            _ => self.out.write_char(character),
        })
    }
}

impl<W: Write> Write for Escaped<'_, W> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_harmless = |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
        if text.bytes().all(is_harmless) { self.out.write_str(text) } else { self.write_with_care(text) }
    }
}

/// Displays text through [`Escaped::plain`].
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped::plain(f).write_str(self.0)
    }
}

#[test]
fn controls_are_escaped_and_json_reads_back_the_same() {
    let name = "é\"\\\n\x1b[2J\u{9b}\u{202e}😀";
    assert_eq!(Printable(name).to_string(), "é\"\\\\u000a\\u001b[2J\\u009b\\u202e😀");
    let mut json = String::new();
    Escaped::json(&mut json).write_str(name).unwrap();
    assert!(!json.contains(char::is_control));
    assert_eq!(serde_json::from_str::<String>(&format!("\"{json}\"")).unwrap(), name);
}
