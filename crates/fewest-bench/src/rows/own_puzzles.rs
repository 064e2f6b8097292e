//! Hard puzzles as a user would model them, with no hints. The files are in `models/`.

use std::time::Duration;

use crate::inputs::Input::Given;
use crate::inputs::UsersFile::Sokoban;
use crate::row::Target::{PeakMib, Time};
use crate::row::{Row, Side, cli};

/// The side that solves a model of `models/`, on one thread and by the default method.
macro_rules! solve {
    ($arguments:literal) => {
        cli(concat!("solve model MODELS/", $arguments, " --threads 1"))
    };
}

pub fn rows() -> [Row; 13] {
    let fifteen = solve!("fifteen.moves --set start=[10,5,1,0,15,9,13,14,2,8,4,7,6,12,11,3]");
    let water_1 = solve!("water-sort.moves --set map=@MODELS/water1.txt");
    let water_2 = solve!("water-sort.moves --set map=@MODELS/water2.txt");
    let topspin_14 = solve!("topspin.moves --set start=[0,12,13,8,1,7,3,6,5,4,9,11,10,2]");
    let topspin_16 = solve!("topspin.moves --set start=[2,10,0,14,6,5,3,8,7,11,15,1,12,13,9,4]");
    let ricochet = solve!("ricochet.moves --set map=@MODELS/ricochet18.txt");
    let atomix = solve!(r#"atomix.moves --set map=@MODELS/atomix6.txt --set molecule=["abc","def"]"#);
    let sokoban = solve!("sokoban.moves --set map=@FILE --set corners=true").reading(Given(Sokoban));
    let ladder = solve!(r#"ladder.moves --set map=@MODELS/words.txt --set first="stone" --set last="uzvcg""#);
    [
        row("own-fifteen", "A fifteen-puzzle", fifteen, 55, 3000),
        row("own-water-1", "Water sort, 14 tubes", water_1, 33, 1000),
        row("own-water-2", "Another of 14 tubes", water_2, 36, 1000),
        row("own-lift", "7 generators and their chips in a lift", solve!("lift.moves"), 55, 200),
        row("own-cube", "A 2×2×2 cube", solve!("cube2.moves --set perm=[1,0,2,3,4,5,6]"), 10, 100),
        row("own-topspin-14", "Top-Spin, 14 tokens", topspin_14, 11, 300),
        row("own-topspin-16", "Top-Spin, 16 tokens", topspin_16, 13, 5000),
        row("own-hanoi", "Four-peg Hanoi, 15 disks", solve!("hanoi4.moves --set n=15"), 129, 6000),
        row("own-ricochet", "Ricochet Robots, 16 × 16", ricochet, 18, 3000),
        row("own-atomix", "Atomix, 6 atoms", atomix, 18, 1000),
        row("own-pegs", "English peg solitaire", solve!("pegs33.moves"), 31, 1000),
        row("own-sokoban", "The first level of Sokoban, step by step", sokoban, 230, 15_000),
        row("own-ladder", "A word ladder among 5,757 words", ladder, 15, 200),
    ]
}

fn row(name: &'static str, work: &'static str, ours: Side, cost: u32, milliseconds: u64) -> Row {
    Row::new(name, work, ours).costs(cost).wants([Time(Duration::from_millis(milliseconds)), PeakMib(1024.0)])
}
