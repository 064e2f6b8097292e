//! Counts that no operator raises, such as that of the boxes on a board, or of the pegs that hold one disk.

use crate::effort::{Effort, Exhausted};
use crate::task::{Array, Cell, Condition, Operator, Task, Value, Values};

/// Leaves out of `term` some states that no start can reach. If it has a value in as many cells of an array, or
/// of a line through one, as any start does, and that count cannot rise, then no other cell there has the value.
pub fn tighten(task: &Task, term: &mut Condition, effort: &mut Effort) -> Result<(), Exhausted> {
    for group in task.arrays.iter().flat_map(groups) {
        effort.spend(1 + group.len())?;
        let fixed = |term: &Condition, cell| term.allowed(cell, &task.domains).only();
        for value in Values::from_iter(group.iter().filter_map(|&cell| fixed(term, cell))).iter() {
            effort.spend(group.len() * (task.starts.len() + term.tests().len() / 8))?;
            let (held, others): (Vec<Cell>, Vec<Cell>) =
                group.iter().partition(|&&cell| fixed(term, cell) == Some(value));
            let open = Vec::from_iter(
                others.into_iter().filter(|&cell| term.allowed(cell, &task.domains).contains(value)),
            );
            if open.is_empty() || held.len() < task.most_at_start(group.iter().copied(), value) {
                continue;
            }
            effort.spend(4 * task.operators.len())?;
            if !task.operators.iter().any(|operator| may_raise(operator, &group, value, &task.domains)) {
                open.into_iter().for_each(|cell| {
                    term.set(cell, term.allowed(cell, &task.domains).without(&Values::one(value)))
                });
            }
        }
    }
    Ok(())
}

/// All the cells of the array, and each line along one of its dimensions.
fn groups(array: &Array) -> Vec<Vec<Cell>> {
    let (mut groups, mut stride) = (vec![Vec::from_iter(array.cells())], array.cells().len());
    for &length in array.shape.iter().filter(|_| array.shape.len() > 1 && !array.cells().is_empty()) {
        stride /= length;
        let firsts = array.cells().filter(|cell| ((cell - array.first) / stride).is_multiple_of(length));
        groups.extend(firsts.map(|first| (first..).step_by(stride).take(length).collect()));
    }
    groups
}

/// Whether more cells of the sorted `group` may have `value` after the operator than before.
fn may_raise(operator: &Operator, group: &[Cell], value: Value, domains: &[Values]) -> bool {
    let allowed = |cell| operator.precondition.allowed(cell, domains);
    let effects = operator.effects.iter().filter(|(cell, _)| group.binary_search(cell).is_ok());
    effects.clone().filter(|(_, source)| source.image(allowed).contains(value)).count()
        > effects.filter(|&&(cell, _)| allowed(cell).only() == Some(value)).count()
}
