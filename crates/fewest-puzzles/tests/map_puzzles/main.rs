//! Breach, arrows, mirror, coins and snake, each against its rules written plainly.

mod compare;
mod input;
mod limits;
mod picture;
mod rules;

use std::io::Write;

use clap::Command;
use fewest::{Outcome, Reason};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Puzzle, Request, Setup, Visitor};

fn load<A: Setup>(
    text: impl AsRef<[u8]>,
    request: &Request,
    visitor: &mut impl Visitor<Error = InputError>,
) -> Result<(), InputError> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_ref()).unwrap();
    let matches = A::augment_args(Command::new(A::NAME).no_binary_name(true)).get_matches_from([file.path()]);
    A::from_arg_matches(&matches).unwrap().load(request, visitor)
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

fn solve<A: Setup>(text: impl AsRef<[u8]>, request: Request) -> Result<Reply, InputError> {
    let mut reply = Reply { request: request.clone(), ..Reply::default() };
    load::<A>(text, &request, &mut reply).map(|()| reply)
}

impl Visitor for Reply {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let Request { memory, method, time_limit, .. } = self.request;
        self.input_bytes = puzzle.input_bytes();
        let search = puzzle.search().method(method).memory_limit(memory - self.input_bytes);
        let search = time_limit.into_iter().fold(search, |search, limit| search.time_limit(limit));
        match search.cancel(self.request.cancel.clone()).solve([puzzle.start()]) {
            Ok(Outcome::Solved { path, stats, .. }) => {
                self.cost = path.cost.to_string().parse().ok();
                (self.moves, self.states) = (path.moves.len() as u64, stats.states);
            }
            Ok(Outcome::Stopped { reason, .. }) => self.stop = Some(reason),
            Ok(Outcome::Unsolvable { .. }) => {}
            Err(error) => panic!("{error}"),
        }
        self.estimate = format!("{:?}", puzzle.estimate(&puzzle.start()));
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        self.doubts.push(doubt.to_string());
    }
}
