//! Takes one instance through its verb.

use std::io::{self, Write};

use fewest::Reason;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynPuzzle, Fact, LoadError, Progress, Reading, Request, SearchOptions, Verb, Visitor};
use fewest_verbs::{Format, Status, pictures};

use super::Plan;
use crate::interrupt::Phase;
use crate::pictures::Instance;
use crate::progress::ProgressDisplay;
use crate::{allocator, play, terminal};

pub struct InstanceRun<'a> {
    plan: &'a Plan,
    /// Among the run's instances, from 0.
    place: usize,
    out: &'a mut dyn Write,
    pub request: Request,
    pub threads: usize,
    /// If others run beside it: whether its result is the next to be printed.
    pub is_next: Option<&'a (dyn Fn() -> bool + Sync)>,
    pub ending: Ending,
}

#[derive(Default)]
pub struct Ending {
    pub status: Option<Status>,
    pub stopped: Option<Reason>,
    pub reading: Option<Reading>,
    pub has_par: bool,
    /// What to say of it, if its cost is not its par.
    pub missed_par: Option<String>,
}

/// The outer error ends the run, and the inner one only the instance.
type Attempt = Result<Result<(), InputError>, LoadError>;

impl<'a> InstanceRun<'a> {
    pub fn new(plan: &'a Plan, place: usize, out: &'a mut dyn Write) -> Self {
        let (request, threads) = (plan.request.clone(), plan.threads);
        Self { plan, place, out, request, threads, is_next: None, ending: Ending::default() }
    }

    pub fn unstarted(&mut self, labels: &[Fact<'_>], reason: Reason) -> io::Result<()> {
        self.enter(Phase::Reporting);
        (self.ending.status, self.ending.stopped) = (Some(Status::Stopped), Some(reason));
        if !self.plan.backend.reports() {
            terminal::print_diagnostic("error", &reason);
            return Ok(());
        }
        self.plan.format.unstarted(labels, self.request.verb, reason, self.out)
    }

    fn attempt(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Attempt {
        match self.plan.after.as_ref().map(|script| fewest_verbs::state_after(puzzle, &self.request, script))
        {
            Some(Ok(Ok(state))) => self.request.start = Some(state),
            Some(Ok(Err(reason))) => return Ok(Ok(self.unstarted(labels, reason)?)),
            Some(Err(fault)) => return Ok(Err(fault)),
            None => {}
        }
        match (self.plan.play, self.request.verb) {
            (Some(mode), _) => {
                let (options, is_last) = (self.options(), self.place + 1 == self.plan.instances);
                play::run(mode, puzzle, labels, is_last, options, &self.plan.interrupt)?;
                self.ending.status = Some(Status::Success);
                Ok(Ok(()))
            }
            (None, Verb::Check) => self.check(labels, puzzle),
            (None, Verb::Solve | Verb::Census | Verb::Analyse | Verb::Table) => self.search(labels, puzzle),
        }
    }

    fn options(&self) -> SearchOptions<'_> {
        SearchOptions {
            threads: self.threads,
            location: self.plan.backend.location(),
            ..SearchOptions::new(&self.request)
        }
    }

    fn search(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Attempt {
        let (plan, request, is_next) = (self.plan, &self.request.clone(), self.is_next);
        let display =
            ProgressDisplay::new(request.time_limit, request.memory.saturating_sub(puzzle.input_bytes()));
        let show = |progress: &Progress| {
            if is_next.is_none_or(|is_next| is_next()) {
                display.show(puzzle, progress);
            }
        };
        let options = SearchOptions {
            threads: self.threads,
            location: plan.backend.location(),
            progress: plan.shows_progress.then_some(&show),
            ..SearchOptions::new(request)
        };
        let found = fewest_verbs::search(puzzle, options, plan.table.as_ref());
        display.clear();
        self.enter(Phase::Reporting);
        let result = match found {
            Ok(result) => result,
            Err(fault) => return Ok(Err(fault)),
        };
        self.ending.stopped = result.answer.stopped();
        let is_lost = plan.backend.explain(self.ending.stopped);
        if !plan.backend.reports() {
            self.ending.status = Some(if is_lost { Status::Stopped } else { Status::Success });
            return Ok(Ok(()));
        }
        if self.ending.stopped == Some(Reason::Cancelled) {
            // Ctrl-C in another process of a cluster ends this one in the same way.
            plan.interrupt.cancel.cancel();
        }
        self.ending.status = Some(result.status());
        self.ending.has_par = labels.iter().any(|label| label.key == Fact::PAR);
        self.ending.missed_par = plan.checks_par.then(|| result.missed_par(labels)).flatten();
        let printed = plan.format.result(labels, &result, self.out);
        // The files are wanted even if the reader of the report has gone.
        let drawn = plan
            .pictures
            .write(&self.pictured(labels), |options, render| pictures::of_result(&result, options, render));
        Ok(Ok(printed.and(drawn)?))
    }

    fn check(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Attempt {
        let plan = self.plan;
        plan.scripts.suit(plan.instances)?;
        let script = plan.scripts.get(self.place);
        let found =
            script.and_then(|script| Ok((script, fewest_verbs::check(puzzle, &self.request, script)?)));
        self.enter(Phase::Reporting);
        let (script, verdict) = match found {
            Ok(found) => found,
            Err(fault) => return Ok(Err(fault)),
        };
        (self.ending.status, self.ending.stopped) = (Some(verdict.status()), verdict.stopped());
        let printed = plan.format.verdict(labels, puzzle, &verdict, self.out);
        let drawn = plan.pictures.write(&self.pictured(labels), |options, render| {
            pictures::of_verdict(puzzle, script, &verdict, options, render)
        });
        Ok(Ok(printed.and(drawn)?))
    }

    fn pictured<'b>(&'b self, labels: &'b [Fact<'b>]) -> Instance<'b> {
        let place = (self.plan.instances > 1).then_some(self.place + 1);
        Instance { labels, place, request: &self.request, threads: self.threads, format: self.plan.format }
    }

    /// In a parallel run, `parallel.rs` sets the phase for all instances.
    fn enter(&self, phase: Phase) {
        if self.is_next.is_none() {
            self.plan.interrupt.enter(phase);
        }
    }

    fn unless_interrupted(&self) -> Result<(), LoadError> {
        if self.request.cancel.is_cancelled() { Err(LoadError::Interrupted) } else { Ok(()) }
    }
}

impl Visitor for InstanceRun<'_> {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.visit_labelled(&[], puzzle)
    }

    fn visit_labelled(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        fewest_verbs::require_countable(puzzle, &self.request)?;
        if self.request.cancel.is_cancelled() {
            self.unstarted(labels, Reason::Cancelled)?;
            return Err(LoadError::Interrupted);
        }
        self.ending.reading =
            matches!(self.plan.format, Format::Rows { .. }).then(|| puzzle.reading()).flatten();
        if self.plan.instances == 1 {
            allocator::return_freed_blocks();
        }
        self.enter(Phase::Searching);
        match self.attempt(labels, puzzle)? {
            Ok(()) => self.unless_interrupted(),
            Err(fault) => self.reject(labels, fault),
        }
    }

    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
        self.enter(Phase::Reporting);
        if fault.is_out_of_memory() {
            self.unstarted(labels, Reason::Memory)?;
        } else if self.plan.instances > 1 {
            self.plan.format.error(labels, &fault, self.out)?;
            self.ending.status = Some(Status::BadInput);
        } else {
            return Err(fault.into());
        }
        self.unless_interrupted()
    }

    fn warn(&mut self, warning: InputError) {
        terminal::print_diagnostic("warning", &warning);
    }
}
