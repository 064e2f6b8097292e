//! Which facts an abstraction keeps. A fact is that a cell has a value.

use crate::task::{Cell, Task, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// All the values of this cell.
    Cell(Cell),
    /// This value, in all the cells of the array at this position.
    Value { array: usize, value: Value },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub own: Vec<Item>,
    /// Those that every pattern has, such as the blank among tiles.
    pub shared: Vec<Item>,
}

impl Pattern {
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone {
        self.own.iter().chain(&self.shared).copied()
    }
}

/// For each cell, its values among the `items`.
pub fn facts(items: impl Iterator<Item = Item>, task: &Task) -> Vec<Values> {
    let mut facts = vec![Values::NONE; task.domains.len()];
    for item in items {
        match item {
            Item::Cell(cell) => facts[cell] = task.domains[cell].clone(),
            Item::Value { array, value } => {
                for cell in task.arrays[array].cells().filter(|&cell| task.domains[cell].contains(value)) {
                    facts[cell] = facts[cell].or(&Values::one(value));
                }
            }
        }
    }
    facts
}
