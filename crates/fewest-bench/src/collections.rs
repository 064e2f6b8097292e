//! Published Sokoban collections, which belong to their authors and are not bundled.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::harness::Harness;
use crate::table;

/// With any of these, the benchmark runs just the collections given.
#[derive(clap::Args)]
#[command(next_help_heading = "Sokoban collections, in place of the rows")]
pub struct Collections {
    /// The 155 levels of Microban I
    #[arg(long, value_name = "FILE")]
    microban: Option<PathBuf>,
    /// The 90 levels of XSokoban
    #[arg(long, value_name = "FILE")]
    xsokoban: Option<PathBuf>,
    /// 1,000 Boxoban levels
    #[arg(long, value_name = "FILE")]
    boxoban: Option<PathBuf>,
    /// Known optima to check: lines of file name, level, moves and pushes, between tabs
    #[arg(long, value_name = "FILE")]
    optima: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Answer {
    level: u32,
    status: String,
    cost: Option<u32>,
    lower_bound: Option<u32>,
}

impl Collections {
    pub fn are_given(&self) -> bool {
        [&self.microban, &self.xsokoban, &self.boxoban].iter().any(|file| file.is_some())
    }

    pub fn run(&self, harness: &Harness) -> Result<()> {
        let optima = self.optima.as_ref().map(std::fs::read_to_string).transpose()?.unwrap_or_default();
        println!(
            "| Collection | Fewest | Limit for a level | Solved | Optima checked | Time | Target | Met |"
        );
        println!("| --- | --- | ---: | ---: | ---: | ---: | --- | --- |");
        for (name, file, metric, limit, wanted, within) in [
            ("Microban I", &self.microban, "moves", 3, 154, None),
            ("Microban I", &self.microban, "pushes", 3, 154, None),
            ("XSokoban", &self.xsokoban, "pushes", 10, 20, None),
            ("Boxoban", &self.boxoban, "moves", 3, 1000, Some(Duration::from_secs(2))),
        ] {
            let Some(file) = file else { continue };
            let mut command = Command::new(&harness.build.fewest);
            command.args(["solve", "sokoban", "--json", "--threads", "1", "--metric", metric]).arg(file);
            let began = Instant::now();
            let output = command.args(["--time-limit", &limit.to_string()]).output()?;
            let time = began.elapsed();
            let answers: Vec<Answer> =
                serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?;
            ensure!(!answers.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));

            let checked = check(&answers, &known(&optima, file, metric)).context(name)?;
            let solved = answers.iter().filter(|answer| answer.status == "solved").count();
            let target = within.map_or(wanted.to_string(), |within| format!("{wanted} in {within:?}"));
            let met =
                if solved >= wanted && within.is_none_or(|within| time <= within) { "yes" } else { "**no**" };
            let (levels, time) = (answers.len(), table::time(time));
            println!(
                "| {name} | {metric} | {limit} s | {solved} of {levels} | {checked} | {time} | {target} | {met} |"
            );
        }
        Ok(())
    }
}

fn known(optima: &str, file: &Path, metric: &str) -> HashMap<u32, u32> {
    let rows = optima.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let rows = rows.filter(|fields| file.ends_with(fields[0]));
    rows.filter_map(|fields| {
        Some((fields.get(1)?.parse().ok()?, fields.get(if metric == "moves" { 2 } else { 3 })?.parse().ok()?))
    })
    .collect()
}

/// Counts the costs that equal a known optimum, and fails on any answer that contradicts one.
fn check(answers: &[Answer], known: &HashMap<u32, u32>) -> Result<usize> {
    let mut checked = 0;
    for (answer, &optimum) in answers.iter().filter_map(|answer| Some((answer, known.get(&answer.level)?))) {
        let agrees = answer.cost == Some(optimum) || answer.lower_bound.is_some_and(|bound| bound <= optimum);
        ensure!(agrees, "level {} contradicts its known optimum of {optimum}", answer.level);
        checked += usize::from(answer.cost.is_some());
    }
    Ok(checked)
}

#[test]
fn an_answer_that_contradicts_an_optimum_fails() {
    let optima = known(
        "file\tlevel\tmoves\tpushes\na.xsb\t1\t9\t3\na.xsb\t2\t\t4\nb.xsb\t1\t5\t5",
        Path::new("x/a.xsb"),
        "moves",
    );
    let answer = |cost, lower_bound| [Answer { level: 1, status: String::new(), cost, lower_bound }];
    let results = [(Some(9), None), (None, Some(9)), (Some(10), None), (None, Some(10)), (None, None)];
    assert_eq!(
        results.map(|(cost, bound)| check(&answer(cost, bound), &optima).ok()),
        [Some(1), Some(0), None, None, None]
    );
}
