//! Mazes in every format, with diagonals and in scenarios.

mod formats;
mod pictures;
mod walks;

use std::io::Write;

use clap::{Args as _, Command, FromArgMatches};
use fewest::{Estimate, Outcome};
use fewest_puzzles::input::InputError;
use fewest_puzzles::maze::Args;
use fewest_puzzles::{Fact, Puzzle, Request, Setup, Visitor};
use tempfile::NamedTempFile;

/// What became of one instance.
#[derive(Debug)]
struct Walk {
    /// The cost, and the names of the moves.
    solution: Option<(f64, Vec<String>)>,
    /// The lower bound at the start, unless it is hopeless.
    bound: Option<f64>,
}

struct Solver {
    request: Request,
    walks: Vec<Result<Walk, String>>,
    warnings: Vec<String>,
}

impl Visitor for Solver {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        assert!(puzzle.input_bytes() <= self.request.memory);
        let number = |cost: P::Cost| cost.to_string().parse().unwrap();
        let name = |step| {
            let mut name = String::new();
            puzzle.write_move(step, &mut name).unwrap();
            name
        };
        let outcome = puzzle.search().method(self.request.method).solve([puzzle.start()]).ok().unwrap();
        assert!(!matches!(outcome, Outcome::Stopped { .. }));
        let path = outcome.into_path();
        let solution = path.as_ref().map(|path| (number(path.cost), path.moves.iter().map(name).collect()));
        let bound = match puzzle.estimate(&puzzle.start()) {
            Estimate::AtLeast(bound) => Some(number(bound)),
            _ => None,
        };
        self.walks.push(Ok(Walk { solution, bound }));
        Ok(())
    }

    fn reject(&mut self, _: &[Fact<'_>], fault: InputError) -> Result<(), InputError> {
        self.walks.push(Err(fault.to_string()));
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        self.warnings.push(doubt.to_string());
    }
}

fn save(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn run(map: impl AsRef<[u8]>, options: &str, request: Request) -> Result<Solver, InputError> {
    let file = save(map);
    let words = ["maze", file.path().to_str().unwrap()].into_iter().chain(options.split_whitespace());
    let args = Args::from_arg_matches(&Args::augment_args(Command::new("maze")).get_matches_from(words));
    let mut solver = Solver { request: request.clone(), walks: Vec::new(), warnings: Vec::new() };
    args.unwrap().load(&request, &mut solver).map(|()| solver)
}

#[track_caller]
fn cost(map: impl AsRef<[u8]>, options: &str) -> Option<f64> {
    let walk = run(map, options, Request::default()).unwrap().walks.remove(0);
    walk.unwrap().solution.map(|(cost, _)| cost)
}

#[track_caller]
fn assert_refused(map: impl AsRef<[u8]>, options: &str, message: &str) {
    let error = run(map, options, Request::default()).err().expect("it was accepted").to_string();
    assert!(error.contains(message), "{error}");
}
