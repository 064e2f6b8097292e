//! The operators that lead backwards.

use super::cover::Cover;
use crate::effort::{Effort, Exhausted};
use crate::task::{Cell, Operator, Source, Task, Values};

/// How to find the predecessors of a state.
pub enum Regression {
    /// They are its successors.
    Reversible,
    /// They are its successors by these operators.
    Operators(Vec<Operator>),
}

impl Regression {
    /// It takes no account of forbidden states.
    pub fn of(task: &Task, effort: &mut Effort) -> Result<Self, Exhausted> {
        let (domains, mut backward) = (&task.domains, Vec::new());
        for operator in &task.operators {
            let cells = cells_to_split(operator, domains);
            effort.spend(operator.cases(&cells, domains).saturating_mul(4 * operator.steps()))?;
            operator.split(&cells, domains, &mut |case| backward.extend(inverse(&case, domains)));
        }
        // If every move backwards is a move forwards, the converse holds too.
        let forward = Cover::new(&task.operators, domains);
        for operator in &backward {
            if !forward.includes(operator, effort)? {
                return Ok(Self::Operators(backward));
            }
        }
        Ok(Self::Reversible)
    }
}

/// The cells that must have one known value for the operator to have an inverse: all that it writes or reads,
/// but for those whose value moves, whole, to exactly one cell.
fn cells_to_split(operator: &Operator, domains: &[Values]) -> Vec<Cell> {
    let allowed = |cell| operator.precondition.allowed(cell, domains);
    let is_moved = |cell| {
        let mut readers = operator.effects.iter().filter(|(_, source)| source.cell() == Some(cell));
        let is_injective = |(_, source): &(Cell, Source)| source.image(allowed).len() == allowed(cell).len();
        operator.effect(cell).is_some()
            && readers.next().is_some_and(is_injective)
            && readers.next().is_none()
    };
    let mut cells = operator.effect_cells();
    cells.retain(|&cell| allowed(cell).only().is_none() && !is_moved(cell));
    cells
}

/// The inverse of an operator that has no [`cells_to_split`].
fn inverse(operator: &Operator, domains: &[Values]) -> Option<Operator> {
    let allowed = |cell| operator.precondition.allowed(cell, domains);
    let mut inverse =
        Operator { precondition: operator.precondition.clone(), effects: Vec::new(), cost: operator.cost };
    for (cell, source) in &operator.effects {
        let image = source.image(allowed);
        inverse.effects.extend(allowed(*cell).only().map(|value| (*cell, Source::Constant(value))));
        if let Some(from) = source.cell() {
            let mut table = vec![0; image.end()];
            allowed(from).iter().for_each(|value| table[usize::from(source.apply(value))] = value);
            inverse.effects.push((from, Source::Map(*cell, table.into())));
        }
        inverse.precondition.set(*cell, image);
    }
    inverse.normalize(domains).then_some(inverse)
}
