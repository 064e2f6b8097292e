//! The timely worker. A round is a timestamp, and is complete once the frontier has passed it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::mem::ManuallyDrop;
use std::net::TcpStream;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::sync::{Arc, Once};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use timely::WorkerConfig;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};
use timely::dataflow::InputHandle;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Input, Operator};
use timely::worker::Worker;

use crate::heartbeat::Heartbeats;

/// The prefix of our worker's name, and of the names of timely's own threads.
const THREAD_PREFIX: &str = "timely:";
/// How long the worker parks before it checks for a lost process.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// After a connection breaks, how long to wait for the heartbeats to identify the lost process.
const DIAGNOSIS_TIMEOUT: Duration = Duration::from_secs(2);

/// A message for each process, or from each.
pub type Round = Vec<Vec<u64>>;

/// The receiver, the sender and the payload.
type Message = (u64, usize, Words);

/// Serialised as one byte string, which is far faster than word by word.
#[derive(Clone)]
struct Words(Vec<u64>);

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(|bytes| Self(bytemuck::pod_collect_to_vec(bytes)))
    }
}

/// Exchanges rounds until `to_send` is closed or a process is lost. Either way, it then closes `received`.
pub fn start(
    sockets: Vec<Option<TcpStream>>,
    process: usize,
    to_send: Receiver<Round>,
    received: Sender<Round>,
    heartbeats: Arc<Heartbeats>,
) -> io::Result<JoinHandle<()>> {
    silence_panics();
    let hooks = Hooks::default();
    let within = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
    let (mut builders, guard) = initialize_networking_from_sockets(within, sockets, process, 1, hooks)?;
    let (builder, guard) = (builders.remove(0), ManuallyDrop::new(guard));
    thread::Builder::new().name(format!("{THREAD_PREFIX}work")).spawn(move || {
        let exchanged = panic::catch_unwind(AssertUnwindSafe(|| {
            exchange_rounds(Allocator::Tcp(builder.build()), &to_send, &received, &heartbeats)
                .map(|()| drop(ManuallyDrop::into_inner(guard)))
        }));
        if exchanged.is_err() {
            let began = Instant::now();
            while heartbeats.lost().is_none() && began.elapsed() < DIAGNOSIS_TIMEOUT {
                thread::sleep(POLL_INTERVAL / 10);
            }
            heartbeats.mark_lost(process);
        }
    })
}

/// `None` if a process is lost. Timely would then panic again in its destructors, so they are not run.
fn exchange_rounds(
    allocator: Allocator,
    to_send: &Receiver<Round>,
    received: &Sender<Round>,
    heartbeats: &Heartbeats,
) -> Option<()> {
    // Spinning would take a core from the search, and without a clock timely never sleeps.
    let config = WorkerConfig::default().idle_spin(Duration::ZERO);
    let mut worker = ManuallyDrop::new(Worker::new(config, allocator, Some(Instant::now())));
    let mut input = ManuallyDrop::new(InputHandle::new());
    let (process, processes) = (worker.index(), worker.peers());
    // The messages received for each round, and the first round that is not complete.
    let inbox = Rc::new(RefCell::new((BTreeMap::<u64, Round>::new(), 0)));
    let sink_inbox = inbox.clone();
    worker.dataflow::<u64, _, _>(|scope| {
        let messages = scope.input_from(&mut input).container::<Vec<Message>>();
        messages.sink(Exchange::new(|message: &Message| message.0), "Sort", move |(messages, frontier)| {
            let (rounds, complete) = &mut *sink_inbox.borrow_mut();
            messages.for_each(|time, messages| {
                let round = rounds
                    .entry(time.least().copied().unwrap_or(0))
                    .or_insert_with(|| vec![Vec::new(); processes]);
                messages.drain(..).for_each(|(_, from, Words(words))| round[from] = words);
            });
            *complete = frontier.frontier().first().copied().unwrap_or(u64::MAX);
        });
    });
    let mut delivered = 0;
    loop {
        match to_send.try_recv() {
            Ok(messages) => {
                let others = (0..).zip(messages).filter(|&(to, _)| to != process as u64);
                input.send_batch(&mut Vec::from_iter(others.map(|(to, words)| (to, process, Words(words)))));
                let next = input.time() + 1;
                input.advance_to(next);
                worker.step();
            }
            Err(TryRecvError::Empty) => drop(worker.step_or_park(Some(POLL_INTERVAL))),
            Err(TryRecvError::Disconnected) => break,
        }
        let (rounds, complete) = &mut *inbox.borrow_mut();
        while delivered < *complete {
            let round = rounds.remove(&delivered).unwrap_or_else(|| vec![Vec::new(); processes]);
            // No message is empty, so a process that sent none has left.
            if let Some(left) = (0..processes).find(|&other| other != process && round[other].is_empty()) {
                heartbeats.mark_lost(left);
                return None;
            }
            delivered += u64::from(received.send(round).is_ok());
        }
        heartbeats.lost().map_or(Some(()), |_| None)?;
    }
    ManuallyDrop::into_inner(input).close();
    while worker.step_or_park(Some(POLL_INTERVAL)) {
        heartbeats.lost().map_or(Some(()), |_| None)?;
    }
    drop(ManuallyDrop::into_inner(worker));
    Some(())
}

fn silence_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !thread::current().name().is_some_and(|name| name.starts_with(THREAD_PREFIX)) {
                report(panic);
            }
        }));
    });
}
