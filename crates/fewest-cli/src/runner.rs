//! Takes each instance through its search to its report.

use std::io::{self, IsTerminal};
use std::rc::Rc;
use std::thread;

use fewest::{Method, Search};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Fact, Puzzle, Request, Verb, Visitor};

use crate::answer::{Answer, Stop, TableFile};
use crate::check::{Scripts, Source, Verdict};
use crate::exit::{Exit, Failure, Tally};
use crate::interrupt::{Interrupt, Phase};
use crate::memory;
use crate::options::{MOST_THREADS, Options};
use crate::pictures::{Occasion, Pictures};
use crate::progress::Meter;
use crate::report::{self, Format};
use crate::venue::Venue;

pub struct Runner {
    pub request: Request,
    format: Format,
    threads: usize,
    shows_progress: bool,
    interrupt: Interrupt,
    scripts: Scripts,
    table: Option<TableFile>,
    /// Shared, as an answer borrows it while the tally changes.
    venue: Rc<Venue>,
    pictures: Pictures,
    tally: Tally,
}

impl Runner {
    pub fn new(verb: Verb, options: Options) -> Result<Self, Failure> {
        let Options { json, count, table, output, method, threads, time_limit, memory, venue, pictures } =
            options;
        let format = if json { Format::Json } else { Format::Plain };
        let interrupt = Interrupt::install(move || drop(format.unstarted(&[], verb, Stop::Interrupt)));
        let cores = || thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS.into());
        let (memory, cancel) = (memory.unwrap_or_else(memory::default_limit), interrupt.cancel.clone());
        let (is_far, speaks) = (venue.are_given(), venue.speaks());
        let method = if is_far && method == Method::Auto { Method::Bfs } else { method };
        let venue = venue.open().inspect_err(|failure| {
            if speaks && format == Format::Json && matches!(failure, Failure::Absent(_)) {
                drop(format.unstarted(&[], verb, Stop::Peer));
            }
        })?;
        Ok(Self {
            request: Request { verb, counts: count, is_far, memory, method, time_limit, cancel },
            format,
            threads: threads.map_or_else(cores, usize::from),
            shows_progress: io::stderr().is_terminal(),
            interrupt,
            scripts: Scripts::default(),
            table: table.map(TableFile::open).transpose()?.or(output.map(TableFile::Output)),
            venue: venue.into(),
            pictures: Pictures::new(pictures),
            tally: Tally::new(1),
        })
    }

    /// Lets `load` hand over its instances, and sums up how they fared.
    pub fn run(
        mut self,
        moves: Option<Source>,
        load: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        let scripts = moves.map(|moves| moves.read(self.request.memory)).transpose();
        let loaded = scripts.map_err(Failure::from).and_then(|scripts| {
            self.scripts = scripts.unwrap_or_default();
            self.request.memory = self.request.memory.saturating_sub(self.scripts.bytes());
            load(&mut self)
        });
        self.interrupt.enter(Phase::Reporting);
        match loaded {
            Err(Failure::Input(error)) if error.is_out_of_memory() => self.unstarted(&[], Stop::Memory)?,
            Err(Failure::Interrupted) => {}
            other => other?,
        }
        self.format.summary(self.request.verb, &self.tally)?;
        let worst = self.tally.worst().max(self.pictures.exit());
        Ok(if self.interrupt.cancel.is_cancelled() { Exit::Interrupted } else { worst })
    }

    fn answer<P: Puzzle>(&mut self, labels: &[Fact<'_>], puzzle: &P) -> Result<(), Failure> {
        let memory = self.request.memory.saturating_sub(puzzle.input_bytes());
        let meter = self.shows_progress.then(|| Meter::new(self.request.time_limit, memory));
        let venue = self.venue.clone();
        let search = venue.host(self.search(puzzle, memory, meter.as_ref()));
        let found = Answer::find(&self.request, puzzle, &search, self.table.as_ref());
        meter.iter().for_each(Meter::wipe);
        self.interrupt.enter(Phase::Reporting);
        match found {
            Ok((answer, stats)) => {
                venue.explain(answer.stop());
                if !venue.speaks() {
                    self.tally.add(if answer.stop() == Some(Stop::Peer) {
                        Exit::Stopped
                    } else {
                        Exit::Success
                    });
                    return Ok(());
                }
                self.tally.add(answer.exit());
                let printed = self.format.answer(labels, puzzle, &answer, &stats);
                // The files are wanted even if the reader of the report has gone.
                Ok(printed.and(self.pictures.answer(&self.occasion(labels), puzzle, &answer))?)
            }
            Err(fault) => self.reject(labels, fault),
        }
    }

    fn check<P: Puzzle>(&mut self, labels: &[Fact<'_>], puzzle: &P) -> Result<(), Failure> {
        self.scripts.suit(self.tally.expected)?;
        let script = self.scripts.get(self.tally.finished());
        let found = script.and_then(|script| Ok((script, Verdict::find(&self.request, puzzle, script)?)));
        self.interrupt.enter(Phase::Reporting);
        match found {
            Ok((script, verdict)) => {
                self.tally.add(verdict.exit());
                let printed = self.format.verdict(labels, puzzle, &verdict);
                Ok(printed.and(self.pictures.verdict(&self.occasion(labels), puzzle, script, &verdict))?)
            }
            Err(fault) => self.reject(labels, fault),
        }
    }

    fn search<'a, P: Puzzle>(&self, puzzle: &'a P, memory: usize, meter: Option<&'a Meter>) -> Search<'a, P> {
        let mut search = puzzle
            .search()
            .method(self.request.method)
            .threads(self.threads)
            .memory_limit(memory)
            .cancel(self.interrupt.cancel.clone());
        if let Some(limit) = self.request.time_limit {
            search = search.time_limit(limit);
        }
        if let Some(meter) = meter {
            search = search.progress(|progress| meter.show(puzzle, progress));
        }
        search
    }

    /// The instance that was tallied last, for its pictures.
    fn occasion<'a>(&'a self, labels: &'a [Fact<'a>]) -> Occasion<'a> {
        let place = (self.tally.expected > 1).then(|| self.tally.finished());
        Occasion { labels, place, request: &self.request, threads: self.threads, format: self.format }
    }

    fn unstarted(&mut self, labels: &[Fact<'_>], stop: Stop) -> Result<(), Failure> {
        self.tally.add(Exit::Stopped);
        Ok(self.format.unstarted(labels, self.request.verb, stop)?)
    }

    fn unless_interrupted(&self) -> Result<(), Failure> {
        if self.interrupt.cancel.is_cancelled() { Err(Failure::Interrupted) } else { Ok(()) }
    }
}

impl Visitor for Runner {
    type Error = Failure;

    fn announce(&mut self, instances: usize) -> Result<(), Failure> {
        if instances > 1 && (self.request.verb == Verb::Table || self.request.is_far) {
            let what = if self.request.is_far { "a search with --spill or --hosts" } else { "a table" };
            return Err(
                InputError::new(format!("{what} is for one puzzle, but there are {instances}")).into()
            );
        }
        self.tally = Tally::new(instances);
        if instances > 1 && self.format == Format::Plain {
            self.format = Format::Rows { label_column: 0 };
        }
        Ok(())
    }

    fn foresee(&mut self, labels: &[Fact<'_>]) {
        self.format.foresee(labels);
    }

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), Failure> {
        self.visit_labelled(&[], puzzle)
    }

    fn visit_labelled<P: Puzzle>(&mut self, labels: &[Fact<'_>], puzzle: &P) -> Result<(), Failure> {
        if self.request.counts
            && let Some(reason) = puzzle.count_refusal()
        {
            return Err(InputError::new(format!("--count does not fit: {reason}")).into());
        }
        if self.interrupt.cancel.is_cancelled() {
            self.unstarted(labels, Stop::Interrupt)?;
            return Err(Failure::Interrupted);
        }
        self.interrupt.enter(Phase::Searching);
        if self.request.verb == Verb::Check {
            self.check(labels, puzzle)
        } else {
            self.answer(labels, puzzle)
        }?;
        self.unless_interrupted()
    }

    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), Failure> {
        self.interrupt.enter(Phase::Reporting);
        if fault.is_out_of_memory() {
            self.unstarted(labels, Stop::Memory)?;
        } else if self.tally.expected > 1 {
            self.format.error(labels, &fault)?;
            self.tally.add(Exit::BadInput);
        } else {
            return Err(fault.into());
        }
        self.unless_interrupted()
    }

    fn warn(&mut self, doubt: InputError) {
        report::complain("warning", &doubt);
    }
}
