//! The notes on a runtime error: the move, the state, and the path to it.

use std::ops::Range;

use crate::diagnostic::{code, shorten};
use crate::program::{Interpreter, Program};
use crate::runtime_error::During;

/// The most characters of a state that a message shows.
pub const LONGEST_STATE: usize = 2000;
/// The most moves that a message lists. Of more, it lists the first and the last.
const MAX_LISTED: usize = 200;

/// Names what failed, and the state.
pub fn state_note(program: &Program, state: &[u64], during: During) -> String {
    let action = match during {
        During::Move(index) => {
            format!("the move {} is made", code(&Interpreter::new(program, state).default_name(index)))
        }
        During::Goal => "the goal is tested".into(),
        During::Bound => "the bound is worked out".into(),
    };
    format!("{action} in the state {}", shorten(&program.layout.state_text(state), LONGEST_STATE))
}

/// Lists the `count` moves that lead to that state.
pub fn path_note(count: usize, name: &dyn Fn(usize) -> String) -> String {
    let list = |moves: Range<usize>| Vec::from_iter(moves.map(name)).join(", ");
    match count {
        0 => "that is the start".into(),
        1..=MAX_LISTED => format!("these moves lead there: {}", list(0..count)),
        _ => {
            let (first, last) = (list(0..MAX_LISTED / 2), list(count - MAX_LISTED / 2..count));
            format!("{count} moves lead there: {first}, ..., {last}")
        }
    }
}
