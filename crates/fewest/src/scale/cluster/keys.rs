//! A share of packed or ranked states, which are sent one by one.

use super::holding::{Holding, Narrow, Wide};
use super::{Seat, Shard};
use crate::error::Trouble;
use crate::scale::expander::Expander;
use crate::scale::{Pace, Quest, Snag};

/// A round ends once it has about this many words.
const ROUND: usize = 1 << 17;
/// Ranks are dealt out in runs of this many, a cache line of the bitmap.
const RUN: u64 = 512;

pub struct KeyShard<'a> {
    expander: Expander<'a>,
    dealer: Dealer,
    holding: Box<dyn Holding>,
    /// The current layer, and how far it has been expanded.
    depth: Option<usize>,
    place: usize,
}

/// Says which process owns a key, and what the key is called there.
#[derive(Clone, Copy)]
struct Dealer {
    seat: Seat,
    /// An owner's ranks are closed up, to index its bitmaps.
    is_ranked: bool,
    width: usize,
}

impl Dealer {
    #[inline(always)]
    fn deal(self, keys: &[u64], parcels: &mut [Vec<u64>]) {
        let processes = self.seat.processes as u64;
        // The hash is fixed, since every process must agree on it.
        let mix = |hash: u64, &word: &u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        };
        let owner = |hash: u64| ((u128::from(hash) * u128::from(processes)) >> 64) as usize;
        if self.is_ranked {
            keys.iter().for_each(|rank| {
                parcels[(rank / RUN % processes) as usize].push(rank / RUN / processes * RUN + rank % RUN)
            });
        } else if self.width == 1 {
            keys.iter().for_each(|key| parcels[owner(mix(0, key))].push(*key));
        } else {
            keys.chunks_exact(self.width)
                .for_each(|key| parcels[owner(key.iter().fold(0, mix))].extend_from_slice(key));
        }
    }

    /// Gives this process's keys back their common names.
    fn restore(self, keys: &mut [u64]) {
        let (process, processes) = (self.seat.process as u64, self.seat.processes as u64);
        if self.is_ranked {
            keys.iter_mut().for_each(|rank| *rank = (*rank / RUN * processes + process) * RUN + *rank % RUN);
        }
    }
}

impl<'a> KeyShard<'a> {
    pub fn new(quest: &Quest<'a>, ranks: Option<u64>, seat: Seat, pace: &Pace<'_>) -> Result<Self, Trouble> {
        let (width, allowance) = (quest.rules.width(), &pace.allowance);
        let own_ranks = ranks.map(|count| count.div_ceil(RUN * seat.processes as u64) * RUN);
        Ok(Self {
            expander: Expander::new(quest.rules, allowance, pace.crew.threads()),
            dealer: Dealer { seat, is_ranked: ranks.is_some(), width },
            holding: match width {
                1 => Box::new(Narrow::new(own_ranks, quest, allowance)?),
                _ => Box::new(Wide::new(width, allowance)?),
            },
            depth: None,
            place: 0,
        })
    }
}

impl Shard for KeyShard<'_> {
    fn plant(&mut self, key: &[u64], pace: &mut Pace<'_>) -> Result<(), Snag> {
        let mut parcels = vec![Vec::new(); self.dealer.seat.processes];
        self.dealer.deal(key, &mut parcels);
        self.consume(&mut parcels[self.dealer.seat.process], pace)
    }

    fn produce(&mut self, parcels: &mut [Vec<u64>], pace: &mut Pace<'_>) -> Result<bool, Snag> {
        let (depth, dealer) = (self.depth.unwrap_or(0), self.dealer);
        // Where few moves are legal, the count of batches ends the round, so that the others do not wait.
        for _ in 0..16 {
            let more =
                self.holding.read(depth, &mut self.place, &mut self.expander.keys, self.expander.wanted);
            dealer.restore(&mut self.expander.keys);
            self.expander.expand(pace, |keys, _| {
                dealer.deal(keys, parcels);
                Ok(())
            })?;
            if !more || parcels.iter().map(Vec::len).sum::<usize>() >= ROUND - ROUND / 8 {
                return Ok(more);
            }
        }
        Ok(true)
    }

    fn consume(&mut self, parcel: &mut [u64], _: &mut Pace<'_>) -> Result<(), Snag> {
        Ok(self.holding.admit(parcel)?)
    }

    fn turn(&mut self) -> Result<u64, Snag> {
        (self.depth, self.place) = (Some(self.depth.map_or(0, |depth| depth + 1)), 0);
        Ok(self.holding.turn()?)
    }

    fn scan(&self, depth: usize, each: &mut dyn FnMut(&[u64]) -> Result<bool, Snag>) -> Result<(), Snag> {
        let (mut place, mut keys, mut more) = (0, Vec::new(), true);
        while more {
            keys.clear();
            more = self.holding.read(depth, &mut place, &mut keys, 1024);
            self.dealer.restore(&mut keys);
            for key in keys.chunks_exact(self.dealer.width) {
                if !each(key)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
