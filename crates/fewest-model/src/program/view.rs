//! What is worked out from a state only to show or to count it. The search never runs any of it.

use std::collections::BTreeMap;

use super::show::letter;
use super::{Block, Interpreter, Program};
use crate::diagnostic::{Result, Span};

/// What a drawing yields after each row.
pub const END_OF_ROW: i64 = -1;

/// They have their own constants and slots, so that the rules compile alike with and without them.
#[derive(Default)]
pub struct Views {
    /// Their addresses follow those of [`Program::constants`].
    pub constants: Vec<i64>,
    pub slots: usize,
    /// Yields the characters of the `draw` line.
    pub drawing: Option<Block>,
    /// What `colour`, `apart` and `key` lines say of each character.
    pub styles: BTreeMap<char, Style>,
    /// Yields the value of `--distinct`.
    pub distinct: Option<Block>,
    /// The name of each `param`, and the expression that gave its value. Data from a file has none.
    pub parameters: Vec<(Span, Option<Span>)>,
}

/// How a character of a drawing looks in pictures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
    /// Whether touching cells are separate pieces.
    pub is_apart: bool,
    /// What it stands for.
    pub key: Option<String>,
}

impl Program {
    /// The rows of a state's drawing, or `None` without a `draw` line. They may differ in length, and have no
    /// control characters.
    pub fn draw(&self, state: &[u64]) -> Option<Result<Vec<String>>> {
        let row = |codes: &[i64]| {
            codes[..codes.len() - 1].iter().map(|&code| letter(code).unwrap_or('?')).collect::<String>()
        };
        let codes = Interpreter::view(self, self.views.drawing.as_ref()?, state);
        Some(codes.map(|codes| codes.split_inclusive(|&code| code == END_OF_ROW).map(row).collect()))
    }

    /// Numbers that are the same in two states just if the value of `--distinct` is. `None` without that option.
    pub fn distinct(&self, state: &[u64]) -> Option<Result<Vec<i64>>> {
        Some(Interpreter::view(self, self.views.distinct.as_ref()?, state))
    }
}
