//! A twisty puzzle as its file gives it, in either format.

use std::collections::BTreeSet;
use std::ops::Range;

use fewest_puzzle::input::{InputError, quote};
use indexmap::IndexMap;

use super::algorithm::{MoveResolver, evaluate};
use super::transformation::Transformation;

pub struct Definition {
    pub name: String,
    /// That of its file.
    pub format: &'static str,
    pub sets: Vec<Set>,
    pub goal: Position,
    /// Whether the goal numbers its pieces from 0 or from 1.
    pub first_number: u64,
    pub identity: Transformation,
    pub moves: IndexMap<String, Named>,
    /// A slot, and a kind of piece that no move may leave there.
    pub illegal: BTreeSet<(usize, u8)>,
}

pub struct Set {
    pub name: String,
    pub slots: Range<usize>,
    pub orientations: u8,
    /// By rising number.
    pub kinds: Vec<Kind>,
}

/// A class of identical pieces in a set.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Its number in the goal.
    pub number: u64,
    /// How many of its orientations are told apart. It divides the set's.
    pub orientations: u8,
}

/// For each slot, the kind of its piece and that piece's orientation.
#[derive(Clone)]
pub struct Position {
    pub kinds: Vec<u8>,
    pub twists: Vec<u8>,
}

pub struct Named {
    pub transformation: Transformation,
    /// Whether solutions may use it. Rotations and aliases appear only in scrambles.
    pub solves: bool,
}

impl Definition {
    /// The goal after the moves of `scramble`.
    pub fn scrambled(&self, scramble: &str) -> Result<Position, InputError> {
        let Transformation { from, twists, .. } = evaluate(scramble, &mut Lookup(self), 0)?;
        let mut position = self.goal.clone();
        for set in &self.sets {
            for slot in set.slots.clone() {
                let (from, twist) = (usize::from(from[slot]), twists[slot]);
                let kind = self.goal.kinds[from];
                position.kinds[slot] = kind;
                position.twists[slot] =
                    (self.goal.twists[from] + twist) % set.kinds[usize::from(kind)].orientations;
            }
        }
        Ok(position)
    }
}

struct Lookup<'a>(&'a Definition);

impl MoveResolver for Lookup<'_> {
    fn identity(&self) -> Transformation {
        self.0.identity.clone()
    }

    fn find(&mut self, name: &str, _: usize) -> Result<Option<Transformation>, InputError> {
        Ok(self.0.moves.get(name).map(|named| named.transformation.clone()))
    }
}

impl Set {
    /// Such as `the set "EDGES" has ...`.
    pub fn error(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(format!("the set {} {cause}", quote(&self.name)))
    }

    /// Fails unless the set has this orientation.
    pub fn twist(&self, given: u64) -> Result<u8, InputError> {
        let twist = u8::try_from(given).ok().filter(|&twist| twist < self.orientations);
        twist.ok_or_else(|| {
            self.error(format!("has orientations 0 to {}, not {given}", self.orientations - 1))
        })
    }

    pub fn kind_of(&self, number: u64) -> Option<u8> {
        self.kinds.binary_search_by_key(&number, |kind| kind.number).ok().map(|kind| kind as u8)
    }
}
