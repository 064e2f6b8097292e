//! A command line that is carried out for another program. It prints nothing, and leaves signals alone.

mod instances;

use std::ffi::OsString;

use fewest::{Cancel, Reason};
use fewest_puzzle::input::{InputError, with_encoding};
use fewest_puzzle::{DynCost, DynPuzzle, Fact, LoadError, Progress, Request, SearchOptions, Verb};
use fewest_verbs::pictures::{self, DrawOptions, Picture, Sketch};
use fewest_verbs::{Format, Script, Scripts, TableFile};

use crate::catalog::Load;
use crate::command::{self, Job};
use crate::files::Files;
use crate::location::Backend;
use crate::options::Options;
use crate::progress::ProgressReport;
use instances::{Each, Instances};

/// One verb on the instances of one puzzle.
pub struct Call {
    /// The verb and the limits.
    pub request: Request,
    /// Hands over the instances. A caller that has the puzzle in memory replaces it.
    pub load: Box<Load>,
    options: Box<Options>,
    scripts: Scripts,
    table: Option<TableFile>,
    backend: Backend,
    puzzle: &'static str,
    files: Files,
}

/// What is said on the way to a result.
pub enum Event {
    /// The input is doubtful, but was read all the same.
    Warning(InputError),
    /// At most 20 times a second.
    Progress(ProgressReport),
}

type Listener<'a> = &'a (dyn Fn(Event) + Sync);
/// A result as JSON, and its sketch if it is that of a search.
type Reply = (String, Option<Sketch>);

impl Call {
    /// `words` are a verb, a puzzle and their arguments.
    pub fn parse(words: &[OsString], cancel: Cancel) -> Result<Self, InputError> {
        let job = command::parse(words).map_err(|error| {
            let message = error.to_string();
            let cause = message.split("\n\nUsage:").next().and_then(|text| text.split("\n\nFor more").next());
            let cause = cause.unwrap_or_default().trim_start_matches("error: ");
            let (first, rest) = cause.split_once('\n').unwrap_or((cause, ""));
            InputError::new(first).with_details(rest)
        })?;
        let Job::Search { verb, plays: false, options, moves, puzzle, load, files } = job else {
            return Err(InputError::new("expected solve, census, analyse, check or table"));
        };
        if options.pictures.are_given()
            || options.location.has_hosts()
            || options.check_par
            || files.piped() > 0
        {
            return Err(InputError::new(
                "only the command takes picture files, --hosts, --check-par and standard input",
            ));
        }
        let request = options.request(verb, false, cancel);
        let scripts = moves.map(|moves| moves.read(request.memory)).transpose()?.unwrap_or_default();
        let backend =
            options.location.open(&mut None).map_err(|failure| InputError::new(failure.to_string()))?;
        Ok(Self { table: options.table_file()?, request, load, options, scripts, backend, puzzle, files })
    }

    /// The result of each instance. With `only_one`, it fails if there are several, or if that one is bad.
    pub fn results(&self, only_one: bool, listener: Listener<'_>) -> Result<Vec<Reply>, InputError> {
        let (mut replies, only_one) = (Vec::new(), only_one || self.request.is_out_of_core);
        let mut each = |labels: &[Fact<'_>], puzzle: Result<&dyn DynPuzzle, InputError>| {
            let mut json = Vec::new();
            puzzle.iter().try_for_each(|&puzzle| fewest_verbs::require_countable(puzzle, &self.request))?;
            let sketch = match puzzle.and_then(|puzzle| self.answer(labels, puzzle, listener, &mut json)) {
                Err(fault) if fault.is_out_of_memory() => {
                    self.unstarted(labels, Reason::Memory, &mut json)?
                }
                Err(fault) if !only_one => Format::Json.error(labels, &fault, &mut json).map(|()| None)?,
                answered => answered?,
            };
            replies.push((text(json), sketch));
            if self.request.cancel.is_cancelled() { Err(LoadError::Interrupted) } else { Ok(()) }
        };
        match self.visit(Instances { request: &self.request, only_one, skip: 0, each: &mut each, listener }) {
            Err(LoadError::Input(fault)) if fault.is_out_of_memory() => each(&[], Err(fault)),
            visited => visited,
        }?;
        Ok(replies)
    }

    /// The states along a solution of an instance, as a JSON list.
    pub fn states(&self, instance: usize, moves: &Script) -> Result<String, InputError> {
        let request = Request { is_stepwise: true, time_limit: None, ..self.request.clone() };
        self.with_labelled_instance(instance, &request, &mut |_, puzzle, request| {
            let ((path, _), mut json) = (fewest_verbs::path_of(puzzle, request, moves, true)?, Vec::new());
            fewest_verbs::states_json(&*path, &mut json).map_err(LoadError::from)?;
            Ok(text(json))
        })
    }

    /// Draws an instance's result as `html`, `svg` or `png`. That of a search needs its sketch and its moves.
    pub fn picture(
        &self,
        instance: usize,
        kind: &str,
        found: Option<(&Sketch, Script)>,
    ) -> Result<Vec<u8>, InputError> {
        let request = Request { time_limit: None, ..self.request.clone() };
        self.with_labelled_instance(instance, &request, &mut |labels, puzzle, request| {
            let (title, mut bytes) = (crate::pictures::title(self.puzzle, &self.files, labels), Vec::new());
            let options = DrawOptions { request, threads: self.options.threads(), only_on: None };
            let render = &mut |picture: &Picture<'_>| {
                bytes = match kind {
                    "html" => pictures::html(&title, picture).into(),
                    "svg" => pictures::svg(&title, picture).into(),
                    "png" => pictures::png(&pictures::svg(&title, picture))?,
                    _ => unreachable!("the caller has checked the kind"),
                };
                Ok(())
            };
            if let Some((sketch, moves)) = &found {
                sketch.draw(puzzle, moves, options, render)?;
            } else {
                let script = self.scripts.get(0)?;
                let verdict = fewest_verbs::check(puzzle, request, script)?;
                pictures::of_verdict(puzzle, script, &verdict, options, render).map_err(LoadError::from)?;
            }
            Ok(bytes)
        })
    }

    /// Loads an instance, counted from 0, for `work`.
    pub fn with_instance<T>(
        &self,
        instance: usize,
        work: &mut dyn FnMut(&dyn DynPuzzle, &Request) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        self.with_labelled_instance(instance, &self.request, &mut |_, puzzle, request| work(puzzle, request))
    }

    /// Gives `search` its options. `cost_text` writes the costs of its progress.
    pub fn with_search_options<T>(
        &self,
        request: &Request,
        cost_text: &(dyn Fn(DynCost) -> String + Sync),
        listener: Listener<'_>,
        search: impl FnOnce(SearchOptions<'_>) -> T,
    ) -> T {
        let tell = |progress: &Progress| {
            let bound = cost_text(progress.lower_bound);
            listener(Event::Progress(ProgressReport::new(
                progress,
                bound,
                request.time_limit,
                request.memory,
            )));
        };
        let (threads, location) = (self.options.threads(), self.backend.location());
        search(SearchOptions { threads, location, progress: Some(&tell), ..SearchOptions::new(request) })
    }

    fn answer(
        &self,
        labels: &[Fact<'_>],
        puzzle: &dyn DynPuzzle,
        listener: Listener<'_>,
        json: &mut Vec<u8>,
    ) -> Result<Option<Sketch>, InputError> {
        let request = &match self.after(puzzle, &self.request)? {
            Ok(request) => request,
            Err(reason) => return Ok(self.unstarted(labels, reason, json)?),
        };
        if request.verb == Verb::Check {
            let verdict = fewest_verbs::check(puzzle, request, self.scripts.get(0)?)?;
            return Ok(Format::Json
                .verdict(labels, puzzle, &verdict, json)
                .map(|()| None)
                .map_err(LoadError::from)?);
        }
        self.with_search_options(request, &|cost| puzzle.cost_text(cost), listener, |options| {
            let result = fewest_verbs::search(puzzle, options, self.table.as_ref())?;
            Format::Json.result(labels, &result, json).map_err(LoadError::from)?;
            Ok(Some(Sketch::of(&result)))
        })
    }

    fn unstarted(
        &self,
        labels: &[Fact<'_>],
        reason: Reason,
        json: &mut Vec<u8>,
    ) -> Result<Option<Sketch>, LoadError> {
        Ok(Format::Json.unstarted(labels, self.request.verb, reason, json).map(|()| None)?)
    }

    /// The request that starts where `--after` leads, unless a limit is reached.
    fn after(
        &self,
        puzzle: &dyn DynPuzzle,
        request: &Request,
    ) -> Result<Result<Request, Reason>, InputError> {
        let Some(moves) = &self.options.after else { return Ok(Ok(request.clone())) };
        let state = fewest_verbs::state_after(puzzle, request, &Script::Typed(moves.clone()))?;
        Ok(state.map(|state| Request { start: Some(state), ..request.clone() }))
    }

    fn with_labelled_instance<T>(
        &self,
        instance: usize,
        request: &Request,
        work: &mut impl FnMut(&[Fact<'_>], &dyn DynPuzzle, &Request) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let mut done = None;
        let each: Each<'_> = &mut |labels, puzzle| {
            let puzzle = puzzle?;
            let request =
                self.after(puzzle, request)?.map_err(|reason| InputError::new(reason.to_string()))?;
            done = Some(work(labels, puzzle, &request)?);
            Err(LoadError::Interrupted)
        };
        let visited =
            self.visit(Instances { request, only_one: false, skip: instance, each, listener: &|_| {} });
        done.ok_or_else(|| visited.err().map_or(InputError::new("the input has changed"), InputError::from))
    }

    fn visit(&self, mut instances: Instances<'_>) -> Result<(), LoadError> {
        with_encoding(self.options.encoding, || (self.load)(instances.request, &mut instances))
    }
}

fn text(json: Vec<u8>) -> String {
    String::from_utf8(json).expect("JSON is written as text")
}
