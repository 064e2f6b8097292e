//! The stores and the tree that a stack is searched with, and how it is written.

use std::fmt::{self, Write};

use fewest::{Method, Search};
use fewest_puzzle::Direction;
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{Notation, Puzzle};

use super::look::{Shown, look};
use super::rank::StackRank;
use super::rules::Pancakes;
use super::stack::Stack;
use super::tree::GapTree;

impl<S: Stack> Puzzle for Pancakes<S> {
    fn start(&self) -> S {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let mut search = Search::keyed(self).packed(self.packing.clone());
        if let Some(rank) = StackRank::new(self) {
            search = search.ranked(rank);
        }
        if self.has_repeats() {
            // Many orders of flips give the same stack then, and IDA* would try them all.
            return search.prefer(Method::AStar);
        }
        // The conditions on `S` are constants, so a type compiles only the stores and trees that it can use.
        search = search.prefer(Method::IdaStar);
        if const { S::MAX_FACES <= 62 } {
            let sides = if self.burnt { 2u64.saturating_pow(self.len as u32) } else { 1 };
            search = search.permutation_blocks_with(self.len, sides);
            if let Some(tree) = GapTree::<S, 32>::new(self) {
                return search.tree(tree);
            }
        }
        if const { S::MAX_FACES > 30 && S::MAX_FACES <= 62 }
            && let Some(tree) = GapTree::<S, 64>::new(self)
        {
            return search.tree(tree);
        }
        if const { S::MAX_FACES > 62 }
            && let Some(tree) = GapTree::<S, 256>::new(self)
        {
            return search.tree(tree);
        }
        search
    }

    fn write_move(&self, count: &u16, out: &mut impl Write) -> fmt::Result {
        write!(out, "flip {count}")
    }

    fn notation(&self) -> Notation {
        Notation::Phrases
    }

    fn write_state(&self, stack: &S, out: &mut impl Write) -> fmt::Result {
        out.write_str(&text(&self.sizes, &pancakes(self, stack)))
    }

    fn question(&self) -> Question {
        let stack = text(&self.sizes, &pancakes(self, &self.start));
        let stack = Vec::from_iter(stack.split_whitespace()).join(" ");
        let sides = if self.burnt { " and every burnt side down" } else { "" };
        Question::new(
            format!("{}, from the top: {stack}.", self.title()),
            format!("Sort them, with the smallest on top{sides}."),
        )
    }

    fn look(&self, _: &[S]) -> Option<Look<'_, S>> {
        Some(look(&self.sizes, self.len, |stack| pancakes(self, stack)))
    }

    fn title(&self) -> String {
        let repeats =
            if self.has_repeats() { format!(" of {} sizes", self.sizes.len()) } else { String::new() };
        format!("{} {}pancakes{repeats}", self.len, if self.burnt { "burnt " } else { "" })
    }
}

fn pancakes<S: Stack>(rules: &Pancakes<S>, stack: &S) -> Vec<Shown> {
    let side = |depth| if rules.is_turned(stack, depth) { Direction::Up } else { Direction::Down };
    (0..rules.len).map(|depth| (stack.digit(depth) as usize, rules.burnt.then(|| side(depth)))).collect()
}

/// The sizes in columns of one width.
fn text(sizes: &[u64], pancakes: &[Shown]) -> String {
    let digits = sizes.last().and_then(|largest| largest.checked_ilog10()).unwrap_or(0) as usize + 1;
    let column = |&(label, burnt): &Shown| {
        let (sign, width) =
            (if burnt == Some(Direction::Up) { "-" } else { "" }, digits + usize::from(burnt.is_some()));
        format!("{:>width$}", format!("{sign}{}", sizes[label]))
    };
    Vec::from_iter(pancakes.iter().map(column)).join(" ")
}
