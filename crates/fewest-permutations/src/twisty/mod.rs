//! Rubik's cube and its kin, from the definitions of twsearch and cubing.js.

mod algorithm;
mod canonical;
mod cube;
mod definition;
mod layout;
mod look;
mod move_tables;
mod perimeter;
mod puzzle;
mod rank;
mod read;
mod rules;
mod shuffle;
mod stabiliser_chain;
mod transformation;
mod turns;

use std::path::{Path, PathBuf};

use fewest_puzzle::input::{InputError, file_name};
use fewest_puzzle::{Batch, Fact, LoadError, Request, Setup, Verb, Visitor};

use self::layout::Layout;
use self::move_tables::Bytes;
use self::rules::{Rules, Twisty};

/// How many positions of a file are held in memory for the threads.
const POSITIONS_AT_ONCE: usize = 256;

/// Solve a twisty puzzle, such as Rubik's cube
///
/// The puzzle is a .tws file of twsearch, or a KPuzzle JSON file of cubing.js. Every power of a move costs 1.
/// A census starts from the solved state.
#[derive(clap::Args, Clone, Debug)]
#[command(group = clap::ArgGroup::new("start").args(["scramble", "state", "batch"]))]
pub struct Args {
    /// The definition, or - for standard input
    file: PathBuf,

    /// Start from the goal after these moves, such as "R U2 F'"
    #[arg(long, value_name = "MOVES")]
    scramble: Option<String>,

    /// Start from each position in FILE: Scramble blocks, or a KPuzzle pattern
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,

    /// Count quarter turns: only a move and its inverse cost 1
    #[arg(long)]
    quarter: bool,

    /// Take one instance from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
}

impl Setup for Args {
    const NAME: &'static str = "twisty";
    const EXAMPLE: &'static str = "- --scramble R,U2,F,R2,U,F2,R";
    const CENSUS_EXAMPLE: &'static str = "-";
    const TABLE_EXAMPLE: Option<&'static str> = Some("-");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/twisty.tws"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let definition = read::definition(&self.file)?;
        let turns = turns::searched(&definition, self.quarter)
            .map_err(|error| error.in_file(file_name(&self.file)))?;
        let layout = Layout::new(&definition, &turns);
        match layout.len {
            ..=64 => self.visit(
                &Rules::<[u8; 64]>::new(definition, layout, turns, self.quarter, request)?,
                request,
                visitor,
            ),
            _ => self.visit(
                &Rules::<Vec<u8>>::new(definition, layout, turns, self.quarter, request)?,
                request,
                visitor,
            ),
        }
    }
}

impl Args {
    fn visit<S: Bytes>(
        &self,
        rules: &Rules<S>,
        request: &Request,
        visitor: &mut dyn Visitor,
    ) -> Result<(), LoadError> {
        let definition = &rules.definition;
        let has_start = self.scramble.is_some() || self.state.is_some() || self.batch.is_some();
        match request.verb {
            Verb::Census | Verb::Table if has_start => {
                return Err(InputError::new(
                    "this starts from the solved state, so give no scramble or position",
                )
                .into());
            }
            Verb::Solve | Verb::Check if !has_start => {
                return Err(InputError::new("there is no start: give --scramble, --state or --batch").into());
            }
            _ => {}
        }
        if let Some(path) = &self.state {
            return visit_states(path, rules, request, visitor);
        }
        let scramble = self.scramble.as_deref().unwrap_or_default();
        let place =
            |error: InputError| if self.batch.is_some() { error } else { error.in_file("--scramble") };
        Batch::new(self.batch.as_deref()).sharing(rules.bytes()).load(
            scramble,
            request,
            visitor,
            |text| Ok((definition.scrambled(text).map_err(place)?, text.to_owned())),
            |(position, scramble), labels, visitor| {
                visitor.visit_labelled(labels, &Twisty::new(rules, &position, &scramble, request))
            },
        )
    }
}

fn visit_states<S: Bytes>(
    path: &Path,
    rules: &Rules<S>,
    request: &Request,
    visitor: &mut dyn Visitor,
) -> Result<(), LoadError> {
    let text = read::text_of(path)?;
    let scrambles = || read::scrambles(&text, &rules.definition);
    let place = |error: InputError| error.in_file(file_name(path));
    match scrambles().count() {
        0 => return Err(place(InputError::new("there is no position")).into()),
        count => visitor.announce(count)?,
    }
    scrambles().zip(1..).for_each(|((name, _), number)| visitor.preview(&labels(number, &name)));
    let mut rest = scrambles().zip(1..).peekable();
    while rest.peek().is_some() {
        let some = Vec::from_iter(rest.by_ref().take(POSITIONS_AT_ONCE));
        visitor.visit_each(0..some.len(), request, rules.bytes(), &|index, _, visitor| {
            let ((name, position), number) = &some[index];
            match position {
                Ok(position) => {
                    visitor.visit_labelled(&labels(*number, name), &Twisty::new(rules, position, "", request))
                }
                Err(error) => visitor.reject(&labels(*number, name), place(error.clone())),
            }
        })?;
    }
    Ok(())
}

fn labels(number: u64, name: &str) -> [Fact<'_>; 2] {
    [Fact::number("scramble", number), Fact::text("name", name)]
}
