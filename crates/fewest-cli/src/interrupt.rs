//! Ctrl-C, and the signal for a file that is too large.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use fewest::{AtomicFile, Cancel};

use crate::exit;

const GRACE: Duration = Duration::from_millis(300);

/// What the main thread is doing, which decides what Ctrl-C does.
#[derive(Clone, Copy)]
pub enum Phase {
    /// It may be blocked on its input, so the handler writes the report and ends the process.
    Reading,
    /// The search is cancelled, and reports how far it came. A second Ctrl-C ends the process.
    Searching,
    /// It may be blocked on its output, so the process ends after [`GRACE`] even if the report is unfinished.
    Reporting,
}

pub struct Interrupt {
    pub cancel: Cancel,
    phase: Arc<Mutex<Phase>>,
}

impl Interrupt {
    pub fn install(report_unstarted: impl Fn() + Send + 'static) -> Self {
        let (cancel, phase) = (Cancel::new(), Arc::new(Mutex::new(Phase::Reading)));
        let interrupt = Self { cancel: cancel.clone(), phase: phase.clone() };
        // It fails if the signal is ignored, as for a job in the background, and then it stays so.
        let _ = ctrlc::try_set_handler(move || {
            // Held to the end, so that the main thread cannot begin a second report.
            let phase = lock(&phase);
            let is_first = !cancel.is_cancelled();
            cancel.cancel();
            match *phase {
                Phase::Searching if is_first => return,
                Phase::Reading if is_first => report_unstarted(),
                Phase::Reporting if is_first => {
                    drop(phase);
                    thread::sleep(GRACE);
                }
                _ => {}
            }
            AtomicFile::exit(exit::INTERRUPTED.into());
        });
        interrupt
    }

    pub fn enter(&self, phase: Phase) {
        *lock(&self.phase) = phase;
    }
}

/// Makes a write past the limit on file size fail, where it would end the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

fn lock(phase: &Mutex<Phase>) -> MutexGuard<'_, Phase> {
    phase.lock().unwrap_or_else(PoisonError::into_inner)
}
