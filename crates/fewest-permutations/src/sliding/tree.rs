//! The IDA* tree, with the pattern databases as its heuristic.

use std::sync::atomic::Ordering::Relaxed;

use fewest::Tree;
use fewest_puzzle::Direction;

use super::board::Shape;
use super::heuristic::MAX_CELLS;
use super::pattern_databases::{Lookup, PatternDatabases};
use super::rules::{Sliding, TileOrder};

/// Each iteration visits about this many times the nodes of the one before.
const GROWTH: u64 = 6;
const CELL_BITS: usize = 5;
const NO_CELL: u8 = 31;

pub struct BoardTree<'a, S> {
    rules: &'a Sliding<'a, S>,
    /// By the blank's cell and its previous one: the cells it may move to without undoing its last move, padded
    /// with [`NO_CELL`].
    onward: Box<[[[u8; 4]; 32]; 32]>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    databases: &'a PatternDatabases,
    lookup: Lookup,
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

impl<'a, S: TileOrder> BoardTree<'a, S> {
    /// `None` if the board has no databases.
    pub fn new(rules: &'a Sliding<'a, S>) -> Option<Self> {
        Some(Self { rules, onward: onward_cells(rules.shape)? })
    }
}

fn onward_cells(shape: Shape) -> Option<Box<[[[u8; 4]; 32]; 32]>> {
    let cells = Some(shape.cells()).filter(|cells| (2..=MAX_CELLS).contains(cells))?;
    let mut onward = Box::new([[[NO_CELL; 4]; 32]; 32]);
    for blank in 0..cells {
        let around = Direction::ALL.map(|direction| shape.step(blank, direction));
        for previous in around.into_iter().flatten().chain([NO_CELL.into()]) {
            let others = around.into_iter().flatten().filter(|&cell| cell != previous);
            onward[blank][previous].iter_mut().zip(others).for_each(|(slot, cell)| *slot = cell as u8);
        }
    }
    Some(onward)
}

impl<'a, S: TileOrder> Tree for BoardTree<'a, S> {
    type State = S;
    type Node = Node<'a>;

    fn root(&self, start: &S, moves: usize, effort: u64) -> Option<Node<'a>> {
        let heuristic = self.rules.heuristic;
        heuristic.effort.fetch_add(effort, Relaxed);
        heuristic.prepare(effort * GROWTH);
        let databases = heuristic.strongest()?;
        let tiles = self.rules.cells_and_homes(start);
        let lookup = databases.look_up(tiles.clone());
        // Each move changes the Manhattan distance by one.
        let is_possible =
            usize::from(databases.bound(&lookup)) <= moves && self.rules.manhattan(start) % 2 == moves % 2;
        let homes = tiles.map(|(cell, home)| (home as u128) << (CELL_BITS * cell)).sum();
        let blank = self.rules.blank(start) as u8;
        is_possible.then_some(Node { databases, lookup, homes, blank, previous: NO_CELL })
    }

    #[inline(always)]
    fn children(&self, node: &Node<'a>, left: usize, child: &mut impl FnMut(Node<'a>)) {
        let (databases, to) = (node.databases, usize::from(node.blank));
        let sums = databases.sums(&node.lookup);
        if usize::from(sums[0].max(sums[1])) > left + 1 {
            return;
        }
        for blank in self.onward[to % 32][usize::from(node.previous) % 32] {
            if blank == NO_CELL {
                break;
            }
            let from = usize::from(blank);
            let home = node.home(from);
            let lookup = databases.update(&node.lookup, sums, home, (from, to));
            let homes =
                node.homes ^ (home as u128) << (CELL_BITS * from) ^ (home as u128) << (CELL_BITS * to);
            child(Node { databases, lookup, homes, blank, previous: node.blank });
        }
    }

    fn state(&self, node: &Node<'a>) -> S {
        let cells = (0..self.rules.shape.cells()).filter(|&cell| cell != usize::from(node.blank));
        self.rules.state_of(cells.map(|cell| node.home(cell)), node.blank.into())
    }
}
