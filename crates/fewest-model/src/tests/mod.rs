//! Tests of whole models. They are inside the crate, so that they can choose how the moves are made.
//!
//! `FEWEST_MODEL_SEEDS=5000` makes the random ones run longer.

mod examples;
mod limits;
mod meaning;
mod mistakes;
mod random;
mod twins;

use fewest::{Census, Outcome, Stats, Store};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Puzzle, Request, Verb, Visitor};

use crate::model::Model;

fn seeds() -> u64 {
    std::env::var("FEWEST_MODEL_SEEDS").map_or(200, |seeds| seeds.parse().unwrap())
}

fn load(text: &str, settings: &[&str]) -> Result<Model, InputError> {
    Model::new("test.moves".into(), text.into(), settings)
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
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let explain = |error| match error {
            fewest::Error::Rules { state, error, .. } => puzzle.explain(&state, &error, &self.request),
            other => panic!("{other}"),
        };
        let search =
            self.store.into_iter().fold(puzzle.search().threads(2), |search, store| search.store(store));
        let number = |cost: P::Cost| cost.to_string().parse::<u64>().unwrap();
        if self.request.verb == Verb::Census {
            let Census { layers, stats, .. } = search.census([puzzle.start()]).map_err(explain)?;
            (self.layers, self.stats) =
                (layers.iter().map(|layer| (number(layer.cost), layer.states)).collect(), Some(stats));
        } else if let Outcome::Solved { path, .. } = search.solve([puzzle.start()]).map_err(explain)? {
            self.cost = Some(number(path.cost));
            puzzle.write_state(path.states.last().unwrap(), &mut self.end).unwrap();
            for step in &path.moves {
                puzzle.write_move(step, self.moves.push_mut(String::new())).unwrap();
            }
        }
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        panic!("{doubt}");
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
    model.visit(&request, &mut found).map(|()| found)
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
        Ok(_) => panic!("accepted: {}", crate::mistake::shorten(text, 200)),
        Err(error) => format!("{error:#}"),
    }
}
