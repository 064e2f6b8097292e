//! Move tables: each turn as a byte shuffle and an addition, on the bytes of a [`Layout`].

use std::hash::Hash;

use fewest::{Digits, Fingerprint};

use super::definition::{Definition, Position};
use super::layout::Layout;
use super::shuffle::ByteShuffle;
use super::turns::Turn;

/// A state: the bytes of a [`Layout`], and in an array zeros after them.
pub trait Bytes: Digits + AsRef<[u8]> + AsMut<[u8]> + Clone + Eq + Hash + Send + Sync + 'static {
    /// A rearrangement of the bytes.
    type Sources: Send + Sync;

    /// Byte i of a result is to be byte `from[i]`.
    fn sources(from: Vec<u16>) -> Self::Sources;

    fn shuffled(&self, from: &Self::Sources) -> Self;
}

impl Bytes for Vec<u8> {
    type Sources = Vec<u16>;

    fn sources(from: Vec<u16>) -> Vec<u16> {
        from
    }

    fn shuffled(&self, from: &Vec<u16>) -> Self {
        from.iter().map(|&from| self[usize::from(from)]).collect()
    }
}

impl Bytes for [u8; 64] {
    type Sources = ByteShuffle;

    fn sources(from: Vec<u16>) -> ByteShuffle {
        ByteShuffle::new(std::array::from_fn(|byte| from.get(byte).map_or(byte as u8, |&from| from as u8)))
    }

    #[inline(always)]
    fn shuffled(&self, from: &ByteShuffle) -> Self {
        from.apply(self)
    }
}

pub struct MoveTables<S: Bytes> {
    /// For each turn, where each byte comes from and what is added to it.
    turns: Vec<(S::Sources, S)>,
    /// The modulus of each byte, or 0 for a label.
    moduli: S,
    /// For each slot whose pieces have different orientation moduli: the byte of its label, the byte of its
    /// orientation, and the modulus for each label.
    trims: Vec<(usize, usize, Vec<u8>)>,
    /// A byte, and a label that no move may leave there.
    illegal: Vec<(usize, u8)>,
    pub goal: S,
    /// Covers the first `searched` turns, the goal and the illegal placements.
    pub fingerprint: Fingerprint,
}

impl<S: Bytes> MoveTables<S> {
    pub fn new(definition: &Definition, layout: &Layout, turns: &[Turn], searched: usize) -> Self {
        let (mut moduli, mut trims) = (S::zeros(layout.len), Vec::new());
        for orbit in &layout.orbits {
            for (label, twist) in orbit.labels.clone().zip(orbit.twists.into_iter().flat_map(|first| first..))
            {
                moduli.as_mut()[twist] =
                    orbit.orientations.unwrap_or(definition.sets[orbit.set].orientations);
                if orbit.orientations.is_none() {
                    trims.push((label, twist, layout.orientations(definition, orbit.set)));
                }
            }
        }
        let illegal = Vec::from_iter(definition.illegal.iter().map(|&(slot, kind)| {
            let set = definition.sets.partition_point(|set| set.slots.end <= slot);
            (layout.bytes[slot].0, layout.label(set, kind))
        }));
        let goal: S = state(layout, &definition.goal);
        let mut fingerprint = Fingerprint::new("twisty puzzle")
            .bytes(&goal.as_ref()[..layout.len])
            .bytes(&moduli.as_ref()[..layout.len])
            .numbers(trims.iter().flat_map(|(.., orientations)| orientations).map(|&each| each.into()))
            .numbers(illegal.iter().flat_map(|&(byte, label)| [byte as u64, label.into()]));
        let compile = |(index, turn): (usize, &Turn)| {
            let (mut from, mut added) = (vec![0; layout.len], S::zeros(layout.len));
            for (slot, &(label, twist)) in layout.bytes.iter().enumerate() {
                let source = layout.bytes[usize::from(turn.transformation.from[slot])];
                from[label] = source.0 as u16;
                if let Some((twist, source)) = twist.zip(source.1) {
                    from[twist] = source as u16;
                    added.as_mut()[twist] = turn.transformation.twists[slot] % moduli.as_ref()[twist];
                }
            }
            if index < searched {
                fingerprint = fingerprint
                    .numbers(from.iter().map(|&from| from.into()))
                    .bytes(&added.as_ref()[..layout.len]);
            }
            (S::sources(from), added)
        };
        let turns = turns.iter().enumerate().map(compile).collect();
        Self { turns, moduli, trims, illegal, goal, fingerprint }
    }

    /// The state after a turn, legal or not.
    #[inline(always)]
    pub fn turned(&self, state: &S, turn: usize) -> S {
        let (from, added) = &self.turns[turn];
        let mut after = state.shuffled(from);
        for ((byte, added), modulus) in
            after.as_mut().iter_mut().zip(added.as_ref()).zip(self.moduli.as_ref())
        {
            let sum = byte.wrapping_add(*added);
            *byte = sum.min(sum.wrapping_sub(*modulus));
        }
        if self.trims.is_empty() { after } else { self.trimmed(after) }
    }

    #[inline(never)]
    fn trimmed(&self, mut state: S) -> S {
        let bytes = state.as_mut();
        self.trims.iter().for_each(|(label, twist, orientations)| {
            bytes[*twist] %= orientations[usize::from(bytes[*label])]
        });
        state
    }

    #[inline(always)]
    pub fn is_legal(&self, state: &S) -> bool {
        self.illegal.iter().all(|&(byte, label)| state.as_ref()[byte] != label)
    }
}

pub fn state<S: Bytes>(layout: &Layout, position: &Position) -> S {
    let mut state = S::zeros(layout.len);
    layout.write(position, state.as_mut());
    state
}
