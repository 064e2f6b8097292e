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
    Entry::of::<puzzles::graph::Args>(),
];

/// A [`Setup`] with its type erased.
pub struct Entry {
    pub name: &'static str,
    pub sample: Option<&'static str>,
    pub add_arguments: fn(Command) -> Command,
    pub load: fn(&ArgMatches, &mut Runner) -> Result<(), Failure>,
    example: &'static str,
    sample_arguments: &'static str,
}

impl Entry {
    const fn of<S: Setup>() -> Self {
        Self {
            name: S::NAME,
            sample: S::SAMPLE,
            add_arguments: S::augment_args,
            load: |arguments, runner| S::from_arg_matches(arguments)?.load(&runner.request.clone(), runner),
            example: S::EXAMPLE,
            sample_arguments: S::SAMPLE_ARGUMENTS,
        }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        PUZZLES.iter().find(|entry| entry.name == name)
    }

    /// A shell command that works as it stands.
    pub fn example(&self, verb: &str) -> String {
        let Self { name, example, .. } = self;
        if verb != "check" {
            return self.command(verb, example);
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

    /// A shell command that solves the sample.
    pub fn sample_example(&self) -> String {
        self.command("solve", self.sample_arguments)
    }

    fn command(&self, verb: &str, arguments: &str) -> String {
        let (name, is_fed) = (self.name, arguments.split(' ').any(|word| word == "-"));
        let feed = if is_fed { format!("fewest example {name} | ") } else { String::new() };
        format!("{feed}fewest {verb} {name} {arguments}")
    }
}
