//! Numbered tiles, green where they are home.

use super::rules::{Order, Sliding};
use crate::look::{Ink, Look, Piece, Shape, text_width};

/// `numbers` has the number on each tile, in the goal's order.
pub fn look<'a, S: Order>(sliding: &'a Sliding<'_, S>, numbers: &'a [u16]) -> Look<'a, S> {
    let (columns, width) = (sliding.shape.width, text_width(&format!(" {}", sliding.tiles)).max(1.0));
    let tile = move |cell: usize, ink| {
        Piece::new(
            Shape::Block,
            ink,
            [(cell % columns) as f64 * width, (cell / columns) as f64],
            [width, 1.0],
        )
    };
    Look::new(move |state, scene| {
        let mut tiles = Vec::from_iter(sliding.cells_and_homes(state));
        // By their homes, so that each tile is the same piece in every state.
        tiles.sort_by_key(|&(_, home)| home);
        for ((cell, home), number) in tiles.into_iter().zip(numbers) {
            let ink = if cell == home { Ink::Good } else { Ink::Toast };
            scene.add(tile(cell, ink).saying(number.to_string()));
        }
    })
    .with((0..sliding.shape.cells()).map(|cell| tile(cell, Ink::Blank)))
}
