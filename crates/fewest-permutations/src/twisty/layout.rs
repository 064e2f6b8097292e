//! A position as a row of bytes: a label for each slot, and then an orientation for each that needs one.

use std::ops::Range;

use super::definition::{Definition, Position, Set};
use super::turns::Turn;

/// The sizes of orbit that the block store serves.
const BLOCK_SIZES: Range<usize> = 5..17;

/// For each set, the number in the file and the twist of the piece in each slot.
pub type Pieces = Vec<Vec<(u64, u8)>>;

pub struct Layout {
    /// The first is the largest that suits the block store, if any does. Its labels are then `0..len`.
    pub orbits: Vec<Orbit>,
    /// For each slot of the definition, where its label lies, and its orientation if that is kept.
    pub bytes: Vec<(usize, Option<usize>)>,
    /// For each set, the kind that each label stands for.
    pub kinds: Vec<Vec<u8>>,
    pub len: usize,
}

/// An orbit of slots under the moves.
pub struct Orbit {
    pub set: usize,
    pub slots: Vec<usize>,
    /// The bytes of their labels, and the first of their orientations.
    pub labels: Range<usize>,
    pub twists: Option<usize>,
    /// How many orientations are told apart, if that is the same for all its pieces.
    pub orientations: Option<u8>,
    /// Whether its pieces are distinct, and their number is in [`BLOCK_SIZES`].
    pub suits_blocks: bool,
}

impl Layout {
    pub fn new(definition: &Definition, turns: &[Turn]) -> Self {
        let Definition { sets, goal, .. } = definition;
        let mut orbits = orbits(definition, turns);
        let best =
            (0..orbits.len()).filter(|&at| orbits[at].suits_blocks).max_by_key(|&at| orbits[at].slots.len());
        orbits[..=best.unwrap_or(0)].rotate_right(1);

        let mut kinds = Vec::from_iter(sets.iter().map(|set| Vec::from_iter(0..set.kinds.len() as u8)));
        let first = &orbits[0];
        kinds[first.set].sort_by_key(|&kind| first.slots.iter().all(|&slot| goal.kinds[slot] != kind));

        let (mut bytes, mut labels, mut len) = (vec![(0, None); goal.kinds.len()], 0, goal.kinds.len());
        for orbit in &mut orbits {
            let size = orbit.slots.len();
            (orbit.labels, labels) = (labels..labels + size, labels + size);
            if orbit.orientations != Some(1) {
                (orbit.twists, len) = (Some(len), len + size);
            }
            for (at, &slot) in orbit.slots.iter().enumerate() {
                bytes[slot] = (orbit.labels.start + at, orbit.twists.map(|first| first + at));
            }
        }
        Self { orbits, bytes, kinds, len }
    }

    pub fn label(&self, set: usize, kind: u8) -> u8 {
        self.kinds[set].iter().position(|&other| other == kind).expect("every kind has a label") as u8
    }

    /// For each label of a set, how many of its orientations are told apart.
    pub fn orientations(&self, definition: &Definition, set: usize) -> Vec<u8> {
        self.kinds[set]
            .iter()
            .map(|&kind| definition.sets[set].kinds[usize::from(kind)].orientations)
            .collect()
    }

    pub fn write(&self, position: &Position, state: &mut [u8]) {
        for (orbit, &slot) in
            self.orbits.iter().flat_map(|orbit| orbit.slots.iter().map(move |slot| (orbit, slot)))
        {
            let (label, twist) = self.bytes[slot];
            state[label] = self.label(orbit.set, position.kinds[slot]);
            if let Some(twist) = twist {
                state[twist] = position.twists[slot];
            }
        }
    }

    pub fn pieces(&self, definition: &Definition, state: &[u8]) -> Pieces {
        let pieces = |(set, kinds): (&Set, &Vec<u8>)| {
            let number = |label: u8| set.kinds[usize::from(kinds[usize::from(label)])].number;
            let bytes = self.bytes[set.slots.clone()].iter();
            bytes
                .map(|&(label, twist)| (number(state[label]), twist.map_or(0, |twist| state[twist])))
                .collect()
        };
        definition.sets.iter().zip(&self.kinds).map(pieces).collect()
    }

    /// The largest value of each byte.
    pub fn largest(&self, definition: &Definition) -> Vec<u64> {
        let mut largest = vec![0; self.len];
        for set in &definition.sets {
            for &(label, twist) in &self.bytes[set.slots.clone()] {
                largest[label] = set.kinds.len() as u64 - 1;
                twist.into_iter().for_each(|twist| largest[twist] = u64::from(set.orientations) - 1);
            }
        }
        largest
    }

    /// Whether each orbit holds the same pieces in both states.
    pub fn keeps_orbits(&self, one: &[u8], other: &[u8]) -> bool {
        self.orbits.iter().all(|orbit| {
            let [mut one, mut other] = [one, other].map(|state| state[orbit.labels.clone()].to_vec());
            one.sort_unstable();
            other.sort_unstable();
            one == other
        })
    }
}

fn orbits(Definition { sets, goal, .. }: &Definition, turns: &[Turn]) -> Vec<Orbit> {
    let (mut orbits, mut met) = (Vec::new(), vec![false; goal.kinds.len()]);
    for (set, first) in (0..sets.len()).flat_map(|set| sets[set].slots.clone().map(move |slot| (set, slot))) {
        let (mut slots, mut pending) = (Vec::new(), vec![first]);
        while let Some(slot) = pending.pop() {
            if !std::mem::replace(&mut met[slot], true) {
                slots.push(slot);
                pending.extend(turns.iter().map(|turn| usize::from(turn.transformation.from[slot])));
            }
        }
        if slots.is_empty() {
            continue;
        }
        slots.sort_unstable();
        let mut kinds = Vec::from_iter(slots.iter().map(|&slot| goal.kinds[slot]));
        kinds.sort_unstable();
        kinds.dedup();
        let modulus = |kind: u8| sets[set].kinds[usize::from(kind)].orientations;
        let orientations =
            Some(modulus(kinds[0])).filter(|&first| kinds.iter().all(|&kind| modulus(kind) == first));
        let suits_blocks =
            orientations.is_some() && kinds.len() == slots.len() && BLOCK_SIZES.contains(&slots.len());
        orbits.push(Orbit { set, slots, labels: 0..0, twists: None, orientations, suits_blocks });
    }
    orbits
}
