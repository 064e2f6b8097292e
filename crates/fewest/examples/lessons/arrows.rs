//! A grid of arrows: a step along one is free, and any other costs 1. Each way finds the cost to every cell.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::Tally;

const SIDE: usize = 300;
const CELLS: usize = SIDE * SIDE;
const UNSEEN: u64 = u64::MAX;

static ARROWS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..CELLS).map(|_| rng.u8(..4)).collect()
});

fn steps(cell: usize) -> impl Iterator<Item = (usize, u64)> {
    let (x, y) = (cell % SIDE, cell / SIDE);
    let targets = [(x, y.wrapping_sub(1)), (x, y + 1), (x.wrapping_sub(1), y), (x + 1, y)];
    let inside = (0..).zip(targets).filter(|&(_, (x, y))| x < SIDE && y < SIDE);
    inside.map(move |(arrow, (x, y))| (y * SIDE + x, u64::from(arrow != ARROWS[cell])))
}

fn start() -> Vec<u64> {
    (0..CELLS).map(|cell| if cell == 0 { 0 } else { UNSEEN }).collect()
}

/// For each cost in turn, looks through the whole grid for its cells, and floods on from them.
pub fn rescan_for_each_cost() -> Tally {
    let (mut costs, mut work) = (start(), 0);
    for cost in 0.. {
        let mut flood = Vec::from_iter((0..CELLS).filter(|&cell| costs[cell] == cost));
        work += CELLS as u64;
        if flood.is_empty() {
            break;
        }
        while let Some(cell) = flood.pop() {
            for (next, toll) in steps(cell) {
                if cost + toll < costs[next] {
                    costs[next] = cost + toll;
                    flood.extend((toll == 0).then_some(next));
                }
            }
        }
    }
    Tally { answer: costs[CELLS - 1], work }
}

/// 0-1 BFS, with a switch for each of the two things that it must do.
fn on_a_deque(may_improve: bool, free_moves_first: bool) -> Tally {
    let (mut costs, mut queue, mut work) = (start(), VecDeque::from([(0, 0)]), 0);
    while let Some((cell, cost)) = queue.pop_front() {
        if cost > costs[cell] {
            continue;
        }
        work += 1;
        for (next, toll) in steps(cell) {
            if if may_improve { cost + toll < costs[next] } else { costs[next] == UNSEEN } {
                costs[next] = cost + toll;
                let place = if toll == 0 && free_moves_first { 0 } else { queue.len() };
                queue.insert(place, (next, cost + toll));
            }
        }
    }
    Tally { answer: costs[CELLS - 1], work }
}

pub fn fix_on_first_sight() -> Tally {
    on_a_deque(false, true)
}

pub fn free_moves_to_the_back() -> Tally {
    on_a_deque(true, false)
}

pub fn zero_one() -> Tally {
    on_a_deque(true, true)
}
