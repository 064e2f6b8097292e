//! The engine from outside: every method and store against naive twins, and the faults it must not have.

mod agreement;
mod blocks;
mod breaches;
mod closures;
mod faults;
mod limits;
mod ranks;
mod scale;
mod solutions;
mod spaces;
mod tables;
mod trees;
