//! Formats values, states and failed checks.

use std::fmt::{self, Display, Write};

use super::{Domain, Layout, Scalar, Subject, Variable};
use crate::diagnostic::code;

const WIDEST_PADDING: usize = 12;

impl Layout {
    /// A value as a person would write it. A character that cannot be seen is shown as its code.
    pub fn show(&self, scalar: Scalar, value: i64) -> impl Display {
        fmt::from_fn(move |out| match (scalar, letter(value)) {
            (Scalar::Bool, _) => write!(out, "{}", value != 0),
            (Scalar::Character, Some(letter)) if !letter.is_whitespace() => out.write_char(letter),
            (Scalar::Enum(id), _)
                if let Some(member) = self.enums[id as usize].members.get(value as usize) =>
            {
                out.write_str(member)
            }
            (Scalar::Tuple(id), _) => {
                let parts = self
                    .parts(id, value)
                    .into_iter()
                    .map(|(scalar, value)| self.show(scalar, value).to_string());
                write!(out, "({})", Vec::from_iter(parts).join(", "))
            }
            _ => write!(out, "{value}"),
        })
    }

    /// `name=value` for each variable, padded so that single values line up from state to state.
    pub fn state_text(&self, words: &[u64]) -> String {
        let (mut text, mut gap) = (String::new(), 0);
        for variable in &self.variables {
            let value = fmt::from_fn(|out| self.write_part(variable, 0, 0, words, out)).to_string();
            text += &format!("{:gap$}{}={value}", "", variable.name);
            let width = if variable.axes.is_empty() { self.widest(variable.values) } else { 0 };
            gap = 2 + width.min(WIDEST_PADDING).saturating_sub(value.chars().count());
        }
        text
    }

    /// The characters in the longest of these values.
    pub(crate) fn widest(&self, values: Domain) -> usize {
        let width = |value| self.show(values.scalar, value).to_string().chars().count();
        match values.scalar {
            Scalar::Enum(_) => (values.first..=values.last()).map(width).max().unwrap_or(0),
            Scalar::Tuple(id) => self.tuples[id as usize].iter().map(|&part| 2 + self.widest(part)).sum(),
            _ => width(values.first).max(width(values.last())),
        }
    }

    fn write_part(
        &self,
        variable: &Variable,
        axis: usize,
        cell: usize,
        words: &[u64],
        out: &mut fmt::Formatter,
    ) -> fmt::Result {
        let Some(indices) = variable.axes.get(axis) else {
            return match (variable.values.scalar, variable.get(words, cell)) {
                (Scalar::Bool, value) if axis > 0 => out.write_char(if value == 0 { 'F' } else { 'T' }),
                (scalar, value) => write!(out, "{}", self.show(scalar, value)),
            };
        };
        if let Some(word) = word(variable, axis, cell, words) {
            return if word.contains(char::is_whitespace) {
                write!(out, "\"{word}\"")
            } else {
                out.write_str(&word)
            };
        }
        let (is_set, mut gap) = (variable.is_set_at(axis), "");
        out.write_char(if is_set { '{' } else { '[' })?;
        for position in 0..indices.count {
            let cell = cell + position as usize * variable.cells_from(axis + 1);
            if !is_set {
                out.write_str(std::mem::replace(&mut gap, " "))?;
                self.write_part(variable, axis + 1, cell, words, out)?;
            } else if variable.get(words, cell) != 0 {
                let member = self.show(indices.scalar, indices.first + position);
                write!(out, "{}{member}", std::mem::replace(&mut gap, " "))?;
            }
        }
        out.write_char(if is_set { '}' } else { ']' })
    }

    /// Says that `value` is outside `least..=most`. `detail` is the value of the subject's atom, if it has one.
    pub(crate) fn out_of_range_message(
        &self,
        subject: Subject,
        detail: i64,
        [value, least, most]: [i64; 3],
    ) -> String {
        let shown = |scalar| [value, least, most].map(|value| self.show(scalar, value));
        match subject {
            Subject::Index(_) if least > most => format!("there is no index {value}, as this is empty"),
            Subject::Index(scalar) => {
                let [value, least, most] = shown(scalar);
                format!("the index {value} is outside {least}..={most}")
            }
            Subject::Cell { variable, .. } => {
                let variable = &self.variables[variable];
                let [value, least, most] = shown(variable.values.scalar);
                let place = self.cell_name(variable, detail as usize);
                format!("{} would be {value}, which is outside its type {least}..={most}", code(&place))
            }
            Subject::Member { variable } => {
                let Variable { name, axes, .. } = &self.variables[variable];
                let [value, least, most] = shown(axes[axes.len() - 1].scalar);
                format!("{} cannot hold {value}, as it is a set of {least}..={most}", code(name))
            }
            Subject::SliceEnd(scalar) => {
                let [value, least, most] = shown(scalar);
                format!("a slice cannot begin or end at {value}, which is outside {least}..={most}")
            }
            Subject::Part { variable, part, scalar, .. } => {
                let ([value, least, most], variable) = (shown(scalar), &self.variables[variable]);
                let place = match variable.is_set {
                    true => format!("a member of {}", code(&variable.name)),
                    false => code(&self.cell_name(variable, detail as usize)),
                };
                let ordinal =
                    ["first", "second", "third"].get(part).map_or("a".into(), |word| format!("the {word}"));
                format!(
                    "{ordinal} part of {place} would be {value}, which is outside its type {least}..={most}"
                )
            }
            Subject::Mark(Scalar::Character, _) if let Some(mark) = letter(detail) => {
                format!("there is no {mark:?} to find")
            }
            Subject::Mark(scalar, _) => format!("there is no {} to find", self.show(scalar, detail)),
            Subject::Marks => "what this looks for is not there".into(),
            Subject::Length => format!("this has a length of {value}, where {least} is needed"),
            Subject::Cost => format!("the cost is {value}, but must be 0 or more"),
            Subject::Extreme => "there are no values to choose from".into(),
            Subject::Letter => {
                format!("{value} is not the code of a character; for a digit, write `'0' + n`")
            }
        }
    }

    fn cell_name(&self, variable: &Variable, cell: usize) -> String {
        let indices = Vec::from_iter(variable.axes.iter().enumerate().map(|(axis, indices)| {
            let position = (cell / variable.cells_from(axis + 1)) as i64 % indices.count;
            self.show(indices.scalar, indices.first + position).to_string()
        }));
        if indices.is_empty() {
            variable.name.clone()
        } else {
            format!("{}[{}]", variable.name, indices.join(", "))
        }
    }
}

/// The row of an array that begins at `cell`, if it has only characters that can be shown.
fn word(variable: &Variable, axis: usize, cell: usize, words: &[u64]) -> Option<String> {
    let is_row = variable.values.scalar == Scalar::Character && axis + 1 == variable.axes.len();
    let cells = Some(cell..cell + variable.cells_from(axis)).filter(|cells| is_row && !cells.is_empty())?;
    cells.map(|cell| letter(variable.get(words, cell))).collect()
}

/// The character with this code, unless it is a control.
pub fn letter(code: i64) -> Option<char> {
    u32::try_from(code).ok().and_then(char::from_u32).filter(|letter| !letter.is_control())
}
