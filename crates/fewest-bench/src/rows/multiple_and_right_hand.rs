//! The rows for `multiple` and `right-hand`.

use crate::inputs::Input::Labyrinth;
use crate::row::{Row, cli};

pub fn rows() -> [Row; 5] {
    let follow = |side| cli("solve right-hand FILE --threads 1").reading(Labyrinth { side });
    [
        Row::instant("multiple", "The 9,972 ones that 9,981 divides", cli("solve multiple 9981 --threads 1")),
        Row::large(
            "multiple-large",
            "A multiple of 99,999,989 in zeros and ones",
            cli("solve multiple 99999989 --digits 01 --threads 1"),
        ),
        Row::large(
            "multiple-nines",
            "The same for 99,999,999, which takes 72 digits",
            cli("solve multiple 99999999 --digits 01 --threads 1"),
        ),
        Row::instant("right-hand", "Along the wall of a 500 × 500 labyrinth", follow(500)),
        Row::large("right-hand-large", "The same at 4096 × 4096", follow(4096)),
    ]
}
