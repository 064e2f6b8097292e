//! Pattern databases, added up under saturated cost partitioning or else compared.

use foldhash::HashMap;

use super::abstraction::Abstraction;
use super::builder::Context;
use super::linear::Linear;
use super::pattern::{Item, Pattern, facts};
use super::selection::Family;
use super::transition_system::{DEAD, FURTHEST, KEY_WORDS, TransitionSystem};
use crate::effort::{Effort, Exhausted};
use crate::packed::{GoalTest, Layout, Matcher, Successors};
use crate::task::{Cell, Condition, Formula, Operator, Source, Value, Values};

/// The most alternatives of the goal that get distances of their own.
pub const MOST_GOALS: usize = 256;
/// A table is an array if that takes at most this many rows for each state.
const SPARSEST_ARRAY: u64 = 8;

pub struct Databases {
    tables: Vec<Table>,
    goals: usize,
    is_additive: bool,
    /// The part of the work of building them that grows with the abstract states.
    pub search_steps: u64,
}

/// A row for each abstract state, with its distance to each goal. A state without a row has distance 0: it can be
/// the symmetric image of a state that was reached.
struct Table {
    index: Linear,
    /// The row of each index, unless they are equal.
    rows: Option<HashMap<u64, u32>>,
    distances: Vec<u32>,
}

impl Databases {
    /// It fails if it needs more than `room` bytes at any time.
    pub fn new(
        context: &Context,
        (family, patterns): (&Family, &[Pattern]),
        is_additive: bool,
        room: usize,
        effort: &mut Effort,
    ) -> Result<Self, Exhausted> {
        let mut databases =
            Self { tables: Vec::new(), goals: context.goals.len(), is_additive, search_steps: 0 };
        let (task, operators) = (context.task, &family.operators[..]);
        let mut costs =
            Vec::from_iter(operators.iter().map(|operator| operator.cost.min(FURTHEST.into()) as u32));
        let unshared = facts(family.items.iter().copied(), task);
        for pattern in patterns {
            effort.spend(20 * task.domains.len())?;
            let abstraction = Abstraction::new(task, &facts(pattern.items(), task));
            // Otherwise the first pattern would be charged for every move of a shared item.
            let own = facts(pattern.own.iter().copied(), task);
            let is_charged = |operator: &Operator| {
                !is_additive
                    || changes(operator, &own, &task.domains)
                    || !changes(operator, &unshared, &task.domains)
            };
            let images = abstraction.images(operators, &is_charged, effort)?;
            let mut image_costs =
                Vec::from_iter(images.operators.iter().map(|image| image.cost as u32 * FURTHEST));
            for &(real, image) in &images.origins {
                image_costs[image as usize] = image_costs[image as usize].min(costs[real as usize]);
            }
            let room = room.saturating_sub(databases.bytes());
            effort.spend(context.roots().count() * task.domains.len() + 40 * images.operators.len())?;
            let before = effort.spent();
            let (table, saturated) = Table::new(
                context,
                (pattern, &abstraction),
                (&images.operators, &image_costs),
                room,
                effort,
            )?;
            databases.search_steps += effort.spent() - before;
            for group in images.origins.chunk_by(|one, other| one.0 == other.0).filter(|_| is_additive) {
                costs[group[0].0 as usize] -=
                    group.iter().map(|&(_, image)| saturated[image as usize]).max().unwrap_or(0);
            }
            databases.tables.extend(table.distances.iter().any(|&distance| distance != 0).then_some(table));
        }
        Ok(databases)
    }

    /// `None` if no goal can be reached.
    #[inline]
    pub fn estimate(&self, words: &[u64]) -> Option<u64> {
        let combine = |total: u32, distance| {
            if self.is_additive { total.saturating_add(distance) } else { total.max(distance) }
        };
        let rows = self.tables.iter().filter_map(|table| table.row(words, self.goals));
        let least = if self.goals == 1 {
            rows.fold(0, |total, row| combine(total, row[0]))
        } else {
            let totals = &mut [0; MOST_GOALS][..self.goals];
            rows.for_each(|row| {
                totals.iter_mut().zip(row).for_each(|(total, &distance)| *total = combine(*total, distance))
            });
            totals.iter().copied().min().unwrap_or(DEAD)
        };
        (least != DEAD).then_some(least.into())
    }

    pub fn len(&self) -> usize {
        self.tables.len()
    }

    /// The work of an estimate.
    pub fn steps(&self) -> u64 {
        self.tables.iter().map(|table| 1 + (table.index.groups() + self.goals / 2) as u64 / 8).sum()
    }

    pub fn bytes(&self) -> usize {
        let rows = |table: &Table| table.rows.as_ref().map_or(0, |rows| 20 * rows.capacity());
        self.tables
            .iter()
            .map(|table| size_of_val(&table.distances[..]) + table.index.bytes() + rows(table))
            .sum()
    }
}

/// Whether the operator may make one of the `facts` true or false.
fn changes(operator: &Operator, facts: &[Values], domains: &[Values]) -> bool {
    let allowed = |cell| operator.precondition.allowed(cell, domains);
    let is_changed = |(cell, source): &(Cell, Source)| {
        facts[*cell].intersects(allowed(*cell)) || facts[*cell].intersects(&source.image(allowed))
    };
    operator.effects.iter().any(is_changed)
}

impl Table {
    /// It also returns the cost of each operator that the distances need.
    fn new(
        context: &Context,
        (pattern, abstraction): (&Pattern, &Abstraction),
        (operators, costs): (&[Operator], &[u32]),
        room: usize,
        effort: &mut Effort,
    ) -> Result<(Self, Vec<u32>), Exhausted> {
        let layout = Layout::new(&abstraction.domains, &[], KEY_WORDS).ok_or(Exhausted)?;
        let cells = Vec::from_iter((0..abstraction.domains.len()).filter(|&cell| abstraction.keeps(cell)));
        let weights = weights(context, pattern, abstraction).ok_or(Exhausted)?;
        let weight = |cell: Cell, code: Value| weights[cell].get(usize::from(code)).copied().unwrap_or(0);

        let roots = context.roots().map(|words| {
            let state = context.layout.unpack(words).into_iter().enumerate();
            layout.pack(&Vec::from_iter(state.map(|(cell, value)| abstraction.code(cell, value))))
        });
        let rules = (
            &Successors::numbered(operators, &layout),
            &Matcher::of(&forbidden(context, pattern, abstraction), &layout),
        );
        let system = TransitionSystem::explore(roots, rules, room / 2, effort)?;

        let (index, goals) = (Linear::new(&layout, &cells, &weight), context.goals.len());
        let mut places = Vec::from_iter(system.states.iter().map(|state| index.of(state)));
        let (mut count, mut rows) = (places.iter().max().map_or(0, |last| last + 1), None);
        if count > SPARSEST_ARRAY * places.len() as u64 + 1024 / goals.max(1) as u64 {
            let rows = rows.insert(HashMap::default());
            for place in &mut places {
                let next = rows.len() as u32;
                *place = (*rows.entry(*place).or_insert(next)).into();
            }
            count = rows.len() as u64;
        }
        if 4 * count as usize * goals > room / 4 {
            return Err(Exhausted);
        }
        let (mut distances, mut saturated) = (vec![0; count as usize * goals], vec![0; costs.len()]);
        places.iter().for_each(|&place| distances[place as usize * goals..][..goals].fill(DEAD));
        for (column, goal) in context.goals.iter().enumerate() {
            effort.spend(20 * goal.clauses.iter().map(Vec::len).sum::<usize>())?;
            let clause = |clause: &Vec<Condition>| {
                clause.iter().map(|condition| abstraction.sometimes(condition)).collect()
            };
            let test =
                GoalTest::new(&Formula { clauses: goal.clauses.iter().map(clause).collect() }, &layout);
            for (&place, distance) in places.iter().zip(system.distances(
                |state| test.holds(state),
                costs,
                &mut saturated,
                effort,
            )?) {
                let entry = &mut distances[place as usize * goals + column];
                *entry = distance.min(*entry);
            }
        }
        let index =
            Linear::new(context.layout, &cells, &|cell, value| weight(cell, abstraction.code(cell, value)));
        Ok((Self { index, rows, distances }, saturated))
    }

    #[inline]
    fn row(&self, words: &[u64], goals: usize) -> Option<&[u32]> {
        let index = self.index.of(words);
        let row = self
            .rows
            .as_ref()
            .map_or(usize::try_from(index).ok(), |rows| Some(*rows.get(&index)? as usize))?;
        self.distances.get(row.checked_mul(goals)?..)?.get(..goals)
    }
}

/// The abstract states that stand for no state that a move can reach.
fn forbidden(context: &Context, pattern: &Pattern, abstraction: &Abstraction) -> Vec<Condition> {
    let cells = Vec::from_iter(
        context.distinct.iter().filter(|&&cell| pattern.items().any(|item| item == Item::Cell(cell))),
    );
    let mut equal = Vec::new();
    for (at, &&cell) in cells.iter().enumerate() {
        for &&other in &cells[..at] {
            let both = context.task.domains[cell].and(&context.task.domains[other]);
            equal.extend(
                both.iter().map(|value| {
                    Condition::new(vec![(cell, Values::one(value)), (other, Values::one(value))])
                }),
            );
        }
    }
    context
        .task
        .forbidden
        .iter()
        .chain(&equal)
        .filter_map(|condition| abstraction.always(condition))
        .collect()
}

/// For each cell, a weight for each abstract value. Their sum is the index of a state. `None` if it may overflow.
///
/// Each cell is a digit. But a value that is in one cell of a start makes a far smaller digit: which cell has it.
/// States may then share a row, which has the least of their distances. That is admissible only for states that
/// were explored, so it rules out symmetry.
fn weights(context: &Context, pattern: &Pattern, abstraction: &Abstraction) -> Option<Vec<Vec<u64>>> {
    let task = context.task;
    let places = |array: usize| task.varying_cells_of(array);
    let is_unique = |item| match item {
        Item::Value { array, value } => task.most_at_start(places(array), value) == 1,
        Item::Cell(_) => true,
    };
    let mut weights = Vec::from_iter(abstraction.domains.iter().map(|codes| vec![0; codes.len()]));
    let (mut digits, mut unit) = (Vec::from_iter(0..weights.len()), 1u64);
    if !context.is_symmetric && pattern.items().all(is_unique) {
        digits.clear();
        for item in pattern.items() {
            let (array, value) = match item {
                Item::Value { array, value } => (array, value),
                Item::Cell(cell) => {
                    digits.push(cell);
                    continue;
                }
            };
            for (place, cell) in
                (0..).zip(places(array)).filter(|&(_, cell)| task.domains[cell].contains(value))
            {
                weights[cell][usize::from(abstraction.code(cell, value))] = unit.checked_mul(place)?;
            }
            unit = unit.checked_mul(places(array).count() as u64)?;
        }
    }
    for cell in digits {
        let next = unit.checked_mul(weights[cell].len() as u64)?;
        weights[cell].iter_mut().zip(0..).for_each(|(weight, code)| *weight = code * unit);
        unit = next;
    }
    Some(weights)
}
