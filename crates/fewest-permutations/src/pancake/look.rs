//! Draws the stack on a plate.

use fewest_puzzle::Direction;
use fewest_puzzle::look::{Ink, Look, Piece, Scene, Shape, text_width};

/// The widest pancake is at most this many units wider than the narrowest.
const MAX_GROWTH: f64 = 8.0;

/// A pancake's label, and which way its burnt side faces if it has one.
pub type Shown = (usize, Option<Direction>);

/// `sizes` has the size of each label. `pancakes` lists a stack from the top.
pub fn look<'a, S>(sizes: &'a [u64], len: usize, pancakes: impl Fn(&S) -> Vec<Shown> + 'a) -> Look<'a, S> {
    let plate =
        Piece::new(Shape::Line, Ink::Faint, [0.0, len as f64 + 0.05], [width(sizes, sizes.len() - 1), 0.0]);
    Look::new(move |stack, scene| draw(sizes, &pancakes(stack), scene)).with([plate])
}

fn draw(sizes: &[u64], pancakes: &[Shown], scene: &mut Scene) {
    let (mut depths, widest) = (Vec::from_iter(0..pancakes.len()), width(sizes, sizes.len() - 1));
    // In order of size, so that each pancake is the same piece in every frame.
    depths.sort_by_key(|&depth| pancakes[depth].0);
    for depth in depths {
        let (label, burnt) = pancakes[depth];
        let width = width(sizes, label);
        let piece = Piece::new(
            Shape::Pancake(burnt),
            Ink::Toast,
            [(widest - width) / 2.0, depth as f64],
            [width, 1.0],
        );
        let meaning = if burnt.is_some() { "pancake, dark on its burnt side" } else { "pancake" };
        scene.add(piece.saying(sizes[label].to_string()).meaning(meaning));
    }
}

fn width(sizes: &[u64], label: usize) -> f64 {
    let narrowest = text_width(&sizes[sizes.len() - 1].to_string()) + 4.0 / 3.0;
    narrowest + (MAX_GROWTH / sizes.len() as f64).min(2.0 / 3.0) * label as f64
}
