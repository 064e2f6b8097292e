//! Loads a puzzle and makes a few of its moves. It does not search, so that the time goes to the readers.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynPuzzle, Fact, LoadError, Request, Setup, Verb, Visitor};

const MOVES: usize = 8;
const INSTANCES: usize = 4;

/// Parses the words of `line`, with `file` in place of `FILE`.
pub fn arguments<A: clap::Args>(line: &str, file: &Path) -> A {
    let words = line.split(' ').map(|word| if word == "FILE" { file.as_os_str() } else { OsStr::new(word) });
    let command = A::augment_args(clap::Command::new("fuzz").no_binary_name(true));
    A::from_arg_matches(&command.get_matches_from(words)).unwrap()
}

pub fn exercise<A: Setup + clap::Args>(verb: Verb, line: &str, file: &Path) {
    let time_limit = Some(Duration::from_millis(20));
    let request = Request { verb, memory: 64 << 20, time_limit, ..Request::default() };
    let mut player = Player { request: request.clone(), left: INSTANCES };
    let loaded = request.limits().scope(|| arguments::<A>(line, file).load(&request, &mut player));
    if let Err(LoadError::Input(fault)) = loaded {
        describe(&fault);
    }
}

fn describe(fault: &InputError) {
    assert!(!format!("{fault:#}").is_empty());
}

struct Player {
    request: Request,
    left: usize,
}

impl Visitor for Player {
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.left = self.left.checked_sub(1).ok_or(LoadError::Interrupted)?;
        let (mut path, mut text) = (puzzle.empty_path(&Request::default()), String::new());
        for turn in 0..MOVES {
            path.write_state(turn, &mut text);
            let _ = (path.estimate(), path.is_goal(&self.request));
            let mut place = 0..;
            match path.extend(&self.request, &mut |_, _| place.next() <= Some(turn * 5 % 7)) {
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(fault) => return Err(fault.into()),
            }
        }
        Ok(())
    }

    fn reject(&mut self, _: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
        describe(&fault);
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        describe(&doubt);
    }
}
