//! A breadth-first search in terms of keys, before it has a store.

use std::sync::Arc;

use super::bfs::Wanted;
use crate::kernel::Kernel;
use crate::store::blocks::MoveTables;

/// Which keys there can be.
#[derive(Clone)]
pub enum KeySpace {
    /// Any words.
    Packed,
    /// One word, below this count.
    Ranked(u64),
    /// One word: a block and a bit.
    Blocks(Arc<MoveTables>),
}

#[derive(Clone)]
pub struct KeyQuery<'a> {
    pub kernel: Box<dyn Kernel + 'a>,
    pub starts: Vec<u64>,
    /// If they are listed, and the store can look them up.
    pub goals: Option<Vec<u64>>,
    pub wanted: Wanted,
    pub is_reversible: bool,
}
