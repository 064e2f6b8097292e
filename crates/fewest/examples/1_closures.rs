//! Step 1: count the stacks of ten pancakes with a closure. Any `Hash + Eq` state will do.
//!
//! `cargo run --release -p fewest --example 1_closures`

mod pancakes;

use pancakes::{SIZE, flip, report, sorted};

fn main() {
    let census = fewest::census(sorted(), |&stack| (2..=SIZE).map(move |count| flip(stack, count)));
    report(&census);
}
