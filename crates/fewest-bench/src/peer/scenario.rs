//! A Moving AI scenario by `pathfinding`'s A*, with the usual bounds and with costs as integers.

use std::f64::consts::SQRT_2;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pathfinding::prelude::astar;

use crate::answer::print_solution;
use crate::inputs::rooms::scenario_of;

/// Their ratio is near enough to √2 to order walks of fewer than 13,860 diagonal steps.
const STRAIGHT: u32 = 13_860;
const DIAGONAL: u32 = 19_601;

/// A cell is an offset. Walls surround the map, and a row's length is a power of two, to spare a division.
struct Map {
    open: Vec<bool>,
    shift: u32,
}

/// Prints the shortest walk for each query of the scenario beside `file`.
pub fn scenario<const HAS_DIAGONALS: bool>(file: &Path) -> Result<()> {
    let map = Map::parse(&fs::read_to_string(file)?);
    for line in fs::read_to_string(scenario_of(file))?.lines().skip(1) {
        let numbers: Vec<u32> = line.split('\t').skip(4).take(4).map(str::parse).collect::<Result<_, _>>()?;
        let (start, goal) = (map.cell(numbers[0], numbers[1]), map.cell(numbers[2], numbers[3]));
        let walk = if HAS_DIAGONALS { map.eight_ways(start, goal) } else { map.four_ways(start, goal) };
        let names: Vec<&str> =
            walk.context("no way through")?.windows(2).map(|step| map.name(step)).collect();
        let diagonals = names.iter().filter(|name| name.len() == 2).count();
        let cost = (names.len() - diagonals) as f64 + diagonals as f64 * SQRT_2;
        print_solution(cost, names, |name, text| text.extend_from_slice(name.as_bytes()))?;
    }
    Ok(())
}

impl Map {
    fn parse(text: &str) -> Self {
        let rows: Vec<&str> = text.lines().skip(4).collect();
        let shift = (rows[0].len() + 2).next_power_of_two().ilog2();
        let mut open = vec![false; (rows.len() + 2) << shift];
        for (row, cells) in rows.iter().zip(open.chunks_mut(1 << shift).skip(1)) {
            row.bytes().zip(&mut cells[1..]).for_each(|(byte, cell)| *cell = byte == b'.');
        }
        Self { open, shift }
    }

    fn cell(&self, x: u32, y: u32) -> u32 {
        ((y + 1) << self.shift) + x + 1
    }

    fn column_and_row(&self, cell: u32) -> (u32, u32) {
        (cell & ((1 << self.shift) - 1), cell >> self.shift)
    }

    fn gaps(&self, one: u32, other: u32) -> (u32, u32) {
        let (one, other) = (self.column_and_row(one), self.column_and_row(other));
        (one.0.abs_diff(other.0), one.1.abs_diff(other.1))
    }

    fn name(&self, step: &[u32]) -> &'static str {
        let (from, to) = (self.column_and_row(step[0]), self.column_and_row(step[1]));
        [["UL", "U", "UR"], ["L", "", "R"], ["DL", "D", "DR"]][(to.1 + 1 - from.1) as usize]
            [(to.0 + 1 - from.0) as usize]
    }

    fn four_ways(&self, start: u32, goal: u32) -> Option<Vec<u32>> {
        let row = 1 << self.shift;
        let steps = |&cell: &u32| {
            let neighbours = [cell - row, cell + row, cell - 1, cell + 1];
            neighbours.into_iter().filter(|&next| self.open[next as usize]).map(|next| (next, 1))
        };
        let bound = |&cell: &u32| {
            let (columns, rows) = self.gaps(cell, goal);
            columns + rows
        };
        Some(astar(&start, steps, bound, |&cell| cell == goal)?.0)
    }

    fn eight_ways(&self, start: u32, goal: u32) -> Option<Vec<u32>> {
        let row = 1 << self.shift;
        let steps = |&cell: &u32| {
            let is_open = |cell: u32| self.open[cell as usize];
            let (mut steps, mut len) = ([(0, 0); 8], 0);
            let mut offer = |next, cost, clears_corners: bool| {
                steps[len] = (next, cost);
                len += usize::from(clears_corners & is_open(next));
            };
            for next in [cell - row, cell + row, cell - 1, cell + 1] {
                offer(next, STRAIGHT, true);
            }
            for ahead in [cell - row, cell + row] {
                offer(ahead - 1, DIAGONAL, is_open(ahead) & is_open(cell - 1));
                offer(ahead + 1, DIAGONAL, is_open(ahead) & is_open(cell + 1));
            }
            steps.into_iter().take(len)
        };
        let bound = |&cell: &u32| {
            let (columns, rows) = self.gaps(cell, goal);
            columns.abs_diff(rows) * STRAIGHT + columns.min(rows) * DIAGONAL
        };
        Some(astar(&start, steps, bound, |&cell| cell == goal)?.0)
    }
}
