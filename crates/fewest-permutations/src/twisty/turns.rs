//! The moves of a metric: which powers there are, what they are called and what they cost.

use fewest_puzzle::input::{InputError, quote};

use super::algorithm::SIGNS;
use super::definition::Definition;
use super::transformation::Transformation;

/// The most moves that a search may try from one state.
const MAX_TURNS: u64 = 2048;
/// The highest amount that `check` accepts, where the search would not write it.
const HIGHEST_SPELLING: u64 = 12;

/// A power of a named move.
pub struct Turn {
    pub name: String,
    pub transformation: Transformation,
    pub cost: u32,
}

/// The moves that cost 1: every power of each solving move, or with `quarter` only it and its inverse.
pub fn searched(definition: &Definition, quarter: bool) -> Result<Vec<Turn>, InputError> {
    let mut turns = Vec::new();
    for (name, named) in definition.moves.iter().filter(|(_, named)| named.solves) {
        let order = named.transformation.order();
        let powers = if quarter { order.min(3) } else { order } - 1;
        if powers > MAX_TURNS - turns.len() as u64 {
            let name = quote(name);
            return Err(InputError::new(format!(
                "with the powers of {name}, there are more than {MAX_TURNS} moves"
            )));
        }
        // A power is named by its amount of least magnitude.
        let amounts = (1..=powers as i64)
            .map(|power| if 2 * power <= powers as i64 + 1 { power } else { power - powers as i64 - 1 });
        turns.extend(amounts.map(|amount| turn(definition, name, amount, 1)));
    }
    Ok(turns)
}

/// The other ways to write a power of a solving move, such as `R3`, `R2'` or `U2+`, or by an alias.
pub fn spellings(definition: &Definition, quarter: bool, searched: &[Turn]) -> Vec<Turn> {
    let mut turns = Vec::new();
    for (name, named) in &definition.moves {
        let order = named.transformation.order();
        let is_searched = |transformation: &Transformation| {
            searched.iter().any(|turn| turn.transformation == *transformation)
        };
        if !named.solves && !is_searched(&named.transformation) {
            continue;
        }
        for power in 1..order.min(HIGHEST_SPELLING + 1) {
            let cost = if quarter { power.min(order - power) as u32 } else { 1 };
            turns.extend([power as i64, -(power as i64)].map(|amount| turn(definition, name, amount, cost)));
            for (sign, stem, way) in
                SIGNS.iter().filter_map(|&(sign, end, way)| Some((sign, name.strip_suffix(end)?, way)))
            {
                let names =
                    [Some(format!("{stem}{power}{sign}")), (power == 1).then(|| format!("{stem}{sign}"))];
                let signed =
                    |spelling| Turn { name: spelling, ..turn(definition, name, way * power as i64, cost) };
                turns.extend(names.into_iter().flatten().map(signed));
            }
        }
    }
    turns.retain(|turn| searched.iter().all(|other| other.name != turn.name));
    turns
}

fn turn(definition: &Definition, name: &str, amount: i64, cost: u32) -> Turn {
    let digits = if amount.abs() == 1 { String::new() } else { amount.abs().to_string() };
    let suffix = digits + if amount < 0 { "'" } else { "" };
    // The parser prefers the longest name, so a power that would read as another move is bracketed.
    let is_taken =
        (1..=suffix.len()).any(|len| definition.moves.contains_key(&format!("{name}{}", &suffix[..len])));
    Turn {
        name: if is_taken { format!("({name}){suffix}") } else { format!("{name}{suffix}") },
        transformation: definition.moves[name].transformation.power(amount),
        cost,
    }
}
