//! Shares a search of the [`fewest`] engine among machines, on timely dataflow over TCP.
//!
//! Each process [joins](Network::join) the same list of hosts, and hands the result to
//! [`Search::cluster`](fewest::Search::cluster). Nothing is authenticated or encrypted, so use a trusted network.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

mod dataflow;
mod meeting;
mod pulse;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fmt, io};

use fewest::Cluster;

use crate::pulse::Pulses;

/// A parcel for each process, or from each.
type Round = Vec<Vec<u64>>;

/// One process's connections to all the others.
///
/// Dropping it waits until they have dropped theirs, or are lost. A loss leaves timely's idle threads behind.
pub struct Network {
    hosts: Vec<Host>,
    process: usize,
    outgoing: Option<Sender<Round>>,
    incoming: Mutex<Receiver<Round>>,
    worker: Option<JoinHandle<()>>,
    pulses: Arc<Pulses>,
}

/// A process, with its line of the list. It prints as both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    process: usize,
    address: String,
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "process {} at {}", self.process, self.address)
    }
}

/// Why a process could not join the others.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// The list has no line for this process.
    #[error("there is no process {0}: the hosts are numbered from 0, and there are {1}")]
    NoSuchProcess(usize, usize),
    /// The system refused this process its address, its sockets or its threads.
    #[error("{0} cannot listen there: {1}")]
    Listen(Host, io::Error),
    /// This process did not come in time.
    #[error("{0} did not arrive in {1:?}")]
    Absent(Host, Duration),
    /// This process runs another version, or has a list of another length or order.
    #[error("{0} has another version of the program, or another list of hosts")]
    Stranger(Host),
}

impl Network {
    /// Listens at `hosts[process]`, a `host:port`, and nowhere else, and waits for all the others. They may
    /// start in any order, within `patience` of each other.
    ///
    /// Timely panics when a peer dies, so this installs a panic hook that keeps its threads quiet.
    pub fn join(hosts: &[String], process: usize, patience: Duration) -> Result<Self, JoinError> {
        let hosts = Vec::from_iter(
            hosts.iter().enumerate().map(|(process, address)| Host { process, address: address.clone() }),
        );
        let own = hosts.get(process).ok_or(JoinError::NoSuchProcess(process, hosts.len()))?;
        let links = meeting::meet(&hosts, process, patience)?;
        let refused = |error| JoinError::Listen(own.clone(), error);
        let (pulses, sockets) = Pulses::start(links).map_err(refused)?;
        let ((outgoing, to_send), (received, incoming)) = (mpsc::channel(), mpsc::channel());
        let worker = dataflow::start(sockets, process, to_send, received, pulses.clone()).map_err(refused)?;
        Ok(Self {
            hosts,
            process,
            outgoing: Some(outgoing),
            incoming: incoming.into(),
            worker: Some(worker),
            pulses,
        })
    }

    /// The process that was lost first, once a search has stopped for that [reason](fewest::Reason::Peer).
    pub fn lost(&self) -> Option<&Host> {
        self.hosts.get(self.pulses.lost()?)
    }

    fn wake(&self) {
        self.worker.iter().for_each(|worker| worker.thread().unpark());
    }
}

impl Cluster for Network {
    fn process(&self) -> usize {
        self.process
    }

    fn processes(&self) -> usize {
        self.hosts.len()
    }

    fn send(&self, parcels: Round) {
        // If the worker is gone, `receive` says so.
        let _ = self.outgoing.as_ref().map(|outgoing| outgoing.send(parcels));
        self.wake();
    }

    fn receive(&self) -> Option<Round> {
        self.incoming.lock().ok()?.recv().ok()
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.outgoing = None;
        self.wake();
        let _ = self.worker.take().map(JoinHandle::join);
        self.pulses.hang_up();
    }
}
