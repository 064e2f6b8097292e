//! Step 3: number the stacks from 0 to 10! − 1, and the search needs only a few bits for each.
//!
//! `cargo run --release -p fewest --example 3_ranked`

mod pancakes;

use fewest::Search;
use fewest::rank::Permutation;
use pancakes::{Pancakes, SIZE, report, sorted};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let search = Search::new(&Pancakes).ranked(Permutation::new(SIZE)?);
    report(&search.census([sorted()])?);
    Ok(())
}
