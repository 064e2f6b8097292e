//! Layers shared among processes. Each owns some of the states, and sends the others their successors.

mod blocks;
mod dealer;
mod holding;
mod keys;
mod recent;
mod rounds;

pub use rounds::{Cluster, Rounds};

use self::blocks::BlockShard;
use self::dealer::{Dealer, steady_bits};
use self::keys::KeyShard;
use super::{Form, Keys, Pace, Quest, Snag, Strata};
use crate::{Fingerprint, Traffic};

/// One process's share of a search.
trait Shard {
    /// Puts a start in the next layer, if it is this shard's.
    fn plant(&mut self, key: &[u64], pace: &mut Pace<'_>) -> Result<(), Snag>;

    /// Adds a batch from the current layer to the parcel for each process, and says whether there is more.
    fn produce(&mut self, parcels: &mut [Vec<u64>], pace: &mut Pace<'_>) -> Result<bool, Snag>;

    fn consume(&mut self, parcel: &mut [u64], pace: &mut Pace<'_>) -> Result<(), Snag>;

    /// Makes the next layer the current one, and counts it.
    fn turn(&mut self) -> Result<u64, Snag>;

    /// See [`Strata::scan`].
    fn scan(&self, depth: usize, each: &mut dyn FnMut(&[u64]) -> Result<bool, Snag>) -> Result<(), Snag>;

    /// See [`Strata::among`].
    fn among(&self, depth: usize, keys: &Keys, pace: &mut Pace<'_>) -> Result<Keys, Snag> {
        let mut found = Keys::new();
        self.scan(depth, &mut |key| {
            found.extend(keys.get(key).cloned());
            Ok(pace.tick().map(|()| true)?)
        })?;
        Ok(found)
    }
}

/// Which of how many processes this is.
#[derive(Clone, Copy)]
struct Seat {
    process: usize,
    processes: usize,
}

pub struct Shared<'a> {
    quest: &'a Quest<'a>,
    rounds: Rounds<'a>,
    shard: Box<dyn Shard + 'a>,
    is_planted: bool,
}

impl<'a> Shared<'a> {
    pub fn open(
        mut rounds: Rounds<'a>,
        identity: Fingerprint,
        quest: &'a Quest<'a>,
        form: Form,
        pace: &Pace<'_>,
    ) -> Result<Self, Snag> {
        rounds.agree(identity)?;
        let shard = match form {
            Form::Blocks(wiring) => BlockShard::new(wiring, rounds.seat, quest.wants_path, &pace.allowance)
                .map(|shard| Box::new(shard) as Box<dyn Shard>),
            Form::Ranked(count) => KeyShard::new(quest, Some(count), Dealer::ByRank(rounds.seat), pace)
                .map(|shard| Box::new(shard) as _),
            Form::Packed => {
                // A limit may cut a sample short, so all take the first process's.
                let mask = rounds.gather(Ok(steady_bits(quest, &pace.allowance)))?.swap_remove(0);
                KeyShard::new(quest, None, Dealer::ByHash(rounds.seat, mask), pace)
                    .map(|shard| Box::new(shard) as _)
            }
        };
        rounds.gather(shard.as_ref().map(|_| Vec::new()).map_err(|&trouble| trouble.into()))?;
        Ok(Self { quest, rounds, shard: shard?, is_planted: false })
    }
}

impl Strata for Shared<'_> {
    fn advance(&mut self, pace: &mut Pace<'_>) -> Result<u64, Snag> {
        let filled = match std::mem::replace(&mut self.is_planted, true) {
            false => self.quest.starts.iter().try_for_each(|start| self.shard.plant(start, pace)),
            true => self.rounds.exchange(&mut *self.shard, pace)?,
        };
        let count = filled.and_then(|()| self.shard.turn());
        Ok(self.rounds.gather(count.map(|count| vec![count]))?.concat().iter().sum())
    }

    fn scan(&self, depth: usize, each: &mut dyn FnMut(&[u64]) -> Result<bool, Snag>) -> Result<(), Snag> {
        self.shard.scan(depth, each)
    }

    fn among(&self, depth: usize, keys: &Keys, pace: &mut Pace<'_>) -> Result<Keys, Snag> {
        self.shard.among(depth, keys, pace)
    }

    fn pool(&mut self, found: Result<Keys, Snag>) -> Result<Keys, Snag> {
        let words = self.rounds.gather(found.map(|keys| keys.into_iter().flatten().collect()))?.concat();
        Ok(words.chunks_exact(self.quest.rules.width()).map(Vec::from).collect())
    }

    fn traffic(&self) -> Traffic {
        Traffic { sent: self.rounds.sent, ..Traffic::default() }
    }
}
