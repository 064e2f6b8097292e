//! A function for each reader and stored format. Any result is right but a panic, a hang or a glut of memory.

mod puzzles;
mod scratch;
mod stored;
mod stroll;

// The command is a binary, so its own readers are taken by their source.
#[path = "../../crates/fewest-cli/src/hosts.rs"]
mod hosts;
#[allow(dead_code, reason = "only its reading is fuzzed")]
#[path = "../../crates/fewest-cli/src/check/script.rs"]
mod script;

use fewest_puzzles::Notation::{Diagonals, Digits, Directions, Names, Phrases, Words};

pub use puzzles::{graph, maps, maze, model, position, scenario, sokoban, twisty, typed};
pub use stored::{spill, table};

pub fn hosts(bytes: &[u8]) {
    let _ = hosts::read(&scratch::save("hosts", bytes));
}

pub fn moves(bytes: &[u8]) {
    let source: script::Source = stroll::arguments("--moves-file FILE", &scratch::save("moves", bytes));
    let Ok(scripts) = source.read(usize::MAX) else { return };
    for notation in [Directions, Diagonals, Digits, Phrases, Words, Names] {
        let names = scripts.get(0).into_iter().flat_map(|script| script.names(notation));
        names.for_each(|name| assert!(notation.matches(&name, &name)));
    }
}
