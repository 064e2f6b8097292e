//! The heuristic tables, under each limit.

use std::time::Duration;

use fastrand::Rng;
use fewest::{Method, Reason};
use fewest_grids::{arrows, breach, coins, mirror, snake};
use fewest_puzzle::Request;

use crate::picture::Picture;
use crate::solve;

fn field(side: usize, marks: &str) -> String {
    Picture::random(&mut Rng::with_seed(1), (side, side), "#.......", marks).to_string()
}

fn coin_field(side: usize, coins: usize) -> String {
    field(side, &format!("SG{}", "$".repeat(coins)))
}

#[test]
fn the_table_is_exact_and_plain_search_does_without() {
    let text = coin_field(12, 12);
    let informed = solve::<coins::Args>(&text, Request::default()).unwrap();
    let plain = solve::<coins::Args>(&text, Request { method: Method::Bfs, ..Request::default() }).unwrap();
    assert_eq!(informed.estimate, format!("AtLeast({})", plain.cost.unwrap()));
    assert_eq!((informed.cost, &*plain.estimate), (plain.cost, "AtLeast(12)"));
    assert!(plain.input_bytes * 20 < informed.input_bytes);
}

#[test]
fn the_cost_to_go_table_leads_straight_over_free_floor() {
    let rng = &mut Rng::with_seed(2);
    for ground in ["#....", "##...", "#."].repeat(3) {
        let text = Picture::random(rng, (100, 100), ground, "SG").to_string();
        for method in [Method::AStar, Method::IdaStar] {
            let reply =
                solve::<breach::Args>(text.clone(), Request { method, ..Request::default() }).unwrap();
            assert!(
                reply.states <= 4 * reply.moves + 2,
                "{method}: {} states for {} moves",
                reply.states,
                reply.moves
            );
        }
    }
}

#[test]
fn less_memory_gives_a_smaller_table_and_the_same_cost() {
    let text = coin_field(20, 17);
    let full = solve::<coins::Args>(&text, Request::default()).unwrap();
    let tight = solve::<coins::Args>(&text, Request { memory: 8 << 20, ..Request::default() }).unwrap();
    assert!(full.input_bytes > 8 << 20 && tight.input_bytes < 4 << 20);
    assert_eq!(tight.cost, Some(full.cost.unwrap()));
}

#[test]
fn a_stopped_search_builds_no_table() {
    let cancelled = Request::default();
    cancelled.cancel.cancel();
    let late = Request { time_limit: Some(Duration::ZERO), ..Request::default() };
    for (request, reason) in [(cancelled, Reason::Cancelled), (late, Reason::Time)] {
        let reply = solve::<coins::Args>(coin_field(40, 20), request).unwrap();
        assert_eq!((reply.stop, &*reply.estimate), (Some(reason), "AtLeast(20)"));
    }
}

#[test]
fn maps_too_large_for_the_memory_are_refused() {
    let tight = || Request { memory: 30_000, ..Request::default() };
    let replies = [
        solve::<arrows::Args>(">".repeat(40_000), tight()),
        solve::<breach::Args>(field(400, "SG"), tight()),
        solve::<coins::Args>(coin_field(60, 2), tight()),
        solve::<mirror::Args>(field(60, "SM"), tight()),
        solve::<snake::Args>(field(60, "SG"), tight()),
    ];
    assert!(replies.into_iter().all(|reply| reply.is_err_and(|error| error.is_out_of_memory())));
}

#[test]
fn what_is_walled_off_needs_no_search() {
    let replies = [
        solve::<coins::Args>("S.G#$", Request::default()),
        solve::<coins::Args>("S.$#G", Request::default()),
        solve::<mirror::Args>("S.#.M", Request::default()),
        solve::<snake::Args>(">S.#G", Request::default()),
    ];
    assert_eq!(replies.map(|reply| reply.unwrap().estimate), ["Hopeless"; 4]);
}
