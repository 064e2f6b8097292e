//! Finds cells whose values the operators only rearrange.

use crate::task::{Cell, Operator, Renaming, Source, Task, Value, Values};

/// Cells that hold the same different values, in some order, in every reachable state.
pub struct Arrangement {
    pub cells: Vec<Cell>,
    /// Those values, in ascending order.
    pub labels: Vec<Value>,
}

impl Arrangement {
    /// The largest among the cells of one array that any operator writes.
    pub fn find(task: &Task) -> Option<Self> {
        let mut is_written = vec![false; task.domains.len()];
        task.operators
            .iter()
            .flat_map(|operator| &operator.effects)
            .for_each(|&(cell, _)| is_written[cell] = true);
        let candidates = task.arrays.iter().map(|array| {
            let cells = Vec::from_iter(array.cells().filter(|&cell| is_written[cell]));
            Self { labels: values_in(&cells, &task.starts[0]), cells }
        });
        let holds = |found: &Self| {
            found.cells.len() > 1
                && found.labels.len() == found.cells.len()
                && task.starts.iter().all(|start| values_in(&found.cells, start) == found.labels)
                && task.operators.iter().all(|operator| found.is_kept(operator))
        };
        candidates.filter(holds).max_by_key(|found| found.cells.len())
    }

    /// Whether the cells that it writes get the values that they had.
    fn is_kept(&self, operator: &Operator) -> bool {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (cell, source) in operator.effects.iter().filter(|(cell, _)| self.cells.contains(cell)) {
            before.push(
                operator
                    .precondition
                    .get(*cell)
                    .and_then(Values::only)
                    .map_or(Source::Copy(*cell), Source::Constant),
            );
            after.push(source.clone());
        }
        before.sort_unstable();
        after.sort_unstable();
        before == after
    }

    /// Whether the other cells alone decide which operators apply, and each of those moves the labels in a fixed way.
    pub fn is_independent(&self, task: &Task) -> bool {
        let is_inside = |cell: Cell| self.cells.contains(&cell);
        let mut conditions =
            task.operators.iter().map(|operator| &operator.precondition).chain(&task.forbidden);
        let mut effects = task.operators.iter().flat_map(|operator| &operator.effects);
        conditions.all(|condition| !condition.tests().iter().any(|&(cell, _)| is_inside(cell)))
            && effects.all(|(cell, source)| is_inside(*cell) == source.cell().is_some_and(is_inside))
    }

    /// Restricts the cells to the labels, and then renames those to 0, 1, 2 and so on.
    pub fn relabel(&self, task: &mut Task) {
        let mut renaming = Renaming::identity(task.domains.len());
        renaming.names = (0..=self.labels[self.labels.len() - 1])
            .map(|value| self.labels.partition_point(|&label| label < value) as Value)
            .collect();
        for &cell in &self.cells {
            task.domains[cell] = self.labels.iter().copied().collect();
            renaming.renames[cell] = true;
        }
        task.normalize();
        for operator in &mut task.operators {
            *operator = renaming.operator(operator, &task.domains);
        }
        for condition in
            task.forbidden.iter_mut().chain(&mut task.failures).chain(task.goal.clauses.iter_mut().flatten())
        {
            *condition = renaming.condition(condition);
        }
        for &cell in &self.cells {
            task.starts.iter_mut().for_each(|start| start[cell] = renaming.value(cell, start[cell]));
            task.domains[cell] = Values::below(self.cells.len());
        }
    }
}

/// The different values of some cells, in ascending order.
fn values_in(cells: &[Cell], state: &[Value]) -> Vec<Value> {
    Values::from_iter(cells.iter().map(|&cell| state[cell])).iter().collect()
}
