//! Shares a search of the [`fewest`] engine among machines, on timely dataflow over TCP.
//!
//! Each process [joins](Network::join) the same list of hosts, and hands the result to
//! [`Search::cluster`](fewest::Search::cluster). Nothing is authenticated or encrypted, so use a trusted network.
//!
//! This crate is internal to the `fewest` command, and may change in any release.

mod dataflow;
mod handshake;
mod heartbeat;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use fewest::{Cluster, Limits};

use crate::dataflow::Round;
pub use crate::handshake::{Host, JoinError};
use crate::heartbeat::Heartbeats;

/// How long the other processes have to answer, once this one's limits have passed.
const GRACE: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// One process's connections to all the others.
///
/// Dropping it blocks until each of them has dropped its own or is lost, or until a moment after the last search's
/// deadline or cancellation. After a loss, timely's threads are leaked.
pub struct Network {
    hosts: Vec<Host>,
    process: usize,
    outgoing: Option<Sender<Round>>,
    /// With the limits of the search that last waited for it.
    incoming: Mutex<(Receiver<Round>, Limits)>,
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
            incoming: (incoming, Limits::default()).into(),
            worker: Some(worker),
            heartbeats,
        })
    }

    /// The process that was lost first, once a search has stopped for that [reason](fewest::Reason::Peer).
    /// It is this one, if it gave up waiting.
    pub fn lost(&self) -> Option<&Host> {
        self.hosts.get(self.heartbeats.lost()?)
    }

    /// The next round. If that is overdue, this process leaves, which ends the worker.
    fn wait(&self, (incoming, limits): &(Receiver<Round>, Limits)) -> Option<Round> {
        let mut passed = None;
        loop {
            match incoming.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                round => return round.ok(),
            }
            if limits.check().is_err() && passed.get_or_insert_with(Instant::now).elapsed() >= GRACE {
                self.heartbeats.mark_lost(self.process);
            }
        }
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
        let mut incoming = self.incoming.lock().ok()?;
        incoming.1 = Limits::current();
        self.wait(&incoming)
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.outgoing = None;
        self.wake();
        self.incoming.lock().into_iter().for_each(|incoming| while self.wait(&incoming).is_some() {});
        let _ = self.worker.take().map(JoinHandle::join);
        self.heartbeats.shut_down();
    }
}
