//! A model as the engine and the command line see it.

mod answer;
mod explain;
mod look;
mod rank;
mod repeats;
mod state;
mod word;

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::sync::Arc;

use fewest::{Costs, Estimate, Fingerprint, Limits, Outcome, Reason, Search, Space};
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{
    Answer, Fact, LoadError, Notation, Puzzle, Query, Request, SearchError, SearchOptions, Verb, Visitor,
    Work, query,
};

use self::repeats::Repeats;
use self::state::{FEW_WORDS, Packing, State};
use self::word::Word;
use crate::analysis;
use crate::diagnostic::shorten;
use crate::executor::Executor;
use crate::model::Model;
use crate::program::Interpreter;
use crate::runtime_error::RuntimeError;

/// Hands the puzzle to `visitor`, with states of the narrowest type that holds them.
pub fn visit(
    model: &Model,
    labels: &[Fact<'_>],
    request: &Request,
    visitor: &mut dyn Visitor,
) -> Result<(), LoadError> {
    if request.needs_goal() && model.program.goal.is_none() {
        let error = InputError::new("the model has no `goal` line; only `census` needs none");
        return Err(error.in_file(&model.source.name).into());
    }
    let executor = &Executor::new(&model.program, model.unrolled.as_ref());
    match model.program.layout.words() {
        1 => visitor.visit_labelled(labels, &Instance::<Word>::new(model, executor)),
        2..=FEW_WORDS => visitor.visit_labelled(labels, &Instance::<[u64; FEW_WORDS]>::new(model, executor)),
        _ => visitor.visit_labelled(labels, &Instance::<Arc<[u64]>>::new(model, executor)),
    }
}

/// A lower bound on the cost to go from the state with these words, or `None` if no goal can be reached.
type Estimator<'a> = &'a (dyn Fn(&[u64]) -> Option<u64> + Sync);

struct Instance<'e, 'm, S> {
    model: &'m Model,
    executor: &'m Executor<'m>,
    /// When searching for the path to a runtime error: its state, which is then the only goal. Other states
    /// with errors are dead ends.
    sought: Option<S>,
    estimator: Option<Estimator<'e>>,
}

/// A label may depend on the state, so a move keeps that until its name is wanted.
struct MoveFrom<S> {
    index: usize,
    from: S,
}

impl<'m, S: State> Instance<'_, 'm, S> {
    fn new(model: &'m Model, executor: &'m Executor<'m>) -> Self {
        Self { model, executor, sought: None, estimator: None }
    }

    #[inline(always)]
    fn words<'s>(&self, state: &'s S) -> &'s [u64] {
        state.words(self.model.program.start.len())
    }

    fn name(&self, MoveFrom { index, from }: &MoveFrom<S>) -> String {
        Interpreter::new(&self.model.program, self.words(from)).name(*index)
    }

    /// The message for an `error` in `state`. `moves` lead there, if they are to be shown, and were found.
    fn report(&self, state: &S, error: &RuntimeError, moves: Option<Option<&[MoveFrom<S>]>>) -> InputError {
        let RuntimeError::Rules { diagnostic, during, .. } = error else {
            return InputError::new(error.to_string()).in_file(&self.model.source.name);
        };
        let mut notes = vec![explain::state_note(&self.model.program, self.words(state), *during)];
        notes.extend(moves.map(|moves| match moves {
            Some(moves) => explain::path_note(moves.len(), &|at| self.name(&moves[at])),
            None => "the moves that lead there were not found within the limits".into(),
        }));
        self.model.source.report(diagnostic, &notes)
    }

    /// A failed search returns no path, so this searches again, within what is left of its limits.
    fn path_to(&self, state: &S, limits: &Limits, request: &Request) -> Option<Vec<MoveFrom<S>>> {
        let seeker = Self { sought: Some(state.clone()), ..*self };
        let search =
            seeker.search().within(limits).memory_limit(request.memory.saturating_sub(self.model.bytes()));
        search.solve(query::starts(self, request)).ok().and_then(Outcome::into_path).map(|path| path.moves)
    }
}

impl<S: State> Space for Instance<'_, '_, S> {
    type State = S;
    type Move = MoveFrom<S>;
    type Cost = u64;
    type Error = RuntimeError;

    fn costs(&self) -> Costs {
        self.model.costs
    }

    #[inline(always)]
    fn moves(&self, state: &S, next: &mut impl FnMut(MoveFrom<S>, S, u64)) -> Result<(), RuntimeError> {
        let (rules, before) = ((&self.model.program, self.executor), self.words(state));
        let mut repeats = self.model.merges_repeats.then(Repeats::default);
        let made = self.executor.moves(
            before,
            #[inline(always)]
            |index, cost, words| {
                if !repeats.as_mut().is_some_and(|repeats| repeats.has(rules, before, index, words)) {
                    next(MoveFrom { index, from: state.clone() }, S::from_words(words), cost)
                }
            },
        );
        match made {
            Err(RuntimeError::Rules { .. }) if self.sought.is_some() => Ok(()),
            _ => made,
        }
    }

    #[inline]
    fn batch_moves(&self, states: &[S], next: &mut impl FnMut(usize, S, u64)) -> usize {
        let (rules, before) = ((&self.model.program, self.executor), |place| self.words(&states[place]));
        let (mut repeats, mut current) = (None, usize::MAX);
        self.executor.batch_moves((states.len(), before), |place, index, cost, words| {
            if self.model.merges_repeats && std::mem::replace(&mut current, place) != place {
                repeats = Some(Repeats::default());
            }
            if !repeats.as_mut().is_some_and(|repeats| repeats.has(rules, before(place), index, words)) {
                next(place, S::from_words(words), cost)
            }
        })
    }

    #[inline]
    fn is_goal(&self, state: &S) -> Result<bool, RuntimeError> {
        match &self.sought {
            Some(sought) => Ok(state == sought),
            None => self.executor.is_goal(self.words(state)),
        }
    }

    #[inline]
    fn estimate(&self, state: &S) -> Estimate<u64> {
        self.estimator.map_or(Estimate::Unknown, |estimate| {
            estimate(self.words(state)).map_or(Estimate::Hopeless, Estimate::AtLeast)
        })
    }

    fn reason_to_stop(error: &RuntimeError) -> Option<Reason> {
        if let RuntimeError::Stopped(reason) = error { Some(*reason) } else { None }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.sought.is_none().then(|| self.model.source.fingerprint())
    }
}

impl<S: State> Puzzle for Instance<'_, '_, S> {
    fn start(&self) -> S {
        S::from_words(&self.model.program.start)
    }

    fn starts(&self) -> Vec<S> {
        self.model.program.starts.iter().map(|start| S::from_words(start)).collect()
    }

    fn search(&self) -> Search<'_, Self> {
        let packing = Packing { words: self.model.program.start.len(), state: PhantomData };
        S::add_stores(Search::keyed(self).packed(packing), self.model)
    }

    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        answer::answer(self, query, options)
    }

    fn write_move(&self, step: &MoveFrom<S>, out: &mut impl Write) -> fmt::Result {
        out.write_str(&self.name(step))
    }

    fn notation(&self) -> Notation {
        Notation::Names
    }

    fn count_refusal(&self) -> Option<&'static str> {
        self.model.unrolled.as_ref().is_some_and(analysis::has_free_move).then_some("a move can cost 0")
    }

    fn distinguish(&self, state: &S) -> Option<Result<Vec<i64>, InputError>> {
        let Model { source, program, .. } = self.model;
        let note = || {
            format!(
                "that is in the state {}",
                shorten(&program.layout.state_text(self.words(state)), explain::LONGEST_STATE)
            )
        };
        Some(program.distinct(self.words(state))?.map_err(|fault| source.report(&fault, &[note()])))
    }

    fn state_json(&self, state: &S) -> Option<String> {
        Some(self.model.program.layout.state_json(self.words(state)))
    }

    fn explain(&self, state: &S, error: &RuntimeError, request: &Request) -> InputError {
        let moves = match error {
            // In `check`, the user gave the moves.
            RuntimeError::Rules { limits, .. } if request.verb != Verb::Check => {
                Some(self.path_to(state, limits, request))
            }
            _ => None,
        };
        self.report(state, error, moves.as_ref().map(Option::as_deref))
    }

    fn write_state(&self, state: &S, out: &mut impl Write) -> fmt::Result {
        out.write_str(&self.model.program.layout.state_text(self.words(state)))
    }

    fn look(&self, route: &[S]) -> Option<Look<'_, S>> {
        look::look(self.model, route)
    }

    fn drawing(&self, state: &S) -> Option<Vec<String>> {
        let words = self.words(state);
        let in_words = |cause| vec![self.model.program.layout.state_text(words), cause];
        Some(look::drawing(self.model, words)?.unwrap_or_else(in_words))
    }

    fn question(&self) -> Question {
        look::question(self.model)
    }

    fn title(&self) -> String {
        format!("the model {}", self.model.source.name)
    }

    fn input_bytes(&self) -> usize {
        self.model.bytes()
    }
}
