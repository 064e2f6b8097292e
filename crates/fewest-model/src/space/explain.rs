//! Where in the search a fault came about.

use std::time::Instant;

use fewest::Outcome;
use fewest_puzzles::{Puzzle, Request, Verb};

use super::state::State;
use super::{Instance, Step};
use crate::mistake::{code, shorten};
use crate::program::Interpreter;

/// The most characters of a state that a message shows.
const LONGEST_STATE: usize = 2000;
/// The most moves that a message lists. Of more, it lists the first and the last.
const MOST_LISTED: usize = 200;

impl<S: State> Instance<'_, S> {
    /// The failing move, its state, and the moves that led there.
    pub(super) fn circumstances(&self, state: &S, during: Option<usize>, request: &Request) -> Vec<String> {
        let culprit = during.map_or("the goal is tested".into(), |index| {
            let name = Interpreter::new(&self.model.program, self.words(state)).default_name(index);
            format!("the move {} is made", code(&name))
        });
        let place = text(|out| self.write_state(state, out));
        let mut notes = vec![format!("{culprit} in the state {}", shorten(&place, LONGEST_STATE))];
        // Whoever is checking moves knows which they were.
        notes.extend((request.verb != Verb::Check).then(|| self.way_to(state, request)));
        notes
    }

    /// No search keeps the way to every state, so this one searches again, within what is left of the limits.
    fn way_to(&self, state: &S, request: &Request) -> String {
        let seeker = Self { sought: Some(state.clone()), ..*self };
        let memory = request.memory.saturating_sub(self.input_bytes());
        let mut search = seeker.search().memory_limit(memory).cancel(request.cancel.clone());
        if let Some(deadline) = self.deadline {
            search = search.time_limit(deadline.saturating_duration_since(Instant::now()));
        }
        let Ok(Outcome::Solved { path, .. }) = search.solve([self.start()]) else {
            return "the moves that lead there were not found within the limits".into();
        };
        let list = |moves: &[Step<S>]| {
            Vec::from_iter(moves.iter().map(|step| text(|out| self.write_move(step, out)))).join(", ")
        };
        match path.moves.len() {
            0 => "that is the start".into(),
            1..=MOST_LISTED => format!("these moves lead there: {}", list(&path.moves)),
            count => {
                let (first, last) = (&path.moves[..MOST_LISTED / 2], &path.moves[count - MOST_LISTED / 2..]);
                format!("{count} moves lead there: {}, ..., {}", list(first), list(last))
            }
        }
    }
}

fn text(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("a string takes any text");
    text
}
