//! The KPuzzle JSON format.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::draft::{Body, Draft, Piece, turn};
use super::{find_set, put, untwisted};
use crate::input::{InputError, quote};
use crate::twisty::algorithm::Names;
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

/// A misspelt key would lose its numbers in silence, so none is passed over here.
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
    let (file, mut draft) = (parse::<KPuzzle>(text)?, Draft::default());
    draft.name = file.name.unwrap_or_default();
    for orbit in file.orbits {
        draft.add_set(&orbit.orbit_name, (orbit.num_pieces, orbit.num_orientations))?;
    }
    for (name, pieces) in file.default_pattern {
        let given = pieces.of(&draft.sets, &name).and_then(|(set, pieces)| draft.set_goal(set, &pieces));
        given.map_err(|fault| InputError::new(format!("in defaultPattern: {fault}")))?;
    }
    for (name, turns) in file.moves {
        let mut transformation = draft.identity();
        let turned = turns.into_iter().try_for_each(|(orbit, Turn { permutation, orientation_delta })| {
            let all = find_set(&draft.sets, &orbit).map_or(1, |set| draft.sets[set].orientations);
            let twists =
                |deltas: Vec<i64>| deltas.iter().map(|delta| delta.rem_euclid(all.into()) as u64).collect();
            let pieces = Pieces {
                pieces: permutation,
                orientation: orientation_delta.map(twists),
                orientation_mod: None,
            };
            let (set, pieces) = pieces.of(&draft.sets, &orbit)?;
            turn(&draft.sets[set], &pieces, 0, &mut transformation)
        });
        turned.map_err(|fault| InputError::new(format!("in the move {}: {fault}", quote(&name))))?;
        draft.add_move(&name, Body::Given(transformation), false)?;
    }
    for (name, text) in file.derived_moves.unwrap_or_default() {
        draft.add_move(&name, Body::Derived(text, None), false)?;
    }
    draft.finish(Some(0))
}

pub fn pattern(text: &str, definition: &Definition) -> Result<Position, InputError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Wrapped {
        pattern_data: Option<Pattern>,
    }
    let mut position = untwisted(definition);
    for (name, pieces) in parse::<Wrapped>(text)?.pattern_data.map_or_else(|| parse(text), Ok)? {
        let (set, mut pieces) = pieces.of(&definition.sets, &name)?;
        put(definition, set, &mut pieces, 0, &mut position)?;
    }
    Ok(position)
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
            return Err(sets[set].fault("has lists of different lengths"));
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
