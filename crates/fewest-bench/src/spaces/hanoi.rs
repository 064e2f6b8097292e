//! The Tower of Hanoi with four pegs, two bits to a disk.

use fewest::TooLarge;
use fewest::pack::{self, Pack};
use fewest::rank::{BitField, Rank};

use super::Rules;

/// Towers of `DISKS` disks, up to 15. A state holds each disk's peg, the smallest disk lowest.
pub struct Hanoi<const DISKS: u32>;

impl<const DISKS: u32> Rules for Hanoi<DISKS> {
    type State = u32;

    const START: u32 = 0;

    #[inline(always)]
    fn successors(pegs: u32) -> impl Iterator<Item = u32> {
        let disks = 0x5555_5555 & ((1 << (2 * DISKS)) - 1);
        let (low, high) = (pegs & disks, pegs >> 1 & disks);
        let on = [disks & !low & !high, low & !high, high & !low, low & high];
        // Two pegs allow one move: the smallest disk on either goes to the other.
        let between = |first: usize, second: usize| {
            let both = on[first] | on[second];
            pegs ^ ((both & both.wrapping_neg()) * (first ^ second) as u32)
        };
        [between(0, 1), between(0, 2), between(0, 3), between(1, 2), between(1, 3), between(2, 3)]
            .into_iter()
            .filter(move |&moved| moved != pegs)
    }

    fn packing() -> impl Pack<Value = u32> + Send + Sync {
        pack::word(|&pegs: &u32| pegs.into(), |word| word as u32)
    }

    fn rank() -> Result<impl Rank<Value = u32> + Send + Sync, TooLarge> {
        Ok(BitField::new(2 * DISKS)?.map(|&pegs: &u32| pegs.into(), |word| word as u32))
    }
}
