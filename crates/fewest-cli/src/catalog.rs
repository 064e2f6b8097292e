//! The puzzles that the command knows.

use clap::{ArgMatches, Command};
use fewest_puzzles::{self as puzzles, Setup};

use crate::exit::Failure;
use crate::runner::Runner;

/// A line here gives a puzzle every verb, limit and report.
#[rustfmt::skip]
pub const PUZZLES: &[Entry] = &[
    Entry::of::<puzzles::jugs::Args>(),
    Entry::of::<puzzles::pancake::Args>(),
    Entry::of::<puzzles::multiple::Args>(),
    Entry::of::<puzzles::maze::Args>(),
    Entry::of::<puzzles::right_hand::Args>(),
    Entry::of::<puzzles::breach::Args>(),
    Entry::of::<puzzles::arrows::Args>(),
    Entry::of::<puzzles::mirror::Args>(),
    Entry::of::<puzzles::coins::Args>(),
    Entry::of::<puzzles::snake::Args>(),
    Entry::of::<puzzles::sokoban::Args>(),
    Entry::of::<puzzles::sliding::Args>(),
    Entry::of::<puzzles::twisty::Args>(),
    Entry::of::<puzzles::graph::Args>(),
    Entry::of::<fewest_model::Args>(),
];

/// A [`Setup`] with its type erased.
pub struct Entry {
    pub name: &'static str,
    pub add_arguments: fn(Command) -> Command,
    pub load: fn(&ArgMatches, &mut Runner) -> Result<(), Failure>,
    example: &'static str,
    census_example: &'static str,
    table_example: Option<&'static str>,
    sample: Option<&'static str>,
    more_samples: &'static [(&'static str, &'static str)],
    sample_arguments: &'static str,
}

/// A bundled input.
pub struct Sample {
    pub name: &'static str,
    pub text: &'static str,
    entry: &'static Entry,
}

impl Entry {
    const fn of<S: Setup>() -> Self {
        Self {
            name: S::NAME,
            add_arguments: S::augment_args,
            load: |arguments, runner| S::from_arg_matches(arguments)?.load(&runner.request.clone(), runner),
            example: S::EXAMPLE,
            census_example: S::CENSUS_EXAMPLE,
            table_example: S::TABLE_EXAMPLE,
            sample: S::SAMPLE,
            more_samples: S::MORE_SAMPLES,
            sample_arguments: S::SAMPLE_ARGUMENTS,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        PUZZLES.iter().find(|entry| entry.name == name)
    }

    pub fn has_tables(&self) -> bool {
        self.table_example.is_some()
    }

    /// A shell command that works as it stands.
    pub fn example(&self, verb: &str) -> String {
        let Self { name, example, .. } = self;
        if let Some(arguments) = self.table_example.filter(|_| verb == "table") {
            return format!("{} --output {name}.table", self.command(verb, name, arguments));
        } else if verb == "census" {
            return self.command(verb, name, self.census_example);
        } else if verb != "check" {
            return self.command(verb, name, example);
        }
        // Standard input is taken by the moves.
        let sample = format!("<(fewest example {name})");
        let arguments =
            Vec::from_iter(example.split(' ').map(|word| if word == "-" { &sample } else { word }));
        format!(
            "{} --json | fewest check {name} {} --moves-file -",
            self.example("solve"),
            arguments.join(" ")
        )
    }

    fn command(&self, verb: &str, sample: &str, arguments: &str) -> String {
        let is_fed = arguments.split(' ').any(|word| word == "-");
        let feed = if is_fed { format!("fewest example {sample} | ") } else { String::new() };
        format!("{feed}fewest {verb} {} {arguments}", self.name)
    }
}

impl Sample {
    pub fn all() -> impl Iterator<Item = Self> {
        PUZZLES.iter().flat_map(|entry| {
            let first = entry.sample.map(|text| (entry.name, text));
            first.into_iter().chain(entry.more_samples.iter().copied()).map(|(name, text)| Self {
                name,
                text,
                entry,
            })
        })
    }

    /// A shell command that solves it.
    pub fn example(&self) -> String {
        self.entry.command("solve", self.name, self.entry.sample_arguments)
    }
}
