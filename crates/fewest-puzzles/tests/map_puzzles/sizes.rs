//! Both sides of each size at which a puzzle's store or encoding changes.

use fewest::Method::{self, AStar, Auto, Bfs, IdaStar};
use fewest_grids::{coins, mirror, right_hand};
use fewest_puzzle::{Request, Setup};

use crate::picture::Picture;
use crate::rules::compare_snake;
use crate::solve;

#[track_caller]
fn assert_cost<A: Setup + clap::Args>(text: &str, memory: usize, methods: &[Method], cost: usize) {
    for &method in methods {
        let reply = solve::<A>(text, Request { method, memory, ..Request::default() }).unwrap();
        assert_eq!((reply.cost, reply.stop), (Some(cost as u32), None), "{method}");
    }
}

/// There are `cells << coins` ranks. The memory keeps the table of tours small.
#[test]
fn coins_around_32_and_64_bits() {
    let below_32 = [(63, 26), (64, 25)];
    let below_64 = [(64, 26), (64, 57), (63, 58)];
    let packed = [(64, 58), (66, 63), (66, 64)];
    for (cells, coins) in below_32.into_iter().chain(below_64).chain(packed) {
        let text = format!("$S{}{}G", ".".repeat(cells - coins - 2), "$".repeat(coins - 1));
        assert_cost::<coins::Args>(&text, 1 << 20, &[Auto, Bfs, AStar, IdaStar], cells);
    }
}

/// There are `cells << 2 * joints` ranks, and past 64 bits a packing of two words or three. In a corridor that
/// leads right, every arrow has both its bits set.
#[test]
fn snakes_around_32_64_and_128_bits() {
    let ranked = [(63, 13), (64, 13), (63, 29)];
    let packed = [(64, 29), (64, 31), (64, 32), (64, 33), (256, 60), (257, 60), (80, 63)];
    for (cells, joints) in ranked.into_iter().chain(packed) {
        let text = format!("{}S...G{}", ">".repeat(joints), ".".repeat(cells - joints - 5));
        compare_snake(&Picture::of(&text));
    }
}

/// There are `cells * cells` ranks. The partner's cell is the higher digit, and it is numbered last.
#[test]
fn mirrors_around_32_bits() {
    for cells in [65_535, 65_536] {
        let floor = ".".repeat(cells - 9);
        assert_cost::<mirror::Args>(&format!("S.......M{floor}"), 1 << 30, &[Auto, Bfs, AStar, IdaStar], 4);
        let far = format!("S{floor}.......M");
        assert_cost::<mirror::Args>(&far, 1 << 30, &[AStar], (cells - 1) / 2);
    }
}

/// There are 4 ranks for each cell of the rectangle. The walk is in its last row.
#[test]
fn right_hand_around_32_bits() {
    for height in [32_767, 32_768] {
        let text = format!("#{}{}S..G", "\n".repeat(height - 1), "#".repeat(32_764));
        assert_cost::<right_hand::Args>(&text, 1 << 30, &[Auto, Bfs], 3);
    }
}
