//! Moves whole shelves of arrangements, for every variant.

use super::shelves::{Hop, Shelves};
use super::shuffle::STATES;
use super::variants::Moves;
use crate::cpu;

pub const FULL: u128 = (1 << STATES) - 1;
/// How many blocks are pulled together. Their sums stay in the first-level cache.
const RUN: usize = 120;

/// The store has all the shelves of one variant, and then those of the next.
pub struct Wiring {
    pub shelves: Shelves,
    pub moves: Moves,
}

/// One move from one shelf.
#[derive(Clone, Copy)]
pub struct Link {
    /// The first block of the shelf that it leads to.
    pub first: usize,
    pub hop: Hop,
}

impl Wiring {
    /// The shelves of all variants together.
    pub fn all_shelves(&self) -> usize {
        self.moves.variants() * self.shelves.count()
    }

    /// Each link, with the hop that comes back, whose shuffle takes this shelf's bits to the other's.
    #[inline(always)]
    pub fn pushes(&self, shelf: usize) -> impl Iterator<Item = (Link, Hop)> {
        let back = |link: Link, order: u32| {
            self.shelves.hops(link.hop.shelf.into())[self.moves.undo[order as usize] as usize]
        };
        self.links(shelf)
            .zip(self.moves.of(shelf / self.shelves.count()))
            .map(move |(link, step)| (link, back(link, step.order)))
    }

    #[inline(always)]
    pub fn links(&self, shelf: usize) -> impl Iterator<Item = Link> {
        let (count, width) = (self.shelves.count(), self.shelves.width());
        let hops = self.shelves.hops(shelf % count);
        self.moves.of(shelf / count).iter().map(
            #[inline(always)]
            move |step| {
                let hop = hops[step.order as usize];
                Link { first: (step.variant as usize * count + usize::from(hop.shelf)) * width, hop }
            },
        )
    }

    /// Writes the shelves from `first` on, as they are once the next layer is seen too, and counts that layer.
    /// Moves can be undone, so where they lead is also where they come from.
    ///
    /// Not generic, so that it is compiled once for all spaces.
    pub fn pull(&self, seen: &[u128], first: usize, next: &mut [u128]) -> u64 {
        cpu::tuned(
            #[inline(always)]
            || self.pull_each(seen, first, next),
        )
    }

    #[inline(always)]
    fn pull_each(&self, seen: &[u128], first: usize, next: &mut [u128]) -> u64 {
        let width = self.shelves.width();
        let (mut count, mut links, mut gathered) = (0, Vec::new(), [0; RUN]);
        for (shelf, next) in (first..).zip(next.chunks_mut(width)) {
            count += match width {
                1 => self.pull_narrow::<1>(seen, shelf, next),
                2 => self.pull_narrow::<2>(seen, shelf, next),
                6 => self.pull_narrow::<6>(seen, shelf, next),
                _ => {
                    links.clear();
                    links.extend(self.links(shelf));
                    links.sort_unstable_by_key(|link| link.hop.shuffle);
                    self.pull_wide(seen, shelf, &links, &mut gathered, next)
                }
            };
        }
        count
    }

    #[inline(always)]
    fn pull_narrow<const WIDTH: usize>(&self, seen: &[u128], shelf: usize, next: &mut [u128]) -> u64 {
        let (own, next) = (&seen[shelf * WIDTH..][..WIDTH], &mut next[..WIDTH]);
        next.copy_from_slice(own);
        if is_full(own) {
            return 0;
        }
        for Link { first, hop } in self.links(shelf) {
            let source = &seen[first..][..WIDTH];
            if source.iter().fold(0, |any, block| any | block) != 0 {
                let table = &self.shelves.table(hop)[..WIDTH];
                let gathered: [u128; WIDTH] = std::array::from_fn(|block| source[table[block] as usize]);
                self.shelves.shuffle(hop).add(&gathered, next);
            }
        }
        count_new(own, next)
    }

    #[inline(always)]
    fn pull_wide(
        &self,
        seen: &[u128],
        shelf: usize,
        links: &[Link],
        gathered: &mut [u128; RUN],
        next: &mut [u128],
    ) -> u64 {
        let (mut count, own) = (0, &seen[shelf * next.len()..][..next.len()]);
        for (run, (own, next)) in own.chunks(RUN).zip(next.chunks_mut(RUN)).enumerate() {
            next.copy_from_slice(own);
            if is_full(own) {
                continue;
            }
            // Moves that shuffle alike are summed first and shuffled once.
            for alike in links.chunk_by(|one, other| one.hop.shuffle == other.hop.shuffle) {
                let gathered = &mut gathered[..next.len()];
                gathered.fill(0);
                for &Link { first, hop } in alike {
                    let source = &seen[first..];
                    for (sum, &block) in gathered.iter_mut().zip(&self.shelves.table(hop)[run * RUN..]) {
                        *sum |= source[block as usize];
                    }
                }
                self.shelves.shuffle(alike[0].hop).add(gathered, next);
            }
            count += count_new(own, next);
        }
        count
    }
}

#[inline(always)]
fn is_full(seen: &[u128]) -> bool {
    seen.iter().all(|&block| block == FULL)
}

#[inline(always)]
fn count_new(seen: &[u128], next: &[u128]) -> u64 {
    seen.iter().zip(next).map(|(seen, next)| u64::from((seen ^ next).count_ones())).sum()
}
