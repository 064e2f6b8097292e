//! What was asked, in words.

/// The sentences that head a picture, unescaped. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Question {
    /// The instance, such as "Jugs of 10 and 3."
    pub given: String,
    /// What solves it, such as "Measure 7." A census leaves it out.
    pub goal: String,
}

impl Question {
    /// A question from its two parts.
    pub fn new(given: impl Into<String>, goal: impl Into<String>) -> Self {
        Self { given: given.into(), goal: goal.into() }
    }
}

/// Such as `1, 2 and 3`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    match &Vec::from_iter(items.into_iter().map(|item| item.to_string()))[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        few => few.concat(),
    }
}
