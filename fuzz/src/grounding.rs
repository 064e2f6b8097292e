//! A model's derived searches, which ground it, beside its plain search.

use std::time::Duration;

use fewest::Method;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, DynPuzzle, LoadError, Query, Request, SearchOptions, Setup, Visitor};

use crate::exercise::arguments;
use crate::scratch::save;

pub fn grounding(bytes: &[u8]) {
    let _ = arguments::<fewest_model::Args>("FILE", &save("model", bytes))
        .load(&request(Method::Bfs), &mut Twins);
}

fn request(method: Method) -> Request {
    Request { method, memory: 64 << 20, time_limit: Some(Duration::from_millis(30)), ..Request::default() }
}

/// The least cost, or that there is none. `None` if the search stopped or failed, or trusted the model's own bound.
fn verdict(puzzle: &dyn DynPuzzle, method: Method) -> Option<Option<String>> {
    let request = request(method);
    match puzzle.answer(Query::Solve, SearchOptions::new(&request)).ok()? {
        (_, work) if work.assumes_bound => None,
        (Answer::Solved(found), _) => Some(Some(puzzle.cost_text(found.cost))),
        (Answer::Unsolvable, _) => Some(None),
        _ => None,
    }
}

struct Twins;

impl Visitor for Twins {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let Some(plain) = verdict(puzzle, Method::Bfs) else { return Ok(()) };
        for method in [Method::Bidirectional, Method::AStar] {
            verdict(puzzle, method).inspect(|derived| assert_eq!(*derived, plain, "{method}"));
        }
        Ok(())
    }

    fn warn(&mut self, _: InputError) {}
}
