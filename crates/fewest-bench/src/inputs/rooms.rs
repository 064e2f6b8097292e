//! A Moving AI map of rooms, and a scenario for it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use pathfinding::prelude::bfs_reach;

/// From one wall to the next.
const PITCH: usize = 8;
const DOOR_CHANCE: f64 = 0.8;

/// The scenario lies beside its map.
pub fn scenario_of(map: &Path) -> PathBuf {
    map.with_extension("map.scen")
}

/// Writes the map to `out`, and beside `file` queries between random cells that are connected.
pub fn write(
    side: usize,
    queries: usize,
    rng: &mut Rng,
    out: &mut impl Write,
    file: &Path,
) -> io::Result<()> {
    let is_in_room = |cell: usize| [cell % side, cell / side].iter().all(|line| !line.is_multiple_of(PITCH));
    let mut open: Vec<bool> = (0..side * side).map(is_in_room).collect();
    for wall in (PITCH..side).step_by(PITCH) {
        for room in (0..side).step_by(PITCH) {
            open[wall * side + room + rng.usize(1..PITCH)] = rng.f64() < DOOR_CHANCE;
            open[(room + rng.usize(1..PITCH)) * side + wall] = rng.f64() < DOOR_CHANCE;
        }
    }
    writeln!(out, "type octile\nheight {side}\nwidth {side}\nmap")?;
    for row in open.chunks(side) {
        writeln!(out, "{}", String::from_iter(row.iter().map(|&is_open| if is_open { '.' } else { '@' })))?;
    }

    // The top row and the left column are walls, so no step wraps.
    let steps = |&cell: &usize| {
        [cell - side, cell + side, cell - 1, cell + 1]
            .into_iter()
            .filter(|&next| open.get(next) == Some(&true))
    };
    let cells: Vec<usize> = bfs_reach((side / 2 + 1) * (side + 1), steps).collect();
    let mut scenario = b"version 1\n".to_vec();
    for _ in 0..queries {
        let [start, goal] = [(); 2].map(|()| cells[rng.usize(..cells.len())]);
        let [start, goal] = [start, goal].map(|cell| format!("{}\t{}", cell % side, cell / side));
        writeln!(scenario, "0\trooms.map\t{side}\t{side}\t{start}\t{goal}\t0")?;
    }
    fs::write(scenario_of(file), scenario)
}
