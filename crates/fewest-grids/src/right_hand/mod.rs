//! Walking through a maze with a hand on the right wall.

mod rules;
mod walker;

use fewest::Method;
use fewest_puzzle::{LoadError, Request, Setup, Verb, Visitor};

use self::rules::RightHand;
use self::walker::{Heading, Walker};
use crate::grid::MapFile;

/// The most steps in one move of the search. Limits are checked only between moves.
const LONG_STRIDE: u64 = 1 << 14;

/// Follow the right wall of a maze from the start to a goal
///
/// In the map, # is a wall, . and space are floor, S is the start and G is a goal. Each step takes the first
/// open way of right, ahead, left and back. The result also says whether this walk, and the walk back by
/// the same rule, cover every cell that can be reached.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,

    /// The way the walker faces at first
    #[arg(long, default_value = "D", ignore_case = true)]
    facing: Heading,
}

impl Setup for Args {
    const NAME: &'static str = "right-hand";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/right-hand.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let is_stepwise = request.verb != Verb::Solve || request.is_stepwise || request.method == Method::Bfs;
        let puzzle = self.map.read(b"SG", request, visitor, |map| {
            let cell = map.require_one(b'S', "start")?;
            map.require_goal(request)?;
            let stride = if is_stepwise { 1 } else { LONG_STRIDE };
            RightHand::new(map, Walker { cell, heading: self.facing }, stride, request)
        })?;
        visitor.visit(&puzzle)
    }
}
