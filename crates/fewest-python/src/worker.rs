//! Runs native work on a thread of its own. The calling thread lets go of the GIL, but wakes for Ctrl-C and progress.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use fewest::Cancel;
use fewest_cli::Event;
use fewest_puzzle::input::InputError;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(20);
/// How long to wait for cancelled work. Reading a file cannot be cancelled, and is left to end by itself.
const GRACE: Duration = Duration::from_secs(1);
/// As much as a main thread has. Parsers and compilers recurse.
const STACK: usize = 8 << 20;

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

enum Message<T> {
    Event(Event),
    Done(Result<T, InputError>),
}

/// `observer` has the methods `progress` and `warn`. If it raises, or a signal does, the work is cancelled.
pub fn run<T: Send + 'static>(
    observer: &Bound<'_, PyAny>,
    work: impl FnOnce(Cancel, Listener<'_>) -> Result<T, InputError> + Send + 'static,
) -> PyResult<T> {
    let (py, cancel, (sender, mut receiver)) = (observer.py(), Cancel::new(), mpsc::channel());
    let worker_cancel = cancel.clone();
    // Reports that come while one waits are dropped, or a slow observer would fall ever further behind.
    let is_reporting = Arc::new(AtomicBool::new(false));
    let is_busy = is_reporting.clone();
    thread::Builder::new().stack_size(STACK).spawn(move || {
        let done = work(worker_cancel, &|event| {
            if !matches!(event, Event::Progress(_)) || !is_busy.swap(true, Relaxed) {
                drop(sender.send(Message::Event(event)));
            }
        });
        drop(sender.send(Message::Done(done)));
    })?;
    loop {
        let waiting = &mut receiver;
        let notified = match py.detach(move || waiting.recv_timeout(POLL)) {
            Ok(Message::Done(done)) => return done.map_err(crate::input_error),
            Ok(Message::Event(event)) => {
                tell(observer, event).inspect(|()| is_reporting.store(false, Relaxed))
            }
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("fewest has a bug here: its search panicked"));
            }
        };
        if let Err(raised) = notified.and_then(|()| py.check_signals()) {
            cancel.cancel();
            py.detach(move || while let Ok(Message::Event(_)) = receiver.recv_timeout(GRACE) {});
            return Err(raised);
        }
    }
}

fn tell(observer: &Bound<'_, PyAny>, event: Event) -> PyResult<()> {
    match event {
        Event::Warning(warning) => observer.call_method1("warn", (warning.to_string(),)),
        Event::Progress(report) => {
            let fewest_cli::ProgressReport { states, lower_bound, elapsed, bytes, limit_used, line } = report;
            observer.call_method1(
                "progress",
                (states, lower_bound, elapsed.as_secs_f64(), bytes, limit_used, line),
            )
        }
    }
    .map(drop)
}
