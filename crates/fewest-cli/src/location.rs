//! Where a search keeps its layers: in memory, in a folder, or on a cluster.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use fewest::{Cluster, Reason};
use fewest_cluster::{JoinError, Network};
use fewest_puzzle::Location;
use fewest_puzzle::input::{InputError, file_name};

use crate::exit::Failure;
use crate::units::parse_seconds;
use crate::{hosts, terminal};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Beyond one memory")]
pub struct LocationOptions {
    /// Keep the layers in this folder, within --memory. The same command resumes an unfinished run
    #[arg(long, value_name = "DIR")]
    spill: Option<PathBuf>,

    /// Share the search among the processes in FILE, a host:port on each line. Use a trusted network
    #[arg(long, value_name = "FILE", requires = "process")]
    hosts: Option<PathBuf>,

    /// Which of those lines this process is, from 0. Process 0 prints the result
    #[arg(long, value_name = "I", requires = "hosts")]
    process: Option<usize>,

    /// How long to wait for the other processes to start
    #[arg(long, value_name = "SECONDS", requires = "hosts", default_value = "25", value_parser = parse_seconds)]
    wait: Duration,
}

/// What a [`Location`] borrows.
pub enum Backend {
    Memory,
    Folder(PathBuf),
    Cluster(Network),
}

impl LocationOptions {
    pub const IDS: [&str; 4] = ["spill", "hosts", "process", "wait"];

    pub fn are_given(&self) -> bool {
        self.spill.is_some() || self.hosts.is_some()
    }

    pub fn has_hosts(&self) -> bool {
        self.hosts.is_some()
    }

    pub fn are_both_given(&self) -> bool {
        self.spill.is_some() && self.hosts.is_some()
    }

    /// Whether this is the process that reports the result.
    pub fn reports(&self) -> bool {
        self.process.is_none_or(|process| process == 0)
    }

    /// Waits for the other processes, if there are any, and takes that from the time limit.
    pub fn open(&self, time_limit: &mut Option<Duration>) -> Result<Backend, Failure> {
        let Some((path, process)) = self.hosts.as_ref().zip(self.process) else {
            return Ok(self.spill.clone().map_or(Backend::Memory, Backend::Folder));
        };
        let (timeout, reason) = match *time_limit {
            Some(limit) if limit < self.wait => (limit, Reason::Time),
            _ => (self.wait, Reason::Peer),
        };
        let began = Instant::now();
        let joined = Network::join(&hosts::read(path)?, process, timeout);
        *time_limit = time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
        joined.map(Backend::Cluster).map_err(|error| match error {
            JoinError::Absent(..) => Failure::Absent(error, reason),
            _ => InputError::new(error.to_string()).in_file(file_name(path)).into(),
        })
    }
}

impl Backend {
    pub fn location(&self) -> Location<'_> {
        match self {
            Self::Memory => Location::Memory,
            Self::Folder(folder) => Location::Folder(folder),
            Self::Cluster(network) => Location::Cluster(network),
        }
    }

    /// Whether this is the process that reports the result.
    pub fn reports(&self) -> bool {
        !matches!(self, Self::Cluster(network) if network.process() > 0)
    }

    /// Says on standard error which disk or process stopped a search, and returns whether one did.
    pub fn explain(&self, stop: Option<Reason>) -> bool {
        let cause = match (self, stop) {
            (Self::Folder(folder), Some(Reason::Disk)) => format!(
                "{}: the disk is full, or a quota or a limit on file size is reached; make room, and the same command goes on",
                folder.display()
            ),
            (Self::Cluster(network), Some(Reason::Peer)) => {
                format!("{} was lost", network.lost().map_or("a process".into(), ToString::to_string))
            }
            (Self::Cluster(network), Some(_)) if network.lost().is_some() => {
                "another process did not answer, so this one stopped alone".into()
            }
            _ => return false,
        };
        terminal::print_diagnostic("error", &cause);
        true
    }
}
