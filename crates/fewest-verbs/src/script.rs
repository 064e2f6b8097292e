//! The moves to replay, as typed or saved.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use fewest_puzzle::input::{InputError, TextReader, file_name};
use fewest_puzzle::{Notation, expand_runs, is_separator};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

/// The most moves that run lengths may stand for.
const LONGEST_EXPANSION: usize = 1 << 24;

/// Stands for a line break within a saved name, which a quoted vertex may have.
const LINE_BREAK: &str = "\0";

type Names<'a> = Box<dyn Iterator<Item = Cow<'a, str>> + 'a>;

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
    /// The names of the moves, in order. Directions may have run lengths, as in `3R` and `2(ul)`.
    pub fn names(&self, notation: Notation) -> Result<Names<'_>, InputError> {
        Ok(match self {
            Self::Typed(text) | Self::Lines(text)
                if notation == Notation::Directions
                    && text.contains(|mark| matches!(mark, '0'..='9' | '(')) =>
            {
                written_out(text).map_err(|fault| fault.in_file("the moves"))?
            }
            // A name on a line of its own needs no quotes around its commas.
            Self::Lines(text) if notation == Notation::Names => {
                Box::new(text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
                    match line.contains(LINE_BREAK) {
                        true => line.replace(LINE_BREAK, "\n").into(),
                        false => line.into(),
                    }
                }))
            }
            Self::Typed(text) | Self::Lines(text) => notation.split(text),
        })
    }
}

fn written_out<'a>(text: &str) -> Result<Names<'a>, InputError> {
    // A saved solution may be wrapped anywhere, even after a number.
    let runs = text.replace('\n', "").replace(|mark| is_separator(mark) || mark == '"', ",");
    let too_long =
        || InputError::new(format!("the run lengths stand for more than {LONGEST_EXPANSION} moves"));
    let (letters, mut at) = (expand_runs(&runs, LONGEST_EXPANSION)?.ok_or_else(too_long)?, 0);
    let letters =
        std::iter::from_fn(move || letters[at..].chars().next().inspect(|letter| at += letter.len_utf8()));
    Ok(Box::new(letters.filter(|&letter| letter != ',').map(|letter| letter.to_string().into())))
}

impl Scripts {
    /// One script, as typed after `--moves`.
    pub fn typed(moves: String) -> Self {
        Self { file: "--moves".into(), each: vec![Some(Script::Typed(moves))] }
    }

    /// Reads a file with a name on each line, or the JSON results of `solve`, within `memory` bytes.
    pub fn read(path: &Path, memory: usize) -> Result<Self, InputError> {
        let each = TextReader::read(path, |reader| {
            // Half, as the names are copied out of JSON.
            let text = reader.take_all(memory / 2)?;
            if is_json(&text) { saved_results(&text) } else { Ok(vec![Some(Script::Lines(text))]) }
        })?;
        Ok(Self { file: file_name(path), each })
    }

    /// Fails unless there is one script, or one for each of the `instances`.
    pub fn suit(&self, instances: usize) -> Result<(), InputError> {
        let results = self.each.len();
        if results == 1 || results == instances {
            return Ok(());
        }
        let cause = format!("there are {results} results, but the number of instances is {instances}");
        Err(InputError::new(cause).in_file(&self.file))
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.each.iter().flatten().map(|(Script::Typed(text) | Script::Lines(text))| text.len()).sum()
    }

    /// The script for an instance, counted from 0.
    pub fn get(&self, instance: usize) -> Result<&Script, InputError> {
        let script = self.each.get(instance).or(self.each.first()).and_then(Option::as_ref);
        script.ok_or_else(|| InputError::new("the saved result has no moves").in_file(&self.file))
    }
}

/// Whether the text opens a JSON object. A brace alone is not enough, since a vertex's name may begin with one.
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
        deserializer.deserialize_seq(NameList)
    }
}

struct NameList;

impl<'de> Visitor<'de> for NameList {
    type Value = Script;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of names")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<Script, A::Error> {
        let mut lines = String::new();
        while let Some(name) = names.next_element::<String>()? {
            lines.extend(name.split("\n").flat_map(|part| [part, LINE_BREAK]));
            lines.pop();
            lines.push('\n');
        }
        Ok(Script::Lines(lines))
    }
}
