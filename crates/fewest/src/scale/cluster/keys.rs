//! A share of packed or ranked states, which are sent one by one.

use super::key_store::{KeyStore, Narrow, Wide};
use super::partitioner::Partitioner;
use super::sent_cache::SentCache;
use super::shard::Shard;
use crate::algorithm::KeyQuery;
use crate::algorithm::retrace::History;
use crate::error::Abort;
use crate::limits::Monitor;
use crate::scale::expander::Expander;
use crate::store::{SCAN, Sink};

/// A round ends once it has about this many words.
const ROUND: usize = 1 << 17;

pub struct KeyShard<'a> {
    expander: Expander<'a>,
    partitioner: Partitioner,
    /// Unless keys are wider than a word.
    sent: Option<SentCache>,
    store: Box<dyn KeyStore>,
    /// The current layer, and how far it has been expanded.
    depth: Option<usize>,
    place: usize,
}

impl<'a> KeyShard<'a> {
    /// `ranks` is how many there are in all, if the keys are ranks.
    pub fn new(
        query: &KeyQuery<'a>,
        ranks: Option<u64>,
        partitioner: Partitioner,
        monitor: &Monitor,
    ) -> Result<Self, Abort> {
        let (width, budget) = (query.kernel.width(), &monitor.budget);
        let own_ranks = ranks.map(|count| Partitioner::share(partitioner.member(), count));
        Ok(Self {
            expander: Expander::new(&*query.kernel, budget, monitor.pool.threads()),
            partitioner,
            sent: query.starts.first().filter(|_| width == 1).map(|&start| SentCache::new(start)),
            store: match width {
                1 => Box::new(Narrow::new(own_ranks, query, budget)?),
                _ => Box::new(Wide::new(width, budget)?),
            },
            depth: None,
            place: 0,
        })
    }
}

impl Shard for KeyShard<'_> {
    fn seed(&mut self, key: &[u64], monitor: &mut Monitor) -> Result<(), Abort> {
        let mut messages = vec![Vec::new(); self.partitioner.member().processes];
        self.partitioner.route(key, &mut messages);
        self.consume(&mut messages[self.partitioner.member().process], monitor)
    }

    fn produce(&mut self, messages: &mut [Vec<u64>], monitor: &mut Monitor) -> Result<bool, Abort> {
        let (depth, partitioner) = (self.depth.unwrap_or(0), &self.partitioner);
        // Where few moves are legal, the count of batches ends the round, so that the others do not wait.
        for _ in 0..16 {
            let more = self.store.read(depth, &mut self.place, &mut self.expander.keys, self.expander.wanted);
            partitioner.restore(&mut self.expander.keys);
            self.sent.iter_mut().for_each(|sent| sent.filter(&self.expander.keys, |_| {}));
            self.expander.expand(monitor, |keys, _| {
                match &mut self.sent {
                    Some(sent) => sent.filter(keys, |keys| partitioner.route(keys, messages)),
                    None => partitioner.route(keys, messages),
                }
                Ok(())
            })?;
            if !more || messages.iter().map(Vec::len).sum::<usize>() >= ROUND - ROUND / 8 {
                return Ok(more);
            }
        }
        Ok(true)
    }

    fn consume(&mut self, message: &mut [u64], _: &mut Monitor) -> Result<(), Abort> {
        self.store.insert(message)
    }

    fn next_layer(&mut self) -> Result<u64, Abort> {
        (self.depth, self.place) = (Some(self.depth.map_or(0, |depth| depth + 1)), 0);
        self.store.next_layer()
    }
}

impl History for KeyShard<'_> {
    fn scan(&self, depth: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        let (mut place, mut keys, mut more) = (0, Vec::new(), true);
        while more {
            keys.clear();
            more = self.store.read(depth, &mut place, &mut keys, SCAN);
            self.partitioner.restore(&mut keys);
            more &= each(&keys)?;
        }
        Ok(())
    }
}
