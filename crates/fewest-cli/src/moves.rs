//! The options that give `check` its moves.

use std::path::PathBuf;

use fewest_puzzle::input::InputError;
use fewest_verbs::Scripts;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Moves to check")]
#[group(required = true, multiple = false)]
pub struct MoveOptions {
    /// Their names, with commas between. Directions and digits may run together, and 3R is RRR
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,

    /// A file with a name on each line, or the JSON that solve printed; - for standard input
    #[arg(long, value_name = "FILE")]
    moves_file: Option<PathBuf>,
}

impl MoveOptions {
    pub fn read(self, memory: usize) -> Result<Scripts, InputError> {
        match self.moves_file {
            Some(path) => Scripts::read(&path, memory),
            None => Ok(Scripts::typed(self.moves.unwrap_or_default())),
        }
    }
}
