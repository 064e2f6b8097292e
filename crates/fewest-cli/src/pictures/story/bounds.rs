//! The room that a drawing takes.

use fewest_puzzles::look::Piece;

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
    pub fn include(&mut self, [x, y]: [f64; 2]) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }

    pub fn cover(&mut self, piece: &Piece) {
        self.include([0, 1].map(|axis| piece.corner[axis] + piece.size[axis].max(0.0)));
    }

    pub fn longest_side(self) -> f64 {
        self.width.max(self.height)
    }
}
