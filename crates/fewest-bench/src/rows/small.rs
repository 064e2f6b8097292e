//! The rows for many small searches.

use anyhow::{Context, Result};

use crate::answer::print_cost;
use crate::row::Target::Speedup;
use crate::row::{Row, code};
use crate::small::{Algorithm, Library, total_cost};

/// The cells of all the queries of a row.
const CELLS: i32 = 6_000_000;

fn run(library: Library, algorithm: Algorithm, (width, height): (i32, i32)) -> Result<()> {
    let cost = total_cost(library, algorithm, (width, height), CELLS / (width * height));
    print_cost(cost.context("a query was not solved")?)
}

pub fn rows() -> Vec<Row> {
    macro_rules! row {
        ($name:expr, $work:expr, $library:ident, $algorithm:ident, $size:expr) => {
            Row::new($name, $work, code(|_| run(Library::$library, Algorithm::$algorithm, $size)))
                .against(code(|_| run(Library::Peer, Algorithm::$algorithm, $size)))
                .wants([Speedup(1.0)])
        };
    }
    macro_rules! rows {
        ($function:literal, $algorithm:ident) => {
            rows!($function, $algorithm, "10" (5, 2), "500" (25, 20), "60000" (250, 240))
        };
        ($function:literal, $algorithm:ident, $($cells:literal $size:expr),+) => {[$(
            row!(
                concat!("small-", $function, "-", $cells),
                concat!("`", $function, "` on grids of ", $cells, " cells"),
                OneLiner, $algorithm, $size
            ),
            row!(concat!("reused-", $function, "-", $cells), "The same with one `Searcher`", Searcher, $algorithm, $size),
        )+]};
    }
    [rows!("bfs", Bfs), rows!("dijkstra", Dijkstra), rows!("astar", AStar)].into_iter().flatten().collect()
}
