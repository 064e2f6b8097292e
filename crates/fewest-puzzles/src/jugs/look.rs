//! Water in jugs that stand on shelves, each as tall as it is large.

use super::Name;
use crate::look::{Ink, Look, Piece, Shape, text_width};

const TALLEST: f64 = 6.0;

/// `level` says how much a jug holds in a state.
pub fn look<'a, L: 'a>(sizes: &'a [u64], target: Option<u64>, level: fn(&L, usize) -> u64) -> Look<'a, L> {
    let largest = sizes.iter().copied().fold(1, u64::max);
    let width = text_width(&format!("{}:{largest}", Name(sizes.len() - 1))).ceil().max(2.0);
    let per_shelf = (2 * sizes.len().isqrt()).max(8);
    let foot = move |jug: usize| {
        let (place, shelf) = ((jug % per_shelf) as f64, (jug / per_shelf) as f64);
        (place * (width + 1.0 / 3.0), shelf * (TALLEST + 2.0) + TALLEST)
    };
    let labels = sizes.iter().enumerate().map(|(jug, size)| {
        Piece::new(Shape::Label, Ink::Faint, foot(jug).into(), [width, 1.0])
            .saying(format!("{}:{size}", Name(jug)))
    });
    Look::new(move |levels, scene| {
        for (jug, &size) in sizes.iter().enumerate() {
            let (held, (x, y)) = (level(levels, jug), foot(jug));
            let height = (TALLEST * size as f64 / largest as f64).max(1.5);
            let shape = Shape::Jug((u128::from(held) * 100).div_ceil(size.max(1).into()) as u8);
            let ink = if Some(held) == target { Ink::Good } else { Ink::Water };
            scene.add(Piece::new(shape, ink, [x, y - height], [width, height]).saying(held.to_string()));
        }
    })
    .with(labels)
}
