//! The rows for `breach`, `arrows`, `mirror`, `coins` and `snake`.

use crate::inputs::Input;
use crate::inputs::map_puzzles::Map::{Arrows, Breach, Coins, Mirror, Snake};
use crate::row::{Row, cli};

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
