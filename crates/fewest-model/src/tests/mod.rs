//! Tests of whole models. They are inside the crate, so that they can choose how the moves are made.
//!
//! `FEWEST_MODEL_SEEDS=5000` makes the random ones run longer.

mod derived;
mod diagnostics;
mod examples;
mod fingerprint;
mod grounding;
mod limits;
mod lists;
mod random;
mod semantics;
mod sets;
mod sizes;
mod tuples;
mod twins;
mod unrolling;
mod views;

use fewest::{Stats, Store};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{
    Answer, DynPuzzle, LoadError, Query, Request, SearchErrorKind, SearchOptions, Setup, Solution, Verb,
    Visitor,
};

use crate::model::Model;
use crate::source::Source;

fn seeds() -> u64 {
    std::env::var("FEWEST_MODEL_SEEDS").map_or(200, |seeds| seeds.parse().unwrap())
}

/// The name and the text of each sample model.
fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
    crate::Args::MORE_SAMPLES.iter().filter_map(|&(file, text)| Some((file.strip_suffix(".moves")?, text)))
}

fn load(text: &str, settings: &[&str]) -> Result<Model, InputError> {
    let mut source = Source::new("test.moves".into(), text.into());
    settings.iter().for_each(|setting| source.set(setting, None));
    Model::new(source, usize::MAX)
}

#[track_caller]
fn model(text: &str, settings: &[&str]) -> Model {
    load(text, settings).unwrap_or_else(|error| panic!("{error:#}"))
}

/// Searches as the command line does, and keeps what it finds.
#[derive(Default)]
struct Found {
    request: Request,
    store: Option<Store>,
    cost: Option<u64>,
    moves: Vec<String>,
    end: String,
    /// The cost and the size of each layer.
    layers: Vec<(u64, u64)>,
    stats: Option<Stats>,
}

impl Visitor for Found {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let query = if self.request.verb == Verb::Census { Query::Census } else { Query::Solve };
        let options = SearchOptions { threads: 2, store: self.store, ..SearchOptions::new(&self.request) };
        let (answer, work) =
            self.request.limits().scope(|| puzzle.answer(query, options)).map_err(|error| {
                assert_eq!(error.kind, SearchErrorKind::Rules, "{}", error.fault);
                error.fault
            })?;
        let number = |cost| puzzle.cost_text(cost).parse::<u64>().unwrap();
        match answer {
            Answer::Census { layers, .. } => {
                self.layers = layers.iter().map(|(cost, states)| (number(cost), states)).collect();
                self.stats = Some(work.stats);
            }
            Answer::Solved(Solution { path, cost, .. }) => {
                self.cost = Some(number(cost));
                self.end = path.state_text(path.moves());
                self.moves = (0..path.moves()).map(|index| path.move_name(index)).collect();
            }
            _ => {}
        }
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
    }
}

impl Found {
    fn states(&self) -> u64 {
        self.layers.iter().map(|(_, states)| states).sum()
    }
}

fn search(model: &Model, verb: Verb, store: Option<Store>) -> Result<Found, InputError> {
    let request = Request { verb, ..Request::default() };
    let mut found = Found { request: request.clone(), store, ..Found::default() };
    crate::space::visit(model, &[], &request, &mut found)?;
    Ok(found)
}

#[track_caller]
fn solve(model: &Model) -> Found {
    search(model, Verb::Solve, None).unwrap_or_else(|error| panic!("{error:#}"))
}

#[track_caller]
fn census(model: &Model, store: Option<Store>) -> Found {
    search(model, Verb::Census, store).unwrap_or_else(|error| panic!("{error:#}"))
}

/// The whole message for a model that cannot be loaded or solved.
#[track_caller]
fn refusal(text: &str, settings: &[&str]) -> String {
    match load(text, settings).and_then(|model| search(&model, Verb::Solve, None)) {
        Ok(_) => panic!("accepted: {}", crate::diagnostic::shorten(text, 200)),
        Err(error) => format!("{error:#}"),
    }
}
