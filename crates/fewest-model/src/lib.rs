//! The model language: a puzzle of your own in a dozen lines. `docs/models` has its tutorial and reference.
//! The language is promised; this crate is internal to the `fewest` command, and may change in any release.
//!
//! | Stage | Module | Makes |
//! | --- | --- | --- |
//! | Parse | `syntax` | A tree |
//! | Check | `check` | A `program` of operations on single numbers, which its interpreter can run |
//! | Unroll | `unroll` | A graph of what each move tests and changes, with constants folded |
//! | Compile | `native` | Machine code for the graph |
//! | Run | `machine` | Moves: from the interpreter at first and for every fault, and else from machine code |
//! | Search | `space` | A [`Puzzle`](fewest_puzzles::Puzzle), with every store that the model allows |

mod check;
mod limits;
mod machine;
mod mistake;
mod model;
mod native;
mod program;
mod setup;
mod source;
mod space;
mod syntax;
mod unroll;

pub use setup::Args;

#[cfg(test)]
mod tests;
