//! Layers shared among processes. Each owns some of the states, and sends the others their successors.

mod blocks;
mod key_store;
mod keys;
mod partitioner;
mod rounds;
mod sent_cache;
mod shard;

pub use rounds::{Cluster, Rounds};

use self::blocks::BlockShard;
use self::keys::KeyShard;
use self::partitioner::{Partitioner, hashed_bits};
use self::shard::Shard;
use super::remote::RemoteLayers;
use crate::algorithm::retrace::History;
use crate::algorithm::{KeyQuery, KeySpace};
use crate::error::Abort;
use crate::fingerprint::Fingerprint;
use crate::limits::{Buffer, Monitor};
use crate::outcome::Traffic;
use crate::store::Sink;

pub struct Shared<'a> {
    rounds: Rounds<'a>,
    shard: Box<dyn Shard + 'a>,
    width: usize,
    /// Until the first layer is made of them.
    starts: Option<Vec<u64>>,
    /// Whether all processes know of a failure, so that none waits for another round.
    has_failed: bool,
}

impl<'a> Shared<'a> {
    pub fn open(
        mut rounds: Rounds<'a>,
        identity: Fingerprint,
        query: &KeyQuery<'a>,
        keys: KeySpace,
        monitor: &Monitor,
    ) -> Result<Self, Abort> {
        rounds.agree(identity)?;
        let shard = match keys {
            KeySpace::Blocks(tables) => {
                BlockShard::new(tables, rounds.member, query.wanted.is_path(), &monitor.budget)
                    .map(|shard| Box::new(shard) as Box<dyn Shard>)
            }
            KeySpace::Ranked(count) => {
                KeyShard::new(query, Some(count), Partitioner::ByRank(rounds.member), monitor)
                    .map(|shard| Box::new(shard) as _)
            }
            KeySpace::Packed => {
                // A limit may cut a sample short, so all take the first process's.
                let mask = rounds.gather(Ok(hashed_bits(query, &monitor.budget)))?.swap_remove(0);
                KeyShard::new(query, None, Partitioner::ByHash(rounds.member, mask), monitor)
                    .map(|shard| Box::new(shard) as _)
            }
        };
        rounds.gather(shard.as_ref().map(|_| Vec::new()).map_err(Abort::clone))?;
        let (width, starts) = (query.kernel.width(), Some(query.starts.clone()));
        Ok(Self { rounds, shard: shard?, width, starts, has_failed: false })
    }
}

impl RemoteLayers for Shared<'_> {
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        let filled = match self.starts.take() {
            Some(starts) => starts.chunks(self.width).try_for_each(|start| self.shard.seed(start, monitor)),
            None => self.rounds.exchange(&mut *self.shard, monitor)?,
        };
        let count = filled.and_then(|()| self.shard.next_layer());
        Ok(self.rounds.gather(count.map(|count| vec![count]))?.concat().iter().sum())
    }

    fn traffic(&self) -> Traffic {
        Traffic { sent: self.rounds.sent, ..Traffic::default() }
    }
}

impl History for Shared<'_> {
    fn scan(&self, depth: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        self.shard.scan(depth, each)
    }

    fn among(
        &self,
        depth: usize,
        keys: &[u64],
        width: usize,
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        self.shard.among(depth, keys, width, monitor)
    }

    fn gather(&mut self, found: Result<Buffer<u64>, Abort>) -> Result<Buffer<u64>, Abort> {
        if self.has_failed {
            return found;
        }
        let all = self.rounds.gather(found.as_ref().map(|keys| keys.to_vec()).map_err(Abort::clone));
        let all = all.inspect_err(|_| self.has_failed = true)?;
        let mut found = found?;
        found.clear();
        all.iter().try_for_each(|keys| found.extend_from_slice(keys)).map(|()| found)
    }
}
