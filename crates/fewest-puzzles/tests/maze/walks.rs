//! Random maps against a twin that relaxes every move until nothing changes.

use std::collections::{HashMap, VecDeque};
use std::f64::consts::SQRT_2;

use fastrand::Rng;
use fewest::Method;
use fewest_puzzle::Request;

use crate::{Report, run, save};

type Cell = (i32, i32);

struct Twin {
    rows: Vec<String>,
    has_diagonals: bool,
}

impl Twin {
    fn random(rng: &mut Rng, (width, height): (usize, usize), walls: f64, has_diagonals: bool) -> Self {
        let mut row = |_| (0..width).map(|_| if rng.f64() < walls { '#' } else { '.' }).collect();
        let mut rows: Vec<String> = (0..height).map(&mut row).collect();
        rows[0].replace_range(..1, ".");
        Self { rows, has_diagonals }
    }

    fn is_open(&self, (x, y): Cell) -> bool {
        self.rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'.')
    }

    fn open_cell(&self, rng: &mut Rng) -> Cell {
        let cells = std::iter::repeat_with(|| {
            (rng.i32(0..self.rows[0].len() as i32), rng.i32(0..self.rows.len() as i32))
        });
        cells.into_iter().find(|&cell| self.is_open(cell)).unwrap()
    }

    fn step(&self, (x, y): Cell, name: &str) -> Option<(Cell, f64)> {
        let has = |letter| i32::from(name.contains(letter));
        let to = (x + has('R') - has('L'), y + has('D') - has('U'));
        let is_clear = [to, (x, to.1), (to.0, y)].iter().all(|&cell| self.is_open(cell));
        (is_clear && (self.has_diagonals || name.len() == 1)).then_some((to, [1.0, SQRT_2][name.len() - 1]))
    }

    fn distances(&self, start: Cell) -> HashMap<Cell, f64> {
        let (mut costs, mut pending) = (HashMap::from([(start, 0.0)]), VecDeque::from([start]));
        while let Some(cell) = pending.pop_front() {
            for (next, step) in
                ["U", "D", "L", "R", "UL", "UR", "DL", "DR"].iter().filter_map(|name| self.step(cell, name))
            {
                let cost = costs[&cell] + step;
                if costs.get(&next).is_none_or(|&known| cost < known - 1e-9) {
                    costs.insert(next, cost);
                    pending.push_back(next);
                }
            }
        }
        costs
    }

    fn option(&self) -> &str {
        if self.has_diagonals { "--diagonal" } else { "" }
    }

    fn assert_agrees(&self, (start, goal): (Cell, Cell), least: Option<f64>, walk: &Report) {
        assert_eq!(least.is_some(), walk.solution.is_some(), "{start:?} {goal:?}");
        let Some((least, (cost, moves))) = least.zip(walk.solution.as_ref()) else { return };
        let (end, total) = moves.iter().fold((start, 0.0), |(cell, total), name| {
            let (next, step) = self.step(cell, name).expect("the move is legal");
            (next, total + step)
        });
        assert_eq!(end, goal);
        assert!((cost - least).abs() + (total - least).abs() < 1e-6, "{start:?} {goal:?} {cost} {least}");
        assert!(walk.bound.unwrap() < least + 1e-6);
    }

    /// Runs a scenario of random queries, and counts which of jump points and landmarks they used.
    fn compare_scenario(&self, rng: &mut Rng, request: Request) -> usize {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let starts = [(); 10].map(|()| self.open_cell(rng));
        let distances = starts.map(|start| self.distances(start));
        let queries = Vec::from_iter((0..400).map(|index| (starts[index % 10], self.open_cell(rng))));
        let line =
            |((x, y), (to_x, to_y)): &(Cell, Cell)| format!("0 m {width} {height} {x} {y} {to_x} {to_y} 0\n");
        let scenario = save(String::from_iter(queries.iter().map(line)));
        let options = format!("--scen {} {}", scenario.path().display(), self.option());
        let walks = run(self.rows.join("\n"), &options, request).unwrap().walks;
        assert_eq!(walks.len(), queries.len());
        let mut used = 0;
        for (index, (&(start, goal), walk)) in queries.iter().zip(walks).enumerate() {
            let walk = walk.unwrap();
            self.assert_agrees((start, goal), distances[index % 10].get(&goal).copied(), &walk);
            used = used.max(walk.derived.len());
        }
        used
    }
}

#[test]
fn diagonal_walks_by_every_method() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let size = (rng.usize(1..40), rng.usize(1..20));
        let twin = Twin::random(&mut rng, size, 0.25, true);
        let (start, goal) = (twin.open_cell(&mut rng), twin.open_cell(&mut rng));
        let least = twin.distances(start).get(&goal).copied();
        let options = format!("--diagonal --from {},{} --to {},{}", start.0, start.1, goal.0, goal.1);
        for method in [Method::Auto, Method::Bfs, Method::Bidirectional] {
            let solver =
                run(twin.rows.join("\n"), &options, Request { method, ..Request::default() }).unwrap();
            twin.assert_agrees((start, goal), least, solver.walks[0].as_ref().unwrap());
        }
    }
}

/// The largest map has 2^31 cells. The route is in its last corner, where ranks are highest.
#[test]
fn the_largest_map_by_every_method() {
    let map = |height: usize| format!("#{}{}S..G", "\n".repeat(height - 1), "#".repeat(65_532));
    for method in [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar, Method::IdaStar] {
        let solver = run(map(32_768), "--diagonal", Request { method, ..Request::default() }).unwrap();
        assert_eq!(solver.walks[0].as_ref().unwrap().solution.as_ref().unwrap().0, 3.0, "{method}");
    }
    crate::assert_refused(map(32_769), "", "the most is 2147483648 cells");
}

/// The long maps have runs of several words, in rows and in columns.
#[test]
fn scenarios_with_jump_points_and_landmarks() {
    let mut rng = Rng::with_seed(2);
    for has_diagonals in [false, true] {
        let sizes = [((50, 33), 0.3), ((17, 70), 0.25), ((48, 48), 0.36), ((40, 40), 0.08), ((64, 63), 0.02)];
        for (size, walls) in sizes.into_iter().chain([((300, 9), 0.01), ((7, 260), 0.01)]) {
            let twin = Twin::random(&mut rng, size, walls, has_diagonals);
            let used = twin.compare_scenario(&mut rng, Request::default());
            assert_eq!(used, 2, "{size:?} {has_diagonals}");
        }
    }
}

#[test]
fn small_maps_and_those_without_corners_have_no_landmarks() {
    let mut rng = Rng::with_seed(4);
    for round in 0..40 {
        let (size, walls) = ((rng.usize(1..6), rng.usize(1..5)), f64::from(round % 4) / 10.0);
        assert_eq!(
            Twin::random(&mut rng, size, walls, round < 20).compare_scenario(&mut rng, Request::default()),
            1
        );
    }
}

#[test]
fn jump_points_and_landmarks_stay_within_the_memory_limit() {
    let mut rng = Rng::with_seed(3);
    let twin = Twin::random(&mut rng, (64, 64), 0.3, false);
    let used = [150_000, 500_000, 1_500_000]
        .map(|memory| twin.compare_scenario(&mut rng.clone(), Request { memory, ..Request::default() }));
    assert_eq!(used, [0, 1, 2]);
}
