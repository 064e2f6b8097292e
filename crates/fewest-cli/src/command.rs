//! The grammar of the command line, and its help.

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use fewest_puzzles::Verb;

use crate::catalog::{Entry, PUZZLES};
use crate::options::Options;

const EXAMPLE: &str = "example";

/// What the user asked for.
pub enum Job {
    Search { verb: Verb, options: Options, entry: &'static Entry, arguments: ArgMatches },
    Example(Option<String>),
}

/// A verb with its name and its help.
struct Action {
    verb: Verb,
    name: &'static str,
    about: &'static str,
}

const ACTIONS: [Action; 2] = [
    Action { verb: Verb::Solve, name: "solve", about: "Find the cheapest way from the start to a goal" },
    Action { verb: Verb::Census, name: "census", about: "Count the states at each cost from the start" },
];

impl Action {
    fn command(&self) -> Command {
        let puzzles = PUZZLES.iter().map(|entry| {
            // The puzzle's arguments come last, so that its description is the one kept.
            let options = Options::augment_args(Command::new(entry.name)).next_help_heading(None);
            let options = options.mut_arg("count", |count| count.hide(self.verb != Verb::Solve));
            (entry.add_arguments)(options).after_help(examples([entry.example(self.name)]))
        });
        Command::new(self.name)
            .about(self.about)
            .subcommands(puzzles)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_value_name("PUZZLE")
            .subcommand_help_heading("Puzzles")
            .after_help(examples(PUZZLES.iter().map(|entry| entry.example(self.name))))
    }
}

pub fn parse() -> Result<Job, clap::Error> {
    let missing = || clap::Error::new(ErrorKind::MissingSubcommand);
    let (name, mut matches) = command().try_get_matches()?.remove_subcommand().ok_or_else(missing)?;
    let Some(&Action { verb, .. }) = ACTIONS.iter().find(|action| action.name == name) else {
        return Ok(Job::Example(matches.remove_one("NAME")));
    };
    let (name, arguments) = matches.remove_subcommand().ok_or_else(missing)?;
    let entry = Entry::named(&name).ok_or_else(missing)?;
    let options = Options::from_arg_matches(&arguments)?;
    if options.count && verb != Verb::Solve {
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, "--count goes only with solve"));
    }
    Ok(Job::Search { verb, options, entry, arguments })
}

fn command() -> Command {
    let with_samples = || PUZZLES.iter().filter(|entry| entry.sample.is_some());
    let names = PossibleValuesParser::new(with_samples().map(|entry| entry.name));
    let example = Command::new(EXAMPLE)
        .about("List the sample inputs, or print one")
        .arg(Arg::new("NAME").help("The sample to print").value_parser(names))
        .after_help(examples(with_samples().map(|entry| entry.example("solve"))));
    let tour = PUZZLES.iter().zip(ACTIONS.iter().cycle()).map(|(entry, action)| entry.example(action.name));
    Command::new("fewest")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(ACTIONS.iter().map(Action::command))
        .subcommand(example)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(examples(tour))
}

fn examples(commands: impl IntoIterator<Item = String>) -> String {
    commands.into_iter().fold("Try:".into(), |help, command| help + "\n  " + &command)
}

#[test]
fn the_grammar_is_consistent() {
    command().debug_assert();
}
