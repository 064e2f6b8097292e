//! The `fewest` command: the arguments, files, terminal and signals around [`fewest_verbs`].
//!
//! This library is internal to the command and to the package for Python, and may change in any release.

mod allocator;
mod call;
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

use std::ffi::OsString;
use std::io::{self, Write};

pub use call::{Call, Event};
use command::Job;
use exit::Failure;
use fewest_puzzle::LoadError;
use fewest_puzzle::input::with_encoding;
use fewest_verbs::Status;
pub use progress::ProgressReport;
use run::Runner;

/// Runs the command as the whole work of this process, and gives the exit code.
pub fn main(arguments: &[OsString]) -> u8 {
    allocator::return_large_blocks();
    interrupt::survive_file_size_limit();
    let code = run(arguments).unwrap_or_else(|failure| exit::code(report(failure)));
    // Python would not flush Rust's buffer.
    let _ = io::stdout().flush();
    code
}

fn run(arguments: &[OsString]) -> Result<u8, Failure> {
    match command::parse(arguments)? {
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
        Failure::Absent(..) => Status::Stopped,
        Failure::Run(_) => Status::BadInput,
    };
    terminal::print_diagnostic("error", &failure);
    status
}
