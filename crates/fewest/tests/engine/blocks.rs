//! The block stores against a queue and a map.

use std::convert::Infallible;

use fastrand::Rng;
use fewest::{Breach, Costs, Error, Fingerprint, Floor, Search, Space, Step, Store};

use crate::spaces::{layers, naive_depths, tally};

type Row = [u8; 12];

struct Group {
    moves: Vec<Row>,
    goal: Row,
    listed: bool,
}

pub fn ascending(labels: usize) -> Row {
    std::array::from_fn(|at| if at < labels { at as u8 } else { 0 })
}

fn apply(row: &Row, order: &Row) -> Row {
    // The last entry is never used, so it stays zero and pads the rest.
    order.map(|from| row[usize::from(from)])
}

impl Group {
    fn new(labels: usize, orders: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let mut moves = Vec::new();
        for order in orders {
            let (mut forth, mut back) = ([11; 12], [11; 12]);
            for at in 0..labels {
                forth[at] = order.get(at).copied().unwrap_or(at as u8);
                back[usize::from(forth[at])] = at as u8;
            }
            moves.extend([forth, back]);
        }
        moves.dedup();
        Self { moves, goal: ascending(labels), listed: true }
    }
}

impl Space for Group {
    type State = Row;
    type Move = usize;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, row: &Row, next: &mut impl FnMut(usize, Row, u32)) -> Result<(), Infallible> {
        self.moves.iter().enumerate().for_each(|(name, order)| next(name, apply(row, order), 1));
        Ok(())
    }

    fn is_goal(&self, row: &Row) -> Result<bool, Infallible> {
        Ok(*row == self.goal)
    }

    fn goals(&self) -> Option<Vec<Row>> {
        self.listed.then(|| vec![self.goal])
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("group").numbers(self.moves.as_flattened().iter().map(|&from| from.into())))
    }
}

/// Checks a census, each layer's states and a solution.
fn check<S>(space: &S, search: Search<S>, starts: &[S::State])
where
    S: fewest::SyncSpace<Error = Infallible, Cost = u32, State: std::fmt::Debug>,
{
    let (search, depths) = (search.store(Store::Blocks), naive_depths(space, starts));
    assert_eq!(layers(&search.census(starts.to_vec()).unwrap()), tally(depths.values().copied()));

    let mut stepper = search.layers(starts.to_vec()).unwrap();
    while let Step::Layer(layer) = stepper.step().unwrap() {
        let mut shown = 0;
        stepper.for_each_state(|state| {
            assert_eq!(depths[state], layer.cost);
            shown += 1;
        });
        assert_eq!(shown, layer.states);
    }
    let least =
        depths.iter().filter(|(state, _)| space.is_goal(state) == Ok(true)).map(|(_, &depth)| depth).min();
    assert_eq!(search.solve(starts.to_vec()).unwrap().cost(), least);
}

#[test]
fn permutation_blocks_serve_any_moves_that_can_be_undone() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let labels = 5 + seed as usize % 4;
        let mut shuffled = |len: usize| {
            let mut order: Vec<u8> = (0..len as u8).collect();
            rng.shuffle(&mut order);
            order
        };
        let mut group = Group::new(
            labels,
            [labels, labels - 2, 2, labels][..1 + seed as usize / 4 % 4].iter().map(|&len| shuffled(len)),
        );
        group.listed = seed % 3 != 0;
        let starts: Vec<Row> = (0..1 + seed % 2)
            .map(|_| {
                let order = shuffled(labels);
                std::array::from_fn(|at| order.get(at).copied().unwrap_or(0))
            })
            .collect();
        check(&group, Search::new(&group).permutation_blocks(labels), &starts);
    }
}

/// From 11 labels on, a group is pulled in several runs.
#[test]
fn eleven_pancakes_have_the_published_layers() {
    let pancakes = Group::new(11, (2..=11).map(|flipped| (0..flipped).rev().collect()));
    let near = [1, 10, 90, 809, 6429, 43_891, 252_737, 1_174_766];
    let far = [4_126_515, 9_981_073, 14_250_471, 9_123_648, 956_354, 6];
    let search = Search::new(&pancakes).permutation_blocks(11).store(Store::Blocks).threads(2);
    let census = search.census([ascending(11)]).unwrap();
    assert_eq!(layers(&census), Vec::from_iter((0..).zip(near.into_iter().chain(far))));
}

#[test]
fn ten_pancakes_have_the_published_layers_on_any_threads() {
    let pancakes = Group::new(10, (2..=10).map(|flipped| (0..flipped).rev().collect()));
    let published = [1, 9, 72, 575, 3963, 22825, 106_461, 377_863, 919_365, 1_309_756, 814_678, 73_232];
    for threads in [1, 3] {
        let census =
            Search::new(&pancakes).permutation_blocks(10).threads(threads).census([ascending(10)]).unwrap();
        assert_eq!(layers(&census), Vec::from_iter((0..).zip(published)));
        assert_eq!(census.stats.store, Some(Store::Blocks));
        assert!(census.stats.peak_bytes as u64 * 8 < census.stats.states * 4, "under four bits a state");
    }
}

#[test]
fn moves_without_inverses_serve_only_a_census_in_memory() {
    for (labels, seed) in (5..=9).flat_map(|labels| [(labels, 1), (labels, 2)]) {
        let rng = &mut Rng::with_seed(seed);
        let rotation = Vec::from_iter((1..labels as u8).chain([0]));
        let mut other = Vec::from_iter(0..labels as u8 - seed as u8);
        rng.shuffle(&mut other);
        let mut group = Group::new(labels, [other, rotation]);
        group.moves.pop();
        let (search, start) = (Search::new(&group).permutation_blocks(labels), [ascending(labels)]);
        let census = search.census(start).unwrap();
        assert_eq!(layers(&census), tally(naive_depths(&group, &start).values().copied()));
        assert_eq!(census.stats.store, Some(Store::Blocks));
        assert_eq!(search.solve(start).unwrap_err(), Error::Breach(Breach::Moves));
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(search.spill(folder.path()).census(start).unwrap_err(), Error::Breach(Breach::Moves));
    }
}

#[test]
fn a_start_that_is_no_arrangement_is_refused() {
    let group = Group::new(6, [vec![1, 0]]);
    for start in [[0; 12], ascending(7)] {
        let refused = Search::new(&group).permutation_blocks(6).census([start]);
        assert_eq!(refused.unwrap_err(), Error::Breach(Breach::Encoding));
    }
}

/// An arrangement, and in the last digit a dial whose setting decides which moves there are.
pub struct Dialled {
    /// From one setting to another, with an order.
    moves: Vec<(u8, u8, Row)>,
}

impl Space for Dialled {
    type State = Row;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, row: &Row, next: &mut impl FnMut((), Row, u32)) -> Result<(), Infallible> {
        for (_, to, order) in self.moves.iter().filter(|(from, ..)| *from == row[11]) {
            let mut after = order.map(|from| if from == 11 { 0 } else { row[usize::from(from)] });
            after[11] = *to;
            next((), after, 1);
        }
        Ok(())
    }

    fn is_goal(&self, row: &Row) -> Result<bool, Infallible> {
        Ok(row[0] == 3 && row[1] == 0 && row[11] == 1)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new(&format!("{:?}", self.moves)))
    }
}

pub fn dialled(rng: &mut Rng, labels: usize, settings: u8, moves: usize) -> Dialled {
    let pairs = (0..moves).flat_map(|_| {
        let mut order = Vec::from_iter(0..labels as u8);
        rng.shuffle(&mut order[rng.clone().usize(..labels - 1)..]);
        let (both, one, other) = (Group::new(labels, [order]).moves, rng.u8(..settings), rng.u8(..settings));
        [(one, other, both[0]), (other, one, both[both.len() - 1])]
    });
    Dialled { moves: pairs.collect() }
}

#[test]
fn permutation_blocks_serve_moves_that_depend_on_a_variant() {
    for seed in 0..41 {
        let rng = &mut Rng::with_seed(seed);
        let (labels, settings) = if seed == 40 { (9, 2) } else { (5 + seed as usize % 4, rng.u8(1..=4)) };
        let space = dialled(rng, labels, settings, 2 + seed as usize % 5);
        let mut starts = [ascending(labels); 2];
        starts[1][11] = settings - 1;
        check(
            &space,
            Search::new(&space).permutation_blocks_with(labels, settings.into()).threads(2),
            &starts,
        );
    }
}

#[test]
fn false_claims_about_variants_are_refused() {
    let mut space = dialled(&mut Rng::with_seed(1), 6, 3, 9);
    let census =
        |space: &Dialled, most| Search::new(space).permutation_blocks_with(6, most).census([ascending(6)]);
    assert_eq!(census(&space, 2).unwrap_err(), Error::Breach(Breach::Encoding));
    space.moves.push((0, 3, space.moves[0].2));
    let solved = Search::new(&space).permutation_blocks_with(6, 4).solve([ascending(6)]);
    assert_eq!(solved.unwrap_err(), Error::Breach(Breach::Moves));
}

#[test]
fn a_census_takes_one_way_moves_between_variants() {
    for seed in 0..30 {
        let (rng, labels) = (&mut Rng::with_seed(seed), 5 + seed as usize % 3);
        let mut space = dialled(rng, labels, 4, 6);
        space.moves.retain(|_| rng.u8(..3) > 0);
        let start = [ascending(labels)];
        let census =
            Search::new(&space).permutation_blocks_with(labels, 4).store(Store::Blocks).census(start);
        assert_eq!(
            layers(&census.unwrap()),
            tally(naive_depths(&space, &start).values().copied()),
            "seed {seed}"
        );
    }
}

struct Maze {
    rows: Vec<Vec<bool>>,
    goals: Vec<(u32, u32)>,
    steps: &'static [(i32, i32)],
}

impl Maze {
    fn floor(&self) -> Floor {
        let mut floor = Floor::new(self.rows[0].len() as u32, self.rows.len() as u32).unwrap();
        for (y, row) in (0..).zip(&self.rows) {
            // Bits past the row's end are set, and must be passed over.
            let byte = |cells: &[bool]| (0..8).map(|x| u8::from(*cells.get(x).unwrap_or(&true)) << x).sum();
            floor.open_row(y, &row.chunks(8).map(byte).chain([0xFF]).collect::<Vec<u8>>());
        }
        floor
    }
}

impl Space for Maze {
    type State = (u32, u32);
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(
        &self,
        &(x, y): &(u32, u32),
        next: &mut impl FnMut((), (u32, u32), u32),
    ) -> Result<(), Infallible> {
        let cells = self.steps.iter().map(|&(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
        let open = |&(x, y): &(u32, u32)| {
            self.rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true)
        };
        cells.filter(open).for_each(|cell| next((), cell, 1));
        Ok(())
    }

    fn is_goal(&self, cell: &(u32, u32)) -> Result<bool, Infallible> {
        Ok(self.goals.contains(cell))
    }

    fn goals(&self) -> Option<Vec<(u32, u32)>> {
        Some(self.goals.clone())
    }
}

/// Widths round a tile's edge would show a step that wraps, or a mix-up of rows and columns.
#[test]
fn grid_tiles_search_maps_of_every_shape() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (width, height, walls) = (rng.u32(1..=34), rng.u32(1..=34), rng.f32() * 0.5);
        let mut rows: Vec<Vec<_>> =
            (0..height).map(|_| (0..width).map(|_| rng.f32() > walls).collect()).collect();
        let mut cells = |count| (0..count).map(|_| (rng.u32(..width), rng.u32(..height))).collect::<Vec<_>>();
        let (starts, goals) = (cells(1 + seed % 3), cells(seed % 7));
        starts.iter().for_each(|&(x, y)| rows[y as usize][x as usize] = true);
        let maze = Maze { rows, goals, steps: &[(1, 0), (-1, 0), (0, 1), (0, -1)] };
        check(&maze, Search::new(&maze).grid_tiles(&maze.floor()), &starts);
    }
}

#[test]
fn grid_tiles_refuse_other_steps() {
    let maze = Maze { rows: vec![vec![true; 3]; 3], goals: vec![], steps: &[(1, 0), (0, 1), (1, 1)] };
    let refused = Search::new(&maze).grid_tiles(&maze.floor()).census([(0, 0)]);
    assert_eq!(refused.unwrap_err(), Error::Breach(Breach::Moves));
}
