//! Divides the cells, or the values of an array, into patterns of a given size.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::builder::Context;
use super::pattern::{Item, Pattern};
use super::samples::Words;
use crate::task::{Operator, Task};

/// An item is shared if it changes this many times as often as the median item.
const SHARED_RATIO: usize = 3;
const MOST_SHARED: usize = 3;
/// The most values of an array that are items.
const MOST_VALUES: usize = 64;
/// The most operators after they are split by the values that they move.
const MOST_SPLIT: usize = 20_000;
/// Affinity is measured on at most this many operators.
const SAMPLED_OPERATORS: usize = 2000;

/// Items that together make up the state.
pub struct Family<'a> {
    /// Without the shared ones. Those that the goal depends on come first.
    pub items: Vec<Item>,
    in_goal: usize,
    pub shared: Vec<Item>,
    /// For each two items, how many operators involve both.
    affinity: Vec<Vec<u32>>,
    pub operators: Cow<'a, [Operator]>,
}

impl<'a> Family<'a> {
    pub fn of_cells(context: &Context<'a>) -> Self {
        Self::new(
            context,
            context.task.varying_cells().map(Item::Cell).collect(),
            (&context.task.operators[..]).into(),
        )
    }

    /// The values of the largest array that has more than two, and all the other cells.
    pub fn of_values(context: &Context<'a>) -> Option<Self> {
        let task = context.task;
        let cells = |array: usize| task.varying_cells_of(array);
        let values =
            |array| cells(array).map(|cell| task.domains[cell].clone()).reduce(|all, more| all.or(&more));
        let suits = |&array: &usize| {
            cells(array).count() > 2
                && values(array).is_some_and(|values| (3..=MOST_VALUES).contains(&values.len()))
        };
        let array = (0..task.arrays.len()).filter(suits).max_by_key(|&array| cells(array).count())?;
        let others =
            task.varying_cells().filter(|cell| !task.arrays[array].cells().contains(cell)).map(Item::Cell);
        let items = values(array)?.iter().map(|value| Item::Value { array, value }).chain(others).collect();
        Some(Self::new(context, items, split_by_moved_values(task)))
    }

    fn new(context: &Context, mut items: Vec<Item>, operators: Cow<'a, [Operator]>) -> Self {
        let task = context.task;
        let changes = |item: Item| {
            let values = |cell: usize, states: &[Words; 2]| {
                states.each_ref().map(|words| context.layout.fields[cell].get(words))
            };
            let is_changed = |states: &&[Words; 2]| match item {
                Item::Cell(cell) => matches!(values(cell, states), [before, after] if before != after),
                Item::Value { array, value } => {
                    let mut cells = task.arrays[array].cells().map(|cell| values(cell, states));
                    cells.any(|[before, after]| (before == value) != (after == value))
                }
            };
            context.samples.moves.iter().filter(is_changed).count()
        };
        let mut busiest = Vec::from_iter(items.iter().map(|&item| (changes(item), item)));
        busiest.sort_by_key(|&(changes, _)| Reverse(changes));
        // The busiest few stand out if they are far above the median. They end at the widest gap.
        let stands_out = |&count: &usize| {
            busiest.len() > count + 1 && busiest[count - 1].0 > SHARED_RATIO * busiest[busiest.len() / 2].0
        };
        let gap = |&count: &usize| 100 * busiest[count - 1].0 / (busiest[count].0 + 1);
        let count = (1..=MOST_SHARED).filter(stands_out).max_by_key(gap).unwrap_or(0);
        let shared = Vec::from_iter(busiest[..count].iter().map(|&(_, item)| item));
        items.retain(|item| !shared.contains(item));

        let mut is_tested = vec![false; task.domains.len()];
        task.goal
            .clauses
            .iter()
            .flatten()
            .flat_map(|condition| condition.tests())
            .for_each(|&(cell, _)| is_tested[cell] = true);
        let is_in_goal = |item: &Item| if let Item::Cell(cell) = *item { is_tested[cell] } else { true };
        items.sort_by_key(|item| !is_in_goal(item));
        let in_goal = items.partition_point(is_in_goal);
        Self { affinity: affinity(context, &items), items, in_goal, shared, operators }
    }

    /// Each pattern begins with an item of the goal, and takes the items closest to it while its
    /// [`size`](Self::size) is within `limit`.
    pub fn patterns(&self, context: &Context, limit: u64) -> Vec<Pattern> {
        let (mut free, mut patterns) = (Vec::from_iter(0..self.items.len()), Vec::new());
        while let Some(&seed) = free.first().filter(|&&seed| seed < self.in_goal) {
            let mut pattern = Pattern { own: vec![self.items[free.remove(0)]], shared: self.shared.clone() };
            let mut pull = self.affinity[seed].clone();
            while let Some(at) =
                (0..free.len()).min_by_key(|&at| Reverse((pull[free[at]], self.affinity[seed][free[at]])))
            {
                pattern.own.push(self.items[free[at]]);
                if Self::size(context, &pattern) > limit {
                    pattern.own.pop();
                    break;
                }
                pull.iter_mut().zip(&self.affinity[free.remove(at)]).for_each(|(pull, more)| *pull += more);
            }
            patterns.push(pattern);
        }
        patterns
    }

    /// An estimate of the abstract states.
    pub fn size(context: &Context, pattern: &Pattern) -> u64 {
        let (task, mut size, mut taken) = (context.task, 1.0, 0);
        for item in pattern.items() {
            match item {
                Item::Cell(cell) if context.distinct.contains(&cell) => {
                    size *= task.domains[cell].len().saturating_sub(taken).max(2) as f64;
                    taken += 1;
                }
                Item::Cell(cell) => size *= task.domains[cell].len() as f64,
                Item::Value { array, value } => {
                    let cells = task.varying_cells_of(array);
                    for copy in 1..=task.most_at_start(cells.clone(), value).max(1) {
                        size *= cells.clone().count().saturating_sub(taken).max(copy) as f64 / copy as f64;
                        taken += 1;
                    }
                }
            }
        }
        size as u64
    }
}

/// An operator that moves any tile would be charged to the first pattern. One for each tile is charged to its own.
fn split_by_moved_values(task: &Task) -> Cow<'_, [Operator]> {
    let read =
        |operator: &Operator| Vec::from_iter(operator.effects.iter().filter_map(|(_, source)| source.cell()));
    let cases = task.operators.iter().map(|operator| operator.cases(&read(operator), &task.domains));
    if cases.fold(0, usize::saturating_add) > MOST_SPLIT {
        return (&task.operators[..]).into();
    }
    let mut split = Vec::new();
    task.operators
        .iter()
        .for_each(|operator| operator.split(&read(operator), &task.domains, &mut |case| split.push(case)));
    split.into()
}

/// A value counts as being in the cells where a goal has it.
fn affinity(context: &Context, items: &[Item]) -> Vec<Vec<u32>> {
    let task = context.task;
    let mut item_in = vec![None; task.domains.len()];
    let goal =
        context.goals.first().into_iter().flat_map(|goal| &goal.clauses).filter_map(|clause| clause.first());
    for (at, &item) in items.iter().enumerate() {
        match item {
            Item::Cell(cell) => item_in[cell] = Some(at),
            Item::Value { array, value } => goal
                .clone()
                .flat_map(|condition| condition.tests())
                .filter(|(cell, values)| {
                    task.arrays[array].cells().contains(cell) && values.only() == Some(value)
                })
                .for_each(|&(cell, _)| item_in[cell] = Some(at)),
        }
    }
    let mut affinity = vec![vec![0; items.len()]; items.len()];
    for operator in task.operators.iter().step_by(1 + task.operators.len() / SAMPLED_OPERATORS) {
        let written = Vec::from_iter(operator.effects.iter().filter_map(|&(cell, _)| item_in[cell]));
        // Changing together says more than a test does.
        let tests = operator.precondition.tests().iter().filter(|_| written.len() == 1);
        let involved = Vec::from_iter(tests.filter_map(|&(cell, _)| item_in[cell]));
        for &one in &written {
            for &other in involved.iter().chain(&written) {
                affinity[one][other] += 1;
                affinity[other][one] += 1;
            }
        }
    }
    affinity
}
