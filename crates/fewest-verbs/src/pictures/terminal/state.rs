//! One state, for someone who is playing.

use fewest_puzzle::DynPath;
use fewest_puzzle::look::{COLUMNS_PER_UNIT, Map, Piece, Scene, Shape};

use super::Screen;
use super::canvas::{Canvas, Colours};
use super::pen::Pen;
use crate::pictures::data::{Blocks, Bounds};
use crate::pictures::describe::look;

impl Screen {
    /// The last state of `path`, in at most `rows` whole lines. A map that does not fit is cropped round the player.
    pub fn draw_state(&self, path: &dyn DynPath, rows: usize) -> String {
        let first = path.moves().saturating_sub(1);
        let (look, mut scene) = (look(path, first), Scene::default());
        for state in first..=path.moves() {
            scene.advance();
            (look.draw)(&state, &mut scene);
        }
        let (has_colour, mut out) = (self.colours != Colours::None, String::new());
        let pieces = look.stage.fixtures.iter().filter(|piece| !piece.marks_route).chain(scene.pieces());
        let pen = match look.stage.map.as_ref().filter(|_| rows > 0) {
            Some(map) => {
                let cell_width = self.cell_width(map);
                let columns = map.width.min(self.columns as u32 / cell_width);
                let blocks = Blocks { side: 1, columns, rows: (map.height as usize).min(rows) as u32 };
                let mut pen = Pen::for_map(blocks, cell_width, has_colour);
                draw_part(&mut pen, map, blocks, focus(&scene), pieces);
                pen
            }
            None => {
                let Bounds { width, height } = Bounds::of(&look.stage, scene.pieces());
                let columns = self.columns.min((width * COLUMNS_PER_UNIT).round() as usize);
                let canvas = Canvas::new(columns, rows.min(height.ceil() as usize));
                let mut pen = Pen { canvas, scale: [COLUMNS_PER_UNIT, 1.0], has_colour };
                pieces.for_each(|piece| pen.piece(piece));
                pen
            }
        };
        pen.canvas.print(self.colours, &mut out);
        out
    }
}

/// Where the walker is, or else a piece that has just moved, or else any piece.
fn focus(scene: &Scene) -> [f64; 2] {
    let pieces = scene.pieces().iter().enumerate().filter(|(_, piece)| piece.shape != Shape::Nothing);
    let best =
        pieces.max_by_key(|&(slot, piece)| (piece.leaves_trail, scene.before().get(slot) != Some(piece)));
    best.map_or([0.0; 2], |(_, piece)| piece.centre())
}

/// Draws the part of a map that has the size of `blocks`, and `focus` nearest to its middle.
fn draw_part<'p>(
    pen: &mut Pen,
    map: &Map<'_>,
    blocks: Blocks,
    focus: [f64; 2],
    pieces: impl Iterator<Item = &'p Piece>,
) {
    let size @ [columns, rows] = [blocks.columns, blocks.rows];
    let origin = [0, 1].map(|axis| {
        (focus[axis] as u32).saturating_sub(size[axis] / 2).min([map.width, map.height][axis] - size[axis])
    });
    let part = Map::from_fn(columns, rows, |(x, y)| (map.ground)((origin[0] + x, origin[1] + y)));
    pen.ground(&Map { paints: map.paints.clone(), ..part }, blocks, None);
    for piece in pieces {
        let corner = [0, 1].map(|axis| piece.corner[axis] - f64::from(origin[axis]));
        if (0..2).all(|axis| corner[axis] + piece.size[axis] > 0.0) {
            pen.piece(&Piece { corner, ..piece.clone() });
        }
    }
}
