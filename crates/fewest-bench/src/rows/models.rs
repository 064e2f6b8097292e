//! The rows for the model language. Reading and compiling the model are part of each time.

use std::time::Duration;

use super::peer_census;
use crate::inputs::Input::{Example, Given};
use crate::inputs::UsersFile::RushHour;
use crate::row::Target::{PeakMib, PeakShare, Speedup, Time};
use crate::row::{Row, cli};
use crate::spaces::{Hanoi, Pancakes};

pub fn rows() -> [Row; 6] {
    let pancakes = cli("census model FILE --set start=[1,2,3,4,5,6,7,8,9,10] --threads 1");
    let hanoi = cli("census model FILE --set disks=11 --set pegs=4 --threads 1");
    let river = cli("solve model FILE --threads 1");
    let pack = cli("solve model MODELS/rush-hour.moves --levels map=FILE --check-par --threads 1");
    let analysis = cli("analyse model MODELS/hanoi4.moves --set n=12 --threads 1");
    [
        Row::new("model-pancakes", "Model: 10 pancakes", pancakes.reading(Example("pancakes.moves")))
            .against(peer_census::<Pancakes<10>>())
            .wants([Speedup(2.0), PeakShare(1.0)]),
        Row::new("model-hanoi", "Model: four-peg Hanoi, 11 disks", hanoi.reading(Example("hanoi.moves")))
            .against(peer_census::<Hanoi<11>>())
            .wants([Speedup(4.0), PeakShare(0.1)]),
        Row::new(
            "model-river",
            "Model: the wolf, the goat and the cabbage",
            river.reading(Example("river.moves")),
        )
        .wants([Time(Duration::from_millis(20))]),
        Row::new(
            "model-lx",
            "Model: 11 items, a swap and a one-way rotation",
            cli("census model MODELS/lx.moves --threads 1"),
        )
        .wants([Time(Duration::from_millis(300))]),
        Row::new("designer-pack", "1,000 Rush Hour boards as one pack", pack.reading(Given(RushHour)))
            .wants([Time(Duration::from_secs(10))]),
        Row::new("designer-analysis", "Analysis of four-peg Hanoi, 12 disks", analysis)
            .costs(81)
            .wants([Time(Duration::from_secs(6)), PeakMib(256.0)]),
    ]
}
