//! How a file was understood.

use crate::fact::Fact;

/// How an instance's file was understood, so that the user can see a misreading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The members of the JSON result's `read`, with `format` first.
    pub facts: Vec<Fact<'static>>,
    /// The same for people, unescaped. It follows the word "Read", as "4 vertices and 4 directed edges" does.
    pub words: String,
}
