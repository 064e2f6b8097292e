//! IDA* under the pattern databases.

use std::sync::atomic::Ordering::Relaxed;

use fewest::Tree;

use super::atlas::MOST_CELLS;
use super::databases::{Databases, Reading};
use super::rules::{Order, Sliding};
use crate::grid::Direction;

/// Each pass visits about this many times the nodes of the one before.
const GROWTH: u64 = 6;
const CELL_BITS: usize = 5;
const NO_CELL: u8 = 31;

pub struct Slides<'a, S> {
    rules: &'a Sliding<'a, S>,
    /// For the blank's cell and the one it came from, the cells it may go to, and then [`NO_CELL`].
    onward: Box<[[[u8; 4]; 32]; 32]>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    databases: &'a Databases,
    reading: Reading,
    /// The home of the tile in each cell, and 0 in the blank's.
    homes: u128,
    blank: u8,
    previous: u8,
}

impl Node<'_> {
    #[inline(always)]
    fn home(&self, cell: usize) -> usize {
        (self.homes >> (CELL_BITS * cell)) as usize % (1 << CELL_BITS)
    }
}

impl<'a, S: Order> Slides<'a, S> {
    /// `None` if the board has no databases.
    pub fn new(rules: &'a Sliding<'a, S>) -> Option<Self> {
        let cells = Some(rules.shape.cells()).filter(|cells| (2..=MOST_CELLS).contains(cells))?;
        let mut onward = Box::new([[[NO_CELL; 4]; 32]; 32]);
        for blank in 0..cells {
            let around = Direction::ALL.map(|direction| rules.shape.step(blank, direction));
            for previous in around.into_iter().flatten().chain([NO_CELL.into()]) {
                let others = around.into_iter().flatten().filter(|&cell| cell != previous);
                onward[blank][previous].iter_mut().zip(others).for_each(|(slot, cell)| *slot = cell as u8);
            }
        }
        Some(Self { rules, onward })
    }
}

impl<'a, S: Order> Tree for Slides<'a, S> {
    type State = S;
    type Node = Node<'a>;

    fn root(&self, start: &S, moves: usize, effort: u64) -> Option<Node<'a>> {
        let Sliding { atlas, patience, .. } = self.rules;
        atlas.effort.fetch_add(effort, Relaxed);
        atlas.prepare(effort * GROWTH, patience);
        let databases = atlas.strongest()?;
        let tiles = self.rules.cells_and_homes(start);
        let reading = databases.read(tiles.clone());
        // Each move changes the Manhattan distance by one.
        let is_possible =
            usize::from(databases.bound(&reading)) <= moves && self.rules.manhattan(start) % 2 == moves % 2;
        let homes = tiles.map(|(cell, home)| (home as u128) << (CELL_BITS * cell)).sum();
        let blank = self.rules.blank(start) as u8;
        is_possible.then_some(Node { databases, reading, homes, blank, previous: NO_CELL })
    }

    #[inline(always)]
    fn children(&self, node: &Node<'a>, left: usize, child: &mut impl FnMut(Node<'a>)) {
        let (databases, to) = (node.databases, usize::from(node.blank));
        let sums = databases.sums(&node.reading);
        if usize::from(sums[0].max(sums[1])) > left + 1 {
            return;
        }
        for blank in self.onward[to % 32][usize::from(node.previous) % 32] {
            if blank == NO_CELL {
                break;
            }
            let from = usize::from(blank);
            let home = node.home(from);
            let reading = databases.slide(&node.reading, sums, home, (from, to));
            let homes =
                node.homes ^ (home as u128) << (CELL_BITS * from) ^ (home as u128) << (CELL_BITS * to);
            child(Node { databases, reading, homes, blank, previous: node.blank });
        }
    }

    fn state(&self, node: &Node<'a>) -> S {
        let cells = (0..self.rules.shape.cells()).filter(|&cell| cell != usize::from(node.blank));
        self.rules.state_of(cells.map(|cell| node.home(cell)), node.blank.into())
    }
}
