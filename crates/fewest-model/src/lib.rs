//! The model language: a puzzle of your own in a dozen lines. `docs/models` has its tutorial and reference.
//! The language is promised; this crate is internal to the `fewest` command, and may change in any release.
//!
//! | Stage | Module | Makes |
//! | --- | --- | --- |
//! | Parse | `syntax` | A syntax tree |
//! | Check | `check` | A `program` of operations on single numbers, which its interpreter can run |
//! | Unroll | `unroll` | A graph of what each move tests and changes, with constants folded |
//! | Analyse | `analysis` | The kind of costs, and whether states are permutations |
//! | Compile | `bytecode`, `native` | Bytecode, and later machine code, for the graph |
//! | Run | `executor`, `tiers` | Successors: from the fastest tier so far, and from the interpreter for every runtime error |
//! | Ground | `ground` | Cells and operators, from which `fewest_operators` derives a search |
//! | Search | `space` | A [`Puzzle`](fewest_puzzle::Puzzle), which begins with the plain search and goes on with the derived one |

mod analysis;
mod bytecode;
mod check;
mod diagnostic;
mod executor;
mod ground;
mod limits;
mod model;
mod native;
mod pack;
mod program;
mod report;
mod runtime_error;
mod setting;
mod setup;
mod source;
mod space;
mod syntax;
mod tiers;
mod unroll;

pub use setting::Setting;
pub use setup::Args;

#[cfg(test)]
mod tests;
