//! Takes each instance through its search to its report.

use std::thread;

use fewest::Method;
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Puzzle, Request, Visitor};

use crate::answer::{Answer, Stop};
use crate::command::Verb;
use crate::exit::{Exit, Failure};
use crate::interrupt::{Interrupt, Phase};
use crate::memory;
use crate::options::{MOST_THREADS, Options};
use crate::progress::Meter;
use crate::report::{self, Format};

pub struct Runner {
    verb: Verb,
    options: Options,
    format: Format,
    threads: usize,
    memory: usize,
    interrupt: Interrupt,
    worst: Exit,
}

impl Runner {
    pub fn new(verb: Verb, options: Options) -> Self {
        let format = if options.json { Format::Json } else { Format::Plain };
        let interrupt = Interrupt::install(move || drop(format.unstarted(verb, Stop::Interrupt)));
        let cores = || thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS.into());
        let threads = options.threads.map_or_else(cores, usize::from);
        let memory = options.memory.unwrap_or_else(memory::default_limit);
        Self { verb, options, format, threads, memory, interrupt, worst: Exit::Success }
    }

    pub fn request(&self) -> Request {
        Request {
            needs_goal: self.verb == Verb::Solve,
            memory: self.memory,
            method: self.options.method,
            time_limit: self.options.time_limit,
            cancel: self.interrupt.cancel.clone(),
        }
    }

    /// Lets `load` hand over its instances, and sums up how they fared.
    pub fn run(mut self, load: impl FnOnce(&mut Self) -> Result<(), Failure>) -> Result<Exit, Failure> {
        let loaded = load(&mut self);
        self.interrupt.enter(Phase::Reporting);
        match loaded {
            Err(Failure::Input(error)) if error.is_out_of_memory() => {
                self.format.unstarted(self.verb, Stop::Memory)?;
                self.worst = self.worst.max(Exit::Stopped);
            }
            other => other?,
        }
        Ok(if self.interrupt.cancel.is_cancelled() { Exit::Interrupted } else { self.worst })
    }
}

impl Visitor for Runner {
    type Error = Failure;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), Failure> {
        if self.interrupt.cancel.is_cancelled() {
            return Ok(());
        }
        let memory = self.memory.saturating_sub(puzzle.input_bytes());
        let meter = Meter::new(self.options.time_limit, memory);
        let mut search =
            puzzle.search().threads(self.threads).memory_limit(memory).cancel(self.interrupt.cancel.clone());
        // A puzzle's own choice of method is for finding a path.
        let seeks_path = self.verb == Verb::Solve && puzzle.destinations().is_none();
        if self.options.method != Method::Auto || !seeks_path {
            search = search.method(self.options.method);
        }
        if let Some(limit) = self.options.time_limit {
            search = search.time_limit(limit);
        }
        if let Some(meter) = &meter {
            search = search.progress(|progress| meter.show(puzzle, progress));
        }

        self.interrupt.enter(Phase::Searching);
        let found = Answer::find(self.verb, puzzle, &search);
        meter.iter().for_each(Meter::wipe);
        self.interrupt.enter(Phase::Reporting);
        let (answer, stats) = found?;
        self.format.answer(puzzle, &answer, &stats)?;
        self.worst = self.worst.max(answer.exit());
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        report::complain("warning", &doubt);
    }
}
