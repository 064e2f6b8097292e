use std::collections::HashSet;

use serde_json::{Value, json};

use crate::run::feed;

type Cell = (usize, usize);

/// The rules written plainly, with a set of the states met.
struct Twin<'a>(Vec<&'a [u8]>);

impl Twin<'_> {
    fn at(&self, (x, y): Cell) -> u8 {
        *self.0.get(y).and_then(|row| row.get(x)).unwrap_or(&b'#')
    }

    fn step(&self, (x, y): Cell, heading: usize) -> Option<Cell> {
        let cell = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)][heading];
        (self.at(cell) != b'#').then_some(cell)
    }

    fn walk(&self, start: (Cell, usize), end: u8) -> Vec<(Cell, usize)> {
        let (mut walk, mut seen) = (vec![start], HashSet::new());
        while let Some(&(cell, heading)) = walk.last().filter(|&&at| self.at(at.0) != end && seen.insert(at))
        {
            let mut ways = [1, 0, 3, 2].into_iter().map(|turn| (heading + turn) % 4);
            walk.extend(ways.find_map(|way| Some((self.step(cell, way)?, way))));
        }
        walk
    }

    /// The moves and `covered`, or nulls.
    fn solve(&self, facing: usize) -> [Value; 2] {
        let find = |(y, row): (usize, &&[u8])| Some((row.iter().position(|&mark| mark == b'S')?, y));
        let start = self.0.iter().enumerate().find_map(find).unwrap();
        let there = self.walk((start, facing), b'G');
        let (end, heading) = there[there.len() - 1];
        if self.at(end) != b'G' {
            return [Value::Null, Value::Null];
        }
        let back = self.walk((end, (heading + 2) % 4), b'S');
        let (mut reachable, mut pending) = (HashSet::from([start]), vec![start]);
        while let Some(cell) = pending.pop() {
            pending
                .extend((0..4).filter_map(|way| self.step(cell, way)).filter(|&next| reachable.insert(next)));
        }
        let visited: HashSet<Cell> = there.iter().chain(&back).map(|&(cell, _)| cell).collect();
        [there[1..].iter().map(|&(_, way)| &"URDL"[way..=way]).collect(), json!(visited == reachable)]
    }
}

fn compare(map: &str, facing: usize) -> [Value; 2] {
    let want = Twin(map.lines().map(str::as_bytes).collect()).solve(facing);
    for method in ["auto", "bfs"] {
        let line =
            format!("solve right-hand - --json --method {method} --facing {}", &"urdl"[facing..=facing]);
        let result = feed(&line, map).json(want[0].is_null().into());
        assert!([&result["moves"], &result["covered"]] == [&want[0], &want[1]], "{line}\n{map}");
        assert_eq!(result["cost"], json!(want[0].as_array().map(Vec::len)));
    }
    want
}

#[test]
fn random_maps_agree_with_the_plain_rules() {
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(1), HashSet::new());
    for _ in 0..200 {
        let (width, height) = (random.usize(2..8), random.usize(2..8));
        let mut cells = Vec::from_iter((0..width * height).map(|_| ["#", ".", "."][random.usize(..3)]));
        cells[..2].copy_from_slice(&["S", "G"]);
        random.shuffle(&mut cells);
        let map = Vec::from_iter(cells.chunks(width).map(|row| row.concat())).join("\n");
        outcomes.insert(compare(&map, random.usize(..4))[1].as_bool());
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn walks_of_many_strides_end_or_come_round() {
    let corridor = ".".repeat(40_000);
    assert_eq!(compare(&format!("{corridor}S{corridor}G"), 2)[1], true);
    assert_eq!(compare(&format!("{corridor}S{corridor}#G"), 2)[1], Value::Null);
}

#[test]
fn only_the_forced_walk_is_valid() {
    assert_eq!(feed("check right-hand - --moves LRR --json", ".SG").json(0)["cost"], 3);
    assert_eq!(feed("check right-hand - --moves R --json", ".SG").json(1)["at"], 1);
    assert_eq!(feed("census right-hand - --json", ".S.").json(0)["states"], 5);
}
