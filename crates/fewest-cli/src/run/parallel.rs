//! Runs instances side by side, and prints their results in order.
//!
//! The threads share the memory equally. An instance that needs more than its share runs again, alone.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, RwLock};
use std::thread;

use fewest::Reason;
use fewest_puzzle::{LoadError, LoadOne};

use super::instance::{Ending, InstanceRun};
use super::{Plan, Totals};
use crate::interrupt::Phase;

/// A thread begins no instance while the results that wait for an earlier one take more than this part of the memory.
const WAITING_SHARE: usize = 32;
/// A thread is used only if there is this much memory for it.
const LEAST_SHARE: usize = 16 << 20;
/// As much as a main thread has, since checking a model recurses.
const STACK_BYTES: usize = 8 << 20;
const NO_PANIC: &str = "no thread panics";

struct Group<'a> {
    plan: &'a Plan,
    load: LoadOne<'a>,
    indices: Range<usize>,
    /// Among the run's instances, that of the first index.
    first_place: usize,
    workers: usize,
    /// For each instance, with what they all share.
    memory: usize,
    /// Every running instance holds this for reading, but one that runs alone holds it for writing.
    exclusive: RwLock<()>,
    next_to_print: AtomicUsize,
    queue: Mutex<Queue<'a>>,
    has_printed: Condvar,
}

struct Queue<'a> {
    unstarted: Range<usize>,
    waiting: BTreeMap<usize, Finished>,
    waiting_bytes: usize,
    totals: &'a mut Totals,
    result: Result<(), LoadError>,
}

struct Finished {
    report: Vec<u8>,
    ending: Ending,
    result: Result<(), LoadError>,
}

impl Finished {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.report.capacity()
    }
}

/// `None` if there are too few threads or instances, or too little memory.
pub fn run(
    plan: &Plan,
    totals: &mut Totals,
    indices: Range<usize>,
    shared_bytes: usize,
    load: LoadOne<'_>,
) -> Option<Result<(), LoadError>> {
    let spare = plan.request.memory.saturating_sub(shared_bytes + plan.request.memory / WAITING_SHARE);
    let workers =
        Some(plan.threads.min(indices.len()).min(spare / LEAST_SHARE)).filter(|&workers| workers > 1)?;
    let group = Group {
        plan,
        load,
        first_place: totals.summary.finished(),
        workers,
        memory: shared_bytes + spare / workers,
        exclusive: RwLock::new(()),
        next_to_print: indices.start.into(),
        queue: Mutex::new(Queue {
            unstarted: indices.clone(),
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            totals,
            result: Ok(()),
        }),
        has_printed: Condvar::new(),
        indices,
    };
    plan.interrupt.enter(Phase::Searching);
    thread::scope(|scope| {
        for _ in 1..workers {
            // If the system refuses a thread, the others do its work.
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || group.work());
        }
        group.work();
    });
    Some(group.queue.into_inner().expect(NO_PANIC).result)
}

impl Group<'_> {
    fn work(&self) {
        while let Some(index) = self.take() {
            let threads = self.plan.threads / self.workers;
            let mut finished = self
                .exclusive
                .read()
                .map(|_guard| self.attempt(index, self.memory, threads))
                .expect(NO_PANIC);
            if finished.ending.stopped == Some(Reason::Memory) {
                let _guard = self.exclusive.write();
                finished = self.attempt(index, self.plan.request.memory, self.plan.threads);
            }
            self.finish(index, finished);
        }
    }

    fn take(&self) -> Option<usize> {
        let is_full = |queue: &mut Queue<'_>| {
            queue.result.is_ok() && queue.waiting_bytes > self.plan.request.memory / WAITING_SHARE
        };
        let mut queue =
            self.has_printed.wait_while(self.queue.lock().expect(NO_PANIC), is_full).expect(NO_PANIC);
        queue.unstarted.next()
    }

    fn attempt(&self, index: usize, memory: usize, threads: usize) -> Finished {
        let (mut report, is_next) = (Vec::new(), || self.next_to_print.load(Relaxed) == index);
        let mut run =
            InstanceRun::new(self.plan, self.first_place + (index - self.indices.start), &mut report);
        (run.request.memory, run.threads) = (memory, threads);
        run.is_next = Some(&is_next);
        let result = (self.load)(index, &run.request.clone(), &mut run);
        Finished { ending: run.ending, report, result }
    }

    /// Prints every result that no longer waits for an earlier one.
    fn finish(&self, index: usize, finished: Finished) {
        let queue = &mut *self.queue.lock().expect(NO_PANIC);
        if finished.result.is_err() {
            queue.unstarted = 0..0;
        }
        queue.waiting_bytes += finished.bytes();
        queue.waiting.insert(index, finished);
        while queue.result.is_ok()
            && let Some(finished) = queue.waiting.remove(&self.next_to_print.load(Relaxed))
        {
            queue.waiting_bytes -= finished.bytes();
            self.plan.interrupt.enter(Phase::Reporting);
            let printed = io::stdout().write_all(&finished.report);
            self.plan.interrupt.enter(Phase::Searching);
            queue.totals.add(finished.ending);
            queue.result = printed.map_err(LoadError::from).and(finished.result);
            self.next_to_print.fetch_add(1, Relaxed);
        }
        if queue.result.is_err() {
            // The instances that still run will not be printed.
            queue.unstarted = 0..0;
            self.plan.request.cancel.cancel();
        }
        self.has_printed.notify_all();
    }
}
