//! A share of packed or ranked states, which are sent one by one.

use super::Shard;
use super::dealer::Dealer;
use super::holding::{Holding, Narrow, Wide};
use super::recent::Recent;
use crate::error::Trouble;
use crate::scale::expander::Expander;
use crate::scale::{Pace, Quest, Snag};

/// A round ends once it has about this many words.
const ROUND: usize = 1 << 17;

pub struct KeyShard<'a> {
    expander: Expander<'a>,
    dealer: Dealer,
    /// Unless keys are wider than a word.
    recent: Option<Recent>,
    holding: Box<dyn Holding>,
    /// The current layer, and how far it has been expanded.
    depth: Option<usize>,
    place: usize,
}

impl<'a> KeyShard<'a> {
    /// `ranks` is how many there are in all, if the keys are ranks.
    pub fn new(
        quest: &Quest<'a>,
        ranks: Option<u64>,
        dealer: Dealer,
        pace: &Pace<'_>,
    ) -> Result<Self, Trouble> {
        let (width, allowance) = (quest.rules.width(), &pace.allowance);
        let own_ranks = ranks.map(|count| Dealer::share(dealer.seat(), count));
        Ok(Self {
            expander: Expander::new(quest.rules, allowance, pace.crew.threads()),
            dealer,
            recent: quest.starts.first().filter(|_| width == 1).map(|start| Recent::new(start[0])),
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
        let mut parcels = vec![Vec::new(); self.dealer.seat().processes];
        self.dealer.deal(key, &mut parcels);
        self.consume(&mut parcels[self.dealer.seat().process], pace)
    }

    fn produce(&mut self, parcels: &mut [Vec<u64>], pace: &mut Pace<'_>) -> Result<bool, Snag> {
        let (depth, dealer) = (self.depth.unwrap_or(0), &self.dealer);
        // Where few moves are legal, the count of batches ends the round, so that the others do not wait.
        for _ in 0..16 {
            let more =
                self.holding.read(depth, &mut self.place, &mut self.expander.keys, self.expander.wanted);
            dealer.restore(&mut self.expander.keys);
            self.recent.iter_mut().for_each(|recent| recent.sift(&self.expander.keys, |_| {}));
            self.expander.expand(pace, |keys, _| {
                match &mut self.recent {
                    Some(recent) => recent.sift(keys, |keys| dealer.deal(keys, parcels)),
                    None => dealer.deal(keys, parcels),
                }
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
            for key in keys.chunks_exact(self.expander.rules.width()) {
                if !each(key)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
