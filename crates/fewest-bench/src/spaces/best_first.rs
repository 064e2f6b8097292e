//! Two searches of about ten million states, by Dijkstra and by A*.

use std::convert::Infallible;

use anyhow::{Context, Result};
use fewest::{Costs, Estimate, Method, Search, Space, pack};

use super::pancakes::Stack;
use super::{Pancakes, Rules};

/// The least cost from sorted to a stack of 11 pancakes, where a flip costs the pancakes that it lifts.
pub fn dijkstra(threads: usize) -> Result<u32> {
    let search = Search::new(&WeightedFlips).packed(Pancakes::<11>::packing()).method(Method::Bfs);
    search.threads(threads).solve([Pancakes::<11>::START])?.cost().context("there is no path")
}

/// The fewest moves that solve a fifteen-puzzle, by the Manhattan distance.
pub fn astar(threads: usize) -> Result<u32> {
    let search = Search::new(&Fifteen).packed(pack::word(|&board: &u64| board, |word| word));
    search.method(Method::AStar).threads(threads).solve([Fifteen::START])?.cost().context("there is no path")
}

struct WeightedFlips;

impl Space for WeightedFlips {
    type State = Stack<11>;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Any
    }

    #[inline]
    fn moves(&self, &stack: &Stack<11>, next: &mut impl FnMut((), Stack<11>, u32)) -> Result<(), Infallible> {
        Pancakes::<11>::successors(stack).zip(2..).for_each(|(flipped, lifted)| next((), flipped, lifted));
        Ok(())
    }

    fn is_goal(&self, stack: &Stack<11>) -> Result<bool, Infallible> {
        Ok(stack.0 == 0xA97_4856_2301)
    }
}

/// A nibble for each cell holds its tile. The blank is 0, and tile i belongs in cell i.
struct Fifteen;

impl Fifteen {
    const START: u64 = 0xE624_9D7A_CF18_5B30;
}

impl Space for Fifteen {
    type State = u64;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, &board: &u64, next: &mut impl FnMut((), u64, u32)) -> Result<(), Infallible> {
        let filled = (board | board >> 1 | board >> 2 | board >> 3) | !0x1111_1111_1111_1111;
        let blank = filled.trailing_ones() / 4;
        let sides = [(blank >= 4, -4), (blank < 12, 4), (blank % 4 > 0, -1), (blank % 4 < 3, 1)];
        for (_, step) in sides.into_iter().filter(|&(is_inside, _)| is_inside) {
            let cell = blank.wrapping_add_signed(step);
            let tile = board >> (4 * cell) & 15;
            next((), board ^ tile << (4 * cell) ^ tile << (4 * blank), 1);
        }
        Ok(())
    }

    fn is_goal(&self, &board: &u64) -> Result<bool, Infallible> {
        Ok(board == 0xFEDC_BA98_7654_3210)
    }

    #[inline]
    fn estimate(&self, &board: &u64) -> Estimate<u32> {
        let distance = |cell: u32| {
            let tile = (board >> (4 * cell)) as u32 & 15;
            u32::from(tile != 0) * ((cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4))
        };
        Estimate::AtLeast((0..16).map(distance).sum())
    }
}
