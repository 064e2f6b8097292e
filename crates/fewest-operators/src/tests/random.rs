//! Small random tasks. Most are symmetric or reversible, and many only nearly so.

use fastrand::Rng;

use crate::task::{Array, Cell, Condition, Formula, Operator, Source, Task, Value, Values};

/// An array of `objects` rows of `width` cells, then a pointer to an object, and then a flag.
struct Author {
    rng: Rng,
    objects: usize,
    width: usize,
    values: Value,
}

pub fn task(seed: u64) -> Task {
    let mut rng = Rng::with_seed(seed);
    let (objects, width) = [(3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2)][rng.usize(..6)];
    let is_arranged = rng.u8(..4) == 0;
    let cells = objects * width;
    let values =
        if is_arranged { cells as Value + rng.u16(..2) } else { rng.u16(2..=if cells > 4 { 3 } else { 4 }) };
    let mut author = Author { rng, objects, width, values };
    let mut start = Vec::from_iter(
        (0..cells as Value).map(|at| if is_arranged { values - 1 - at } else { author.value() }),
    );
    author.rng.shuffle(&mut start);
    start.extend([author.rng.u16(..objects as Value), 0]);
    let sizes = std::iter::repeat_n(values.into(), cells).chain([objects, 2]);
    let shapes = [(0, vec![objects, width]), (cells, Vec::new()), (cells + 1, Vec::new())];
    let mut task = Task {
        domains: sizes.map(Values::below).collect(),
        arrays: shapes.map(|(first, shape)| Array { first, shape }).into(),
        starts: vec![start],
        ..Task::default()
    };
    for _ in 0..author.rng.u8(1..=3) {
        task.operators.extend(author.rule(is_arranged));
    }
    author.spoil(&mut task.operators);
    for conditions in [&mut task.forbidden, &mut task.failures] {
        if author.rng.u8(..5) == 0 {
            let (one, other) = (author.value(), author.value());
            conditions.extend(author.pairs().map(|(i, j)| author.both((i * width, one), (j * width, other))));
            author.spoil(conditions);
        }
    }
    // Other starts have the same values in another order, or nearly so.
    for _ in 0..author.rng.usize(..6).saturating_sub(3) {
        let mut start = task.starts[0].clone();
        author.rng.shuffle(&mut start[..cells]);
        if author.rng.bool() {
            start[0] = author.value();
        }
        task.starts.push(start);
    }
    task.goal = author.goal(&task);
    task
}

impl Author {
    fn value(&mut self) -> Value {
        self.rng.u16(..self.values)
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let objects = self.objects;
        (0..objects * objects).map(move |pair| (pair / objects, pair % objects)).filter(|(i, j)| i != j)
    }

    fn both(&self, (one, first): (Cell, Value), (other, second): (Cell, Value)) -> Condition {
        Condition::new(vec![(one, Values::one(first)), (other, Values::one(second))])
    }

    /// Now and then it drops one item.
    fn spoil<T>(&mut self, items: &mut Vec<T>) {
        if self.rng.u8(..4) == 0 && !items.is_empty() {
            items.remove(self.rng.usize(..items.len()));
        }
    }

    /// An operator for each pair of objects, or for each pair of neighbours.
    fn rule(&mut self, only_moves: bool) -> Vec<Operator> {
        let (pointer, flag) = (self.objects * self.width, self.objects * self.width + 1);
        let (places, value) = ([(); 2].map(|()| self.rng.usize(..self.width)), self.value());
        let some = Values::from_iter((0..self.values).filter(|_| self.rng.u8(..3) > 0));
        let (test, effect) = (self.rng.u8(..9), self.rng.u8(..if only_moves { 4 } else { 9 }));
        let (cost, is_local) =
            ([1, 1, 1, 1, 1, 0, 3, 7, 1 << 40][self.rng.usize(..9)], self.rng.u8(..3) == 0);
        let uneven = if self.rng.u8(..8) == 0 { self.rng.usize(..self.objects) } else { usize::MAX };
        let shift = |from, by| {
            Source::Map(from, Vec::from_iter((0..self.values).map(|value| (value + by) % self.values)).into())
        };
        let operator = |(i, j): (usize, usize)| {
            let (one, other) = (i * self.width + places[0], j * self.width + places[1]);
            let tests = match test {
                0 => vec![(one, Values::one(value))],
                1 => vec![(one, some.clone())],
                2 => vec![(one, some.clone()), (other, Values::one(value))],
                3 => vec![(pointer, Values::one(i as Value))],
                5 | 6 => vec![(one, Values::one(value)), (other, Values::one((value + 1) % self.values))],
                4 => vec![(flag, Values::one(0)), (other, some.clone())],
                _ => Vec::new(),
            };
            let swap = [(one, Source::Copy(other)), (other, Source::Copy(one))];
            let effects = match effect {
                0 | 1 => swap.into(),
                2 => [&swap[..], &[(pointer, Source::Constant(j as Value))]].concat(),
                3 => [&swap[..], &[(flag, Source::Map(flag, vec![1, 0].into()))]].concat(),
                4 => vec![(one, shift(one, 1))],
                5 => vec![(one, shift(one, 1)), (other, shift(other, self.values - 1))],
                6 => vec![(one, Source::Copy(other)), (other, Source::Constant(value))],
                7 => vec![(other, shift(one, 1))],
                _ => vec![(one, Source::Constant(value)), (pointer, Source::Constant(j as Value))],
            };
            Operator { precondition: Condition::new(tests), effects, cost: cost + u64::from(i == uneven) }
        };
        self.pairs().filter(|(i, j)| !is_local || i.abs_diff(*j) == 1).map(operator).collect()
    }

    fn goal(&mut self, task: &Task) -> Formula {
        let (mut end, cells, value) =
            (task.starts[task.starts.len() - 1].clone(), self.objects * self.width, self.value());
        for _ in 0..20 {
            let moves = super::naive::successors(task, &end);
            end = self.rng.choice(moves).map_or(end, |(next, _)| next);
        }
        let is = |cell: Cell, value| Condition::new(vec![(cell, Values::one(value))]);
        let mut clauses: Vec<Vec<Condition>> = match self.rng.u8(..9) {
            4 | 5 => {
                (0..cells).filter(|&cell| end[cell] == value).map(|cell| vec![is(cell, value)]).collect()
            }
            0 => (0..cells).map(|cell| vec![is(cell, value)]).collect(),
            1 => (1..cells)
                .map(|cell| {
                    (0..self.values).map(|value| self.both((cell - 1, value), (cell, value))).collect()
                })
                .collect(),
            2 => vec![
                (0..self.objects)
                    .map(|object| self.both((object * self.width, value), (cells, object as Value)))
                    .collect(),
            ],
            3 => (0..self.width).map(|cell| vec![is(cell, end[cell])]).collect(),
            _ => (0..cells + self.rng.usize(..3)).map(|cell| vec![is(cell, end[cell])]).collect(),
        };
        self.spoil(&mut clauses);
        Formula { clauses }
    }
}
