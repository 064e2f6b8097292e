//! Validates and assembles a definition, for either format.

use fewest_puzzle::input::{InputError, quote};
use indexmap::IndexMap;

use crate::twisty::algorithm::{MoveResolver, evaluate};
use crate::twisty::definition::{Definition, Kind, Named, Position, Set};
use crate::twisty::transformation::Transformation;

const MAX_PIECES: u64 = 255;
const MAX_ORIENTATIONS: u64 = 127;
const MAX_SLOTS: usize = 2048;
const MAX_NAMES: usize = 1024;
/// The most names looked up to evaluate all the derived moves.
const MAX_STEPS: usize = 100_000;

#[derive(Default)]
pub struct DefinitionBuilder {
    pub name: String,
    pub sets: Vec<Set>,
    goal: Vec<Piece>,
    moves: IndexMap<String, (Body, bool)>,
    steps: usize,
}

/// What a file says is in a slot.
#[derive(Clone, Copy)]
pub struct Piece {
    pub number: u64,
    pub twist: u8,
    /// How many orientations are told apart, if the file says.
    pub orientations: Option<u64>,
}

pub enum Body {
    Given(Transformation),
    /// Other moves, and the line that lists them.
    Derived(String, Option<u64>),
    /// Being evaluated. Meeting it again means a cycle.
    Pending,
}

impl DefinitionBuilder {
    pub fn add_set(&mut self, name: &str, (pieces, orientations): (u64, u64)) -> Result<(), InputError> {
        let slots = self.goal.len()..self.goal.len() + pieces.min(MAX_PIECES) as usize;
        let set = Set { name: name.into(), slots, orientations: orientations as u8, kinds: Vec::new() };
        if self.sets.iter().any(|other| other.name == name) {
            return Err(set.error("is declared twice"));
        } else if !(1..=MAX_PIECES).contains(&pieces) {
            return Err(set.error(format!("has {pieces} pieces; give 1 to {MAX_PIECES}")));
        } else if !(1..=MAX_ORIENTATIONS).contains(&orientations) {
            return Err(set.error(format!("has {orientations} orientations; give 1 to {MAX_ORIENTATIONS}")));
        } else if set.slots.end > MAX_SLOTS {
            return Err(set.error(format!("takes the puzzle past {MAX_SLOTS} pieces")));
        }
        let pieces = in_order(&set, 0);
        self.goal.extend(&pieces);
        self.sets.push(set);
        self.set_goal(self.sets.len() - 1, &pieces)
    }

    /// Makes the goal of every set its pieces in order, from `first`.
    pub fn number_from(&mut self, first: u64) -> Result<(), InputError> {
        (0..self.sets.len()).try_for_each(|set| self.set_goal(set, &in_order(&self.sets[set], first)))
    }

    pub fn set_goal(&mut self, set: usize, pieces: &[Piece]) -> Result<(), InputError> {
        let set = &mut self.sets[set];
        let all = u64::from(set.orientations);
        set.kinds.clear();
        for (piece, goal) in checked(set, pieces)?.iter().zip(&mut self.goal[set.slots.clone()]) {
            let (number, orientations) = (piece.number, piece.orientations.unwrap_or(all));
            if !all.is_multiple_of(orientations) {
                return Err(
                    set.error(format!("has {all} orientations, which {orientations} does not divide"))
                );
            }
            match set.kinds.binary_search_by_key(&number, |kind| kind.number) {
                Ok(kind) if u64::from(set.kinds[kind].orientations) == orientations => {}
                Ok(_) => {
                    return Err(
                        set.error(format!("ignores the orientation of only some pieces numbered {number}"))
                    );
                }
                Err(place) => set.kinds.insert(place, Kind { number, orientations: orientations as u8 }),
            }
            *goal = *piece;
        }
        Ok(())
    }

    pub fn add_move(&mut self, name: &str, body: Body, is_alias: bool) -> Result<(), InputError> {
        if name.is_empty() || name.contains(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol)) {
            Err(InputError::new(format!("{} cannot name a move: give one word", quote(name))))
        } else if self.moves.insert(name.into(), (body, !is_alias && !is_rotation(name))).is_some() {
            Err(InputError::new(format!("the move {} is defined twice", quote(name))))
        } else if self.moves.len() > MAX_NAMES {
            Err(InputError::new(format!("there are more than {MAX_NAMES} moves")))
        } else {
            Ok(())
        }
    }

    /// `first_number` is where the goal's numbers begin, if it was given.
    pub fn finish(
        mut self,
        format: &'static str,
        first_number: Option<u64>,
    ) -> Result<Definition, InputError> {
        let first_number = match first_number {
            _ if self.sets.is_empty() => Err("there are no sets of pieces"),
            _ if self.moves.is_empty() => Err("there are no moves"),
            first => first.ok_or("there is no goal: add a Solved block"),
        };
        let first_number = first_number.map_err(InputError::new)?;
        let mut moves = IndexMap::new();
        for (name, solves) in
            Vec::from_iter(self.moves.iter().map(|(name, &(_, solves))| (name.clone(), solves)))
        {
            moves.extend(self.find(&name, 0)?.map(|transformation| (name, Named { transformation, solves })));
        }
        let mut goal = Position { kinds: vec![0; self.goal.len()], twists: vec![0; self.goal.len()] };
        self.sets.iter().try_for_each(|set| place(set, &self.goal[set.slots.clone()], &mut goal))?;
        Ok(Definition {
            identity: self.identity(),
            name: self.name,
            format,
            sets: self.sets,
            goal,
            first_number,
            moves,
            illegal: Default::default(),
        })
    }
}

impl MoveResolver for DefinitionBuilder {
    fn identity(&self) -> Transformation {
        Transformation::identity(
            self.sets.iter().flat_map(|set| set.slots.clone().map(|_| set.orientations)).collect(),
        )
    }

    fn find(&mut self, name: &str, depth: usize) -> Result<Option<Transformation>, InputError> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(InputError::new(format!("the derived moves take more than {MAX_STEPS} steps")));
        }
        let Some((body, _)) = self.moves.get_mut(name) else { return Ok(None) };
        let found = match std::mem::replace(body, Body::Pending) {
            Body::Given(transformation) => transformation,
            Body::Pending => return Err(InputError::new(format!("{} is defined by itself", quote(name)))),
            Body::Derived(text, line) => evaluate(&text, self, depth).map_err(|error| match line {
                Some(line) => error.at_line(line),
                None if depth == 0 => {
                    InputError::new(format!("in the derived move {}: {error}", quote(name)))
                }
                None => error,
            })?,
        };
        self.moves[name].0 = Body::Given(found.clone());
        Ok(Some(found))
    }
}

fn in_order(set: &Set, first: u64) -> Vec<Piece> {
    (first..).take(set.slots.len()).map(|number| Piece { number, twist: 0, orientations: None }).collect()
}

/// `x`, `y` or `z`, perhaps with an amount, or capitals and then `v`.
fn is_rotation(name: &str) -> bool {
    let is_axis =
        |axis: &str| !axis.is_empty() && axis.bytes().all(|letter| matches!(letter, b'A'..=b'Z' | b'_'));
    matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z")
        || name.strip_suffix('v').is_some_and(is_axis)
}

/// Fails unless there is a piece for each slot.
fn checked<'a>(set: &Set, pieces: &'a [Piece]) -> Result<&'a [Piece], InputError> {
    if pieces.len() != set.slots.len() {
        return Err(set.error(format!("has {} pieces, but {} are given", set.slots.len(), pieces.len())));
    }
    Ok(pieces)
}

/// Puts pieces, numbered as in the goal, in one set's slots.
pub fn place(set: &Set, pieces: &[Piece], position: &mut Position) -> Result<(), InputError> {
    for (slot, &Piece { number, twist, orientations }) in set.slots.clone().zip(checked(set, pieces)?) {
        let kind = set.kind_of(number).ok_or_else(|| set.error("has a piece here that the goal lacks"))?;
        let modulus = set.kinds[usize::from(kind)].orientations;
        if orientations.is_some_and(|given| !given.is_multiple_of(modulus.into())) {
            return Err(set.error("ignores an orientation here that counts in the goal"));
        }
        (position.kinds[slot], position.twists[slot]) = (kind, twist % modulus);
    }
    Ok(())
}

/// Sets what a move does to one set. Each piece names the slot it comes from, counted from `first`.
pub fn turn(
    set: &Set,
    pieces: &[Piece],
    first: u64,
    transformation: &mut Transformation,
) -> Result<(), InputError> {
    let (mut met, len) = (vec![false; set.slots.len()], set.slots.len() as u64);
    for (slot, &Piece { number, twist, orientations }) in set.slots.clone().zip(checked(set, pieces)?) {
        let from = number.checked_sub(first).filter(|&from| from < len);
        let from =
            from.ok_or_else(|| set.error(format!("has slots {first} to {}, not {number}", first + len - 1)))?;
        if std::mem::replace(&mut met[from as usize], true) {
            return Err(set.error(format!("has {number} twice in a move, which must be a permutation")));
        } else if orientations.is_some() {
            return Err(set.error("has a ? in a move"));
        }
        transformation.from[slot] = (set.slots.start + from as usize) as u16;
        transformation.twists[slot] = twist;
    }
    Ok(())
}
