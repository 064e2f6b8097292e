//! The rows against the textbook's programs.

use std::path::Path;

use anyhow::Result;

use crate::inputs::Input;
use crate::inputs::map_puzzles::Map::{Arrows, Breach, Coins, Mirror, Snake};
use crate::row::Target::{PeakMib, Speedup};
use crate::row::{Row, cli, code};
use crate::textbook::{arrows, breach, coins, mirror, road, snake};

#[rustfmt::skip]
pub fn rows() -> [Row; 6] {
    let row = |name, work, arguments, textbook: fn(&Path) -> Result<()>, input| {
        Row::new(name, work, cli(arguments).reading(input)).against(code(textbook).reading(input)).wants([Speedup(1.0)])
    };
    let map = |side, map| Input::Puzzle { side, map };
    [
        row("textbook-breach", "`breach` at 4096 × 4096", "solve breach FILE --threads 1", breach, map(4096, Breach))
            .wants([Speedup(4.0), PeakMib(48.0)]),
        row("textbook-arrows", "`arrows` at 4096 × 4096", "solve arrows FILE --threads 1", arrows, map(4096, Arrows))
            .wants([Speedup(2.0)]),
        row("textbook-road", "The road, by 0-1 BFS", "solve graph FILE --to 2000000 --method bfs --threads 1", road,
            Input::Road { towns: 2_000_000, dear: false }),
        row("textbook-coins", "12 coins at 60 × 60, by BFS", "solve coins FILE --method bfs --threads 1", coins, map(60, Coins(12))),
        row("textbook-mirror", "`mirror` at 100 × 100, by BFS", "solve mirror FILE --method bfs --threads 1", mirror, map(100, Mirror)),
        row("textbook-snake", "A snake of 12 at 60 × 60, by BFS", "solve snake FILE --method bfs --threads 1", snake, map(60, Snake(12))),
    ]
}
