//! Mazes in every format, with diagonals and in scenarios.

mod drawings;
mod formats;
mod layouts;
mod pictures;
mod walks;

use std::io::Write;

use clap::{Args as _, Command, FromArgMatches};
use fewest::Estimate;
use fewest_grids::maze::Args;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{
    Answer, DynPuzzle, Fact, LoadError, Query, Request, SearchOptions, Setup, Solution, Visitor,
};
use tempfile::NamedTempFile;

/// What became of one instance.
#[derive(Debug)]
struct Report {
    /// The cost, and the names of the moves.
    solution: Option<(f64, Vec<String>)>,
    /// The lower bound at the start, unless it is hopeless.
    bound: Option<f64>,
    /// What the search used.
    derived: Vec<String>,
    /// How the map was read.
    words: String,
}

struct Solver {
    request: Request,
    walks: Vec<Result<Report, String>>,
    warnings: Vec<String>,
}

impl Visitor for Solver {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        assert!(puzzle.input_bytes() <= self.request.memory);
        let number = |cost| puzzle.cost_text(cost).parse().unwrap();
        let request = Request { method: self.request.method, ..Request::default() };
        let (answer, work) = puzzle.answer(Query::Solve, SearchOptions::new(&request)).unwrap();
        let solution = match answer {
            Answer::Solved(Solution { path, cost, .. }) => {
                Some((number(cost), (0..path.moves()).map(|index| path.move_name(index)).collect()))
            }
            Answer::Unsolvable => None,
            _ => panic!("it gave up"),
        };
        let bound = match puzzle.empty_path(&Request::default()).estimate() {
            Estimate::AtLeast(bound) => Some(number(bound)),
            _ => None,
        };
        self.walks.push(Ok(Report {
            solution,
            bound,
            derived: work.derived,
            words: puzzle.reading().unwrap().words,
        }));
        Ok(())
    }

    fn reject(&mut self, _: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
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
    args.unwrap().load(&request, &mut solver)?;
    Ok(solver)
}

#[track_caller]
fn cost(map: impl AsRef<[u8]>, options: &str) -> Option<f64> {
    let walk = run(map, options, Request::default()).unwrap().walks.remove(0);
    walk.unwrap().solution.map(|(cost, _)| cost)
}

fn read_as(map: impl AsRef<[u8]>, options: &str) -> String {
    run(map, options, Request::default()).unwrap().walks.remove(0).unwrap().words
}

fn warnings(map: impl AsRef<[u8]>, options: &str) -> Vec<String> {
    run(map, options, Request::default()).unwrap().warnings
}

#[track_caller]
fn assert_refused(map: impl AsRef<[u8]>, options: &str, message: &str) {
    let error = run(map, options, Request::default()).err().expect("it was accepted").to_string();
    assert!(error.contains(message), "{error}");
}
