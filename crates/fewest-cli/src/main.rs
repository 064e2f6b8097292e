//! The `fewest` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    fewest_cli::main(&Vec::from_iter(std::env::args_os().skip(1))).into()
}
