//! The graph puzzle, from a file and its arguments to an answer.

mod files;
mod formats;
mod random;
mod refusals;

use std::collections::BTreeMap;

use clap::Parser;
use fewest::Method;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, DynPuzzle, LoadError, Query, Request, SearchOptions, Setup, Visitor};
use fewest_puzzles::graph;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    graph: graph::Args,
}

/// Everything as the user would see it.
#[derive(Debug, Default)]
struct Reply {
    method: Method,
    algorithm: Option<fewest::Algorithm>,
    cost: Option<String>,
    moves: Vec<String>,
    distances: BTreeMap<String, Option<String>>,
    stopped: Option<fewest::Reason>,
    read: String,
    warnings: Vec<String>,
}

impl Visitor for Reply {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.read = puzzle.reading().unwrap().words;
        let request = Request { method: self.method, ..Request::default() };
        let query = if puzzle.has_destinations() { Query::Distances } else { Query::Solve };
        let (answer, work) =
            puzzle.answer(query, SearchOptions::new(&request)).map_err(|error| error.fault)?;
        match answer {
            Answer::Distances(distances) => distances
                .try_for_each(&mut |name, cost| {
                    assert_eq!(
                        self.distances.insert(name.into(), cost.map(|cost| puzzle.cost_text(cost))),
                        None
                    );
                    Ok(())
                })
                .unwrap(),
            _ if puzzle.has_destinations() => panic!("gave up"),
            Answer::Solved(solution) => {
                self.algorithm = Some(work.stats.algorithm);
                self.cost = Some(puzzle.cost_text(solution.cost));
                self.moves = (0..solution.path.moves()).map(|index| solution.path.move_name(index)).collect();
            }
            other => self.stopped = other.stopped(),
        }
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        self.warnings.push(warning.to_string());
    }
}

fn ask_with(text: &str, arguments: &[&str], method: Method, memory: usize) -> Result<Reply, InputError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let command = Command::parse_from(["graph", file.path().to_str().unwrap()].iter().chain(arguments));
    let mut reply = Reply { method, ..Reply::default() };
    command.graph.load(&Request { memory, ..Request::default() }, &mut reply)?;
    Ok(reply)
}

fn ask(text: &str, arguments: &str) -> Result<Reply, InputError> {
    ask_with(text, &arguments.split_whitespace().collect::<Vec<_>>(), Method::Auto, 1 << 30)
}
