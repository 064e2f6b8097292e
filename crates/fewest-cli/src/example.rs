//! The `example` verb.

use std::io::{self, Write};

use crate::catalog::{Entry, PUZZLES};
use crate::exit::{Exit, Failure};

/// Prints the sample called `name`, or lists them all, each with a command that uses it.
pub fn print(name: Option<&str>) -> Result<Exit, Failure> {
    let mut out = io::stdout().lock();
    if let Some(sample) = name.and_then(Entry::named).and_then(|entry| entry.sample) {
        out.write_all(sample.as_bytes())?;
    } else {
        let entries = || PUZZLES.iter().filter(|entry| entry.sample.is_some());
        let width = entries().map(|entry| entry.name.len()).max().unwrap_or(0);
        for entry in entries() {
            writeln!(out, "{:width$}  {}", entry.name, entry.sample_example())?;
        }
    }
    out.flush()?;
    Ok(Exit::Success)
}
