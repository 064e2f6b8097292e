//! A stack on a plate.

use crate::grid::Direction;
use crate::look::{Ink, Look, Piece, Shape, text_width};

/// A step in size adds a column on each side, until the widest would be this many units more than the least.
const MOST_GROWTH: f64 = 8.0;

/// `sizes` has the size of each label. `pancake` gives the label at a depth, and which way its burnt side faces.
pub fn look<'a, S>(
    sizes: &'a [u64],
    len: usize,
    pancake: impl Fn(&S, usize) -> (u64, Option<Direction>) + 'a,
) -> Look<'a, S> {
    let narrowest = text_width(&sizes[sizes.len() - 1].to_string()) + 4.0 / 3.0;
    let growth = (MOST_GROWTH / sizes.len() as f64).min(2.0 / 3.0);
    let widest = narrowest + growth * (sizes.len() - 1) as f64;
    let plate = Piece::new(Shape::Line, Ink::Faint, [0.0, len as f64 + 0.05], [widest, 0.0]);
    Look::new(move |stack, scene| {
        let mut depths = Vec::from_iter(0..len);
        // In order of size, so that each pancake is the same piece in every state.
        depths.sort_by_key(|&depth| pancake(stack, depth).0);
        for depth in depths {
            let (label, burnt) = pancake(stack, depth);
            let width = narrowest + growth * label as f64;
            let piece = Piece::new(
                Shape::Pancake(burnt),
                Ink::Toast,
                [(widest - width) / 2.0, depth as f64],
                [width, 1.0],
            );
            scene.add(piece.saying(sizes[label as usize].to_string()));
        }
    })
    .with([plate])
}
