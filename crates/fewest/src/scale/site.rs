//! Where a search keeps its layers, if not in its own memory.

use std::path::PathBuf;

use super::cluster::{Cluster, Rounds, Shared};
use super::remote::{RemoteBfs, RemoteLayers};
use super::spill::Spilled;
use crate::algorithm::{KeyQuery, KeySpace, LayerStore};
use crate::error::Abort;
use crate::fingerprint::Fingerprint;
use crate::limits::Monitor;

/// A dense store that would take more than this in memory is not used on disk either.
const MOST_ON_DISK: u64 = 1 << 42;

#[derive(Clone)]
pub enum Site<'a> {
    Folder(PathBuf),
    Cluster(&'a dyn Cluster),
}

impl<'a> Site<'a> {
    /// The most bytes that a dense store may have. It must be the same for every run in a folder, and for
    /// every process of a cluster, which therefore agree on it here.
    pub fn room(&self, query: Fingerprint, memory: usize) -> Result<u64, Abort> {
        let &Self::Cluster(cluster) = self else { return Ok(MOST_ON_DISK) };
        let mut rounds = Rounds::new(cluster);
        rounds.agree(query)?;
        let least = rounds.gather(Ok(vec![memory as u64]))?.concat().into_iter().min().unwrap_or(0);
        Ok((least / 8 * 7).saturating_mul(cluster.processes() as u64))
    }

    /// Takes the place of [`open`](Self::open) for a search that has already stopped.
    pub fn abandon(&self, abort: &Abort) {
        if let (&Self::Cluster(cluster), Abort::Stop(_)) = (self, abort) {
            let _ = Rounds::new(cluster).gather(Err(abort.clone()));
        }
    }

    /// `fingerprint` identifies the rules, what is wanted and the keys.
    pub fn open(
        &self,
        fingerprint: Fingerprint,
        mut query: KeyQuery<'a>,
        keys: KeySpace,
        monitor: &Monitor,
    ) -> Result<Box<dyn LayerStore + 'a>, Abort> {
        let kind = match keys {
            KeySpace::Packed => 0,
            KeySpace::Ranked(count) => count,
            KeySpace::Blocks(ref tables) if tables.moves.are_reversible() => u64::MAX,
            KeySpace::Blocks(_) => return Err(Abort::MOVES),
        };
        query.is_reversible |= matches!(keys, KeySpace::Blocks(_));
        let shape = [kind, query.kernel.width() as u64, query.is_reversible.into()];
        let identity = fingerprint.numbers(shape).numbers(query.starts.iter().copied());
        let layers: Box<dyn RemoteLayers> = match self {
            Self::Folder(path) => Box::new(Spilled::open(path, identity, query.clone(), keys)?),
            &Self::Cluster(cluster) => {
                Box::new(Shared::open(Rounds::new(cluster), identity, &query, keys, monitor)?)
            }
        };
        Ok(Box::new(RemoteBfs::new(query, layers)))
    }
}
