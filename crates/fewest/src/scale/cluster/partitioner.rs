//! Which process owns a key, and what the key is called there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::shard::Member;
use crate::algorithm::KeyQuery;
use crate::limits::{Budget, Buffer};

/// Ranks are assigned in runs of this many, a cache line of the bitmap.
const RUN: u64 = 512;
/// The most bits that an owner may not depend on. Few keys then go together, so the shares stay even.
const LOOSE_BITS: u32 = 8;
/// About how many words of successors are looked at to choose those bits.
const SAMPLE: usize = 1 << 14;

pub enum Partitioner {
    /// An owner's ranks are renumbered without gaps, to index its bitmaps.
    ByRank(Member),
    /// By a hash of the bits that are set in this key.
    ByHash(Member, Vec<u64>),
}

impl Partitioner {
    pub fn member(&self) -> Member {
        let (Self::ByRank(member) | Self::ByHash(member, _)) = *self;
        member
    }

    #[inline(always)]
    pub fn route(&self, keys: &[u64], messages: &mut [Vec<u64>]) {
        let processes = self.member().processes as u64;
        // The hash is fixed, since every process must agree on it.
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        };
        let owner = |hash: u64| ((u128::from(hash) * u128::from(processes)) >> 64) as usize;
        match self {
            Self::ByRank(_) => keys.iter().for_each(|rank| {
                messages[(rank / RUN % processes) as usize].push(rank / RUN / processes * RUN + rank % RUN)
            }),
            Self::ByHash(_, mask) => match mask[..] {
                [mask] => keys.iter().for_each(|&key| messages[owner(mix(0, key & mask))].push(key)),
                _ => keys.chunks_exact(mask.len()).for_each(|key| {
                    let hash = key.iter().zip(mask).map(|(word, mask)| word & mask).fold(0, mix);
                    messages[owner(hash)].extend_from_slice(key);
                }),
            },
        }
    }

    /// How many ranks each process has of `count`.
    pub fn share(member: Member, count: u64) -> u64 {
        count.div_ceil(RUN * member.processes as u64) * RUN
    }

    /// Turns this process's own ranks back into those that all share.
    pub fn restore(&self, keys: &mut [u64]) {
        if let Self::ByRank(member) = self {
            let (process, processes) = (member.process as u64, member.processes as u64);
            keys.iter_mut().for_each(|rank| *rank = (*rank / RUN * processes + process) * RUN + *rank % RUN);
        }
    }
}

/// All bits but the few that the commonest moves change, so that those moves stay within a process.
pub fn hashed_bits(query: &KeyQuery<'_>, budget: &Budget) -> Vec<u64> {
    let mut changes = Vec::from_iter(changes_near_the_starts(query, budget));
    changes.sort_by_key(|&(_, times)| Reverse(times));
    changes.iter().fold(vec![u64::MAX; query.kernel.width()], |mask, (change, _)| {
        let looser = Vec::from_iter(mask.iter().zip(change).map(|(mask, change)| mask & !change));
        if looser.iter().map(|mask| mask.count_zeros()).sum::<u32>() <= LOOSE_BITS { looser } else { mask }
    })
}

/// How often a move flips each set of bits. A failure only ends the sample: the search meets it again.
fn changes_near_the_starts(query: &KeyQuery<'_>, budget: &Budget) -> BTreeMap<Vec<u64>, usize> {
    let (mut changes, mut seen, mut next) =
        (BTreeMap::new(), BTreeSet::<Vec<u64>>::new(), Buffer::new(budget));
    let (mut kernel, mut words) = (query.kernel.fork(), 0);
    let mut queue = VecDeque::from_iter(query.starts.chunks(kernel.width()).map(Vec::from));
    while let Some(key) = queue.pop_front()
        && words < SAMPLE
        && budget.check().is_ok()
        && kernel.successors(&key, &mut next).is_ok()
    {
        for after in next.chunks(key.len()).take(SAMPLE / key.len()) {
            *changes.entry(key.iter().zip(after).map(|(old, new)| old ^ new).collect()).or_default() += 1;
            queue.extend(seen.insert(after.into()).then(|| after.into()));
        }
        words += next.len();
        next.clear();
    }
    changes
}
