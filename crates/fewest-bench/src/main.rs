//! Measures `fewest` beside the `pathfinding` crate, as whole processes, and prints a Markdown table.
//!
//! To add a row, declare it in [`rows`].

mod answer;
mod collections;
mod inputs;
mod labyrinth;
mod map_puzzles;
mod maze;
mod measure;
mod models;
mod multiple_and_right_hand;
mod peer;
mod permutations;
mod rooms;
mod row;
mod rows;
mod scale;
mod sokoban;
mod spaces;
mod table;
mod workshop;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use row::Row;
use workshop::Workshop;

/// Measures fewest beside the pathfinding crate, and prints a Markdown table.
#[derive(Parser)]
struct Arguments {
    /// The rows to run, by name or by the start of a name [default: all]
    rows: Vec<String>,
    /// Print the names of the rows and stop
    #[arg(long)]
    list: bool,
    /// How often to run each side; the fastest run counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Korf's 100 fifteen-puzzles, a board on each line. Without it their row is left out
    #[arg(long, value_name = "FILE")]
    korf: Option<PathBuf>,
    #[command(flatten)]
    collections: collections::Collections,
    /// The benchmark starts itself with this, to do a part of one row in a process of its own.
    #[arg(long, hide = true, num_args = 2, value_names = ["ROW", "SIDE"])]
    errand: Option<Vec<String>>,
    #[arg(long, hide = true)]
    read: Option<PathBuf>,
    #[arg(long, hide = true, conflicts_with = "read")]
    write: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rows = rows::all();
    if let Some([name, side]) = arguments.errand.as_deref() {
        let row = rows.iter().find(|row| row.name == name).context("no such row")?;
        let side = row.sides().nth(side.parse()?).context("no such side")?;
        return match arguments.write {
            Some(file) => side.input.context("this side has no input")?.write_to(&file),
            None => side.run_here(&arguments.read.unwrap_or_default()),
        };
    }
    let mut rows = select(rows, &arguments.rows)?;
    if arguments.list {
        rows.iter().for_each(|row| println!("{:24}{}", row.name, row.work));
        return Ok(());
    }
    ensure!(!cfg!(debug_assertions), "timings need an optimised build: cargo run --release -p fewest-bench");
    rows.retain(|row| arguments.korf.is_some() || !matches!(row.ours.input, Some(inputs::Input::Korf)));
    let workshop = Workshop::open(&rows, arguments.korf)?;
    if arguments.collections.are_given() {
        return arguments.collections.run(&workshop);
    }
    println!("{}", table::HEADER);
    for row in &rows {
        let samples = measure::side_by_side(row, &workshop, arguments.runs).context(row.name)?;
        println!("{}", table::line(row, &samples[0], samples.get(1)));
    }
    Ok(())
}

fn select(mut rows: Vec<Row>, names: &[String]) -> Result<Vec<Row>> {
    let exact: Vec<&str> = rows.iter().map(|row| row.name).collect();
    // A whole name picks that row alone, even if it begins others.
    let picks = |name: &str, row: &Row| {
        if exact.contains(&name) { row.name == name } else { row.name.starts_with(name) }
    };
    for name in names {
        ensure!(rows.iter().any(|row| picks(name, row)), "no row is called `{name}`; --list shows them");
    }
    rows.retain(|row| names.is_empty() || names.iter().any(|name| picks(name, row)));
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(name: &str) -> Result<Vec<&'static str>> {
        Ok(select(rows::all(), &[name.to_owned()])?.iter().map(|row| row.name).collect())
    }

    #[test]
    fn rows_are_picked_by_name_or_prefix() {
        assert_eq!(selected("road").unwrap(), ["road"]);
        assert_eq!(selected("ranked").unwrap(), ["ranked-pancakes", "ranked-hanoi"]);
        assert!(selected("chess").is_err());
    }

    #[test]
    fn each_name_picks_one_row() {
        for row in rows::all() {
            assert_eq!(selected(row.name).unwrap(), [row.name]);
        }
    }
}
