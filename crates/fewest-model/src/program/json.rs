//! A state as JSON.

use super::show::letter;
use super::{Layout, Scalar, Variable};

impl Layout {
    /// An object of the variables, in the order of the file. Arrays, sets and tuples are lists.
    pub fn state_json(&self, words: &[u64]) -> String {
        let entry =
            |variable: &Variable| format!("\"{}\":{}", variable.name, self.json(variable, 0, 0, words));
        format!("{{{}}}", Vec::from_iter(self.variables.iter().map(entry)).join(","))
    }

    fn json(&self, variable: &Variable, axis: usize, first: usize, words: &[u64]) -> String {
        let Some(indices) = variable.axes.get(axis) else {
            return self.scalar_json(variable.values.scalar, variable.get(words, first));
        };
        let items = (0..indices.count).filter_map(|position| {
            let cell = first + position as usize * variable.cells_from(axis + 1);
            if !variable.is_set_at(axis) {
                return Some(self.json(variable, axis + 1, cell, words));
            }
            (variable.get(words, cell) != 0)
                .then(|| self.scalar_json(indices.scalar, indices.first + position))
        });
        format!("[{}]", Vec::from_iter(items).join(","))
    }

    fn scalar_json(&self, scalar: Scalar, value: i64) -> String {
        match (scalar, letter(value)) {
            (Scalar::Character, Some(letter @ ('"' | '\\'))) => format!("\"\\{letter}\""),
            (Scalar::Character, Some(letter)) => format!("\"{letter}\""),
            (Scalar::Character, None) if (0..0xA0).contains(&value) => format!("\"\\u{value:04x}\""),
            (Scalar::Tuple(id), _) => {
                let parts =
                    self.parts(id, value).into_iter().map(|(scalar, value)| self.scalar_json(scalar, value));
                format!("[{}]", Vec::from_iter(parts).join(","))
            }
            (Scalar::Enum(_), _) => format!("\"{}\"", self.show(scalar, value)),
            _ => self.show(scalar, value).to_string(),
        }
    }
}
