//! The options that every puzzle takes.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fewest::Method;

use crate::pictures::PictureOptions;
use crate::venue::VenueOptions;

pub const MOST_THREADS: u16 = 1024;

const METHODS: [(&str, Method); 5] = [
    ("auto", Method::Auto),
    ("bfs", Method::Bfs),
    ("bidirectional", Method::Bidirectional),
    ("astar", Method::AStar),
    ("idastar", Method::IdaStar),
];

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Search options")]
pub struct Options {
    /// Print each result as one line of JSON
    #[arg(long)]
    pub json: bool,

    /// Also count the cheapest move sequences, exactly
    #[arg(long)]
    pub count: bool,

    /// Answer from a table that `fewest table` saved, without searching
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "method"])]
    pub table: Option<PathBuf>,

    /// Where to save the table
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The order of search; all find the same cost
    #[arg(long, default_value = "auto", value_parser = method_parser())]
    pub method: Method,

    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    pub threads: Option<u16>,

    /// Give up after this long; it may be a fraction
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,

    /// Give up rather than use more, such as 512M or 8G [default: 80% of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory: Option<usize>,

    #[command(flatten)]
    pub venue: VenueOptions,

    #[command(flatten)]
    pub pictures: PictureOptions,
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(METHODS.map(|(name, _)| name)).map(|asked| {
        METHODS.iter().find(|(name, _)| *name == asked).map_or(Method::Auto, |&(_, method)| method)
    })
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    let bytes = bytes.ok_or("expected a size above 0, such as 512M or 8G")?;
    if bytes < 1 << 20 && !text.contains(char::is_alphabetic) {
        return Err("so small a size needs a unit, such as 512M or 8G; B is for bytes");
    }
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}
