//! Every layer of a search over keys. Paths are found by making the layers' moves once more.

use super::Keying;
use super::key_layer::Keys;
use super::trail::follow;
use crate::Space;
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};

pub struct Log {
    words: Buffer<u64>,
    /// Where each layer ends, doubled, plus one if it is dense.
    ends: Buffer<usize>,
}

impl Log {
    pub fn new(allowance: &Allowance) -> Self {
        Self { words: Buffer::new(allowance), ends: Buffer::new(allowance) }
    }

    pub fn push(&mut self, layer: Keys) -> Result<(), Trouble> {
        self.words.extend(layer.words.iter().copied())?;
        self.ends.push(self.words.len() * 2 + usize::from(layer.dense))
    }

    fn layer(&self, depth: usize) -> Keys<'_> {
        let start = depth.checked_sub(1).map_or(0, |before| self.ends[before] / 2);
        let (end, dense) = (self.ends[depth] / 2, self.ends[depth] % 2 == 1);
        Keys { words: &self.words[start..end], dense }
    }

    /// The states from a start to `end`, by the first parent of each.
    pub fn any_path<S: Space>(
        &self,
        keying: &impl Keying<State = S::State>,
        space: &S,
        end: S::State,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Buffer<S::State>, Halt<S>> {
        follow(end, depth, watch, &mut |child, depth, watch| {
            let (layer, mut parent) = (self.layer(depth), None);
            for place in 0..layer.words.len() {
                watch.tick(1)?;
                layer.visit(place, |key| {
                    if parent.is_none()
                        && first_move(space, &keying.state(key), |next| Ok(next == child))?.is_some()
                    {
                        parent = Some(keying.state(key));
                    }
                    Ok::<_, Halt<S>>(())
                })?;
                if parent.is_some() {
                    break;
                }
            }
            Ok(parent)
        })
    }

    /// The first path, in the order of the moves, to any goal at `depth`. `end` is one of them.
    ///
    /// Going back, it keeps of each layer the states that lead on to a goal. Going forward, it then takes
    /// the first move that stays among them.
    pub fn first_path<S: Space>(
        &self,
        keying: &impl Keying<State = S::State>,
        space: &S,
        end: S::State,
        depth: usize,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Buffer<S::State>, Halt<S>> {
        // Its layer i is what is kept of the layer i + 1 moves before the goals, sorted.
        let (mut useful, mut kept) = (Self::new(&watch.allowance), Buffer::new(&watch.allowance));
        let step = |useful: &Self, state: &S::State, to_go: usize| {
            let onward = to_go.checked_sub(2).map(|layer| useful.layer(layer).words);
            first_wanted(space, state, &|next| match onward {
                Some(keys) => Ok(keying.key(next).is_some_and(|key| keys.binary_search(&key).is_ok())),
                None => Halt::blame(next, space.is_goal(next)),
            })
        };
        let mut start = end;
        for to_go in 1..=depth {
            let layer = self.layer(depth - to_go);
            kept.clear();
            for place in 0..layer.words.len() {
                watch.tick(1)?;
                layer.visit(place, |key| match step(&useful, &keying.state(key), to_go)? {
                    Some(_) => Ok::<_, Halt<S>>(kept.push(key)?),
                    None => Ok(()),
                })?;
            }
            start = keying.state(*kept.first().ok_or(Trouble::RETRACE)?);
            kept.sort_unstable();
            useful.push(Keys { words: &kept, dense: false })?;
        }
        let mut states = follow(start, depth, watch, &mut |state, to_go, _| step(&useful, state, to_go + 1))?;
        states.reverse();
        Ok(states)
    }
}

/// Like [`first_move`], but compiled only once for a space.
#[inline(never)]
pub fn first_wanted<S: Space>(
    space: &S,
    state: &S::State,
    wanted: &dyn Fn(&S::State) -> Result<bool, Halt<S>>,
) -> Result<Option<S::State>, Halt<S>> {
    first_move(space, state, wanted)
}

/// The first successor of `state` that is `wanted`.
#[inline(always)]
fn first_move<S: Space>(
    space: &S,
    state: &S::State,
    wanted: impl Fn(&S::State) -> Result<bool, Halt<S>>,
) -> Result<Option<S::State>, Halt<S>> {
    let mut found = Ok(None);
    let moved = space.moves(state, &mut |_, next, _| {
        if matches!(found, Ok(None)) {
            found = wanted(&next).map(|wanted| wanted.then_some(next));
        }
    });
    Halt::blame(state, moved)?;
    found
}
