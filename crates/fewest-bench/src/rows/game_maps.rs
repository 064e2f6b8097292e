//! Published maps of the Moving AI benchmarks, with their scenarios.

use std::time::Duration;

use crate::inputs::Input::Given;
use crate::inputs::UsersFile::{self, DragonAge, EightRooms};
use crate::row::Target::Time;
use crate::row::{Row, cli};

pub fn rows() -> [Row; 2] {
    [
        row("map-orz900d", "7,015 queries on a map from a game, with diagonal steps", DragonAge, 1000),
        row("map-8room", "2,140 queries on a map of rooms, with diagonal steps", EightRooms, 600),
    ]
}

fn row(name: &'static str, work: &'static str, map: UsersFile, milliseconds: u64) -> Row {
    let ours = cli("solve maze FILE --scen SCENARIO --diagonal --threads 1").reading(Given(map));
    Row::new(name, work, ours).wants([Time(Duration::from_millis(milliseconds))])
}
