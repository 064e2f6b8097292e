//! Measures `fewest` beside its rivals, as whole processes, and prints a Markdown table.
//!
//! To add a row, declare it in [`rows`].

mod answer;
mod collections;
mod harness;
mod inputs;
mod measure;
mod peer;
mod row;
mod rows;
mod small;
mod spaces;
mod table;
mod textbook;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use harness::{Build, Harness};
use inputs::{Input, UsersFiles};
use row::Row;

/// Measures fewest beside the pathfinding crate and textbook programs, and prints a Markdown table.
#[derive(Parser)]
struct Arguments {
    /// The rows to run, by name or by the start of a name [default: all but spill-14]
    rows: Vec<String>,
    /// Print the names of the rows and stop
    #[arg(long)]
    list: bool,
    /// How often to run each side; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    given: UsersFiles,
    /// Compare with another build in place of the rivals: a target folder with a release of both programs
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    collections: collections::Collections,
    /// The benchmark starts itself with this, to do a part of one row in a process of its own.
    /// A baseline is started with it too, so the flag must keep its name.
    #[arg(long = "errand", hide = true, num_args = 2, value_names = ["ROW", "SIDE"])]
    child: Option<Vec<String>>,
    #[arg(long, hide = true)]
    read: Option<PathBuf>,
    #[arg(long, hide = true, conflicts_with = "read")]
    write: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rows = rows::all();
    if let Some([name, side]) = arguments.child.as_deref() {
        let row = rows.iter().find(|row| row.name == name).context("no such row")?;
        let side = row.sides().nth(side.parse()?).context("no such side")?;
        return match arguments.write {
            Some(file) => side.input.context("this side has no input")?.write_to(&file),
            None => side.run_here(&arguments.read.unwrap_or_default()),
        };
    }
    if arguments.list {
        rows.iter().for_each(|row| println!("{:24}{}", row.name, row.work));
        return Ok(());
    }
    let mut rows = select(rows, &arguments.rows)?;
    ensure!(!cfg!(debug_assertions), "timings need an optimised build: cargo run --release -p fewest-bench");
    rows.retain(
        |row| !matches!(row.ours.input, Some(Input::Given(file)) if arguments.given.path(file).is_none()),
    );
    let harness = Harness::open(&rows, arguments.given)?;
    if arguments.collections.are_given() {
        return arguments.collections.run(&harness);
    }
    if let Some(baseline) = arguments.baseline.as_deref().map(Build::in_target) {
        println!("{}", table::BASELINE_HEADER);
        for row in &rows {
            let samples =
                measure::against_baseline(row, &harness, &baseline, arguments.runs).context(row.name)?;
            println!("{}", table::baseline_line(row, &samples[0], &samples[1]));
        }
        return Ok(());
    }
    println!("{}", table::HEADER);
    for row in &rows {
        let samples = measure::against_rival(row, &harness, arguments.runs).context(row.name)?;
        println!("{}", table::line(row, &samples[0], samples.get(1)));
    }
    Ok(())
}

fn select(mut rows: Vec<Row>, names: &[String]) -> Result<Vec<Row>> {
    let exact: Vec<&str> = rows.iter().map(|row| row.name).collect();
    // A whole name picks that row alone, even if it begins others.
    let picks = |name: &str, row: &Row| {
        if exact.contains(&name) { row.name == name } else { !row.is_optional && row.name.starts_with(name) }
    };
    for name in names {
        ensure!(rows.iter().any(|row| picks(name, row)), "no row is called `{name}`; --list shows them");
    }
    rows.retain(|row| names.is_empty() && !row.is_optional || names.iter().any(|name| picks(name, row)));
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
        assert!(!selected("spill").unwrap().contains(&"spill-14"));
        assert!(selected("chess").is_err());
    }

    #[test]
    fn each_name_picks_one_row() {
        for row in rows::all() {
            assert_eq!(selected(row.name).unwrap(), [row.name]);
        }
    }
}
