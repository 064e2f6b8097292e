//! Layers of keys, wherever they are kept, and the way back through them.

use std::collections::BTreeSet;

use super::{Pace, Rules, Snag};
use crate::Traffic;
use crate::error::Trouble;
use crate::limits::{Buffer, Lease};

pub type Keys = BTreeSet<Vec<u64>>;

/// About what a key costs in [`Keys`], beside its words.
const KEY_WORDS: usize = 8;

pub trait Strata {
    /// Makes the next layer, or recalls it, and counts its states.
    fn advance(&mut self, pace: &mut Pace<'_>) -> Result<u64, Snag>;

    /// Whether the layer just counted is known to hold no goal.
    fn is_past(&self) -> bool {
        false
    }

    /// Shows this process's keys of a layer, until `each` returns `false`.
    fn scan(&self, depth: usize, each: &mut dyn FnMut(&[u64]) -> Result<bool, Snag>) -> Result<(), Snag>;

    /// Those of `keys` that this process has in a layer. None lies in an earlier one, or over two deeper.
    fn among(&self, depth: usize, keys: &Keys, pace: &mut Pace<'_>) -> Result<Keys, Snag>;

    /// What all processes found together.
    fn pool(&mut self, found: Result<Keys, Snag>) -> Result<Keys, Snag> {
        found
    }

    fn traffic(&self) -> Traffic;
}

/// What a search is for.
pub struct Quest<'a> {
    pub rules: &'a dyn Rules,
    pub starts: Vec<Vec<u64>>,
    /// If they are listed.
    pub goals: Option<Keys>,
    pub wants_path: bool,
    /// Whether that must be the first path in the order of the moves.
    pub in_move_order: bool,
    pub is_reversible: bool,
}

impl Quest<'_> {
    /// The keys from a start to a goal in the newest layer, if it has one.
    pub fn route(
        &self,
        strata: &mut dyn Strata,
        depth: usize,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Vec<Vec<u64>>>, Snag> {
        let goals = match &self.goals {
            Some(goals) => strata.among(depth, goals, pace),
            None => self.select(strata, depth, pace, |key| self.rules.is_goal(key)),
        };
        // From the goals back, the states that lie on the way: all of them, or one in each layer.
        let (mut on_the_way, mut lease, mut held) =
            (vec![self.pool(strata, goals)?], Lease::new(&pace.allowance), 0);
        if on_the_way[0].is_empty() {
            return Ok(None);
        }
        for (later, depth) in (0..depth).rev().enumerate() {
            held += on_the_way[later].len() * (KEY_WORDS + self.rules.width());
            let parents = lease
                .cover::<u64>(held)
                .map_err(Snag::from)
                .and_then(|()| self.parents(strata, depth, &on_the_way[later], pace));
            on_the_way.push(self.pool(strata, parents)?);
        }
        let (mut route, mut choices) = (Vec::new(), Buffer::new(&pace.allowance));
        choices.extend(self.starts.concat().into_iter())?;
        while let Some(keys) = on_the_way.pop() {
            let chosen = choices
                .chunks(self.rules.width())
                .find(|&key| keys.contains(key))
                .ok_or(Trouble::RETRACE)?
                .to_vec();
            choices.clear();
            if !on_the_way.is_empty() {
                self.rules.successors(&chosen, &mut choices)?;
            }
            route.push(chosen);
        }
        Ok(Some(route))
    }

    fn parents(
        &self,
        strata: &dyn Strata,
        depth: usize,
        children: &Keys,
        pace: &mut Pace<'_>,
    ) -> Result<Keys, Snag> {
        let (mut next, width) = (Buffer::new(&pace.allowance), self.rules.width());
        if self.is_reversible {
            children.iter().try_for_each(|child| self.rules.successors(child, &mut next))?;
            return strata.among(depth, &next.chunks(width).map(Vec::from).collect(), pace);
        }
        self.select(strata, depth, pace, |key| {
            next.clear();
            self.rules.successors(key, &mut next)?;
            Ok(next.chunks(width).any(|key| children.contains(key)))
        })
    }

    fn select(
        &self,
        strata: &dyn Strata,
        depth: usize,
        pace: &mut Pace<'_>,
        mut test: impl FnMut(&[u64]) -> Result<bool, Snag>,
    ) -> Result<Keys, Snag> {
        let (mut found, mut lease) = (Keys::new(), Lease::new(&pace.allowance));
        strata.scan(depth, &mut |key| {
            pace.tick()?;
            if test(key)? {
                lease.cover::<u64>((found.len() + 1) * (KEY_WORDS + key.len()))?;
                found.insert(key.into());
            }
            Ok(self.in_move_order || found.is_empty())
        })?;
        Ok(found)
    }

    fn pool(&self, strata: &mut dyn Strata, found: Result<Keys, Snag>) -> Result<Keys, Snag> {
        Ok(strata.pool(found)?.into_iter().take(if self.in_move_order { usize::MAX } else { 1 }).collect())
    }
}
