//! 0-1 BFS on tiles, against the relaxation of one step at a time.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use fastrand::Rng;
use fewest::{Algorithm, Breach, Cancel, Costs, Error, Floor, Outcome, Reason, Search, Space, Step, Store};

use crate::spaces::{layers, tally};

type Cell = (u32, u32);

struct Grid {
    floor: Floor,
    free: [Floor; 4],
    goals: Vec<Cell>,
    costs: Costs,
}

fn floor_where((width, height): (u32, u32), mut is_open: impl FnMut(Cell) -> bool) -> Floor {
    let mut floor = Floor::new(width, height).unwrap();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    cells.filter(|&cell| is_open(cell)).for_each(|cell| floor.open(cell));
    floor
}

impl Grid {
    /// Every cell is open, and entering those that are not `is_free` costs 1.
    fn open(size: (u32, u32), is_free: impl Fn(Cell) -> bool, goal: Cell) -> Self {
        let (floor, free) = (floor_where(size, |_| true), [(); 4].map(|()| floor_where(size, &is_free)));
        Self { floor, free, goals: vec![goal], costs: Costs::ZeroOrOne }
    }

    fn search(&self) -> Search<'_, Self> {
        Search::new(self).zero_one_tiles(&self.floor, self.free.each_ref())
    }

    fn least_costs(&self, starts: &[Cell]) -> HashMap<Cell, u32> {
        let mut least = HashMap::new();
        let mut pending = VecDeque::from_iter(starts.iter().map(|&start| (start, 0)));
        while let Some((cell, cost)) = pending.pop_front() {
            if least.get(&cell).is_none_or(|&known| cost < known) {
                least.insert(cell, cost);
                let Ok(()) = self.moves(&cell, &mut |(), next, step| pending.push_back((next, cost + step)));
            }
        }
        least
    }
}

impl Space for Grid {
    type State = Cell;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.costs
    }

    fn moves(&self, &(x, y): &Cell, next: &mut impl FnMut((), Cell, u32)) -> Result<(), Infallible> {
        let steps = [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)];
        for (cell, free) in steps.into_iter().zip(&self.free).filter(|&(cell, _)| self.floor.is_open(cell)) {
            next((), cell, u32::from(!free.is_open(cell)));
        }
        Ok(())
    }

    fn is_goal(&self, cell: &Cell) -> Result<bool, Infallible> {
        Ok(self.goals.contains(cell))
    }

    fn goals(&self) -> Option<Vec<Cell>> {
        Some(self.goals.clone())
    }
}

/// The sizes lie on both sides of the edges of tiles. The engine replays each path at its cost.
#[test]
fn layers_and_paths_agree_on_maps_of_every_shape() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (size, walls) = ((rng.u32(1..=34), rng.u32(1..=34)), (rng.f32() - 0.5).max(0.0));
        let mut cells = |count| Vec::from_iter((0..count).map(|_| (rng.u32(..size.0), rng.u32(..size.1))));
        let (starts, goals) = (cells(1 + seed % 3), cells(seed % 7));
        let floor = floor_where(size, |cell| rng.f32() >= walls || starts.contains(&cell));
        let free = [rng.f32(), rng.f32(), rng.f32(), rng.f32()]
            .map(|share| floor_where(size, |_| rng.f32() < share));
        let grid = Grid { floor, free, goals, costs: Costs::ZeroOrOne };

        let (search, least) = (grid.search(), grid.least_costs(&starts));
        assert_eq!(layers(&search.census(starts.clone()).unwrap()), tally(least.values().copied()));
        let (mut stepper, mut shown) = (search.layers(starts.clone()).unwrap(), HashMap::new());
        while let Step::Layer(layer) = stepper.step().unwrap() {
            stepper.for_each_state(|&cell| assert_eq!(shown.insert(cell, layer.cost), None));
        }
        assert_eq!(shown, least);
        let outcome = search.solve(starts).unwrap();
        assert_eq!(outcome.cost(), grid.goals.iter().filter_map(|goal| least.get(goal).copied()).min());
        assert_eq!(
            (outcome.stats().algorithm, outcome.stats().store),
            (Algorithm::ZeroOneBfs, Some(Store::Blocks))
        );
    }
}

/// The corridor passes through each tile four times, so the queue goes round its ring.
#[test]
fn a_winding_corridor_is_one_layer() {
    let is_corridor = |(x, y): Cell| x % 2 == 0 || y == if x % 4 == 1 { 199 } else { 0 };
    let outcome = Grid::open((201, 200), is_corridor, (200, 199)).search().solve([(0, 0)]).unwrap();
    assert_eq!((outcome.cost(), outcome.path().unwrap().moves.len()), (Some(0), 101 * 201 - 2));
}

#[test]
fn limits_stop_it_and_other_stores_stand_in() {
    let (grid, cancel) = (Grid::open((400, 400), |_| false, (2, 1)), Cancel::new());
    let tight = grid.search().memory_limit(60_000);
    let outcome = tight.solve([(0, 0)]).unwrap();
    assert_eq!((outcome.cost(), outcome.stats().store), (Some(3), Some(Store::Hashed)));
    let outcome = tight.store(Store::Blocks).solve([(0, 0)]).unwrap();
    assert!(matches!(outcome, Outcome::Stopped { reason: Reason::Memory, .. }));
    cancel.cancel();
    assert_eq!(grid.search().cancel(cancel).census([(0, 0)]).unwrap().stopped, Some(Reason::Cancelled));
}

#[test]
fn false_declarations_are_errors() {
    let mut grid = Grid::open((9, 9), |_| false, (8, 8));
    let solve = |free| Search::new(&grid).zero_one_tiles(&grid.floor, [free; 4]).solve([(0, 0)]).unwrap_err();
    assert_eq!(solve(&grid.floor), Error::Breach(Breach::Retrace));
    let smaller = Floor::new(9, 8).unwrap();
    assert_eq!(solve(&smaller), Error::Breach(Breach::Moves));
    grid.costs = Costs::Any;
    assert_eq!(grid.search().solve([(0, 0)]).unwrap_err(), Error::UnfitStore(Store::Blocks));
}
