//! The puzzles that the command knows.

use clap::{ArgMatches, Command};
use fewest_puzzle::{LoadError, Request, Setup, Visitor};

/// A line here gives a puzzle every verb, limit and report.
#[rustfmt::skip]
pub const PUZZLES: &[Entry] = &[
    Entry::of::<fewest_puzzles::jugs::Args>(),
    Entry::of::<fewest_permutations::pancake::Args>(),
    Entry::of::<fewest_puzzles::multiple::Args>(),
    Entry::of::<fewest_grids::maze::Args>(),
    Entry::of::<fewest_grids::right_hand::Args>(),
    Entry::of::<fewest_grids::breach::Args>(),
    Entry::of::<fewest_grids::arrows::Args>(),
    Entry::of::<fewest_grids::mirror::Args>(),
    Entry::of::<fewest_grids::coins::Args>(),
    Entry::of::<fewest_grids::snake::Args>(),
    Entry::of::<fewest_grids::sokoban::Args>(),
    Entry::of::<fewest_permutations::sliding::Args>(),
    Entry::of::<fewest_permutations::twisty::Args>(),
    Entry::of::<fewest_puzzles::graph::Args>(),
    Entry::of::<fewest_model::Args>(),
];

/// [`Setup::load`], bound to its arguments.
pub type Load = dyn Fn(&Request, &mut dyn Visitor) -> Result<(), LoadError>;

/// A [`Setup`] with its type erased.
pub struct Entry {
    pub name: &'static str,
    pub add_arguments: fn(Command) -> Command,
    pub parse: fn(&ArgMatches) -> Result<Box<Load>, clap::Error>,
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
    const fn of<S: Setup + clap::Args + 'static>() -> Self {
        Self {
            name: S::NAME,
            add_arguments: S::augment_args,
            parse: |arguments| {
                let setup = S::from_arg_matches(arguments)?;
                Ok(Box::new(move |request, visitor| setup.load(request, visitor)))
            },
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
        let is_fed = arguments.split(' ').any(|word| word == "-" || word.ends_with("=-"));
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
        let pack = self
            .name
            .strip_suffix(".levels")
            .map(|rules| format!("<(fewest example {rules}.moves) --levels map=-"));
        self.entry.command("solve", self.name, pack.as_deref().unwrap_or(self.entry.sample_arguments))
    }
}
