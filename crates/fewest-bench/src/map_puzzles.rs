//! The rows for `breach`, `arrows`, `mirror`, `coins` and `snake`, and their maps.

use fastrand::Rng;

use crate::inputs::Input;
use crate::maze::{self, around, reachable, scatter};
use crate::row::{Row, cli};
use Map::{Arrows, Breach, Coins, Mirror, Snake};

#[rustfmt::skip]
pub fn rows() -> [Row; 10] {
    let solve = |arguments| move |side, map| cli(arguments).reading(Input::Puzzle { side, map });
    let breach = solve("solve breach FILE --threads 1");
    let arrows = solve("solve arrows FILE --threads 1");
    let mirror = solve("solve mirror FILE --threads 1");
    let coins = solve("solve coins FILE --threads 1");
    let snake = solve("solve snake FILE --threads 1");
    [
        Row::instant("breach", "Through 1000 × 1000 cells, half of them walls", breach(1000, Breach)),
        Row::large("breach-large", "The same at 4096 × 4096", breach(4096, Breach)),
        Row::instant("arrows", "Across 1000 × 1000 random arrows", arrows(1000, Arrows)),
        Row::large("arrows-large", "The same at 4096 × 4096", arrows(4096, Arrows)),
        Row::instant("mirror", "A mirrored partner in a 20 × 20 maze", mirror(20, Mirror)),
        Row::large("mirror-large", "The same at 100 × 100", mirror(100, Mirror)),
        Row::instant("coins", "10 coins in a 20 × 20 maze", coins(20, Coins(10))),
        Row::large("coins-large", "20 coins at 200 × 200", coins(200, Coins(20))),
        Row::instant("snake", "A snake of 8 in a 20 × 20 maze", snake(20, Snake(8))),
        Row::large("snake-large", "A snake of 16 at 40 × 40", snake(40, Snake(16))),
    ]
}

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
