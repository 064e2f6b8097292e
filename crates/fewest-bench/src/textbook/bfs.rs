//! BFS on numbered states, with an array of those seen where one fits.

use std::path::Path;

use anyhow::{Context, Result};

use super::{ARROWS, NAMES, TextMap};
use crate::answer::print_solution;

/// A state is the coins that are left, and then the cell in the low bits.
pub fn coins(file: &Path) -> Result<()> {
    let map = TextMap::read(file)?;
    let (bits, mut count) = (cell_bits(&map), 0);
    let mut coin_at = vec![0; map.text.len()];
    for cell in (0..map.text.len()).filter(|&cell| map.text[cell] == b'$') {
        coin_at[cell] = 1 << count;
        count += 1;
    }
    let step = |state, direction: usize| {
        let (left, cell) = split(state, bits);
        let next = map.steps(cell)[direction];
        map.is_open(next).then(|| (left & !coin_at[next]) << bits | next)
    };
    let is_goal = |state| map.text.get(state) == Some(&b'G');
    search(((1 << count) - 1) << bits | map.find(b'S')?, step, is_goal, array(1 << (count + bits)))
}

/// A state is the partner's cell, and then the walker's in the low bits.
pub fn mirror(file: &Path) -> Result<()> {
    let map = TextMap::read(file)?;
    let bits = cell_bits(&map);
    let step = |state, direction: usize| {
        let (partner, walker) = split(state, bits);
        let (walker, opposite) = (map.steps(walker)[direction], map.steps(partner)[direction ^ 1]);
        map.is_open(walker).then(|| (if map.is_open(opposite) { opposite } else { partner }) << bits | walker)
    };
    let is_goal = |state| {
        let (partner, walker) = split(state, bits);
        [0, 1, map.stride].contains(&partner.abs_diff(walker))
    };
    search(map.find(b'M')? << bits | map.find(b'S')?, step, is_goal, array(map.text.len() << bits))
}

/// A state is the head's last moves, the latest lowest, and then its cell in the low bits. Few of those numbers
/// are snakes, so they go in a hash set.
pub fn snake(file: &Path) -> Result<()> {
    let map = TextMap::read(file)?;
    let (bits, head) = (cell_bits(&map), map.find(b'S')?);
    let (mut tail, mut joints, mut count) = (head, 0, 0);
    let behind = |cell, direction: usize| map.steps(cell)[direction ^ 1];
    while let Some(direction) = (0..4).find(|&way| map.text.get(behind(tail, way)) == Some(&ARROWS[way])) {
        (tail, joints, count) = (behind(tail, direction), joints | direction << (2 * count), count + 1);
    }
    let step = |state, direction: usize| {
        let (joints, mut cell) = split(state, bits);
        let next = map.steps(cell)[direction];
        let bites = |joint: u32| {
            cell = behind(cell, joints >> (2 * joint) & 3);
            cell == next
        };
        let after = split(joints << 2 | direction, 2 * count).1;
        (map.is_open(next) && !(0..count).any(bites)).then_some(after << bits | next)
    };
    let mut seen = foldhash::HashSet::default();
    search(
        joints << bits | head,
        step,
        |state| map.text[split(state, bits).1] == b'G',
        |state| seen.insert(state),
    )
}

fn cell_bits(map: &TextMap) -> u32 {
    map.text.len().ilog2() + 1
}

/// The high part of a number, and its low `bits`.
fn split(number: usize, bits: u32) -> (usize, usize) {
    (number >> bits, number & ((1 << bits) - 1))
}

/// Says whether a state is seen for the first time.
fn array(states: usize) -> impl FnMut(usize) -> bool {
    let mut seen = vec![false; states];
    move |state| !std::mem::replace(&mut seen[state], true)
}

/// Prints the shortest way to a goal. The queue is kept, with each state's parent in it and its last move.
fn search(
    start: usize,
    step: impl Fn(usize, usize) -> Option<usize>,
    is_goal: impl Fn(usize) -> bool,
    mut is_new: impl FnMut(usize) -> bool,
) -> Result<()> {
    let (mut queue, mut at) = (vec![(start, 0u32, 0)], 0);
    is_new(start);
    while let Some(state) = Some(queue.get(at).context("no way through")?.0).filter(|&state| !is_goal(state))
    {
        for (direction, &name) in NAMES.iter().enumerate() {
            if let Some(next) = step(state, direction).filter(|&next| is_new(next)) {
                queue.push((next, at as u32, name));
            }
        }
        at += 1;
    }
    let mut names = Vec::new();
    while at > 0 {
        names.push(queue[at].2);
        at = queue[at].1 as usize;
    }
    print_solution(names.len(), names.iter().rev(), |&name, text| text.push(name))
}
