//! JSON, and the lists and dicts that Python prints. A value is parsed a level at a time, so there is no tree in memory.

use std::fmt;

use fewest_puzzle::input::InputError;
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// A text as JSON whose scalars are all strings, so that numbers keep their digits. It has the text's lines.
pub struct Literals(String);

#[derive(Clone, Copy)]
pub struct Value<'a>(&'a RawValue);

pub type Members<'a> = Vec<(String, Value<'a>)>;

pub enum Parsed<'a> {
    /// Empty for `null` or `None`.
    Scalar(String),
    List(Vec<Value<'a>>),
    Object(Members<'a>),
}

impl Literals {
    pub fn new(mut text: &str) -> Self {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '+' | '-');
        // For each open bracket, whether it is that of a call such as `np.float64(1.5)`.
        let (mut json, mut calls) = (String::new(), Vec::new());
        while let Some(first) = text.chars().next() {
            let mut len = first.len_utf8();
            match first {
                '"' | '\'' => len += copy_string(&text[1..], first, &mut json),
                '(' | '[' | '{' => {
                    calls.push(false);
                    json.push(if first == '(' { '[' } else { first });
                }
                ')' | ']' | '}' if calls.pop() == Some(true) => {}
                ')' | ']' | '}' => json.push(if first == ')' { ']' } else { first }),
                ',' if calls.is_empty() || text[1..].trim_start().starts_with([')', ']', '}']) => {
                    json.push(' ')
                }
                _ if is_word(first) => {
                    len = text.find(|c| !is_word(c)).unwrap_or(text.len());
                    match &text[..len] {
                        _ if text[len..].starts_with('(') => {
                            calls.push(true);
                            len += 1;
                        }
                        "null" | "None" => json.push_str("\"\""),
                        word => json.extend(["\"", word, "\""]),
                    }
                }
                _ => json.push(first),
            }
            text = &text[len..];
        }
        Self(json)
    }

    /// The most memory that this and its parsed values take, twice the text for keys that are copied.
    pub fn bytes(&self) -> usize {
        let count = |byte| memchr::memchr_iter(byte, self.0.as_bytes()).count();
        2 * self.0.len()
            + size_of::<Value>() * (count(b',') + count(b'\n'))
            + size_of::<(String, Value)>() * count(b':')
    }

    /// The values at the top level.
    pub fn values(&self) -> Result<Vec<Value<'_>>, InputError> {
        let values = Deserializer::from_str(self.0.trim_end()).into_iter().map(|value| value.map(Value));
        values.collect::<Result<_, _>>().map_err(|error| malformed(&error).at_line(error.line() as u64))
    }

    pub fn line_of(&self, value: Value) -> u64 {
        let offset = value.0.get().as_ptr().addr() - self.0.as_ptr().addr();
        1 + memchr::memchr_iter(b'\n', &self.0.as_bytes()[..offset]).count() as u64
    }
}

impl<'a> Value<'a> {
    pub fn parse(self) -> Result<Parsed<'a>, InputError> {
        let text = self.0.get();
        let list = |values: Vec<&'a RawValue>| Parsed::List(values.into_iter().map(Value).collect());
        match text.as_bytes()[0] {
            b'[' => serde_json::from_str(text).map(list),
            b'{' => Deserializer::from_str(text).deserialize_map(InOrder).map(Parsed::Object),
            _ => serde_json::from_str(text).map(Parsed::Scalar),
        }
        .map_err(|error| malformed(&error))
    }

    /// The value of a scalar, or else the whole without quotes or spaces. So a tuple can name a vertex, as `[0,1]`.
    pub fn text(self) -> String {
        serde_json::from_str(self.0.get())
            .unwrap_or_else(|_| self.0.get().replace(|c: char| c == '"' || c.is_whitespace(), ""))
    }
}

/// Appends the string that `text` has up to `quote`, and gives its length with that quote.
fn copy_string(text: &str, quote: char, json: &mut String) -> usize {
    let mut is_escaped = false;
    json.push('"');
    for (at, character) in text.char_indices() {
        match character {
            _ if character == quote && !is_escaped => {
                json.push('"');
                return at + 1;
            }
            '\'' if is_escaped => _ = json.pop(),
            '"' if !is_escaped => json.push('\\'),
            _ => {}
        }
        json.push(character);
        is_escaped = character == '\\' && !is_escaped;
    }
    text.len()
}

/// Without the column, which is not that of the user's text.
fn malformed(error: &serde_json::Error) -> InputError {
    let message = error.to_string();
    InputError::new(format!(
        "this is not sound JSON: {}",
        message.split(" at line ").next().unwrap_or_default()
    ))
}

/// Keeps an object's members in order, even those with the same key.
struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Members<'a>, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose())
            .map(|entry| entry.map(|(key, raw)| (key, Value(raw))))
            .collect()
    }
}

#[test]
fn python_becomes_json() {
    let Literals(json) = Literals::new(r#"(1, 'a"\'', "b\\",), {2: np.float64(-1e-3), 'c': None}"#);
    assert_eq!(json, r#"["1", "a\"'", "b\\" ]  {"2": "-1e-3", "c": ""}"#);
}
