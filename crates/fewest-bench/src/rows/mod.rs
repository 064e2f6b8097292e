//! The rows of the benchmark.

mod game_maps;
mod map_puzzles;
mod models;
mod multiple_and_right_hand;
mod own_puzzles;
mod permutations;
mod scale;
mod small;
mod textbook;

use std::time::Duration;

use crate::answer::{print_census, print_cost};
use crate::inputs::Input::{Maze, Road, Rooms, Sokoban};
use crate::peer;
use crate::row::Target::{PeakMib, PeakShare, Slowdown, Speedup, Time};
use crate::row::{Row, Side, cli, code};
use crate::spaces::best_first::{astar, dijkstra};
use crate::spaces::{self, Hanoi, Pancakes, Rules};

/// What counts as "about ten times as long" for ten times the work.
const ABOUT_TEN: f64 = 13.0;

pub fn all() -> Vec<Row> {
    let (maze, road) = (Maze { side: 4096 }, Road { towns: 2_000_000, dear: false });
    let dear_road = Road { towns: 2_000_000, dear: true };
    let rooms = Rooms { side: 512, queries: 1000 };
    let solve_maze = cli("solve maze FILE --threads 1");
    let solve_road = cli("solve graph FILE --to 2000000 --threads 1").reading(road);
    let twelve_on_two = cli("census pancake --size 12 --threads 2");

    let mut rows = vec![
        Row::new("pancakes-10", "All stacks of 10 pancakes", cli("census pancake --size 10 --threads 1"))
            .against(peer_census::<Pancakes<10>>())
            .wants([Speedup(150.0)]),
        Row::new("pancakes-11", "All stacks of 11 pancakes", cli("census pancake --size 11 --threads 1"))
            .against(peer_census::<Pancakes<11>>())
            .wants([Speedup(300.0), PeakMib(24.0)]),
        Row::new("pancakes-12", "12 pancakes on two threads, beside the peer's 10", twelve_on_two)
            .beside(peer_census::<Pancakes<10>>())
            .wants([Speedup(1.0), PeakMib(200.0)]),
        Row::new("maze", "A 4096 × 4096 maze, corner to corner", solve_maze.reading(maze))
            .against(code(peer::maze).reading(maze))
            .wants([Speedup(30.0), PeakMib(48.0)]),
        Row::new(
            "rooms",
            "1,000 queries on 512 × 512 rooms",
            cli("solve maze FILE --scen SCENARIO --threads 1").reading(rooms),
        )
        .against(code(peer::scenario::<false>).reading(rooms))
        .wants([Speedup(5.0)]),
        Row::new(
            "rooms-diagonal",
            "The same with diagonal steps",
            cli("solve maze FILE --scen SCENARIO --diagonal --threads 1").reading(rooms),
        )
        .against(code(peer::scenario::<true>).reading(rooms))
        .wants([Speedup(5.0)]),
        Row::new("road", "A road of 2 million towns, end to end", solve_road)
            .against(code(peer::graph).reading(road))
            .wants([Speedup(5.0), PeakShare(0.5)]),
        Row::new("dear-road", "The same with tolls of 2 and 3, by Dijkstra", solve_road.reading(dear_road))
            .against(code(peer::graph).reading(dear_road))
            .wants([Speedup(5.0), PeakShare(0.5)]),
    ];
    rows.extend(game_maps::rows());
    rows.extend(map_puzzles::rows());
    rows.extend(textbook::rows());
    rows.extend(multiple_and_right_hand::rows());
    rows.extend(permutations::rows());
    rows.extend(models::rows());
    rows.extend(own_puzzles::rows());
    rows.extend(small::rows());
    rows.extend(library::<Pancakes<10>>([
        ("closures-pancakes", "Library, closures: 10 pancakes"),
        ("packed-pancakes", "Library, packed: 10 pancakes"),
        ("ranked-pancakes", "Library, ranked: 10 pancakes"),
    ]));
    rows.extend(library::<Hanoi<11>>([
        ("closures-hanoi", "Library, closures: four-peg Hanoi, 11 disks"),
        ("packed-hanoi", "Library, packed: four-peg Hanoi, 11 disks"),
        ("ranked-hanoi", "Library, ranked: four-peg Hanoi, 11 disks"),
    ]));
    rows.extend([
        Row::new("threads", "12 pancakes on two threads, against one", twelve_on_two)
            .against(cli("census pancake --size 12 --threads 1"))
            .wants([Speedup(1.6)]),
        Row::new(
            "threads-dijkstra",
            "Dijkstra on two threads, against one",
            code(|_| print_cost(dijkstra(2)?)),
        )
        .against(code(|_| print_cost(dijkstra(1)?)))
        .wants([Speedup(1.5)]),
        Row::new("threads-astar", "A\\* on two threads, against one", code(|_| print_cost(astar(2)?)))
            .against(code(|_| print_cost(astar(1)?)))
            .wants([Speedup(1.5)]),
        Row::new("start-up", "Jugs of 9 and 4, to measure 6", cli("solve jugs 9 4 --target 6"))
            .wants([Time(Duration::from_millis(5))]),
        Row::new(
            "tenfold-maze",
            "Ten times the cells, beside our own time for the maze",
            solve_maze.reading(Maze { side: 12_953 }),
        )
        .beside(solve_maze.reading(maze))
        .wants([Slowdown(ABOUT_TEN)]),
        Row::new(
            "tenfold-road",
            "Ten times the towns, beside our own time for the road",
            cli("solve graph FILE --to 20000000 --threads 1")
                .reading(Road { towns: 20_000_000, dear: false }),
        )
        .beside(solve_road)
        .wants([Slowdown(12.0)]),
    ]);
    rows.extend(scale::rows());
    let levels = cli("solve sokoban FILE --threads 1").reading(Sokoban { levels: 1000 });
    rows.push(
        Row::new("sokoban", "1,000 random 8 × 8 rooms with 4 boxes, fewest moves", levels)
            .wants([Time(Duration::from_secs(5))]),
    );
    rows
}

pub fn peer_census<R: Rules>() -> Side {
    code(|_| print_census(peer::census::<R>()))
}

/// The same census through closures, a packing and a rank.
fn library<R: Rules>([closures, packed, ranked]: [(&'static str, &'static str); 3]) -> [Row; 3] {
    let row = |(name, work), ours| Row::new(name, work, ours).against(peer_census::<R>());
    [
        row(closures, code(|_| print_census(spaces::by_closures::<R>()?)))
            .wants([Speedup(2.0), PeakShare(1.0)]),
        row(packed, code(|_| print_census(spaces::packed::<R>()?))).wants([Speedup(4.0)]),
        row(ranked, code(|_| print_census(spaces::ranked::<R>()?))).wants([Speedup(10.0), PeakShare(0.1)]),
    ]
}
