//! A text maze by `pathfinding`'s BFS.

use std::path::Path;

use anyhow::{Context, Result};
use pathfinding::prelude::bfs;

use crate::answer::print_solution;

/// Prints the shortest walk from `S` to `G`.
pub fn maze(file: &Path) -> Result<()> {
    let cells = solve(&std::fs::read(file)?)?;
    print_solution(cells.len() as u64 - 1, cells.windows(2), |step, name| {
        name.push(match i64::from(step[1]) - i64::from(step[0]) {
            ..-1 => b'U',
            -1 => b'L',
            1 => b'R',
            _ => b'D',
        });
    })
}

/// The text is the map: a cell is its offset, and line ends are walls.
pub fn solve(text: &[u8]) -> Result<Vec<u32>> {
    let stride = text.iter().position(|&byte| byte == b'\n').context("no rows")? as u32 + 1;
    let start = text.iter().position(|&byte| byte == b'S').context("no start")? as u32;
    let goal = text.iter().rposition(|&byte| byte == b'G').context("no goal")? as u32;
    let steps = |&cell: &u32| {
        [cell.wrapping_sub(stride), cell + stride, cell.wrapping_sub(1), cell + 1]
            .into_iter()
            .filter(|&next| text.get(next as usize).is_some_and(|&byte| byte > b'#'))
    };
    bfs(&start, steps, |&cell| cell == goal).context("no way through")
}
