//! Breach, arrows, mirror, coins and snake, each against its rules written plainly.

mod compare;
mod input;
mod limits;
mod picture;
mod rules;
mod sizes;

use std::io::Write;

use clap::Command;
use fewest::{Estimate, Reason};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, DynPuzzle, LoadError, Query, Request, SearchOptions, Setup, Visitor};

fn load<A: Setup + clap::Args>(
    text: impl AsRef<[u8]>,
    request: &Request,
    visitor: &mut dyn Visitor,
) -> Result<(), InputError> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_ref()).unwrap();
    let matches = A::augment_args(Command::new(A::NAME).no_binary_name(true)).get_matches_from([file.path()]);
    Ok(A::from_arg_matches(&matches).unwrap().load(request, visitor)?)
}

/// What solving gave, within the limits of a request.
#[derive(Default)]
struct Reply {
    request: Request,
    cost: Option<u32>,
    stop: Option<Reason>,
    moves: u64,
    states: u64,
    estimate: String,
    doubts: Vec<String>,
    input_bytes: usize,
}

fn solve<A: Setup + clap::Args>(text: impl AsRef<[u8]>, request: Request) -> Result<Reply, InputError> {
    let mut reply = Reply { request: request.clone(), ..Reply::default() };
    load::<A>(text, &request, &mut reply).map(|()| reply)
}

impl Visitor for Reply {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.input_bytes = puzzle.input_bytes();
        assert!(self.input_bytes <= self.request.memory);
        match puzzle.answer(Query::Solve, SearchOptions::new(&self.request)).unwrap() {
            (Answer::Solved(solution), work) => {
                self.cost = puzzle.cost_text(solution.cost).parse().ok();
                (self.moves, self.states) = (solution.path.moves() as u64, work.stats.states);
            }
            (other, _) => self.stop = other.stopped(),
        }
        self.estimate = match puzzle.empty_path(&Request::default()).estimate() {
            Estimate::AtLeast(bound) => format!("AtLeast({})", puzzle.cost_text(bound)),
            other => format!("{other:?}"),
        };
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        self.doubts.push(doubt.to_string());
    }
}
