//! The `fewest` command: arguments in, reports out.

mod answer;
mod catalog;
mod check;
mod command;
mod example;
mod exit;
mod hosts;
mod interrupt;
mod memory;
mod options;
mod pictures;
mod progress;
mod report;
mod runner;
mod venue;

use std::io::{self, Write};
use std::process::ExitCode;

use command::Job;
use exit::{Exit, Failure};
use runner::Runner;

fn main() -> ExitCode {
    let exit = match run() {
        Ok(exit) => exit,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Success,
        Err(Failure::Usage(error)) => report::usage(&error),
        Err(failure @ Failure::Absent(_)) => {
            report::complain("error", &failure);
            Exit::Stopped
        }
        Err(failure) => {
            report::complain("error", &failure);
            Exit::BadInput
        }
    };
    ExitCode::from(exit.code())
}

fn run() -> Result<Exit, Failure> {
    match command::parse()? {
        Job::Example(name) => example::print(name.as_deref()),
        Job::Completions(shell) => {
            io::stdout().write_all(&command::completions(shell))?;
            Ok(Exit::Success)
        }
        Job::Search { verb, options, moves, entry, arguments } => {
            Runner::new(verb, *options)?.run(moves, |runner| (entry.load)(&arguments, runner))
        }
    }
}
