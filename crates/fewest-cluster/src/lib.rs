//! Shares a search of the [`fewest`] engine among machines, on timely dataflow over TCP.
//!
//! Each process [joins](Network::join) the same list of hosts, and hands the result to
//! [`Search::cluster`](fewest::Search::cluster). Nothing is authenticated or encrypted, so use a trusted network.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

mod dataflow;
mod handshake;
mod heartbeat;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use fewest::Cluster;

use crate::dataflow::Round;
pub use crate::handshake::{Host, JoinError};
use crate::heartbeat::Heartbeats;

/// One process's connections to all the others.
///
/// Dropping it waits until they have dropped theirs, or are lost. A loss leaves timely's idle threads behind.
pub struct Network {
    hosts: Vec<Host>,
    process: usize,
    outgoing: Option<Sender<Round>>,
    incoming: Mutex<Receiver<Round>>,
    worker: Option<JoinHandle<()>>,
    heartbeats: Arc<Heartbeats>,
}

impl Network {
    /// Listens at `hosts[process]`, a `host:port`, and nowhere else, and waits for all the others. They may
    /// start in any order, within `timeout` of each other.
    ///
    /// Timely panics when a peer dies, so this installs a panic hook that keeps its threads quiet.
    pub fn join(hosts: &[String], process: usize, timeout: Duration) -> Result<Self, JoinError> {
        let hosts = Vec::from_iter(
            hosts.iter().enumerate().map(|(process, address)| Host { process, address: address.clone() }),
        );
        let own = hosts.get(process).ok_or(JoinError::NoSuchProcess(process, hosts.len()))?;
        let links = handshake::connect_all(&hosts, process, timeout)?;
        let refused = |error| JoinError::Listen(own.clone(), error);
        let (heartbeats, sockets) = Heartbeats::start(links).map_err(refused)?;
        let ((outgoing, to_send), (received, incoming)) = (mpsc::channel(), mpsc::channel());
        let worker =
            dataflow::start(sockets, process, to_send, received, heartbeats.clone()).map_err(refused)?;
        Ok(Self {
            hosts,
            process,
            outgoing: Some(outgoing),
            incoming: incoming.into(),
            worker: Some(worker),
            heartbeats,
        })
    }

    /// The process that was lost first, once a search has stopped for that [reason](fewest::Reason::Peer).
    pub fn lost(&self) -> Option<&Host> {
        self.hosts.get(self.heartbeats.lost()?)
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

    fn send(&self, messages: Round) {
        // If the worker is gone, `receive` says so.
        let _ = self.outgoing.as_ref().map(|outgoing| outgoing.send(messages));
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
        self.heartbeats.shut_down();
    }
}
