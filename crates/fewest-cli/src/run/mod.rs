//! Takes the instances of a puzzle through a verb, and prints their results in order.

mod instance;
mod parallel;

use std::io::{self, IsTerminal};
use std::ops::Range;

use fewest::Reason;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynPuzzle, Fact, LoadError, LoadOne, Reading, Request, Verb, Visitor};
use fewest_verbs::{Format, Script, Scripts, Status, Summary, TableFile};

use self::instance::{Ending, InstanceRun};
use crate::catalog::Load;
use crate::exit::{self, Failure};
use crate::files::Files;
use crate::interrupt::{Interrupt, Phase};
use crate::location::Backend;
use crate::moves::MoveOptions;
use crate::options::Options;
use crate::pictures::Pictures;
use crate::play::Mode;
use crate::terminal;

pub struct Runner {
    plan: Plan,
    totals: Totals,
}

/// What is to be done with every instance.
struct Plan {
    request: Request,
    format: Format,
    threads: usize,
    instances: usize,
    shows_progress: bool,
    checks_par: bool,
    play: Option<Mode>,
    interrupt: Interrupt,
    scripts: Scripts,
    after: Option<Script>,
    table: Option<TableFile>,
    backend: Backend,
    pictures: Pictures,
}

/// What is said after the last instance.
struct Totals {
    summary: Summary,
    /// How the file that the instances share was read.
    reading: Option<Reading>,
    has_par: bool,
    missed_pars: Vec<String>,
}

impl Totals {
    fn add(&mut self, Ending { status, reading, has_par, missed_par, .. }: Ending) {
        status.into_iter().for_each(|status| self.summary.add(status));
        self.reading = self.reading.take().or(reading);
        self.has_par |= has_par;
        self.missed_pars.extend(missed_par);
    }
}

impl Runner {
    pub fn new(
        verb: Verb,
        plays: bool,
        options: Options,
        puzzle: &'static str,
        files: Files,
    ) -> Result<Self, Failure> {
        let format = if options.json { Format::Json } else { Format::Plain };
        let reports = options.location.reports();
        let report_unstarted = move |reason| {
            if reports {
                drop(format.unstarted(&[], verb, reason, &mut io::stdout().lock()));
            }
        };
        let interrupt = Interrupt::install(move || report_unstarted(Reason::Cancelled));
        let mut request = options.request(verb, plays, interrupt.cancel.clone());
        let backend = options.location.open(&mut request.time_limit).inspect_err(|failure| {
            if let (Format::Json, &Failure::Absent(_, reason)) = (format, failure) {
                report_unstarted(reason);
            }
        })?;
        let plan = Plan {
            request,
            format,
            threads: options.threads(),
            instances: 1,
            shows_progress: io::stderr().is_terminal(),
            checks_par: options.check_par,
            play: plays.then(|| Mode::choose(format, files.piped() > 0)),
            interrupt,
            scripts: Scripts::default(),
            table: options.table_file()?,
            after: options.after.map(Script::Typed),
            backend,
            pictures: Pictures::new(options.pictures, puzzle, files),
        };
        Ok(Self {
            plan,
            totals: Totals {
                summary: Summary::new(1),
                reading: None,
                has_par: false,
                missed_pars: Vec::new(),
            },
        })
    }

    /// Runs every instance that `load` hands over, and gives the exit code.
    pub fn run(mut self, moves: Option<MoveOptions>, load: &Load) -> Result<u8, LoadError> {
        let scripts = moves.map(|moves| moves.read(self.plan.request.memory)).transpose();
        let loaded = scripts.map_err(LoadError::from).and_then(|scripts| {
            self.plan.scripts = scripts.unwrap_or_default();
            self.plan.request.memory = self.plan.request.memory.saturating_sub(self.plan.scripts.bytes());
            load(&self.plan.request.clone(), &mut self)
        });
        self.plan.interrupt.enter(Phase::Reporting);
        match loaded {
            Err(LoadError::Input(error)) if error.is_out_of_memory() => {
                self.alone(|run| Ok(run.unstarted(&[], Reason::Memory)?))?
            }
            Err(LoadError::Interrupted) => {}
            other => other?,
        }
        let Self { plan, totals: Totals { summary, reading, has_par, missed_pars } } = self;
        plan.format.summary(plan.request.verb, reading.as_ref(), &summary, &mut io::stdout().lock())?;
        missed_pars.iter().for_each(|miss| terminal::print_diagnostic("wrong par", miss));
        if plan.checks_par && !has_par && summary.worst() <= Status::Unsolvable {
            terminal::print_diagnostic(
                "warning",
                &"no level has a par, so none was checked: the last note above one must say `par 12`",
            );
        }
        let par = if missed_pars.is_empty() { Status::Success } else { Status::Unsolvable };
        let worst = summary.worst().max(plan.pictures.status()).max(par);
        Ok(if plan.interrupt.cancel.is_cancelled() { exit::INTERRUPTED } else { exit::code(worst) })
    }

    /// Runs the next instance with all the threads and all the memory, straight to standard output.
    fn alone(
        &mut self,
        work: impl FnOnce(&mut InstanceRun<'_>) -> Result<(), LoadError>,
    ) -> Result<(), LoadError> {
        let mut out = io::stdout();
        let mut run = InstanceRun::new(&self.plan, self.totals.summary.finished(), &mut out);
        let result = work(&mut run);
        self.totals.add(run.ending);
        result
    }
}

impl Visitor for Runner {
    fn announce(&mut self, instances: usize) -> Result<(), LoadError> {
        let Plan { request, format, play, .. } = &mut self.plan;
        let for_one = [
            (request.is_out_of_core, "a search with --spill or --hosts"),
            (request.verb == Verb::Table, "a table"),
            (play.is_some_and(|mode| mode != Mode::Screen), "play without a terminal"),
        ];
        if let Some((_, what)) = for_one.into_iter().find(|&(holds, _)| holds && instances > 1) {
            return Err(
                InputError::new(format!("{what} is for one puzzle, but there are {instances}")).into()
            );
        }
        if instances > 1 && *format == Format::Plain && play.is_none() {
            *format = Format::Rows { label_column: 0 };
        }
        (self.plan.instances, self.totals.summary) = (instances, Summary::new(instances));
        Ok(())
    }

    fn preview(&mut self, labels: &[Fact<'_>]) {
        self.plan.format.make_room(labels);
    }

    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.visit_labelled(&[], puzzle)
    }

    fn visit_labelled(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.alone(|run| run.visit_labelled(labels, puzzle))
    }

    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
        self.alone(|run| run.reject(labels, fault))
    }

    fn in_parallel(
        &mut self,
        indices: Range<usize>,
        shared_bytes: usize,
        load: LoadOne<'_>,
    ) -> Option<Result<(), LoadError>> {
        let Self { plan, totals } = self;
        // A picture takes a search and memory of its own, and may go to the screen.
        if plan.play.is_some() || plan.pictures.are_wanted() {
            return None;
        }
        parallel::run(plan, totals, indices, shared_bytes, load)
    }

    fn warn(&mut self, warning: InputError) {
        terminal::print_diagnostic("warning", &warning);
    }
}
