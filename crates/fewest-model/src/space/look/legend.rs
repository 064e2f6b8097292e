//! What each character of a drawing stands for.

use std::collections::BTreeMap;

use fewest_puzzle::Cell;
use fewest_puzzle::look::{Ink, Piece, Rgb, Shape};

use super::frames::BEYOND;
use crate::program::Style;

pub const WALL: char = '#';
/// If there is just one in every state, it is the walker, and leaves a trail.
pub const WALKER: char = '@';

/// Characters that are drawn round when they stand alone.
const ROUND: &str = "oO";
/// Characters that only fill an area.
const FILLS: &str = "~=|-_";

/// Successive characters take these in turn, from `A`.
const HUES: [u32; 13] = [
    0xe0524a, 0x3f7fdc, 0xf2c23a, 0x45ab63, 0x9264cf, 0xf08c35, 0x27aaa9, 0xee87b4, 0xa3c943, 0xa06f48,
    0x62c3ea, 0x5a5fc0, 0x7f8ba3,
];
/// Each round of the hues is mixed with so much white, or black if it is negative. Capitals begin with the sixth.
const TINTS: [f32; 10] = [0.65, -0.55, -0.35, 0.1, -0.1, 0.0, 0.45, -0.25, 0.25, -0.45];

pub struct Legend<'a> {
    pub styles: &'a BTreeMap<char, Style>,
    /// Whether the letters on pieces are too small to read, so that the key has them all.
    pub is_small_print: bool,
    /// Whether pieces of one cell are so small and so few that they are enlarged.
    pub has_tokens: bool,
}

pub fn is_floor(character: char) -> bool {
    matches!(character, '.' | ' ' | BEYOND)
}

impl Legend<'_> {
    pub fn is_apart(&self, character: char) -> bool {
        self.styles.get(&character).is_some_and(|style| style.is_apart)
    }

    pub fn walker(&self, cell: Cell) -> Piece {
        let walker = Piece::walker(cell);
        let ink = self.named_colour(WALKER).map_or(walker.ink, Ink::Paint);
        let meaning = self.key(WALKER).map_or(walker.meaning.clone(), |key| key.to_owned().into());
        Piece { ink, meaning, ..walker }
    }

    /// The piece that covers `cells`, which are in reading order.
    pub fn piece(&self, character: char, mut cells: Vec<Cell>) -> Piece {
        let (left, top) = (cells.iter().map(|cell| cell.0).min().unwrap_or(0), cells[0].1);
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - left, cell.1 - top));
        let size =
            cells.iter().fold([1, 1], |[width, height], &(x, y)| [width.max(x + 1), height.max(y + 1)]);
        let (ink, shape) = match character {
            WALL => (
                self.named_colour(WALL).map_or(Ink::Wall, Ink::Paint),
                Shape::Polyomino { is_lettered: false },
            ),
            _ if self.has_tokens && cells.len() == 1 => (Ink::Paint(self.colour(character)), Shape::Token),
            _ if ROUND.contains(character) && cells.len() == 1 => {
                (Ink::Paint(self.colour(character)), Shape::Disc)
            }
            _ => (
                Ink::Paint(self.colour(character)),
                Shape::Polyomino { is_lettered: self.is_lettered(character) },
            ),
        };
        let meaning = match self.key(character) {
            Some(key) => key.to_owned(),
            None if character == WALL => "wall".into(),
            None if self.is_small_print || shape == Shape::Disc => character.into(),
            None => String::new(),
        };
        let piece = Piece::new(shape, ink, [left, top].map(f64::from), size.map(f64::from));
        Piece { cells, ..piece.saying(character).meaning(meaning) }
    }

    /// A sample of ground that is painted as this character.
    pub fn paint(&self, character: char) -> Piece {
        let meaning = match self.key(character) {
            Some(key) => key.to_owned(),
            None if is_floor(character) => String::new(),
            None if character == WALL => "wall".into(),
            None => character.into(),
        };
        Piece::at((0, 0), Shape::Polyomino { is_lettered: false }, Ink::Paint(self.colour(character)))
            .saying(character)
            .meaning(meaning)
    }

    fn key(&self, character: char) -> Option<&str> {
        self.styles.get(&character)?.key.as_deref().filter(|key| !key.is_empty())
    }

    fn named_colour(&self, character: char) -> Option<Rgb> {
        self.styles.get(&character)?.colour.map(Rgb)
    }

    /// Unless it is named, it depends only on the character, so it is the same in every level and state.
    fn colour(&self, character: char) -> Rgb {
        self.named_colour(character).unwrap_or_else(|| {
            let (hue, tint) =
                (HUES[character as usize % HUES.len()], TINTS[character as usize / HUES.len() % TINTS.len()]);
            Rgb::hex(hue).toward(Rgb([if tint > 0.0 { u8::MAX } else { 0 }; 3]), tint.abs())
        })
    }

    /// A character is left off if the key explains its colour, and it is a fill or one of several that look alike.
    fn is_lettered(&self, character: char) -> bool {
        let Some(style @ Style { colour: Some(_), key: Some(_), .. }) = self.styles.get(&character) else {
            return true;
        };
        let mut alike =
            self.styles.values().filter(|other| other.colour == style.colour && other.key == style.key);
        !FILLS.contains(character) && alike.nth(1).is_none()
    }
}
