//! A result as plain data, which every format renders.

mod blocks;
mod bounds;
mod chart;
mod key;
mod replay;
mod trace;

use fewest_puzzle::look::{Map, Presentation, Stage};

pub use self::blocks::{Blocks, Fill};
pub use self::bounds::Bounds;
pub use self::chart::{Chart, DEAD_ENDS, brief};
pub use self::key::Key;
pub use self::replay::{MOST_MOVES, Panel, Replay, Trail};
pub use self::trace::{HeatMap, Trace};

const MOST_PANELS: usize = 24;
const MOST_PIECES_IN_STRIP: usize = 10_000;
/// A map takes as much room as one piece for every so many cells.
const CELLS_FOR_A_PIECE: u64 = 4;
/// A larger map would be illegible in a strip.
const LONGEST_SIDE_IN_STRIP: u32 = 40;

/// A result, described for drawing.
pub struct Picture<'a> {
    /// What was asked, ready to print.
    pub(super) question: String,
    /// The first line of the plain report.
    pub(super) headline: String,
    pub(super) stage: &'a Stage<'a>,
    /// Without a solution, it is only the start.
    pub(super) replay: Replay<'a>,
    /// How the search spread over a map.
    pub(super) heat: Option<HeatMap>,
    pub(super) chart: Option<Chart>,
    pub(super) subject: Subject,
}

/// What a picture is mainly of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// A path, which may be only the start.
    Path,
    /// A chart of layers.
    Census,
    /// A chart of costs to go, and one state.
    Analysis,
}

impl Picture<'_> {
    /// Whether a still picture has the whole stage, with the route on it.
    pub(super) fn has_overview(&self) -> bool {
        self.stage.presentation != Presentation::Strip
    }

    /// Whether a still picture has one state after another.
    pub(super) fn has_strip(&self) -> bool {
        let is_small = self.stage.map.iter().all(|map| map.width.max(map.height) <= LONGEST_SIDE_IN_STRIP);
        match self.stage.presentation {
            Presentation::Strip => self.subject != Subject::Census,
            Presentation::Route => false,
            Presentation::RouteAndStrip => is_small && self.replay.moves > 0,
        }
    }

    /// The states of the strip: fewer, if they are large.
    pub(super) fn panels(&self) -> Vec<Panel> {
        let ground = self.stage.map.as_ref().map_or(0, Map::area) / CELLS_FOR_A_PIECE;
        let pieces = ground as usize + self.stage.fixtures.len() + self.replay.pieces(0).len();
        self.replay.panels((MOST_PIECES_IN_STRIP / pieces.max(1)).clamp(2, MOST_PANELS))
    }
}
