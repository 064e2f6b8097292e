//! Where a search keeps its layers, if not in its own memory.

use std::path::PathBuf;

use super::cluster::{Rounds, Shared};
use super::spill::Spilled;
use super::{Cluster, Form, Pace, Quest, Snag, Strata};
use crate::error::Trouble;
use crate::{Fingerprint, Reason};

/// A dense store that would take more than this in memory is not used on disk either.
const MOST_ON_DISK: u64 = 1 << 42;

#[derive(Clone)]
pub enum Venue<'a> {
    Folder(PathBuf),
    Cluster(&'a dyn Cluster),
}

impl<'a> Venue<'a> {
    /// The most bytes that a dense store may have. It must be the same for every run in a folder, and for
    /// every process of a cluster, which therefore meet here.
    pub fn room(&self, query: Fingerprint, memory: usize) -> Result<u64, Snag> {
        let &Self::Cluster(cluster) = self else { return Ok(MOST_ON_DISK) };
        let mut rounds = Rounds::new(cluster);
        rounds.agree(query)?;
        let least = rounds.gather(Ok(vec![memory as u64]))?.concat().into_iter().min().unwrap_or(0);
        Ok((least / 8 * 7).saturating_mul(cluster.processes() as u64))
    }

    /// Takes the place of [`open`](Self::open) for a search that has already stopped.
    pub fn abandon(&self, reason: Reason) {
        if let &Self::Cluster(cluster) = self {
            let _ = Rounds::new(cluster).gather(Err(Trouble::Stop(reason).into()));
        }
    }

    pub fn open<'q>(
        &self,
        query: Fingerprint,
        quest: &'q Quest<'q>,
        form: Form,
        pace: &Pace<'_>,
    ) -> Result<Box<dyn Strata + 'q>, Snag>
    where
        'a: 'q,
    {
        let kind = match form {
            Form::Packed => 0,
            Form::Ranked(count) => count,
            Form::Blocks(_) => u64::MAX,
        };
        let shape = [kind, quest.rules.width() as u64, quest.is_reversible.into()];
        let identity = query.numbers(shape).numbers(quest.starts.concat());
        Ok(match self {
            Self::Folder(path) => Box::new(Spilled::open(path, identity, quest, form)?),
            &Self::Cluster(cluster) => {
                Box::new(Shared::open(Rounds::new(cluster), identity, quest, form, pace)?)
            }
        })
    }
}
