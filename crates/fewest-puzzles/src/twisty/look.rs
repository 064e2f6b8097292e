//! The piece in each slot, green where it is solved. A definition says nothing of the puzzle's shape.

use super::definition::Set;
use crate::look::{Ink, Look, Sheet, Tile, text_width};

/// For each set, the number and the twist of the piece in each slot.
type Pieces = Vec<Vec<(u64, u8)>>;

pub fn look<'a, S>(sets: &'a [Set], solved: Pieces, pieces: impl Fn(&S) -> Pieces + 'a) -> Look<'a, S> {
    let name_width = sets.iter().map(|set| text_width(&set.name)).fold(0.0, f64::max);
    let widest =
        |set: &Set| text_width(&label((set.kinds[set.kinds.len() - 1].number, set.orientations - 1)));
    let tile_width = sets.iter().map(widest).fold(0.0, f64::max);
    Look::new(move |state, scene| {
        let mut sheet = Sheet::new(scene, name_width);
        for ((set, pieces), solved) in sets.iter().zip(pieces(state)).zip(&solved) {
            let columns = Sheet::columns_for(pieces.len());
            let tiles = pieces.into_iter().zip(solved).map(|(piece, &home)| Tile {
                text: label(piece),
                ink: if piece == home { Ink::Good } else { Ink::Blank },
            });
            sheet.grid(&set.name, columns, tile_width, tiles);
        }
    })
}

fn label((number, twist): (u64, u8)) -> String {
    if twist == 0 { number.to_string() } else { format!("{number}+{twist}") }
}
