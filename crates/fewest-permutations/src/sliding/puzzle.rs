//! The stores and the tree that a board is searched with, and how it is written.

use std::fmt::{self, Write};

use fewest::{Method, Search};
use fewest_puzzle::Direction;
use fewest_puzzle::Puzzle;
use fewest_puzzle::look::{Look, Question};

use super::look::look;
use super::rank::BoardRank;
use super::rules::{Sliding, TileOrder};
use super::tree::BoardTree;

impl<S: TileOrder> Puzzle for Sliding<'_, S> {
    fn start(&self) -> S {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let mut search = Search::keyed(self).packed(self.packing.clone()).prefer(Method::IdaStar);
        if let Some(board_rank) =
            BoardRank::new(self, if self.ranks_from_start { &self.start } else { &self.goal })
        {
            search = search.ranked(board_rank);
        }
        if S::SUITS_BLOCKS && !self.shape.is_line() {
            search = search.permutation_blocks_with(self.tiles, self.shape.cells() as u64);
        }
        match BoardTree::new(self) {
            Some(tree) => search.tree(tree),
            None => search,
        }
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, state: &S, out: &mut impl Write) -> fmt::Result {
        let width = self.tiles.max(1).ilog10() as usize + 1;
        self.board(state).iter().enumerate().try_for_each(|(cell, number)| {
            let before = match cell {
                0 => "",
                _ if cell % self.shape.width == 0 => " / ",
                _ => " ",
            };
            write!(out, "{before}{number:>width$}")
        })
    }

    fn question(&self) -> Question {
        let [start, goal] = [&self.start, &self.goal].map(|state| {
            let mut text = String::new();
            self.write_state(state, &mut text).expect("a string takes any text");
            Vec::from_iter(text.split_whitespace()).join(" ")
        });
        let given = format!("A board of {} × {}: {start}.", self.shape.width, self.shape.height);
        Question::new(given, format!("Slide the tiles to {goal}."))
    }

    fn look(&self, _: &[S]) -> Option<Look<'_, S>> {
        Some(look(self.shape, &self.numbers, |state| self.cells_and_homes(state).collect()))
    }

    fn title(&self) -> String {
        let mut title = format!("sliding tiles, {}x{}, toward ", self.shape.width, self.shape.height);
        self.write_state(&self.goal, &mut title).expect("a string takes any text");
        title
    }

    fn input_bytes(&self) -> usize {
        self.heuristic.bytes()
    }
}
