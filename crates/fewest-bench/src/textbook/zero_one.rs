//! 0-1 BFS on an array of costs and a deque.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result};

use super::{ARROWS, NAMES, TextMap};
use crate::answer::print_solution;
use crate::peer::graph::{Adjacency, print_route};

pub fn breach(file: &Path) -> Result<()> {
    let map = TextMap::read(file)?;
    let goal = map.text.iter().rposition(|&byte| byte == b'G').context("no goal")?;
    walk(&map, (map.find(b'S')?, goal), |_, _, to| map.text[to] == b'#')
}

pub fn arrows(file: &Path) -> Result<()> {
    let map = TextMap::read(file)?;
    walk(&map, (0, map.text.len() - 2), |from, direction, _| map.text[from] != ARROWS[direction])
}

/// From the first vertex to the last, where each toll is 0 or 1.
pub fn road(file: &Path) -> Result<()> {
    let graph = Adjacency::read(file)?;
    let mut parents = vec![0; graph.last as usize + 1];
    let moves =
        |from: usize| graph.leaving(from as u32).map(move |(to, toll)| (to as usize, toll != 0, from as u32));
    let cost = search((1, graph.last as usize), &mut parents, moves)?;
    let mut route = Vec::from_iter(std::iter::successors(Some(graph.last), |&town| {
        (town != 1).then(|| parents[town as usize])
    }));
    route.reverse();
    print_route(&route, cost)
}

/// Prints the cheapest walk. `is_paid` takes the cell left, the direction and the cell entered.
fn walk(
    map: &TextMap,
    (start, goal): (usize, usize),
    is_paid: impl Fn(usize, usize, usize) -> bool,
) -> Result<()> {
    let (mut entries, is_paid) = (vec![0; map.text.len()], &is_paid);
    let moves = |from| {
        let steps = map.steps(from).into_iter().enumerate().filter(|&(_, to)| map.has(to));
        steps.map(move |(direction, to)| (to, is_paid(from, direction, to), direction as u8))
    };
    let cost = search((start, goal), &mut entries, moves)?;
    let (mut names, mut cell) = (Vec::new(), goal);
    while cell != start {
        let direction = usize::from(entries[cell]);
        names.push(NAMES[direction]);
        cell = map.steps(cell)[direction ^ 1];
    }
    print_solution(cost, names.into_iter().rev(), |name, text| text.push(name))
}

/// The least cost. A move is a node, whether it is paid, and what to note in `entries` if it is the best so far.
fn search<T, M: Iterator<Item = (usize, bool, T)>>(
    (start, goal): (usize, usize),
    entries: &mut [T],
    moves: impl Fn(usize) -> M,
) -> Result<u32> {
    let (mut costs, mut deque) = (vec![u32::MAX; entries.len()], VecDeque::from([start as u32]));
    costs[start] = 0;
    loop {
        let from = deque.pop_front().context("no way through")? as usize;
        let cost = costs[from];
        if from == goal {
            return Ok(cost);
        }
        moves(from).for_each(|(to, is_paid, entry)| {
            if cost + u32::from(is_paid) < costs[to] {
                (costs[to], entries[to]) = (cost + u32::from(is_paid), entry);
                if is_paid { deque.push_back(to as u32) } else { deque.push_front(to as u32) }
            }
        });
    }
}
