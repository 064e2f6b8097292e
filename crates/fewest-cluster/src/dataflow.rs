//! The timely worker. A round is a timestamp, and is whole once the frontier has passed it.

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

use crate::Round;
use crate::pulse::Pulses;

/// How timely's own threads are named too.
const THREAD: &str = "timely:";
/// How long the worker sleeps before it looks for a loss.
const NAP: Duration = Duration::from_millis(100);
/// How long a broken connection may go without the pulses saying whose it was.
const INQUEST: Duration = Duration::from_secs(2);

/// To whom, from whom, and what.
type Letter = (u64, usize, Words);

/// They travel as one run of bytes, which is far quicker than word by word.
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

/// Carries rounds until `to_send` is closed or a process is lost. Either way, it then closes `received`.
pub fn start(
    sockets: Vec<Option<TcpStream>>,
    process: usize,
    to_send: Receiver<Round>,
    received: Sender<Round>,
    pulses: Arc<Pulses>,
) -> io::Result<JoinHandle<()>> {
    quieten_panics();
    let hooks = Hooks::default();
    let within = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
    let (mut builders, guard) = initialize_networking_from_sockets(within, sockets, process, 1, hooks)?;
    let (builder, guard) = (builders.remove(0), ManuallyDrop::new(guard));
    thread::Builder::new().name(format!("{THREAD}work")).spawn(move || {
        let carried = panic::catch_unwind(AssertUnwindSafe(|| {
            carry(Allocator::Tcp(builder.build()), &to_send, &received, &pulses)
                .map(|()| drop(ManuallyDrop::into_inner(guard)))
        }));
        if carried.is_err() {
            let began = Instant::now();
            while pulses.lost().is_none() && began.elapsed() < INQUEST {
                thread::sleep(NAP / 10);
            }
            pulses.lose(process);
        }
    })
}

/// `None` if a process is lost. Timely would then panic again in its destructors, so they are not run.
fn carry(
    allocator: Allocator,
    to_send: &Receiver<Round>,
    received: &Sender<Round>,
    pulses: &Pulses,
) -> Option<()> {
    // Spinning would take a core from the search, and without a clock timely never sleeps.
    let config = WorkerConfig::default().idle_spin(Duration::ZERO);
    let mut worker = ManuallyDrop::new(Worker::new(config, allocator, Some(Instant::now())));
    let mut input = ManuallyDrop::new(InputHandle::new());
    let (process, processes) = (worker.index(), worker.peers());
    // The parcels of each round so far, and the first round that is not whole.
    let post = Rc::new(RefCell::new((BTreeMap::<u64, Round>::new(), 0)));
    let sorter = post.clone();
    worker.dataflow::<u64, _, _>(|scope| {
        let letters = scope.input_from(&mut input).container::<Vec<Letter>>();
        letters.sink(Exchange::new(|letter: &Letter| letter.0), "Sort", move |(letters, frontier)| {
            let (rounds, whole) = &mut *sorter.borrow_mut();
            letters.for_each(|time, letters| {
                let round = rounds
                    .entry(time.least().copied().unwrap_or(0))
                    .or_insert_with(|| vec![Vec::new(); processes]);
                letters.drain(..).for_each(|(_, from, Words(words))| round[from] = words);
            });
            *whole = frontier.frontier().first().copied().unwrap_or(u64::MAX);
        });
    });
    let mut delivered = 0;
    loop {
        match to_send.try_recv() {
            Ok(parcels) => {
                let others = (0..).zip(parcels).filter(|&(to, _)| to != process as u64);
                input.send_batch(&mut Vec::from_iter(others.map(|(to, words)| (to, process, Words(words)))));
                let next = input.time() + 1;
                input.advance_to(next);
                worker.step();
            }
            Err(TryRecvError::Empty) => drop(worker.step_or_park(Some(NAP))),
            Err(TryRecvError::Disconnected) => break,
        }
        let (rounds, whole) = &mut *post.borrow_mut();
        while delivered < *whole {
            let round = rounds.remove(&delivered).unwrap_or_else(|| vec![Vec::new(); processes]);
            // No parcel is empty, so a process that sent none has left.
            if let Some(left) = (0..processes).find(|&other| other != process && round[other].is_empty()) {
                pulses.lose(left);
                return None;
            }
            delivered += u64::from(received.send(round).is_ok());
        }
        pulses.lost().map_or(Some(()), |_| None)?;
    }
    ManuallyDrop::into_inner(input).close();
    while worker.step_or_park(Some(NAP)) {
        pulses.lost().map_or(Some(()), |_| None)?;
    }
    drop(ManuallyDrop::into_inner(worker));
    Some(())
}

fn quieten_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !thread::current().name().is_some_and(|name| name.starts_with(THREAD)) {
                report(panic);
            }
        }));
    });
}
