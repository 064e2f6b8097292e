//! Play without a terminal: a move or a word on each line.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use fewest_puzzle::input::{InputError, LONGEST_LINE, line_too_long};
use fewest_puzzle::{Fact, LoadError};
use fewest_verbs::{Format, Game, Position};

/// How long plain output waits for the distance. JSON waits until the search ends.
const DISTANCE_TIMEOUT: Duration = Duration::from_secs(1);

pub fn run(game: &mut Game<'_>, format: Format, labels: &[Fact<'_>]) -> Result<(), LoadError> {
    let patience = if format == Format::Json { Duration::MAX } else { DISTANCE_TIMEOUT };
    let report = |game: &mut Game<'_>, labels: &[Fact<'_>], shows_hint, refusal| {
        let outlook = game.outlook(patience)?;
        let mut position = Position::of(game, outlook)?;
        (position.shows_hint, position.refusal) = (shows_hint, refusal);
        Ok::<_, LoadError>(format.position(labels, &position, &mut io::stdout().lock())?)
    };
    report(game, labels, false, None)?;
    for number in 1.. {
        let Some(line) = read_line().map_err(|fault| fault.at_line(number).in_file("standard input"))? else {
            break;
        };
        for typed in line.trim_start_matches('\u{feff}').trim_end().split('\r').map(str::trim) {
            let word = if game.has_move(typed)? { String::new() } else { typed.to_lowercase() };
            let refusal = match &*word {
                "quit" => return Ok(()),
                "hint" => None,
                "undo" => game.undo(),
                "restart" => {
                    game.restart();
                    None
                }
                _ => game.make(typed)?,
            };
            report(game, &[], word == "hint", refusal)?;
        }
    }
    Ok(())
}

/// It reads no further than the line, since the next may be the reply to this one's result.
fn read_line() -> Result<Option<String>, InputError> {
    let (mut bytes, mut input) = (Vec::new(), io::stdin().lock().take(LONGEST_LINE as u64 + 1));
    match input.read_until(b'\n', &mut bytes).map_err(|error| InputError::new(error.to_string()))? {
        0 => Ok(None),
        length if length > LONGEST_LINE => Err(line_too_long()),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).into())),
    }
}
