//! Solves from the player's state on another thread, and remembers what it found.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use fewest::{Cancel, Reason};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, DynCost, DynPuzzle, DynState, Request, SearchOptions, Solution};

use crate::search::{SearchResult, search};

/// How much of a solution is remembered. A player who follows it further is searched for again.
const MOVES_KEPT: usize = 4096;

/// What is known of the way from a state to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The search goes on.
    Searching,
    /// It gave up.
    Stopped(Reason),
    /// No goal can be reached.
    DeadEnd,
    /// A goal can be reached.
    Winnable {
        /// The least cost.
        to_go: DynCost,
        /// The first move of a cheapest solution, unless the state is a goal.
        hint: Option<String>,
        /// Whether this holds only if the model's own bound is right.
        assumes_bound: bool,
    },
}

/// The outlook of the state that was asked about, and then those of the states on its solution.
type Findings = Result<Vec<(DynState, Outlook)>, InputError>;

pub struct Oracle {
    known: HashMap<DynState, Outlook>,
    /// The state being searched from, and the switch that stops that search.
    pending: Option<(DynState, Cancel)>,
    questions: Sender<(DynState, Cancel)>,
    answers: Receiver<Findings>,
}

impl Oracle {
    /// Also gives the work for the other thread, which ends when the oracle is dropped.
    pub fn new<'a>(
        puzzle: &'a dyn DynPuzzle,
        options: SearchOptions<'a>,
    ) -> (Self, impl FnOnce() + Send + 'a) {
        let ((questions, asked), (found, answers)) = (mpsc::channel::<(DynState, Cancel)>(), mpsc::channel());
        let work = move || {
            for (state, cancel) in asked.iter().filter(|(_, cancel)| !cancel.is_cancelled()) {
                let request = &Request { start: Some(state.clone()), cancel, ..options.request.clone() };
                let result = search(puzzle, SearchOptions { request, ..options }, None);
                if !request.cancel.is_cancelled() {
                    _ = found.send(result.map(|result| findings(state, &result)));
                }
            }
        };
        (Self { known: HashMap::new(), pending: None, questions, answers }, work)
    }

    /// Begins to search from `state`, in place of any other, unless its outlook is known.
    pub fn ask(&mut self, state: DynState) {
        if !self.known.contains_key(&state)
            && self.pending.as_ref().is_none_or(|(pending, _)| *pending != state)
        {
            self.abandon();
            _ = self.questions.send(self.pending.insert((state, Cancel::new())).clone());
        }
    }

    /// Notes a move. None leads out of a dead end.
    pub fn follow(&mut self, from: &DynState, to: &DynState) {
        if self.known.get(from) == Some(&Outlook::DeadEnd) {
            self.known.insert(to.clone(), Outlook::DeadEnd);
        }
    }

    pub fn outlook(&mut self, state: &DynState, patience: Duration) -> Result<Outlook, InputError> {
        let began = Instant::now();
        while !self.known.contains_key(state) {
            let Ok(findings) = self.answers.recv_timeout(patience.saturating_sub(began.elapsed())) else {
                return Ok(Outlook::Searching);
            };
            for (state, outlook) in findings? {
                // An earlier hint stays, so that hints never lead round a cycle of free moves.
                let known = self.known.entry(state).or_insert(Outlook::Searching);
                if matches!(known, Outlook::Searching | Outlook::Stopped(_)) {
                    *known = outlook;
                }
            }
        }
        Ok(self.known[state].clone())
    }

    fn abandon(&mut self) {
        if let Some((_, cancel)) = self.pending.take() {
            cancel.cancel();
        }
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        self.abandon();
    }
}

fn findings(start: DynState, result: &SearchResult<'_>) -> Vec<(DynState, Outlook)> {
    let Answer::Solved(Solution { path, cost, .. }) = &result.answer else {
        return vec![(start, result.answer.stopped().map_or(Outlook::DeadEnd, Outlook::Stopped))];
    };
    let (mut found, mut to_go, assumes_bound) = (Vec::new(), *cost, result.work.assumes_bound);
    for index in 0..=path.moves().min(MOVES_KEPT) {
        let hint = (index < path.moves()).then(|| path.move_name(index));
        let step = hint.as_ref().and_then(|_| path.move_cost(index));
        found.push((path.state(index), Outlook::Winnable { to_go, hint, assumes_bound }));
        let Some(step) = step else { break };
        to_go = to_go.saturating_sub(step);
    }
    found
}
