//! The grammar of the command line, and its help.

use std::ffi::OsString;
use std::iter;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use clap_complete::Shell;
use fewest_puzzle::look::listed;
use fewest_puzzle::{Setup, Verb};

use crate::catalog::{Entry, Load, PUZZLES, Sample};
use crate::files::Files;
use crate::location::LocationOptions;
use crate::moves::MoveOptions;
use crate::options::Options;
use crate::pictures::PictureOptions;

const SOLVE: &str = "solve";
const PLAY: &str = "play";
const ANALYZE: &str = "analyze";
const EXAMPLE: &str = "example";
const COMPLETIONS: &str = "completions";

/// What the user asked for.
pub enum Job {
    Search {
        verb: Verb,
        plays: bool,
        options: Box<Options>,
        moves: Option<MoveOptions>,
        puzzle: &'static str,
        load: Box<Load>,
        files: Files,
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

const ACTIONS: [Action; 6] = [
    Action { verb: Verb::Solve, name: SOLVE, about: "Find the cheapest way from the start to a goal" },
    Action { verb: Verb::Census, name: "census", about: "Count the states at each cost from the start" },
    Action { verb: Verb::Check, name: "check", about: "Replay a solution, and say where it goes wrong" },
    Action { verb: Verb::Table, name: "table", about: "Save the way from every state to the goal" },
    Action {
        verb: Verb::Analyse,
        name: "analyse",
        about: "Find the dead ends, the first trap and the hardest state",
    },
    Action { verb: Verb::Solve, name: PLAY, about: "Play it yourself, with undo and hints" },
];

/// The options that only some verbs take, with those verbs.
const OWN_OPTIONS: [(&[&str], &[&str]); 5] = [
    (&["count", "list", "states", "check_par", "table"], &[SOLVE]),
    (&["output"], &["table"]),
    (&["after"], &[SOLVE, "census", "analyse", PLAY]),
    (&LocationOptions::IDS, &[SOLVE, "census"]),
    (&PictureOptions::IDS, &[SOLVE, "census", "check", "table", "analyse"]),
];

impl Action {
    fn serves(&self, entry: &Entry) -> bool {
        self.verb != Verb::Table || entry.has_tables()
    }

    /// The options that it does not take, each with the verbs that do. They are parsed, so that the error can say so.
    fn foreign_options(&self) -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
        let foreign = OWN_OPTIONS.into_iter().filter(|(_, verbs)| !verbs.contains(&self.name));
        foreign.flat_map(|(ids, verbs)| ids.iter().map(move |&id| (id, verbs)))
    }

    fn command(&self, only: Option<&str>) -> Command {
        let puzzles =
            PUZZLES.iter().filter(|entry| only.is_none_or(|name| name == entry.name)).map(|entry| {
                // The puzzle's arguments come last, so that its description is the one kept.
                let mut command = Command::new(entry.name);
                if self.verb == Verb::Check {
                    command = MoveOptions::augment_args(command);
                }
                let saves = self.verb == Verb::Table && entry.has_tables();
                let command = Options::augment_args(command)
                    .next_help_heading(None)
                    .hide(!self.serves(entry))
                    .mut_arg("table", |table| table.hide(!entry.has_tables()))
                    .mut_arg("check_par", |check| check.hide(entry.name != fewest_model::Args::NAME))
                    .mut_arg("output", |output| output.hide(!saves).required(saves));
                let command = self
                    .foreign_options()
                    .fold(command, |command, (id, _)| command.mut_arg(id, |option| option.hide(true)));
                (entry.add_arguments)(command).help_template(with_examples([entry.example(self.name)]))
            });
        Command::new(self.name)
            .about(self.about)
            .aliases((self.verb == Verb::Analyse).then_some(ANALYZE))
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

/// `words` follow the name of the program.
pub fn parse(words: &[OsString]) -> Result<Job, clap::Error> {
    let missing = || clap::Error::new(ErrorKind::MissingSubcommand);
    // Building the grammar of every puzzle would take longer than solving a small one.
    let named = match words {
        [verb, puzzle, ..] if verb == ANALYZE || ACTIONS.iter().any(|action| verb == action.name) => {
            puzzle.to_str().and_then(Entry::named)
        }
        _ => None,
    };
    if let (None, [verb, file, ..]) = (named, words)
        && ACTIONS.iter().any(|action| verb == action.name)
        && Path::new(file).extension().is_some_and(|extension| extension == "moves")
    {
        let (verb, file) = (verb.display(), file.display());
        let cause = format!("the kind of puzzle comes before its file: fewest {verb} model {file}");
        return Err(clap::Error::raw(ErrorKind::InvalidSubcommand, cause));
    }
    let line = iter::once("fewest".into()).chain(words.iter().cloned());
    let (name, mut matches) = command(named.map(|entry| entry.name))
        .try_get_matches_from::<_, OsString>(line)?
        .remove_subcommand()
        .ok_or_else(missing)?;
    if name == COMPLETIONS {
        return matches.remove_one("SHELL").map(Job::Completions).ok_or_else(missing);
    }
    let Some(action @ &Action { verb, .. }) = ACTIONS.iter().find(|action| action.name == name) else {
        return Ok(Job::Example(matches.remove_one("NAME")));
    };
    let (name, arguments) = matches.remove_subcommand().ok_or_else(missing)?;
    let entry = Entry::named(&name).ok_or_else(missing)?;
    let options = Options::from_arg_matches(&arguments)?;
    let files = Files::new(&arguments);
    if let Some(conflict) = conflict(action, entry, &arguments, &options, &files) {
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, conflict));
    }
    let moves = (verb == Verb::Check).then(|| MoveOptions::from_arg_matches(&arguments)).transpose()?;
    Ok(Job::Search {
        verb,
        plays: action.name == PLAY,
        options: options.into(),
        moves,
        puzzle: entry.name,
        load: (entry.parse)(&arguments)?,
        files,
    })
}

/// The completion script for `shell`.
pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(None), "fewest", &mut script);
    script
}

/// What is wrong with arguments that are each valid alone.
fn conflict(
    action: &Action,
    entry: &Entry,
    arguments: &ArgMatches,
    options: &Options,
    files: &Files,
) -> Option<String> {
    if (action.verb == Verb::Table || options.table.is_some()) && !entry.has_tables() {
        let others =
            Vec::from_iter(PUZZLES.iter().filter(|entry| entry.has_tables()).map(|entry| entry.name));
        return Some(format!("{} has no tables; these do: {}", entry.name, others.join(", ")));
    }
    let is_stream = |path: &PathBuf| path == Path::new("-");
    let scales_out = options.location.are_given();
    let is_given = |id| arguments.value_source(id) == Some(ValueSource::CommandLine);
    if let Some((id, verbs)) = action.foreign_options().find(|&(id, _)| is_given(id)) {
        return Some(format!("--{} goes only with {}", id.replace('_', "-"), listed(verbs)));
    }
    let has_levels = arguments.ids().any(|id| id == "levels");
    let conflicts = [
        (options.check_par && !has_levels, "--check-par needs a model and a pack: --levels NAME=FILE"),
        (options.table.iter().chain(&options.output).any(is_stream), "a table must be a file, not -"),
        (scales_out && options.count, "--count keeps a number for each state, so it stays in memory"),
        (scales_out && options.list.is_some(), "--list keeps a number for each state, so it stays in memory"),
        (scales_out && options.table.is_some(), "--table makes no search, so it needs no --spill or --hosts"),
        (options.location.are_both_given(), "a cluster keeps its layers in memory: give --spill or --hosts"),
        (files.piped() > 1, "only one file can be standard input"),
    ];
    conflicts
        .into_iter()
        .find_map(|(holds, conflict)| holds.then(|| conflict.into()))
        .or_else(|| files.conflict())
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
    let examples = PUZZLES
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
        .help_template(with_examples(examples))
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
