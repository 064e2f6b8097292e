//! Many small searches on a grid, as a game makes them. Both libraries are given the very same closures.

use std::hint::black_box;

use fewest::Searcher;
use pathfinding::prelude as peer;

type Cell = (i32, i32);

#[derive(Clone, Copy)]
pub enum Algorithm {
    Bfs,
    Dijkstra,
    AStar,
}

#[derive(Clone, Copy)]
pub enum Library {
    OneLiner,
    Searcher,
    Peer,
}

/// The sum of the least costs across `queries` windows of one endless map, each of which has this width and height.
pub fn total_cost(library: Library, algorithm: Algorithm, size: Cell, queries: i32) -> Option<u64> {
    let ((width, height), mut unit, mut weighted) = (black_box(size), Searcher::new(), Searcher::new());
    let costs = (0..queries).map(|query| {
        let (start, goal) = ((query, 0), (query + width - 1, height - 1));
        let steps = move |&(x, y): &Cell| {
            let is_inside =
                move |&(x, y): &Cell| (start.0..=goal.0).contains(&x) && (0..=goal.1).contains(&y);
            [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(is_inside)
        };
        let tolls = |cell: &Cell| steps(cell).map(|next| (next, toll(next)));
        let estimate = |&(x, y): &Cell| (goal.0 - x + goal.1 - y) as u32;
        let is_goal = |&cell: &Cell| cell == goal;
        let cost = match (algorithm, library) {
            (Algorithm::Bfs, Library::OneLiner) => fewest::bfs(start, steps, is_goal).cost()? as u32,
            (Algorithm::Bfs, Library::Searcher) => unit.bfs(start, steps, is_goal).cost()? as u32,
            (Algorithm::Bfs, Library::Peer) => peer::bfs(&start, steps, is_goal)?.len() as u32 - 1,
            (Algorithm::Dijkstra, Library::OneLiner) => fewest::dijkstra(start, tolls, is_goal).cost()?,
            (Algorithm::Dijkstra, Library::Searcher) => weighted.dijkstra(start, tolls, is_goal).cost()?,
            (Algorithm::Dijkstra, Library::Peer) => peer::dijkstra(&start, tolls, is_goal)?.1,
            (Algorithm::AStar, Library::OneLiner) => fewest::astar(start, tolls, estimate, is_goal).cost()?,
            (Algorithm::AStar, Library::Searcher) => {
                weighted.astar(start, tolls, estimate, is_goal).cost()?
            }
            (Algorithm::AStar, Library::Peer) => peer::astar(&start, tolls, estimate, is_goal)?.1,
        };
        Some(u64::from(cost))
    });
    costs.sum()
}

/// What it costs to enter a cell: from 1 to 8, as if at random.
#[inline]
fn toll((x, y): Cell) -> u32 {
    let mixed = (x as u32 ^ (y as u32) << 20).wrapping_mul(0x9E37_79B9);
    1 + ((mixed ^ mixed >> 15).wrapping_mul(0x9E37_79B9) >> 29)
}

#[test]
fn every_side_finds_the_same_costs() {
    let totals = |algorithm| {
        [Library::OneLiner, Library::Searcher, Library::Peer]
            .map(|library| total_cost(library, algorithm, (7, 5), 20))
    };
    assert_eq!(totals(Algorithm::Bfs), [Some(200); 3]);
    let least = totals(Algorithm::Dijkstra)[2].filter(|&least| least > 200);
    assert_eq!([totals(Algorithm::Dijkstra), totals(Algorithm::AStar)], [[Some(least.unwrap()); 3]; 2]);
}
