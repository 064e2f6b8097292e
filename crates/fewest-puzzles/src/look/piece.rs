//! The things that pictures are made of.

use unicode_width::UnicodeWidthStr;

use crate::grid::{Cell, Direction};

/// How many characters fit across a unit.
pub const COLUMNS_PER_UNIT: f64 = 3.0;

/// A shape in a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// What it is.
    pub shape: Shape,
    /// Its colour.
    pub ink: Ink,
    /// Its top left corner.
    pub corner: [f64; 2],
    /// Its width and height. Only a line's may be negative.
    pub size: [f64; 2],
    /// What is written on it, as raw text. Whoever draws it escapes it.
    pub text: String,
    /// Whether the way it goes is marked.
    pub leaves_trail: bool,
}

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A piece that is gone, and keeps its place in the scene.
    Nothing,
    /// Text that begins at the left edge.
    Text,
    /// Text in the middle.
    Label,
    /// A rounded rectangle with text, and room for a character on each side of it.
    Tile,
    /// A tile that its text may fill.
    Block,
    /// A line from the corner across the size, with text at its middle.
    Line,
    /// A line with a head at its far end.
    OneWayLine,
    /// A jug that is this many hundredths full, with text.
    Jug(u8),
    /// A pancake with text, and perhaps a burnt side: up or down.
    Pancake(Option<Direction>),
    /// Someone on a map.
    Walker,
    /// Someone on a map who faces one way.
    Facing(Direction),
    /// A snake's head, which looks one way.
    Head(Direction),
    /// Part of a snake, joined to the next cell in a direction.
    Body(Direction),
    /// A box to push.
    Crate,
    /// A coin.
    Coin,
    /// Somewhere to get to.
    Goal,
    /// An arrow on the floor.
    Arrow(Direction),
    /// A wall that is broken through.
    Rubble,
}

/// A colour, by what it means. Each picture picks the shade that suits its background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// What matters less.
    Faint,
    /// A tile with nothing to say.
    Blank,
    /// The walker and the route.
    Route,
    /// A second walker.
    Partner,
    /// A goal, or what is in its place.
    Good,
    /// A coin, or what has just changed.
    Gold,
    /// Water.
    Water,
    /// Boxes and pancakes.
    Toast,
}

/// The units that a line of text takes.
pub fn text_width(text: &str) -> f64 {
    text.width() as f64 / COLUMNS_PER_UNIT
}

impl Piece {
    /// A piece with no text.
    pub fn new(shape: Shape, ink: Ink, corner: [f64; 2], size: [f64; 2]) -> Self {
        Self { shape, ink, corner, size, text: String::new(), leaves_trail: false }
    }

    /// A piece that fills a cell.
    pub fn at((x, y): Cell, shape: Shape, ink: Ink) -> Self {
        Self::new(shape, ink, [x.into(), y.into()], [1.0; 2])
    }

    /// The one who moves about a map.
    pub fn walker(cell: Cell) -> Self {
        Self::at(cell, Shape::Walker, Ink::Route).trailing()
    }

    /// A goal on a map.
    pub fn goal(cell: Cell) -> Self {
        Self::at(cell, Shape::Goal, Ink::Good)
    }

    /// A line of text that begins at `corner`.
    pub fn text(corner: [f64; 2], ink: Ink, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(Shape::Text, ink, corner, [text_width(&text), 1.0]).saying(text)
    }

    /// Writes on it.
    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Marks the way that it goes.
    pub fn trailing(self) -> Self {
        Self { leaves_trail: true, ..self }
    }

    /// The middle of its rectangle.
    pub fn centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] / 2.0)
    }
}
