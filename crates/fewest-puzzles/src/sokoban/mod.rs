//! Sokoban: push each box onto a goal, in the fewest moves or the fewest pushes.
//!
//! `steps` has the plain rules. Solving searches over `pushes` instead, and leaves out what
//! `freeze`, `corral`, `symmetry` and the `bound` prove needless.

mod bound;
mod chart;
mod corral;
mod freeze;
mod level;
mod look;
mod matching;
mod pool;
mod position;
mod pushes;
mod read;
mod room;
mod solver;
mod steps;
mod symmetry;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::input::{InputError, TextReader, file_name};
use crate::{Fact, Request, Setup, Verb, Visitor};
use level::Level;
use position::{LAST_NARROW_CELL, Narrow, Wide};
use pushes::Pushes;
use read::Draft;
use steps::Steps;

/// Push each box onto a goal
///
/// Reads XSB, SOK and SLC collections, and takes each level in turn. Moves are in LURD: lower case walks,
/// and upper case pushes.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The collection, or - for standard input
    file: PathBuf,

    /// Only this level, or this range such as 1-10, counted from 1 [default: all]
    #[arg(long, value_name = "N", value_parser = parse_range, allow_hyphen_values = true)]
    level: Option<RangeInclusive<usize>>,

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

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a level such as 3, or a rising range such as 1-10, counted from 1"),
    }
}

impl Setup for Args {
    const NAME: &'static str = "sokoban";
    const EXAMPLE: &'static str = "- --level 1";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/sokoban.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let drafts = TextReader::read(&self.file, |reader| read::collection(reader, request))?;
        let in_file = |fault: InputError| fault.in_file(file_name(&self.file));
        let (count, input_bytes) = (drafts.len(), drafts.iter().map(Draft::bytes).sum());
        let chosen = self.level.clone().unwrap_or(1..=count);
        if *chosen.end() > count {
            return Err(in_file(InputError::new(format!(
                "there is no level {}; the last is {count}",
                chosen.end()
            )))
            .into());
        }

        visitor.announce(chosen.clone().count())?;
        let labels = |number: usize| {
            [Fact::number("level", number as u64), Fact::text("title", &drafts[number - 1].title)]
        };
        chosen.clone().for_each(|number| visitor.foresee(&labels(number)));
        for number in chosen {
            let (rows, labels, metric) = (&drafts[number - 1].rows, labels(number), self.metric);
            match &rows
                .as_deref()
                .map_err(InputError::clone)
                .and_then(|rows| Level::new(rows, request.needs_goal()))
            {
                Err(fault) => visitor.reject(&labels, in_file(fault.clone()))?,
                Ok(level) if request.verb != Verb::Solve || request.is_far && metric == Metric::Moves => {
                    visitor.visit_labelled(&labels, &Steps { level, metric, input_bytes })?
                }
                Ok(level) if level.last_used() <= LAST_NARROW_CELL && !request.is_far => visitor
                    .visit_labelled(&labels, &Pushes::<Narrow>::new(level, metric, request, input_bytes))?,
                Ok(level) => visitor
                    .visit_labelled(&labels, &Pushes::<Wide>::new(level, metric, request, input_bytes))?,
            }
        }
        Ok(())
    }
}
