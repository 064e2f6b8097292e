//! The things that pictures are made of.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::Rgb;
use crate::cell::{Cell, Direction};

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
    /// What is written on it, unescaped.
    pub text: String,
    /// What the key says of such a piece, unescaped. Without it, the piece is not in the key.
    pub meaning: Cow<'static, str>,
    /// For [`Shape::Polyomino`]: its cells, from its corner, in reading order.
    pub cells: Vec<Cell>,
    /// Whether its track is drawn.
    pub leaves_trail: bool,
    /// Whether it is a fixture that belongs to the solution, and so is left out of the search.
    pub marks_route: bool,
}

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A piece that is gone, but keeps its index in the scene.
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
    /// A player on a map.
    Walker,
    /// A player on a map who faces one way.
    Facing(Direction),
    /// A snake's head, which looks one way.
    Head(Direction),
    /// Part of a snake, joined to the next cell in a direction.
    Body(Direction),
    /// A box to push.
    Crate,
    /// A coin.
    Coin,
    /// A goal cell.
    Goal,
    /// An arrow on the floor.
    Arrow(Direction),
    /// A wall that is broken through.
    Rubble,
    /// Cells of a map that are joined into one piece. A terminal has its text in each.
    Polyomino {
        /// Whether other pictures show its text.
        is_lettered: bool,
    },
    /// A round piece in a cell. A terminal has its text.
    Disc,
    /// A disc with text, which is enlarged on a large map.
    Token,
    /// A square of colour. Its text is for a terminal without colour.
    Sticker,
    /// What stickers lie on. A terminal leaves it out.
    Backing,
}

/// A colour, by what it means. Each picture picks the shade that suits its background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// What matters less.
    Faint,
    /// A tile with no special meaning.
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
    /// A wall.
    Wall,
    /// The floor.
    Floor,
    /// The puzzle's own choice, on any background.
    Paint(Rgb),
}

/// The units that a line of text takes.
pub fn text_width(text: &str) -> f64 {
    text.width() as f64 / COLUMNS_PER_UNIT
}

impl Piece {
    /// A piece with no text.
    pub fn new(shape: Shape, ink: Ink, corner: [f64; 2], size: [f64; 2]) -> Self {
        let (text, meaning, cells) = Default::default();
        Self { shape, ink, corner, size, text, meaning, cells, leaves_trail: false, marks_route: false }
    }

    /// A piece that fills a cell.
    pub fn at((x, y): Cell, shape: Shape, ink: Ink) -> Self {
        Self::new(shape, ink, [x.into(), y.into()], [1.0; 2])
    }

    /// The player on a map.
    pub fn walker(cell: Cell) -> Self {
        Self { leaves_trail: true, ..Self::at(cell, Shape::Walker, Ink::Route).meaning("walker") }
    }

    /// A goal on a map.
    pub fn goal(cell: Cell) -> Self {
        Self::at(cell, Shape::Goal, Ink::Good).meaning("goal")
    }

    /// A line of text that begins at `corner`.
    pub fn text(corner: [f64; 2], ink: Ink, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(Shape::Text, ink, corner, [text_width(&text), 1.0]).saying(text)
    }

    /// Sets its text.
    pub fn saying(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Puts it in the key.
    pub fn meaning(self, meaning: impl Into<Cow<'static, str>>) -> Self {
        Self { meaning: meaning.into(), ..self }
    }

    /// The middle of its rectangle.
    pub fn centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] / 2.0)
    }
}
