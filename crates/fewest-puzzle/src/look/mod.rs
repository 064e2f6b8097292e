//! How a puzzle looks, as plain data. The page, the SVG, the PNG and the terminal all draw from it.
//!
//! Lengths are in units, from the top left. A unit is a cell of a map, or the height of a line of text.

mod colour;
mod map;
mod piece;
mod question;
mod scene;
mod sheet;

pub use colour::Rgb;
pub use map::{Ground, MOST_FIXTURES, MOST_PAINTS, Map};
pub use piece::{COLUMNS_PER_UNIT, Ink, Piece, Shape, text_width};
pub use question::{Question, listed};
pub use scene::Scene;
pub use sheet::{Sheet, Tile};

use crate::cell::Cell;

/// What stays the same in every state, and how to draw what does not.
pub struct Look<'a, State: ?Sized> {
    /// The background.
    pub stage: Stage<'a>,
    /// Adds the pieces of a state to a scene.
    pub draw: Draw<'a, State>,
    /// On a map: the cell that a state is at, for the heat map.
    pub place: Option<Place<'a, State>>,
    /// Only every so many states of the route are drawn, and its last. It is 1 unless drawing is slow.
    pub stride: usize,
}

type Draw<'a, State> = Box<dyn Fn(&State, &mut Scene) + 'a>;
pub(crate) type Place<'a, State> = Box<dyn Fn(&State) -> Cell + 'a>;

/// What lies under the pieces that move.
#[derive(Default)]
pub struct Stage<'a> {
    /// The walls and the floor.
    pub map: Option<Map<'a>>,
    /// Pieces that never change, the lowest first.
    pub fixtures: Vec<Piece>,
    /// How a still picture shows a solution.
    pub presentation: Presentation,
}

/// How a still picture shows a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presentation {
    /// As one state after another.
    #[default]
    Strip,
    /// As the start, with the route marked on it.
    Route,
    /// As both, where a route leaves something out.
    RouteAndStrip,
}

impl<'a, State: ?Sized> Look<'a, State> {
    /// A look with an empty stage.
    pub fn new(draw: impl Fn(&State, &mut Scene) + 'a) -> Self {
        Self { stage: Stage::default(), draw: Box::new(draw), place: None, stride: 1 }
    }

    /// A walker on a map, and nothing else that moves.
    pub fn walker(map: Map<'a>, place: impl Fn(&State) -> Cell + Copy + 'a) -> Self {
        Self::new(move |state, scene| scene.add(Piece::walker(place(state)))).on(map, place)
    }

    /// Puts it on a map, where each state is at the cell that `place` gives.
    pub fn on(mut self, map: Map<'a>, place: impl Fn(&State) -> Cell + 'a) -> Self {
        self.stage.map = Some(map);
        self.place = Some(Box::new(place));
        self.presented_as(Presentation::Route)
    }

    /// Adds pieces that never change. Of one call's, it keeps the first [`MOST_FIXTURES`].
    pub fn with(mut self, fixtures: impl IntoIterator<Item = Piece>) -> Self {
        self.stage.fixtures.extend(fixtures.into_iter().take(MOST_FIXTURES));
        self
    }

    /// Says how a still picture shows a solution.
    pub fn presented_as(mut self, presentation: Presentation) -> Self {
        self.stage.presentation = presentation;
        self
    }
}

impl<'a, State> Look<'a, State> {
    /// The same look, for indices into `states`.
    pub(crate) fn indexed(self, states: &'a [State]) -> Look<'a, usize> {
        let Self { stage, draw, place, stride } = self;
        let place =
            place.map(|place| Box::new(move |&index: &usize| place(&states[index])) as Place<'a, usize>);
        Look { stage, draw: Box::new(move |&index, scene| draw(&states[index], scene)), place, stride }
    }
}
