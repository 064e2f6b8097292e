//! A function for each reader and stored format. A failure is a panic, a hang, excessive memory, or two searches
//! that disagree.

mod exercise;
mod grounding;
mod puzzles;
mod scratch;
mod stored;

// The reader is private to the command, so it is included as source.
#[path = "../../crates/fewest-cli/src/hosts.rs"]
mod hosts;

use fewest_puzzle::Notation::{Diagonals, Digits, Directions, Names, Phrases, Words};
use fewest_verbs::Scripts;

pub use grounding::grounding;
pub use puzzles::{graph, maps, maze, model, position, scenario, sokoban, twisty, typed};
pub use stored::{spill, table};

pub fn hosts(bytes: &[u8]) {
    let _ = hosts::read(&scratch::save("hosts", bytes));
}

pub fn moves(bytes: &[u8]) {
    let Ok(scripts) = Scripts::read(&scratch::save("moves", bytes), usize::MAX) else { return };
    for notation in [Directions, Diagonals, Digits, Phrases, Words, Names] {
        let names = scripts.get(0).into_iter().flat_map(|script| script.names(notation)).flatten();
        names.take(100_000).for_each(|name| assert!(notation.matches(&name, &name)));
    }
}
