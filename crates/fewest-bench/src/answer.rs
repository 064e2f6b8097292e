//! The JSON that every measured process prints, and the part of it that is compared.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write, stdout};
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Deserialize;

/// What two correct searches share. Their moves may differ, and are skipped without being stored.
#[derive(Debug, Deserialize)]
pub struct Answer {
    status: String,
    pub cost: Option<f64>,
    states: Option<u64>,
    layers: Option<serde_json::Value>,
    pub stats: Option<Traffic>,
}

/// The bytes that a search on disk or on a cluster moved.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Traffic {
    pub bytes_read: u64,
    pub bytes_written: u64,
    pub bytes_sent: u64,
}

impl Answer {
    pub fn layer_sizes(&self) -> Vec<u64> {
        let layers = self.layers.iter().filter_map(serde_json::Value::as_array).flatten();
        layers.filter_map(|layer| layer["states"].as_u64()).collect()
    }
}

impl PartialEq for Answer {
    /// Sums of √2 may be rounded differently in their last bits.
    fn eq(&self, other: &Self) -> bool {
        let are_close = |(one, other): (f64, f64)| (one - other).abs() <= 4.0 * f64::EPSILON * one;
        let costs_agree = self.cost.zip(other.cost).map_or(self.cost == other.cost, are_close);
        let layers_agree =
            self.layers.as_ref().zip(other.layers.as_ref()).is_none_or(|(one, other)| one == other);
        costs_agree && layers_agree && self.status == other.status && self.states == other.states
    }
}

/// The answers in a file of JSON objects, one for each instance.
pub fn read(file: &Path) -> Result<Vec<Answer>> {
    let objects = serde_json::Deserializer::from_reader(BufReader::new(File::open(file)?));
    let answers: Vec<Answer> = objects.into_iter().collect::<Result<_, _>>()?;
    ensure!(!answers.is_empty(), "the process printed no answer");
    Ok(answers)
}

pub fn print_census(states: u64) -> Result<()> {
    Ok(writeln!(stdout(), r#"{{"status":"complete","states":{states}}}"#)?)
}

pub fn print_cost(cost: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(stdout(), r#"{{"status":"solved","cost":{cost}}}"#)?)
}

/// Prints a cost and its moves, each named by `name`, which appends to the buffer it is given.
pub fn print_solution<M>(
    cost: impl std::fmt::Display,
    moves: impl IntoIterator<Item = M>,
    name: impl Fn(M, &mut Vec<u8>),
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
    write!(out, r#"{{"status":"solved","cost":{cost},"moves":["#)?;
    let mut text = Vec::new();
    for (index, step) in moves.into_iter().enumerate() {
        text.clear();
        text.extend_from_slice(if index == 0 { b"\"" } else { b",\"" });
        name(step, &mut text);
        text.push(b'"');
        out.write_all(&text)?;
    }
    writeln!(out, "]}}")?;
    Ok(out.flush()?)
}
