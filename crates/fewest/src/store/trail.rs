//! Paths without parents.

use super::log::{Log, first_wanted};
use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};

/// What a search over keys remembers, to find its way back.
pub enum Trail {
    None,
    /// Each key's [`mark`], in two bits. Only for moves that can be undone.
    Marks(Buffer<u64>),
    /// Every layer. Bitmaps lose the order of the moves; `in_move_order` asks to recover it.
    Log {
        log: Log,
        in_move_order: bool,
    },
}

impl Trail {
    pub fn marks(allowance: &Allowance, count: u64) -> Result<Self, Trouble> {
        Ok(Self::Marks(Buffer::zeroed(allowance, count.div_ceil(32))?))
    }

    pub fn log(allowance: &Allowance, in_move_order: bool) -> Self {
        Self::Log { log: Log::new(allowance), in_move_order }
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
    follow(end, depth, watch, &mut |state, depth, _| {
        first_wanted(space, state, &|next| Ok(mark_of(next) == mark(depth)))
    })
}

/// The states from a start to `end`, given a way to find a state's parent at a depth.
#[inline(never)]
pub fn follow<S: Space>(
    end: S::State,
    depth: usize,
    watch: &mut Watch<S::Cost>,
    parent: &mut dyn FnMut(&S::State, usize, &mut Watch<S::Cost>) -> Result<Option<S::State>, Halt<S>>,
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
