//! The state of the pass. Each other module adds the methods for one part of the language.

use foldhash::HashMap;

use super::fingerprint::RulesDigest;
use super::jump::Frame;
use super::scope::Scope;
use super::term::Term;
use crate::program::{Atom, Block, COST, Domain, Program, Slot};

pub struct Checker<'a> {
    pub text: &'a str,
    pub program: Program,
    pub scope: Scope<'a>,
    pub digest: RulesDigest,
    /// The operations so far of the innermost block.
    pub block: Block,
    pub next_slot: Slot,
    /// The lowest slot read through a name, which tells whether an expression is constant. Reading the state
    /// counts as slot 0.
    pub earliest_read: Slot,
    pub depth: usize,
    /// The interpreter's steps on constants.
    pub steps: u64,
    /// The bits of the state, as its limit counts them.
    pub state_size: u64,
    /// What a jump may leave, the innermost last.
    pub frames: Vec<Frame>,
    /// The place of each type of tuple in the layout.
    pub products: HashMap<Vec<Domain>, u32>,
    /// The atoms of the hash table of a set, by those of the set.
    pub hash_tables: HashMap<Vec<Atom>, Vec<Atom>>,
    /// The set of the cells of a ragged map, by the map's atoms.
    pub ragged_cells: HashMap<Vec<Atom>, Term>,
    /// Whether a `start` is being checked.
    pub in_start: bool,
}

impl<'a> Checker<'a> {
    pub fn new(text: &'a str, rules_text: &str) -> Self {
        Self {
            text,
            program: Program::empty(),
            scope: Scope::new(text),
            digest: RulesDigest::new(rules_text),
            block: Block::new(),
            next_slot: COST + 1,
            earliest_read: Slot::MAX,
            depth: 0,
            steps: 0,
            state_size: 0,
            frames: Vec::new(),
            products: HashMap::default(),
            hash_tables: HashMap::default(),
            ragged_cells: HashMap::default(),
            in_start: false,
        }
    }
}
