//! The bounding box of a drawing.

use fewest_puzzle::look::{Piece, Stage};

use super::Blocks;

/// A rectangle from the origin, in units. It is never empty.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub width: f64,
    pub height: f64,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { width: 1.0, height: 1.0 }
    }
}

impl Bounds {
    /// The rectangle round a stage and `pieces`.
    pub fn of<'p>(stage: &Stage<'_>, pieces: impl IntoIterator<Item = &'p Piece>) -> Self {
        let mut bounds = Self::default();
        if let Some(map) = &stage.map {
            bounds.include(Blocks::fine(map).extent());
        }
        stage.fixtures.iter().for_each(|piece| bounds.cover(piece));
        pieces.into_iter().for_each(|piece| bounds.cover(piece));
        bounds
    }

    fn include(&mut self, [x, y]: [f64; 2]) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }

    pub fn cover(&mut self, piece: &Piece) {
        self.include([0, 1].map(|axis| piece.corner[axis] + piece.size[axis].max(0.0)));
    }

    pub fn longest_side(self) -> f64 {
        self.width.max(self.height)
    }
}
