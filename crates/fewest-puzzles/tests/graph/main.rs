//! The graph puzzle, from a file and its arguments to an answer.

mod files;
mod random;
mod refusals;

use std::collections::BTreeMap;

use clap::Parser;
use fewest::{Method, Outcome, Reach};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Puzzle, Request, Setup, Visitor, graph};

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
    warnings: Vec<String>,
}

impl Visitor for Reply {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let (mut search, start) = (puzzle.search(), [puzzle.start()]);
        if self.method != Method::Auto {
            search = search.method(self.method);
        }
        let cost = |cost| written(|out| puzzle.write_cost(cost, out));
        let failed = |error: fewest::Error<_, _>| InputError::new(error.to_string());
        if let Some(destinations) = puzzle.destinations() {
            let Reach::Complete(found) = search.distances(start).map_err(failed)? else { panic!("gave up") };
            for state in destinations {
                let name = written(|out| puzzle.write_state(&state, out));
                assert_eq!(self.distances.insert(name, found.get(&state).map(cost)), None);
            }
            return Ok(());
        }
        match search.solve(start).map_err(failed)? {
            Outcome::Solved { path, stats, .. } => {
                self.algorithm = Some(stats.algorithm);
                self.cost = Some(cost(path.cost));
                self.moves =
                    path.moves.iter().map(|step| written(|out| puzzle.write_move(step, out))).collect();
            }
            Outcome::Unsolvable { .. } => {}
            Outcome::Stopped { reason, .. } => self.stopped = Some(reason),
        }
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        self.warnings.push(doubt.to_string());
    }
}

fn written(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).unwrap();
    text
}

fn ask_with(text: &str, arguments: &[&str], method: Method, memory: usize) -> Result<Reply, InputError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let command = Command::parse_from(["graph", file.path().to_str().unwrap()].iter().chain(arguments));
    let mut reply = Reply { method, ..Reply::default() };
    command.graph.load(&Request { memory, ..Request::default() }, &mut reply).map(|()| reply)
}

fn ask(text: &str, arguments: &str) -> Result<Reply, InputError> {
    ask_with(text, &arguments.split_whitespace().collect::<Vec<_>>(), Method::Auto, 1 << 30)
}
