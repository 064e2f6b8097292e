//! Square text maps with random cells. A cell is its index in the text, line ends included.

use std::iter;

use fastrand::Rng;

/// A quarter walls, with a way from `S` at the top left to `G` at the bottom right.
pub fn draw(side: usize, rng: &mut Rng) -> Vec<u8> {
    loop {
        let mut text = scatter(side, || if rng.u8(..4) == 0 { b'#' } else { b'.' });
        let goal = text.len() - 2;
        (text[0], text[goal]) = (b'S', b'.');
        if reachable(text.clone(), side + 1).any(|cell| cell == goal) {
            text[goal] = b'G';
            return text;
        }
    }
}

pub fn scatter(side: usize, mut symbol: impl FnMut() -> u8) -> Vec<u8> {
    (0..side * (side + 1)).map(|index| if index % (side + 1) == side { b'\n' } else { symbol() }).collect()
}

/// The neighbours of a cell, each with the arrow that points back to it.
pub fn around(cell: usize, stride: usize) -> [(usize, u8); 4] {
    [(cell.wrapping_sub(1), b'>'), (cell.wrapping_sub(stride), b'v'), (cell + 1, b'<'), (cell + stride, b'^')]
}

/// The bare floor that is joined to the top left. It is lazy, as the largest maze has 168 million cells.
pub fn reachable(mut text: Vec<u8>, stride: usize) -> impl Iterator<Item = usize> {
    let mut pending = vec![0];
    let enter_neighbours = move || {
        Some(around(pending.pop()?, stride).map(|(next, _)| {
            (text.get(next) == Some(&b'.')).then(|| {
                text[next] = b'#';
                pending.push(next);
                next
            })
        }))
    };
    iter::from_fn(enter_neighbours).flatten().flatten()
}
