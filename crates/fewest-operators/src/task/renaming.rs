//! Permutations of the cells, and of the values of some cells.

use super::{Cell, Condition, Operator, Source, Value, Values};

/// Moves each cell to a new place, and gives new names to the values of some.
pub struct Renaming {
    /// The new place of each cell.
    pub places: Vec<Cell>,
    /// For each cell, whether its values are renamed.
    pub renames: Vec<bool>,
    /// The new name of each value. Those past its end keep theirs.
    pub names: Vec<Value>,
}

impl Renaming {
    pub fn identity(cells: usize) -> Self {
        Self { places: (0..cells).collect(), renames: vec![false; cells], names: Vec::new() }
    }

    pub fn value(&self, cell: Cell, value: Value) -> Value {
        self.names.get(usize::from(value)).copied().filter(|_| self.renames[cell]).unwrap_or(value)
    }

    pub fn values(&self, cell: Cell, values: &Values) -> Values {
        if self.renames[cell] {
            values.iter().map(|value| self.value(cell, value)).collect()
        } else {
            values.clone()
        }
    }

    fn touches(&self, cell: Cell) -> bool {
        self.places[cell] != cell || self.renames[cell]
    }

    pub fn may_change(&self, condition: &Condition) -> bool {
        condition.tests().iter().any(|&(cell, _)| self.touches(cell))
    }

    pub fn may_change_operator(&self, Operator { precondition, effects, .. }: &Operator) -> bool {
        let touches = |(cell, source): &(Cell, Source)| {
            source.cell().into_iter().chain([*cell]).any(|cell| self.touches(cell))
        };
        self.may_change(precondition) || effects.iter().any(touches)
    }

    pub fn condition(&self, condition: &Condition) -> Condition {
        let test = |(cell, values): &(Cell, Values)| (self.places[*cell], self.values(*cell, values));
        Condition::new(condition.tests().iter().map(test).collect())
    }

    /// `domains` are those from before the renaming.
    pub fn operator(&self, operator: &Operator, domains: &[Values]) -> Operator {
        let effect = |(cell, source): &(Cell, Source)| {
            let renamed = match *source {
                Source::Constant(value) => Source::Constant(self.value(*cell, value)),
                Source::Copy(from) if self.renames[from] == self.renames[*cell] => {
                    Source::Copy(self.places[from])
                }
                Source::Copy(from) | Source::Map(from, _) => {
                    let allowed = operator.precondition.allowed(from, domains);
                    let after = self.values(from, allowed);
                    let mut table = vec![0; after.end()];
                    for value in allowed.iter() {
                        table[usize::from(self.value(from, value))] = self.value(*cell, source.apply(value));
                    }
                    Source::function(self.places[from], &after, |value| table[usize::from(value)])
                }
            };
            (self.places[*cell], renamed)
        };
        let mut effects = Vec::from_iter(operator.effects.iter().map(effect));
        effects.sort_unstable_by_key(|&(cell, _)| cell);
        Operator { precondition: self.condition(&operator.precondition), effects, cost: operator.cost }
    }
}
