//! The maps for `breach`, `arrows`, `mirror`, `coins` and `snake`.

use fastrand::Rng;

use super::maze::{self, around, reachable, scatter};
use Map::{Arrows, Breach, Coins, Mirror, Snake};

/// What is on a square map.
#[derive(Clone, Copy, Debug)]
pub enum Map {
    /// Half walls, with `S` and `G` in opposite corners.
    Breach,
    Arrows,
    /// The maze, with `M` for `G`.
    Mirror,
    /// The maze, with this many coins within reach.
    Coins(usize),
    /// The maze, with a snake of this length laid at random.
    Snake(usize),
}

impl Map {
    pub fn draw(self, side: usize, rng: &mut Rng) -> Vec<u8> {
        let mut text = match self {
            Breach => scatter(side, || b"#."[rng.usize(..2)]),
            Arrows => scatter(side, || b"^v<>"[rng.usize(..4)]),
            _ => maze::draw(side, rng),
        };
        let (stride, last) = (side + 1, text.len() - 2);
        match self {
            Breach => (text[0], text[last]) = (b'S', b'G'),
            Arrows => {}
            Mirror => text[last] = b'M',
            Coins(coins) => {
                let mut cells = Vec::from_iter(reachable(text.clone(), stride));
                rng.shuffle(&mut cells);
                cells[..coins].iter().for_each(|&cell| text[cell] = b'$');
            }
            Snake(length) => {
                let cells = Vec::from_iter(reachable(text.clone(), stride));
                text[0] = b'.';
                text = loop {
                    let head = cells[rng.usize(..cells.len())];
                    if let Some(text) = lay_snake(text.clone(), stride, head, length, rng) {
                        break text;
                    }
                };
            }
        }
        text
    }
}

/// Fails if the tail grows into a dead end.
fn lay_snake(mut text: Vec<u8>, stride: usize, head: usize, length: usize, rng: &mut Rng) -> Option<Vec<u8>> {
    text[head] = b'S';
    let mut tail = head;
    for _ in 1..length {
        let mut ways = around(tail, stride);
        rng.shuffle(&mut ways);
        let (cell, arrow) = ways.into_iter().find(|&(cell, _)| text.get(cell) == Some(&b'.'))?;
        (text[cell], tail) = (arrow, cell);
    }
    Some(text)
}
