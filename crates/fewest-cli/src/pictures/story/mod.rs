//! A result as plain data, from which every picture is drawn.

mod bounds;
mod chart;
mod flood;
mod raster;
mod replay;

use fewest_puzzles::look::{Piece, Stage, Telling};

pub use self::bounds::Bounds;
pub use self::chart::{Chart, brief};
pub use self::flood::{Flood, Heat};
pub use self::raster::Blocks;
pub use self::replay::{Frame, MOST_MOVES, Replay, Trail};

const MOST_FRAMES: usize = 24;
const MOST_PIECES_IN_STRIP: usize = 10_000;
/// A strip of larger maps than this would show nothing.
const LONGEST_SIDE_IN_STRIP: u32 = 40;

pub struct Story<'a> {
    /// The first line of the plain report.
    pub headline: String,
    pub stage: &'a Stage<'a>,
    /// Without a solution, it is only the start.
    pub replay: Replay<'a>,
    /// How the search spread over a map.
    pub heat: Option<Heat>,
    pub chart: Option<Chart>,
    pub is_census: bool,
}

impl Story<'_> {
    /// Whether a still picture has the whole stage, with the route on it.
    pub fn has_overview(&self) -> bool {
        self.stage.telling != Telling::Strip
    }

    /// Whether a still picture has one state after another.
    pub fn has_strip(&self) -> bool {
        let is_small = self.stage.map.iter().all(|map| map.width.max(map.height) <= LONGEST_SIDE_IN_STRIP);
        match self.stage.telling {
            Telling::Strip => !self.is_census,
            Telling::Route => false,
            Telling::RouteAndStrip => is_small && self.replay.moves > 0,
        }
    }

    /// The states of the strip: fewer, if they are large.
    pub fn frames(&self) -> Vec<Frame> {
        let pieces = self.stage.fixtures.len() + self.replay.pieces(0).len();
        self.replay.frames((MOST_PIECES_IN_STRIP / pieces.max(1)).clamp(2, MOST_FRAMES))
    }

    /// The rectangle round the stage and `pieces`.
    pub fn bounds<'p>(&self, pieces: impl IntoIterator<Item = &'p Piece>) -> Bounds {
        let mut bounds = Bounds::default();
        if let Some(map) = &self.stage.map {
            bounds.include(Blocks::fine(map).extent());
        }
        self.stage.fixtures.iter().for_each(|piece| bounds.cover(piece));
        pieces.into_iter().for_each(|piece| bounds.cover(piece));
        bounds
    }
}
