//! Step 2: say how a stack fits in a word, and the search keeps a flat table of words.
//!
//! `cargo run --release -p fewest --example 2_packed`

mod pancakes;

use fewest::{Search, pack};
use pancakes::{Pancakes, SIZE, Stack, report, sorted};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Four bits for each pancake. `pack::Fields` does this for any widths, but more slowly.
    let nibbles = pack::word(
        |stack: &Stack| (0..SIZE).map(|at| u64::from(stack[at]) << (4 * at)).sum(),
        |word| std::array::from_fn(|at| (word >> (4 * at) & 15) as u8),
    );
    let search = Search::new(&Pancakes).packed(nibbles);
    report(&search.census([sorted()])?);
    Ok(())
}
