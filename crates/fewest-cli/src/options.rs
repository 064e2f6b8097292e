//! The options that every puzzle takes.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fewest::{Cancel, Method};
use fewest_puzzle::input::{Encoding, InputError};
use fewest_puzzle::{Request, Verb};
use fewest_verbs::TableFile;

use crate::location::LocationOptions;
use crate::memory;
use crate::pictures::PictureOptions;
use crate::units::{parse_bytes, parse_seconds};

const MOST_THREADS: u16 = 1024;
const MOST_LISTED: i64 = 1_000_000;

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

    /// Also list this many of the cheapest solutions, or all if there are fewer
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_LISTED))]
    pub list: Option<u32>,

    /// Also give each state from the start to the goal
    #[arg(long)]
    pub states: bool,

    /// Start from where these moves lead; they are typed as for `fewest check`
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    pub after: Option<String>,

    /// Exit with 1 if a level's cost is not the par in its title, and name those levels
    #[arg(long, conflicts_with = "after")]
    pub check_par: bool,

    /// Answer from a table that `fewest table` saved, without searching
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "list", "method"])]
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

    /// The encoding of every text file, such as shift_jis [default: UTF-8, UTF-16 or Latin-1]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<&'static Encoding>,

    #[command(flatten)]
    pub location: LocationOptions,

    #[command(flatten)]
    pub pictures: PictureOptions,
}

impl Options {
    /// `play` has the verb `Solve`, with a path that can be followed one move at a time.
    pub fn request(&self, verb: Verb, plays: bool, cancel: Cancel) -> Request {
        let is_out_of_core = self.location.are_given();
        Request {
            verb,
            counts: self.count || self.list.is_some() || verb == Verb::Analyse,
            lists: self.list.map_or(0, |list| list as usize),
            with_states: self.states,
            is_stepwise: plays || self.states || self.after.is_some(),
            start: None,
            is_out_of_core,
            memory: self.memory.unwrap_or_else(memory::default_limit),
            method: if is_out_of_core && self.method == Method::Auto { Method::Bfs } else { self.method },
            time_limit: self.time_limit,
            cancel,
        }
    }

    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS.into());
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn table_file(&self) -> Result<Option<TableFile>, InputError> {
        Ok(self
            .table
            .clone()
            .map(TableFile::open)
            .transpose()?
            .or(self.output.clone().map(TableFile::Output)))
    }
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    // Python spells some labels with other punctuation, as in `latin-1` and `euc_kr`.
    let spellings = [label.into(), label.replace('_', "-"), label.replace(['-', '_'], "")];
    let known =
        spellings.iter().find_map(|label: &String| Encoding::for_label_no_replacement(label.as_bytes()));
    known.ok_or("expected a name such as utf-8, utf-16le, latin1, windows-1251, shift_jis or gbk")
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(METHODS.map(|(name, _)| name)).map(|asked| {
        METHODS.iter().find(|(name, _)| *name == asked).map_or(Method::Auto, |&(_, method)| method)
    })
}
