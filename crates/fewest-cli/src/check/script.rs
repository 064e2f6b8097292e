//! The moves to replay, as typed or saved.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use fewest_puzzles::Notation;
use fewest_puzzles::input::{InputError, TextReader, file_name};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Moves to check")]
#[group(required = true, multiple = false)]
pub struct Source {
    /// Their names, with commas between. Directions and digits may run together
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,

    /// A file with a name on each line, or the JSON that solve printed; - for standard input
    #[arg(long, value_name = "FILE")]
    moves_file: Option<PathBuf>,
}

/// The moves for one instance.
pub enum Script {
    /// With commas between.
    Typed(String),
    /// One on each line.
    Lines(String),
}

/// One script for every instance, or one for each. A saved result may have none.
#[derive(Default)]
pub struct Scripts {
    file: String,
    each: Vec<Option<Script>>,
}

impl Script {
    pub fn names(&self, notation: Notation) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
        match self {
            // A name on a line of its own needs no quotes around its commas.
            Self::Lines(text) if notation == Notation::Names => {
                Box::new(text.lines().filter(|line| !line.trim().is_empty()).map(Cow::from))
            }
            Self::Typed(text) | Self::Lines(text) => notation.split(text),
        }
    }
}

impl Source {
    pub fn read(self, memory: usize) -> Result<Scripts, InputError> {
        let Some(path) = self.moves_file else {
            return Ok(Scripts { file: "--moves".into(), each: vec![self.moves.map(Script::Typed)] });
        };
        let each = TextReader::read(&path, |reader| {
            // Half, as the names are copied out of JSON.
            let text = reader.take_all(memory / 2)?;
            if is_json(&text) { saved_results(&text) } else { Ok(vec![Some(Script::Lines(text))]) }
        })?;
        Ok(Scripts { file: file_name(&path), each })
    }

    /// Whether several files among the `arguments` are to come from standard input.
    pub fn shares_input(arguments: &clap::ArgMatches) -> bool {
        let paths = arguments.ids().filter_map(|id| arguments.try_get_many::<PathBuf>(id.as_str()).ok()?);
        paths.flatten().filter(|&path| path == Path::new("-")).count() > 1
    }
}

impl Scripts {
    /// Fails unless there is one script, or one for each of the `instances`.
    pub fn suit(&self, instances: usize) -> Result<(), InputError> {
        let results = self.each.len();
        if results == 1 || results == instances {
            return Ok(());
        }
        let cause = format!("there are {results} results, but the number of instances is {instances}");
        Err(InputError::new(cause).in_file(&self.file))
    }

    pub fn bytes(&self) -> usize {
        self.each.iter().flatten().map(|(Script::Typed(text) | Script::Lines(text))| text.len()).sum()
    }

    /// The script for an instance, counted from 0.
    pub fn get(&self, instance: usize) -> Result<&Script, InputError> {
        let script = self.each.get(instance).or(self.each.first()).and_then(Option::as_ref);
        script.ok_or_else(|| InputError::new("the saved result has no moves").in_file(&self.file))
    }
}

/// Whether the text opens an object. A vertex's name may begin with a brace, but hardly with a quote after it.
fn is_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

fn saved_results(text: &str) -> Result<Vec<Option<Script>>, InputError> {
    #[derive(serde::Deserialize)]
    struct Saved {
        moves: Option<Script>,
    }
    let results = serde_json::Deserializer::from_str(text.trim_end()).into_iter::<Saved>();
    let scripts = results.map(|result| result.map(|saved| saved.moves)).collect::<Result<_, _>>();
    scripts.map_err(|error| InputError::new(format!("this is not the JSON that solve prints: {error}")))
}

/// A list of names goes into one string, as there may be tens of millions.
impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Joiner)
    }
}

struct Joiner;

impl<'de> Visitor<'de> for Joiner {
    type Value = Script;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<Script, A::Error> {
        let mut lines = String::new();
        while let Some(name) = names.next_element::<String>()? {
            lines.extend([&name, "\n"]);
        }
        Ok(Script::Lines(lines))
    }
}
