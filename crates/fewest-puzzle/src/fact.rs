//! What a puzzle adds to a report.

/// A key of the JSON result with its value, such as a level's number or title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact<'a> {
    /// A lower-case word that no result uses already.
    pub key: &'static str,
    /// Its value.
    pub value: Value<'a>,
}

/// The value of a [`Fact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// A whole number.
    Number(u64),
    /// Unescaped text.
    Text(&'a str),
    /// Yes or no.
    Flag(bool),
}

impl<'a> Fact<'a> {
    /// The key of the label that says what a level should cost.
    pub const PAR: &'static str = "par";

    /// A fact that is a whole number.
    pub fn number(key: &'static str, number: u64) -> Self {
        Self { key, value: Value::Number(number) }
    }

    /// A fact that is text. Plain output leaves it out if it is empty.
    pub fn text(key: &'static str, text: &'a str) -> Self {
        Self { key, value: Value::Text(text) }
    }

    /// A fact that is yes or no.
    pub fn flag(key: &'static str, flag: bool) -> Self {
        Self { key, value: Value::Flag(flag) }
    }
}
