//! The rows for `multiple` and `right-hand`.

use std::time::Duration;

use crate::inputs::Input::Labyrinth;
use crate::row::Target::{PeakMib, Time};
use crate::row::{Row, cli};

pub fn rows() -> [Row; 5] {
    let instant = |name, work, side| Row::new(name, work, side).wants([Time(Duration::from_millis(100))]);
    let large =
        |name, work, side| Row::new(name, work, side).wants([Time(Duration::from_secs(10)), PeakMib(1024.0)]);
    let follow = |side| cli("solve right-hand FILE --threads 1").reading(Labyrinth { side });
    [
        instant("multiple", "The 9,972 ones that 9,981 divides", cli("solve multiple 9981 --threads 1")),
        large(
            "multiple-large",
            "A multiple of 99,999,989 in zeros and ones",
            cli("solve multiple 99999989 --digits 01 --threads 1"),
        ),
        large(
            "multiple-nines",
            "The same for 99,999,999, which takes 72 digits",
            cli("solve multiple 99999999 --digits 01 --threads 1"),
        ),
        instant("right-hand", "Along the wall of a 500 × 500 labyrinth", follow(500)),
        large("right-hand-large", "The same at 4096 × 4096", follow(4096)),
    ]
}
