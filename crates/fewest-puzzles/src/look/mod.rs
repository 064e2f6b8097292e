//! How a puzzle looks, as plain data. The page, the SVG, the PNG and the terminal all draw from it.
//!
//! Lengths are in units, from the top left. A unit is a cell of a map, or the height of a line of text.

mod map;
mod piece;
mod scene;
mod sheet;

pub use map::{Ground, MOST_FIXTURES, Map};
pub use piece::{COLUMNS_PER_UNIT, Ink, Piece, Shape, text_width};
pub use scene::Scene;
pub use sheet::{Sheet, Tile};

use crate::grid::Cell;

/// What stays the same in every state, and how to draw what does not.
pub struct Look<'a, State> {
    /// What stays.
    pub stage: Stage<'a>,
    /// Adds the pieces of a state to a scene.
    pub draw: Draw<'a, State>,
    /// On a map: the cell that a state is at, so that the search can be seen to spread.
    pub place: Option<Place<'a, State>>,
}

type Draw<'a, State> = Box<dyn Fn(&State, &mut Scene) + 'a>;
type Place<'a, State> = Box<dyn Fn(&State) -> Cell + 'a>;

/// What lies under the pieces that move.
#[derive(Default)]
pub struct Stage<'a> {
    /// The walls and the floor.
    pub map: Option<Map<'a>>,
    /// Pieces that never change, the lowest first.
    pub fixtures: Vec<Piece>,
    /// How a still picture tells a solution.
    pub telling: Telling,
}

/// How a still picture tells a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Telling {
    /// By one state after another.
    #[default]
    Strip,
    /// By the start, with the route marked on it.
    Route,
    /// By both, where a route leaves something out.
    RouteAndStrip,
}

impl<'a, State> Look<'a, State> {
    /// A look with an empty stage.
    pub fn new(draw: impl Fn(&State, &mut Scene) + 'a) -> Self {
        Self { stage: Stage::default(), draw: Box::new(draw), place: None }
    }

    /// A walker on a map, and nothing else that moves.
    pub fn walker(map: Map<'a>, place: impl Fn(&State) -> Cell + Copy + 'a) -> Self {
        Self::new(move |state, scene| scene.add(Piece::walker(place(state)))).on(map, place)
    }

    /// Puts it on a map, where each state is at the cell that `place` gives.
    pub fn on(mut self, map: Map<'a>, place: impl Fn(&State) -> Cell + 'a) -> Self {
        self.stage.map = Some(map);
        self.place = Some(Box::new(place));
        self.told_by(Telling::Route)
    }

    /// Adds pieces that never change. Of one call's, it keeps the first [`MOST_FIXTURES`].
    pub fn with(mut self, fixtures: impl IntoIterator<Item = Piece>) -> Self {
        self.stage.fixtures.extend(fixtures.into_iter().take(MOST_FIXTURES));
        self
    }

    /// Says how a still picture tells a solution.
    pub fn told_by(mut self, telling: Telling) -> Self {
        self.stage.telling = telling;
        self
    }
}
