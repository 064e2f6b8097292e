//! The grammar of the command line, and its help.

use std::iter;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use clap_complete::Shell;
use fewest_puzzles::Verb;

use crate::catalog::{Entry, PUZZLES, Sample};
use crate::check::Source;
use crate::options::Options;
use crate::venue::VenueOptions;

const EXAMPLE: &str = "example";
const COMPLETIONS: &str = "completions";

/// What the user asked for.
pub enum Job {
    Search {
        verb: Verb,
        options: Box<Options>,
        moves: Option<Source>,
        entry: &'static Entry,
        arguments: ArgMatches,
    },
    Example(Option<String>),
    Completions(Shell),
}

/// A verb with its name and its help.
struct Action {
    verb: Verb,
    name: &'static str,
    about: &'static str,
}

const ACTIONS: [Action; 4] = [
    Action { verb: Verb::Solve, name: "solve", about: "Find the cheapest way from the start to a goal" },
    Action { verb: Verb::Census, name: "census", about: "Count the states at each cost from the start" },
    Action { verb: Verb::Check, name: "check", about: "Replay a solution, and say where it goes wrong" },
    Action { verb: Verb::Table, name: "table", about: "Save the way from every state to the goal" },
];

impl Action {
    fn serves(&self, entry: &Entry) -> bool {
        self.verb != Verb::Table || entry.has_tables()
    }

    fn command(&self, only: Option<&str>) -> Command {
        let puzzles =
            PUZZLES.iter().filter(|entry| only.is_none_or(|name| name == entry.name)).map(|entry| {
                // The puzzle's arguments come last, so that its description is the one kept.
                let mut command = Command::new(entry.name);
                if self.verb == Verb::Check {
                    command = Source::augment_args(command);
                }
                let (solves, saves) =
                    (self.verb == Verb::Solve, self.verb == Verb::Table && entry.has_tables());
                let command = Options::augment_args(command)
                    .next_help_heading(None)
                    .hide(!self.serves(entry))
                    .mut_arg("count", |count| count.hide(!solves))
                    .mut_arg("table", |table| table.hide(!solves || !entry.has_tables()))
                    .mut_arg("output", |output| output.hide(!saves).required(saves));
                let is_near = !leaves_memory(self.verb);
                let command = VenueOptions::IDS
                    .into_iter()
                    .fold(command, |command, id| command.mut_arg(id, |option| option.hide(is_near)));
                (entry.add_arguments)(command).help_template(with_examples([entry.example(self.name)]))
            });
        Command::new(self.name)
            .about(self.about)
            .subcommands(puzzles)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_value_name("PUZZLE")
            .subcommand_help_heading("Puzzles")
            .help_template(with_examples(
                PUZZLES.iter().filter(|entry| self.serves(entry)).map(|entry| entry.example(self.name)),
            ))
    }
}

pub fn parse() -> Result<Job, clap::Error> {
    let missing = || clap::Error::new(ErrorKind::MissingSubcommand);
    // Building the grammar of every puzzle would take longer than solving a small one.
    let words: Vec<_> = std::env::args_os().skip(1).take(2).collect();
    let named = match &words[..] {
        [verb, puzzle] if ACTIONS.iter().any(|action| verb == action.name) => {
            puzzle.to_str().and_then(Entry::named)
        }
        _ => None,
    };
    let (name, mut matches) =
        command(named.map(|entry| entry.name)).try_get_matches()?.remove_subcommand().ok_or_else(missing)?;
    if name == COMPLETIONS {
        return matches.remove_one("SHELL").map(Job::Completions).ok_or_else(missing);
    }
    let Some(&Action { verb, .. }) = ACTIONS.iter().find(|action| action.name == name) else {
        return Ok(Job::Example(matches.remove_one("NAME")));
    };
    let (name, arguments) = matches.remove_subcommand().ok_or_else(missing)?;
    let entry = Entry::named(&name).ok_or_else(missing)?;
    let mut options = Options::from_arg_matches(&arguments)?;
    options.pictures.attach(entry.name, &arguments);
    if let Some(conflict) = conflict(verb, entry, &options, &arguments) {
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, conflict));
    }
    let moves = (verb == Verb::Check).then(|| Source::from_arg_matches(&arguments)).transpose()?;
    Ok(Job::Search { verb, options: options.into(), moves, entry, arguments })
}

/// A script that teaches `shell` the grammar.
pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(None), "fewest", &mut script);
    script
}

fn leaves_memory(verb: Verb) -> bool {
    matches!(verb, Verb::Solve | Verb::Census)
}

/// What is wrong with arguments that are each sound.
fn conflict(verb: Verb, entry: &Entry, options: &Options, arguments: &ArgMatches) -> Option<String> {
    if (verb == Verb::Table || options.table.is_some()) && !entry.has_tables() {
        let others =
            Vec::from_iter(PUZZLES.iter().filter(|entry| entry.has_tables()).map(|entry| entry.name));
        return Some(format!("{} has no tables; these do: {}", entry.name, others.join(", ")));
    }
    let is_stream = |path: &PathBuf| path == Path::new("-");
    let is_far = options.venue.are_given();
    let conflicts = [
        (options.count && verb != Verb::Solve, "--count goes only with solve"),
        (options.table.is_some() && verb != Verb::Solve, "--table goes only with solve"),
        (options.output.is_some() && verb != Verb::Table, "--output goes only with table"),
        (options.table.iter().chain(&options.output).any(is_stream), "a table must be a file, not -"),
        (is_far && !leaves_memory(verb), "--spill and --hosts go only with solve and census"),
        (is_far && options.count, "--count keeps a number for each state, so it stays in memory"),
        (is_far && options.table.is_some(), "--table makes no search, so it needs no --spill or --hosts"),
        (options.venue.are_both_given(), "a cluster keeps its layers in memory: give --spill or --hosts"),
        (Source::shares_input(arguments), "only one file can be standard input"),
    ];
    conflicts
        .into_iter()
        .find_map(|(holds, conflict)| holds.then(|| conflict.into()))
        .or_else(|| options.pictures.conflict())
}

/// The grammar, for one puzzle or for all.
fn command(only: Option<&str>) -> Command {
    let names = PossibleValuesParser::new(Sample::all().map(|sample| sample.name));
    let example = Command::new(EXAMPLE)
        .about("List the sample inputs, or print one")
        .arg(Arg::new("NAME").help("The sample to print").value_parser(names))
        .help_template(with_examples(Sample::all().map(|sample| sample.example())));
    let completions = Command::new(COMPLETIONS)
        .about("Print a script that makes a shell complete these commands")
        .arg(Arg::new("SHELL").help("The shell").required(true).value_parser(clap::value_parser!(Shell)))
        .help_template(with_examples(["source <(fewest completions bash)".into()]));
    let tour = PUZZLES
        .iter()
        .zip(ACTIONS.iter().chain(iter::repeat(&ACTIONS[0])))
        .map(|(entry, action)| entry.example(action.name));
    Command::new("fewest")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(ACTIONS.iter().map(|action| action.command(only)))
        .subcommands([example, completions])
        .subcommand_required(true)
        .arg_required_else_help(true)
        .help_template(with_examples(tour))
}

/// The layout of a help page. The examples are part of it, since any other text is wrapped to the terminal.
fn with_examples(commands: impl IntoIterator<Item = String>) -> String {
    let page = "{about-with-newline}\n{usage-heading} {usage}\n\n{all-args}\n\nTry:";
    commands.into_iter().fold(page.into(), |help, command| help + "\n  " + &command)
}

#[test]
fn the_grammar_is_consistent() {
    command(None).debug_assert();
}
