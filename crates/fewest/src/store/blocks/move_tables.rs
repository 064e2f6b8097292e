//! The move tables of permutation blocks, which move a whole group of arrangements at once.

use super::groups::{Groups, Transition};
use super::shuffle::STATES;
use super::variant_moves::{Move, VariantMoves};
use crate::cpu;

pub const FULL: u128 = (1 << STATES) - 1;
/// How many blocks are pulled together. Their sums stay in the first-level cache.
const RUN: usize = 120;
/// The most groups that are read together. They stay in the second-level cache.
const SOURCES: usize = 3;
/// The blocks in a cache line. It divides the width of every group of 9 labels or more.
const LINE: usize = 4;

/// The key of the state at a block and bit.
#[inline(always)]
pub fn block_key(block: usize, bit: u32) -> u64 {
    block as u64 * 128 + u64::from(bit)
}

/// The block and the bit of a key.
#[inline(always)]
pub fn split_key(key: u64) -> (usize, u32) {
    ((key / 128) as usize, key as u32 % 128)
}

/// The store has all the groups of one variant, and then those of the next.
pub struct MoveTables {
    pub groups: Groups,
    pub moves: VariantMoves,
}

/// One move from one group.
#[derive(Clone, Copy)]
pub struct Link {
    /// The first block of the group that it leads to.
    pub first: usize,
    pub transition: Transition,
}

impl MoveTables {
    /// The groups of all variants together.
    pub fn all_groups(&self) -> usize {
        self.moves.variants() * self.groups.count()
    }

    /// The blocks of all variants together.
    pub fn blocks(&self) -> u64 {
        self.all_groups() as u64 * self.groups.width() as u64
    }

    /// Keys from all over the store, on which to check the moves.
    pub fn samples(&self) -> Vec<u64> {
        let block = |at: u32| u64::from(at).wrapping_mul(0x9E37_79B9_7F4A_7C15).checked_rem(self.blocks());
        (0..24).filter_map(|at| Some(block_key(block(at)? as usize, at * 47 % STATES as u32))).collect()
    }

    /// Where each move takes one key.
    pub fn neighbours(&self, key: u64) -> Vec<u64> {
        let ((block, bit), groups) = (split_key(key), &self.groups);
        let moved = |Link { first, transition }| {
            let block = first + groups.entry(transition, block % groups.width());
            block_key(block, groups.shuffle(transition).sources[bit as usize].into())
        };
        self.links(block / groups.width()).map(moved).collect()
    }

    /// Each link, with the transition that comes back, whose shuffle takes this group's bits to the other's.
    #[inline(always)]
    pub fn pushes(&self, group: usize) -> impl Iterator<Item = (Link, Transition)> {
        let back = |link: Link, order: u32| {
            self.groups.transitions(link.transition.group.into())[self.moves.undo[order as usize] as usize]
        };
        self.links(group)
            .zip(self.moves.leaving(group / self.groups.count()))
            .map(move |(link, step)| (link, back(link, step.order)))
    }

    /// The moves that leave a group.
    #[inline(always)]
    pub fn links(&self, group: usize) -> impl Iterator<Item = Link> {
        self.follow(group, self.moves.leaving(group / self.groups.count()))
    }

    /// The moves that enter a group, reversed.
    #[inline(always)]
    fn back_links(&self, group: usize) -> impl Iterator<Item = Link> {
        self.follow(group, self.moves.entering(group / self.groups.count()))
    }

    #[inline(always)]
    fn follow(&self, group: usize, moves: &[Move]) -> impl Iterator<Item = Link> {
        let (count, width) = (self.groups.count(), self.groups.width());
        let transitions = self.groups.transitions(group % count);
        moves.iter().map(
            #[inline(always)]
            move |step| {
                let transition = transitions[step.order as usize];
                Link {
                    first: (step.variant as usize * count + usize::from(transition.group)) * width,
                    transition,
                }
            },
        )
    }

    /// Writes the groups from `first` on, as they are once the next layer is seen too, and counts that layer.
    pub fn pull(&self, seen: &[u128], first: usize, next: &mut [u128]) -> u64 {
        cpu::tuned(
            #[inline(always)]
            || self.pull_each(seen, first, next),
        )
    }

    #[inline(always)]
    fn pull_each(&self, seen: &[u128], first: usize, next: &mut [u128]) -> u64 {
        let width = self.groups.width();
        let (mut count, mut links, mut gathered) = (0, Vec::new(), [0; RUN]);
        for (group, next) in (first..).zip(next.chunks_mut(width)) {
            count += match width {
                1 => self.pull_narrow::<1>(seen, group, next),
                2 => self.pull_narrow::<2>(seen, group, next),
                6 => self.pull_narrow::<6>(seen, group, next),
                _ => {
                    links.clear();
                    links.extend(self.back_links(group));
                    links.sort_unstable_by_key(|link| link.transition.shuffle);
                    self.pull_wide(seen, group, &links, &mut gathered, next)
                }
            };
        }
        count
    }

    #[inline(always)]
    fn pull_narrow<const WIDTH: usize>(&self, seen: &[u128], group: usize, next: &mut [u128]) -> u64 {
        let (own, next) = (&seen[group * WIDTH..][..WIDTH], &mut next[..WIDTH]);
        next.copy_from_slice(own);
        if is_full(own) {
            return 0;
        }
        for Link { first, transition } in self.back_links(group) {
            let source = &seen[first..][..WIDTH];
            if source.iter().fold(0, |any, block| any | block) != 0 {
                let table = &self.groups.table(transition)[..WIDTH];
                let gathered: [u128; WIDTH] = std::array::from_fn(|block| source[table[block] as usize]);
                self.groups.shuffle(transition).add(&gathered, next);
            }
        }
        count_new(own, next)
    }

    /// A table reads its source in no order, so each source is first loaded in order, during the moves before it.
    #[inline(always)]
    fn pull_wide(
        &self,
        seen: &[u128],
        group: usize,
        links: &[Link],
        gathered: &mut [u128; RUN],
        next: &mut [u128],
    ) -> u64 {
        let (width, mut done) = (next.len(), 0);
        let own = &seen[group * width..][..width];
        next.copy_from_slice(own);
        if is_full(own) {
            return 0;
        }
        // Moves that shuffle alike are summed first and shuffled once.
        let shuffles = links.chunk_by(|one, other| one.transition.shuffle == other.transition.shuffle);
        for alike in shuffles.flat_map(|alike| alike.chunks(SOURCES)) {
            let shuffle = self.groups.shuffle(alike[0].transition);
            done += alike.len();
            let coming: [usize; SOURCES] =
                std::array::from_fn(|at| links.get(done + at).map_or((group + 1) * width, |link| link.first));
            for (start, next) in
                (0..).step_by(RUN).zip(next.chunks_mut(RUN)).filter(|(_, next)| !is_full(next))
            {
                if let [Link { first, transition: Transition { keeps_order: true, .. } }] = alike {
                    (start..start + next.len())
                        .step_by(LINE)
                        .for_each(|at| cpu::prefetch(seen, coming[0] + at));
                    shuffle.add(&seen[first + start..][..next.len()], next);
                } else if shuffle.is_identity() {
                    self.gather(seen, (alike, coming), start, next);
                } else {
                    let gathered = &mut gathered[..next.len()];
                    gathered.fill(0);
                    self.gather(seen, (alike, coming), start, gathered);
                    shuffle.add(gathered, next);
                }
            }
        }
        count_new(own, next)
    }

    /// Adds to `sums` the blocks that `links` bring to a group's from `start` on. For each link, it starts to load
    /// as many of a `coming` group.
    #[inline(always)]
    fn gather(
        &self,
        seen: &[u128],
        (links, coming): (&[Link], [usize; SOURCES]),
        start: usize,
        sums: &mut [u128],
    ) {
        for (link, coming) in links.iter().zip(coming) {
            let (source, table) = (&seen[link.first..], &self.groups.table(link.transition)[start..]);
            let lines = sums.as_chunks_mut::<LINE>().0.iter_mut().zip(table.as_chunks::<LINE>().0);
            for (line, (sums, table)) in lines.enumerate() {
                cpu::prefetch(seen, coming + start + line * LINE);
                (0..LINE).for_each(|at| sums[at] |= source[table[at] as usize]);
            }
        }
    }
}

#[inline(always)]
fn is_full(seen: &[u128]) -> bool {
    seen.iter().all(|&block| block == FULL)
}

#[inline(always)]
fn count_new(seen: &[u128], next: &[u128]) -> u64 {
    let (seen, next): (&[u64], &[u64]) = (bytemuck::cast_slice(seen), bytemuck::cast_slice(next));
    seen.iter().zip(next).map(|(seen, next)| u64::from((seen ^ next).count_ones())).sum()
}
