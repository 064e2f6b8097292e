//! The `fewest` command: the arguments, files, terminal and signals around [`fewest_verbs`].

mod catalog;
mod command;
mod example;
mod exit;
mod files;
mod hosts;
mod interrupt;
mod location;
mod memory;
mod moves;
mod options;
mod pictures;
mod play;
mod progress;
mod run;
mod terminal;
mod units;

use std::io::{self, Write};
use std::process::ExitCode;

use command::Job;
use exit::Failure;
use fewest_puzzle::LoadError;
use fewest_puzzle::input::with_encoding;
use fewest_verbs::Status;
use run::Runner;

fn main() -> ExitCode {
    memory::return_large_blocks();
    ExitCode::from(run().unwrap_or_else(|failure| exit::code(report(failure))))
}

/// Gives the exit code.
fn run() -> Result<u8, Failure> {
    match command::parse()? {
        Job::Example(name) => example::print(name.as_deref())?,
        Job::Completions(shell) => io::stdout().write_all(&command::completions(shell))?,
        Job::Search { verb, plays, options, moves, puzzle, load, files } => {
            return with_encoding(options.encoding, || {
                Ok(Runner::new(verb, plays, *options, puzzle, files)?.run(moves, &*load)?)
            });
        }
    }
    Ok(exit::code(Status::Success))
}

fn report(failure: Failure) -> Status {
    let status = match &failure {
        Failure::Run(LoadError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return Status::Success;
        }
        Failure::Usage(error) => return terminal::usage(error),
        Failure::Absent(_) => Status::Stopped,
        Failure::Run(_) => Status::BadInput,
    };
    terminal::complain("error", &failure);
    status
}
