//! The fifteen-puzzle, in any size.

mod abstraction;
mod board;
mod heuristic;
mod look;
mod partition;
mod pattern_databases;
mod puzzle;
mod rank;
mod rules;
mod tree;

use std::path::PathBuf;
use std::sync::{RwLock, RwLockWriteGuard};

use fewest_puzzle::input::InputError;
use fewest_puzzle::{Batch, Fact, LoadError, Request, Setup, Verb, Visitor};

use self::board::{Board, Shape};
use self::heuristic::Heuristic;
use self::rules::Sliding;
use crate::typed::unbracket;

/// Slide numbered tiles into order
///
/// A move is U, D, L or R: the way that the blank goes. The goal is the tiles ascending, with the blank last.
#[derive(clap::Args, Clone, Debug)]
#[command(group = clap::ArgGroup::new("start").args(["tiles", "size", "goal", "batch"]).required(true).multiple(true))]
pub struct Args {
    /// The board, with 0, _ or x for the blank and / between rows: "1 2 3/4 0 5". A square needs no /
    #[arg(conflicts_with = "batch")]
    tiles: Vec<String>,

    /// The width and height, such as 4x3. Without a board, the start is the goal
    #[arg(long, value_name = "WxH", value_parser = Shape::parse)]
    size: Option<Shape>,

    /// The board to reach
    #[arg(long, value_name = "TILES")]
    goal: Option<String>,

    /// Take one instance from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Setup for Args {
    const NAME: &'static str = "sliding";
    const EXAMPLE: &'static str = "867/254/301";
    const TABLE_EXAMPLE: Option<&'static str> = Some("--size 3x3");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/sliding.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch -";

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        // Boards of one size that follow each other share their pattern databases.
        let shared = RwLock::new(None::<Heuristic>);
        let visit = |(start, goal): (Board, Board), labels: &[Fact<'_>], visitor: &mut dyn Visitor| {
            let suits = |held: &Option<Heuristic>| held.as_ref().is_some_and(|held| held.shape == goal.shape);
            let held = shared.read().ok().filter(|held| suits(held));
            let held = held.unwrap_or_else(|| {
                let mut held = shared.write().expect("no search panics");
                if !suits(&held) {
                    *held = Some(Heuristic::new(&goal, request));
                }
                RwLockWriteGuard::downgrade(held)
            });
            let heuristic = held.as_ref().expect("it has just been made");
            let start = if request.verb == Verb::Table { &goal } else { &start };
            match goal.shape.cells() {
                ..=16 => visitor
                    .visit_labelled(labels, &Sliding::<[u8; 16]>::new(start, &goal, heuristic, request)?),
                _ => visitor
                    .visit_labelled(labels, &Sliding::<Vec<u16>>::new(start, &goal, heuristic, request)?),
            }
        };
        let goal = self.goal(self.size);
        if self.tiles.is_empty() && self.batch.is_none() {
            let goal = goal?;
            return visit((goal.clone(), goal), &[], visitor);
        }
        // Either the start or the goal may be the board that gives the shape.
        let shape = self.size.or(goal.ok().map(|goal| goal.shape));
        let parse = |text: &str| {
            let start = Board::parse(text, if unbracket(text).contains('/') { self.size } else { shape })?;
            self.goal(Some(start.shape)).map(|goal| (start, goal))
        };
        Batch::new(self.batch.as_deref()).load(&self.tiles.join(" "), request, visitor, parse, visit)
    }
}

impl Args {
    fn goal(&self, shape: Option<Shape>) -> Result<Board, InputError> {
        match &self.goal {
            Some(text) => Board::parse(text, shape).map_err(|error| error.in_file("--goal")),
            None => shape.map(Board::solved).ok_or_else(|| InputError::new("give a board or --size")),
        }
    }
}
