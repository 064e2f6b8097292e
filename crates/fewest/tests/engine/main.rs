//! The engine from outside: every method and store against naive twins, and the faults it must not have.

mod agreement;
mod analysis;
mod batches;
mod best_first_batches;
mod bidirectional;
mod blocks;
mod breaches;
mod checkpoints;
mod closures;
mod faults;
mod fields;
mod limits;
mod ranks;
mod rebuilding;
mod scale;
mod solutions;
mod spaces;
mod symmetry;
mod tables;
mod trees;
mod zero_one_tiles;
