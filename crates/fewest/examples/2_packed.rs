//! Step 2: say how a stack fits in a word, and the search keeps a flat table of words.
//!
//! `cargo run --release -p fewest --example 2_packed`

mod pancakes;

use fewest::Search;
use fewest::pack::Fields;
use pancakes::{Pancakes, SIZE, report, sorted};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let largest_pancake = SIZE as u64 - 1;
    let search = Search::new(&Pancakes).packed(Fields::new([largest_pancake; SIZE])?);
    report(&search.census([sorted()])?);
    Ok(())
}
