//! Rubik's cube and its kin, from the definitions of twsearch and cubing.js.

mod algorithm;
mod chain;
mod definition;
mod gather;
mod layout;
mod look;
mod machine;
mod numbering;
mod perimeter;
mod read;
mod rules;
mod sequences;
mod transformation;
mod turns;

use std::path::{Path, PathBuf};

use self::layout::Layout;
use self::machine::Bytes;
use self::rules::{Rules, Twisty};
use crate::input::{InputError, file_name};
use crate::{Batch, Fact, Request, Setup, Verb, Visitor};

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

    #[command(flatten)]
    batch: Batch,
}

impl Setup for Args {
    const NAME: &'static str = "twisty";
    const EXAMPLE: &'static str = "- --scramble R,U2,F,R2,U,F2,R";
    const CENSUS_EXAMPLE: &'static str = "-";
    const TABLE_EXAMPLE: Option<&'static str> = Some("-");
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/twisty.tws"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let definition = read::definition(&self.file)?;
        let turns = turns::searched(&definition, self.quarter)
            .map_err(|fault| fault.in_file(file_name(&self.file)))?;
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
    fn visit<S: Bytes, V: Visitor>(
        &self,
        rules: &Rules<S>,
        request: &Request,
        visitor: &mut V,
    ) -> Result<(), V::Error> {
        let definition = rules.definition();
        let has_start = self.scramble.is_some() || self.state.is_some() || self.batch.is_given();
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
            |fault: InputError| if self.batch.is_given() { fault } else { fault.in_file("--scramble") };
        self.batch.load(
            scramble,
            request,
            visitor,
            |text| definition.scrambled(text).map_err(place),
            |position, labels, visitor| {
                visitor.visit_labelled(labels, &Twisty::new(rules, &position, request))
            },
        )
    }
}

fn visit_states<S: Bytes, V: Visitor>(
    path: &Path,
    rules: &Rules<S>,
    request: &Request,
    visitor: &mut V,
) -> Result<(), V::Error> {
    let text = read::text_of(path)?;
    let scrambles = || read::scrambles(&text, rules.definition());
    let place = |fault: InputError| fault.in_file(file_name(path));
    match scrambles().count() {
        0 => return Err(place(InputError::new("there is no position")).into()),
        count => visitor.announce(count)?,
    }
    scrambles().zip(1..).for_each(|((name, _), number)| visitor.foresee(&labels(number, &name)));
    scrambles().zip(1..).try_for_each(|((name, position), number)| {
        let labels = labels(number, &name);
        match position {
            Ok(position) => visitor.visit_labelled(&labels, &Twisty::new(rules, &position, request)),
            Err(fault) => visitor.reject(&labels, place(fault)),
        }
    })
}

fn labels(number: u64, name: &str) -> [Fact<'_>; 2] {
    [Fact::number("scramble", number), Fact::text("name", name)]
}
