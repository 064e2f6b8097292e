//! The command-line arguments of `model`.

use std::path::PathBuf;

use fewest_puzzles::input::{TextReader, file_name};
use fewest_puzzles::{Request, Setup, Visitor};

use crate::model::Model;
use crate::source::Source;

/// The most memory that a byte of text takes while it is parsed and checked.
const BYTES_TO_LOAD: usize = 100;

/// Search a puzzle of your own, described in a .moves file
///
/// The file declares the state, the moves and the goal, in a dozen lines or so. `fewest example` lists
/// models to start from.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The model; - for standard input
    file: PathBuf,

    /// Replace a `param` of the model, as in --set disks=10 or --set 'size=[9, 4]'. May be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

/// Gives each file of `samples` its name in `fewest example`.
macro_rules! samples {
    ($($name:literal),*) => {
        &[$((concat!($name, ".moves"), include_str!(concat!("../samples/", $name, ".moves")))),*]
    };
}

impl Setup for Args {
    const NAME: &'static str = "model";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/river.moves"));
    const MORE_SAMPLES: &'static [(&'static str, &'static str)] = samples![
        "bridge",
        "hanoi",
        "ice",
        "jugs",
        "keys",
        "klotski",
        "lights-out",
        "missionaries",
        "pancakes",
        "pegs",
        "river",
        "water-sort"
    ];

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let text = TextReader::read(&self.file, Source::read)?;
        request.afford(text.len() * BYTES_TO_LOAD)?;
        Model::new(file_name(&self.file), text, &self.settings)?.visit(request, visitor)
    }
}
