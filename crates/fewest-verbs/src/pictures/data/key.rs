//! What each colour means.

use fewest_puzzle::look::{Ground, Ink, Piece, Shape};

use super::Picture;

/// A longer key would be larger than its picture.
const MOST_ENTRIES: usize = 64;

/// A sample of each kind of piece that is drawn. A sample is a unit square at the origin.
#[derive(Default)]
pub struct Key {
    pub samples: Vec<Piece>,
}

impl Key {
    /// The key of a picture that shows `pieces` on its stage.
    pub fn of<'p>(picture: &Picture<'_>, pieces: impl IntoIterator<Item = &'p Piece>) -> Self {
        let mut key = Self::default();
        pieces.into_iter().for_each(|piece| key.add(piece));
        key.add_stage(picture);
        key
    }

    pub fn add(&mut self, piece: &Piece) {
        let is_known = |sample: &Piece| sample.ink == piece.ink && sample.meaning == piece.meaning;
        let is_keyed = !piece.meaning.is_empty() && piece.shape != Shape::Nothing;
        if !is_keyed || self.samples.len() >= MOST_ENTRIES || self.samples.iter().any(is_known) {
            return;
        }
        let (shape, size) = match piece.shape {
            Shape::Line | Shape::OneWayLine => (Shape::Line, [1.0, 0.0]),
            Shape::Jug(_) => (Shape::Jug(70), [1.0; 2]),
            shape => (shape, [1.0; 2]),
        };
        // These say which character of a drawing it is, or which face of a cube.
        let has_symbol =
            matches!(shape, Shape::Polyomino { .. } | Shape::Disc | Shape::Token | Shape::Sticker);
        let text = if has_symbol { piece.text.clone() } else { String::new() };
        self.samples.push(Piece {
            shape,
            corner: [0.0; 2],
            size,
            text,
            cells: vec![(0, 0)],
            ..piece.clone()
        });
    }

    /// Adds the trails of the pieces so far, the fixtures and the ground.
    pub fn add_stage(&mut self, picture: &Picture<'_>) {
        let has_trail = |sample: &&Piece| sample.leaves_trail && picture.replay.moves > 0;
        for walker in Vec::from_iter(self.samples.iter().filter(has_trail).cloned()) {
            let meaning = format!("{}'s route", walker.meaning);
            self.add(&Piece { shape: Shape::Line, marks_route: true, ..walker.meaning(meaning) });
        }
        picture.stage.fixtures.iter().for_each(|piece| self.add(piece));
        self.samples.sort_by(|one, other| one.text.cmp(&other.text));
        let Some(map) = &picture.stage.map else { return };
        let square = |ink, meaning: &str| Piece::at((0, 0), Shape::Block, ink).meaning(meaning.to_owned());
        map.paints.iter().for_each(|paint| self.add(paint));
        if map.cells().any(|cell| (map.ground)(cell) == Ground::Wall) {
            self.add(&square(Ink::Wall, "wall"));
        }
        if picture.heat.is_some() {
            self.add(&square(Ink::Floor, "not reached"));
        }
    }
}
