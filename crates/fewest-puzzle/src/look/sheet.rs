//! Named values, laid out one below another.

use super::{COLUMNS_PER_UNIT, Ink, Piece, Scene, Shape};

const LONGEST_ROW: usize = 10;

/// Lays out grids of tiles with their names on the left. A tile whose text has just changed is highlighted.
pub struct Sheet<'a> {
    scene: &'a mut Scene,
    /// Where the tiles begin.
    margin: f64,
    /// Where the next grid goes.
    top: f64,
}

/// One value.
pub struct Tile {
    /// Unescaped.
    pub text: String,
    /// Its colour, unless it has just changed. [`Ink::Good`] is kept even then.
    pub ink: Ink,
    /// What that colour means.
    pub meaning: &'static str,
}

impl<'a> Sheet<'a> {
    /// A sheet with room for names of `name_width` units.
    pub fn new(scene: &'a mut Scene, name_width: f64) -> Self {
        Self { scene, margin: name_width + 1.0 / COLUMNS_PER_UNIT, top: 0.0 }
    }

    /// Leaves so many units empty.
    pub fn skip(&mut self, height: f64) {
        self.top += height;
    }

    /// The columns that wrap a list of so many tiles into even rows, short enough for a phone.
    pub fn columns_for(tiles: usize) -> usize {
        tiles.div_ceil(tiles.div_ceil(LONGEST_ROW).max(1))
    }

    /// Adds `tiles` in rows of `columns`, each with room for `text_width` units of text.
    pub fn grid(
        &mut self,
        name: &str,
        columns: usize,
        text_width: f64,
        tiles: impl IntoIterator<Item = Tile>,
    ) {
        self.scene.add(Piece::text([0.0, self.top], Ink::Faint, name));
        let (columns, width, mut rows) = (columns.max(1), text_width + 2.0 / COLUMNS_PER_UNIT, 1);
        for (index, Tile { text, ink, meaning }) in tiles.into_iter().enumerate() {
            let (column, row) = (index % columns, index / columns);
            let has_changed = self.scene.predecessor().is_some_and(|before| before.text != text);
            let corner = [self.margin + column as f64 * width, self.top + row as f64];
            let (ink, meaning) =
                if has_changed && ink != Ink::Good { (Ink::Gold, "just changed") } else { (ink, meaning) };
            self.scene.add(Piece::new(Shape::Tile, ink, corner, [width, 1.0]).saying(text).meaning(meaning));
            rows = row + 1;
        }
        // A gap, so that a grid does not run into the next.
        self.top += (rows + usize::from(rows > 1)) as f64;
    }
}
