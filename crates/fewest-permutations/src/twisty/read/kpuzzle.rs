//! The KPuzzle JSON format.

use fewest_puzzle::input::{InputError, quote};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::builder::{Body, DefinitionBuilder, Piece, turn};
use super::position::{find_set, put, untwisted};
use crate::twisty::algorithm::MoveResolver;
use crate::twisty::definition::{Definition, Position, Set};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct KPuzzle {
    name: Option<String>,
    orbits: Vec<Orbit>,
    default_pattern: Pattern,
    moves: IndexMap<String, IndexMap<String, Turn>>,
    derived_moves: Option<IndexMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: u64,
    num_orientations: u64,
}

type Pattern = IndexMap<String, Pieces>;

/// Unknown keys are refused, since a misspelt one would silently lose its numbers.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Pieces {
    pieces: Vec<u64>,
    orientation: Option<Vec<u64>>,
    orientation_mod: Option<Vec<u64>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Turn {
    permutation: Vec<u64>,
    orientation_delta: Option<Vec<i64>>,
}

pub fn definition(text: &str) -> Result<Definition, InputError> {
    let (file, mut builder) = (parse::<KPuzzle>(text)?, DefinitionBuilder::default());
    builder.name = file.name.unwrap_or_default();
    for orbit in file.orbits {
        builder.add_set(&orbit.orbit_name, (orbit.num_pieces, orbit.num_orientations))?;
    }
    for (name, pieces) in without_spares(file.default_pattern, &builder.sets) {
        let given = pieces.of(&builder.sets, &name).and_then(|(set, pieces)| builder.set_goal(set, &pieces));
        given.map_err(|error| InputError::new(format!("in defaultPattern: {error}")))?;
    }
    // A name that is among both is the move.
    let mut derived_moves = file.derived_moves.unwrap_or_default();
    derived_moves.retain(|name, _| !file.moves.contains_key(name));
    for (name, turns) in file.moves {
        let mut transformation = builder.identity();
        let turned = without_spares(turns, &builder.sets).into_iter().try_for_each(
            |(orbit, Turn { permutation, orientation_delta })| {
                let all = find_set(&builder.sets, &orbit).map_or(1, |set| builder.sets[set].orientations);
                let twists = |deltas: Vec<i64>| {
                    deltas.iter().map(|delta| delta.rem_euclid(all.into()) as u64).collect()
                };
                let pieces = Pieces {
                    pieces: permutation,
                    orientation: orientation_delta.map(twists),
                    orientation_mod: None,
                };
                let (set, pieces) = pieces.of(&builder.sets, &orbit)?;
                turn(&builder.sets[set], &pieces, 0, &mut transformation)
            },
        );
        turned.map_err(|error| InputError::new(format!("in the move {}: {error}", quote(&name))))?;
        builder.add_move(&name, Body::Given(transformation), false)?;
    }
    for (name, text) in derived_moves {
        builder.add_move(&name, Body::Derived(text, None), false)?;
    }
    builder.finish("kpuzzle", Some(0))
}

pub fn pattern(text: &str, definition: &Definition) -> Result<Position, InputError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Wrapped {
        pattern_data: Option<Pattern>,
    }
    let mut position = untwisted(definition);
    let pattern = parse::<Wrapped>(text)?.pattern_data.map_or_else(|| parse(text), Ok)?;
    for (name, pieces) in without_spares(pattern, &definition.sets) {
        let (set, mut pieces) = pieces.of(&definition.sets, &name)?;
        put(definition, set, &mut pieces, 0, &mut position)?;
    }
    Ok(position)
}

/// Drops the orbits that are not declared, as cubing.js does, unless one of them may be a declared one misspelt.
fn without_spares<T>(mut orbits: IndexMap<String, T>, sets: &[Set]) -> IndexMap<String, T> {
    if sets.iter().all(|set| orbits.contains_key(&set.name)) {
        orbits.retain(|name, _| sets.iter().any(|set| set.name == *name));
    }
    orbits
}

impl Pieces {
    /// The place of the set that is called `name`, and what is in each of its slots.
    fn of(self, sets: &[Set], name: &str) -> Result<(usize, Vec<Piece>), InputError> {
        let set = find_set(sets, name)
            .ok_or_else(|| InputError::new(format!("{} is not an orbit", quote(name))))?;
        let len = self.pieces.len();
        let [twists, mods] =
            [self.orientation, self.orientation_mod].map(|row| row.unwrap_or_else(|| vec![0; len]));
        if twists.len() != len || mods.len() != len {
            return Err(sets[set].error("has lists of different lengths"));
        }
        let piece = |at: usize| {
            let twist = sets[set].twist(twists[at])?;
            Ok(Piece {
                number: self.pieces[at],
                twist,
                orientations: Some(mods[at]).filter(|&given| given != 0),
            })
        };
        Ok((set, (0..len).map(piece).collect::<Result<_, InputError>>()?))
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        InputError::new(format!("this is not KPuzzle JSON at column {}: {cause}", error.column()))
            .at_line(error.line() as u64)
    })
}
