//! The fifteen-puzzle, in any size.

mod atlas;
mod board;
mod databases;
mod look;
mod numbering;
mod partition;
mod pattern;
mod rules;
mod tree;

use std::cell::RefCell;

use self::atlas::Atlas;
use self::board::{Board, Shape};
use self::rules::Sliding;
use crate::input::InputError;
use crate::{Batch, Fact, Request, Setup, Verb, Visitor};

/// Slide numbered tiles into order
///
/// A move is U, D, L or R: the way that the blank goes. The goal is the tiles ascending, with the blank last.
#[derive(clap::Args, Clone, Debug)]
#[command(group = clap::ArgGroup::new("start").args(["tiles", "size", "goal", "batch"]).required(true).multiple(true))]
pub struct Args {
    /// The board, with 0 for the blank and / between rows: "1 2 3/4 0 5". A square needs no /
    #[arg(conflicts_with = "batch")]
    tiles: Vec<String>,

    /// The width and height, such as 4x3. Without a board, the start is the goal
    #[arg(long, value_name = "WxH", value_parser = Shape::parse)]
    size: Option<Shape>,

    /// The board to reach
    #[arg(long, value_name = "TILES")]
    goal: Option<String>,

    #[command(flatten)]
    batch: Batch,
}

impl Setup for Args {
    const NAME: &'static str = "sliding";
    const EXAMPLE: &'static str = "867/254/301";
    const TABLE_EXAMPLE: Option<&'static str> = Some("--size 3x3");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/sliding.txt"));
    const SAMPLE_ARGUMENTS: &'static str = "--batch -";

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        // Boards of one size that follow each other share their pattern databases.
        let shared = RefCell::new(None);
        let visit = |(start, goal): (Board, Board), labels: &[Fact<'_>], visitor: &mut V| {
            let mut shared = shared.borrow_mut();
            shared.take_if(|atlas: &mut Atlas| atlas.shape != goal.shape);
            let atlas = &*shared.get_or_insert_with(|| Atlas::new(&goal, request));
            let start = if request.verb == Verb::Table { &goal } else { &start };
            match goal.shape.cells() {
                ..=16 => {
                    visitor.visit_labelled(labels, &Sliding::<[u8; 16]>::new(start, &goal, atlas, request)?)
                }
                _ => visitor.visit_labelled(labels, &Sliding::<Vec<u16>>::new(start, &goal, atlas, request)?),
            }
        };
        let goal = self.goal(self.size);
        if self.tiles.is_empty() && !self.batch.is_given() {
            let goal = goal?;
            return visit((goal.clone(), goal), &[], visitor);
        }
        // Either board may be the one that shows the shape.
        let shape = self.size.or(goal.ok().map(|goal| goal.shape));
        let parse = |text: &str| {
            let start = Board::parse(text, if text.contains('/') { self.size } else { shape })?;
            self.goal(Some(start.shape)).map(|goal| (start, goal))
        };
        self.batch.load(&self.tiles.join(" "), request, visitor, parse, visit)
    }
}

impl Args {
    fn goal(&self, shape: Option<Shape>) -> Result<Board, InputError> {
        match &self.goal {
            Some(text) => Board::parse(text, shape).map_err(|fault| fault.in_file("--goal")),
            None => shape.map(Board::solved).ok_or_else(|| InputError::new("give a board or --size")),
        }
    }
}
