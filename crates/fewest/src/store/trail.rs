//! Paths without parents.

use super::key_layer::Keys;
use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};

/// What a search over keys remembers, to find its way back.
pub enum Trail {
    None,
    /// Each key's [`mark`], in two bits. Only for moves that can be undone.
    Marks(Buffer<u64>),
    /// Every layer. A parent is found by making the moves of the layer before once more.
    Log(Log),
}

impl Trail {
    pub fn marks(allowance: &Allowance, count: u64) -> Result<Self, Trouble> {
        Ok(Self::Marks(Buffer::zeroed(allowance, count.div_ceil(32))?))
    }

    pub fn log(allowance: &Allowance) -> Self {
        Self::Log(Log { words: Buffer::new(allowance), ends: Buffer::new(allowance) })
    }
}

pub struct Log {
    words: Buffer<u64>,
    /// Where each layer ends, and whether it is dense.
    ends: Buffer<(usize, bool)>,
}

impl Log {
    pub fn push(&mut self, layer: Keys) -> Result<(), Trouble> {
        self.words.extend(layer.words.iter().copied())?;
        self.ends.push((self.words.len(), layer.dense))
    }

    pub fn layer(&self, depth: usize) -> Keys<'_> {
        let start = depth.checked_sub(1).map_or(0, |before| self.ends[before].0);
        let (end, dense) = self.ends[depth];
        Keys { words: &self.words[start..end], dense }
    }
}

/// A depth in two bits, with 0 left for states not reached.
///
/// Where moves cost 1 and can be undone, neighbours' depths differ by at most 1, so this tells them apart.
#[inline]
pub fn mark(depth: usize) -> u8 {
    (depth % 3) as u8 + 1
}

/// The states from a start to `end`, stepping each time to a neighbour with the [`mark`] before.
pub fn walk_back<S: Space>(
    space: &S,
    end: S::State,
    depth: usize,
    watch: &mut Watch<S::Cost>,
    mark_of: impl Fn(&S::State) -> u8,
) -> Result<Buffer<S::State>, Halt<S>> {
    follow(end, depth, watch, |state, depth, _| {
        let mut nearer = None;
        let moved = space.moves(state, &mut |_, neighbour, _| {
            if nearer.is_none() && mark_of(&neighbour) == mark(depth) {
                nearer = Some(neighbour);
            }
        });
        Halt::blame(state, moved).map(|()| nearer)
    })
}

/// The states from a start to `end`, given a way to find a state's parent at a depth.
pub fn follow<S: Space>(
    end: S::State,
    depth: usize,
    watch: &mut Watch<S::Cost>,
    mut parent: impl FnMut(&S::State, usize, &mut Watch<S::Cost>) -> Result<Option<S::State>, Halt<S>>,
) -> Result<Buffer<S::State>, Halt<S>> {
    let mut states = Buffer::new(&watch.allowance);
    states.reserve(depth + 1)?;
    states.push(end)?;
    for (at, depth) in (0..depth).rev().enumerate() {
        watch.tick(1)?;
        let parent = parent(&states[at], depth, watch)?.ok_or(Trouble::RETRACE)?;
        states.push(parent)?;
    }
    states.reverse();
    Ok(states)
}
