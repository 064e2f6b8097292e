//! Sokoban: push each box onto a goal, in the fewest moves or the fewest pushes.
//!
//! `steps` has the plain rules. Solving searches over `pushes` and `pulls` instead, led by the `heuristic` and pruned
//! by `freeze`, `corral`, `triples` and `symmetry`. For the fewest pushes, `restarts` adds a `guide` that learns.

mod corral;
mod freeze;
mod guide;
mod heuristic;
mod level;
mod look;
mod matching;
mod occupancy;
mod pattern_search;
mod patterns;
mod pool;
mod position;
mod potentials;
mod pulls;
mod push_distances;
mod pushes;
mod reachability;
mod read;
mod restarts;
mod solver;
mod steps;
mod symmetry;
#[cfg(test)]
mod tests;
mod triples;

use std::path::PathBuf;

use fewest_puzzle::input::{InputError, TextReader, file_name};
use fewest_puzzle::{Fact, LevelRange, LoadError, Request, Setup, Visitor};

use level::Level;
use read::RawLevel;
use steps::StepSpace;

/// Push each box onto a goal
///
/// Reads XSB, SOK and SLC collections, and takes each level in turn. Moves are in LURD: lower case walks,
/// and upper case pushes.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The collection, or - for standard input
    file: PathBuf,

    /// Only this level, or this range such as 1-10, counted from 1 [default: all]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<LevelRange>,

    /// What to have the fewest of
    #[arg(long, default_value = "moves", ignore_case = true)]
    metric: Metric,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum Metric {
    /// Every step
    Moves,
    /// Only the steps that move a box
    Pushes,
}

impl Setup for Args {
    const NAME: &'static str = "sokoban";
    const EXAMPLE: &'static str = "- --level 1";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/sokoban.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let (format, levels) = TextReader::read(&self.file, |reader| read::collection(reader, request))?;
        let in_file = |fault: InputError| fault.in_file(file_name(&self.file));
        let (count, input_bytes) = (levels.len(), levels.iter().map(RawLevel::bytes).sum());
        let chosen = LevelRange::indices(self.level.as_ref(), count).map_err(in_file)?;
        visitor.announce(chosen.len())?;
        let labels = |index: usize| {
            [Fact::number("level", index as u64 + 1), Fact::text("title", &levels[index].title)]
        };
        chosen.clone().for_each(|index| visitor.preview(&labels(index)));
        visitor.visit_each(chosen, request, input_bytes, &|index, request, visitor| {
            let (rows, labels, metric) = (&levels[index].rows, labels(index), self.metric);
            let level = rows.as_deref().map_err(InputError::clone).and_then(|rows| {
                let mut level = Level::new(rows, request.needs_goal())?;
                level.reading = read::reading(format, count, rows);
                Ok(level)
            });
            match &level {
                Err(fault) => visitor.reject(&labels, in_file(fault.clone())),
                Ok(level) if request.is_stepwise || !solver::searches_pushes(request, metric) => {
                    visitor.visit_labelled(&labels, &StepSpace { level, metric, input_bytes })
                }
                Ok(level) => visitor
                    .visit_labelled(&labels, &*solver::push_puzzle(level, metric, request, input_bytes)),
            }
        })
    }
}
