//! Loads a puzzle and makes a few of its moves. A search would take the time that the readers should have.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use fewest_puzzles::input::InputError;
use fewest_puzzles::{Fact, Puzzle, Request, Setup, Verb, Visitor};

const MOVES: usize = 8;
const INSTANCES: usize = 4;

/// Parses the words of `line`, with `file` in place of `FILE`.
pub fn arguments<A: clap::Args>(line: &str, file: &Path) -> A {
    let words = line.split(' ').map(|word| if word == "FILE" { file.as_os_str() } else { OsStr::new(word) });
    let command = A::augment_args(clap::Command::new("fuzz").no_binary_name(true));
    A::from_arg_matches(&command.get_matches_from(words)).unwrap()
}

pub fn stroll<A: Setup>(verb: Verb, line: &str, file: &Path) {
    let time_limit = Some(Duration::from_millis(20));
    let request = Request { verb, memory: 64 << 20, time_limit, ..Request::default() };
    if let Err(fault) = arguments::<A>(line, file).load(&request, &mut Stroller { left: INSTANCES }) {
        describe(&fault);
    }
}

fn describe(fault: &InputError) {
    assert!(!format!("{fault:#}").is_empty());
}

struct Stroller {
    left: usize,
}

impl Visitor for Stroller {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        self.left = self.left.checked_sub(1).ok_or_else(|| InputError::new("enough"))?;
        let (mut state, mut text) = (puzzle.start(), String::new());
        for turn in 0..MOVES {
            puzzle.write_state(&state, &mut text).unwrap();
            let _ = (puzzle.estimate(&state), puzzle.is_goal(&state));
            let (mut chosen, mut place) = (None, 0..);
            let moved = puzzle.moves(&state, &mut |step, next, _| {
                if place.next() <= Some(turn * 5 % 7) {
                    chosen = Some((step, next));
                }
            });
            let (Ok(()), Some((step, next))) = (moved, chosen) else { break };
            puzzle.write_move(&step, &mut text).unwrap();
            state = next;
        }
        Ok(())
    }

    fn reject(&mut self, _: &[Fact<'_>], fault: InputError) -> Result<(), InputError> {
        describe(&fault);
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        describe(&doubt);
    }
}
