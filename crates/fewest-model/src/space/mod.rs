//! A model as the engine and the command line see it.

mod explain;
pub mod facts;
mod look;
mod rank;
pub mod state;

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::time::Instant;

use fewest::{Costs, Fingerprint, Reason, Search, Space};
use fewest_puzzles::input::InputError;
use fewest_puzzles::look::Look;
use fewest_puzzles::{Notation, Puzzle, Request};

use self::state::{Packing, State};
use crate::machine::{Fault, Machine};
use crate::model::Model;
use crate::program::Interpreter;

pub struct Instance<'m, S> {
    pub model: &'m Model,
    pub machine: &'m Machine<'m>,
    pub deadline: Option<Instant>,
    /// To retrace the way to a fault: the one goal. Faults are then dead ends.
    pub sought: Option<S>,
}

/// A label may depend on the state, so a move keeps that until its name is wanted.
pub struct Step<S> {
    index: usize,
    from: S,
}

impl<S: State> Instance<'_, S> {
    #[inline(always)]
    fn words<'s>(&self, state: &'s S) -> &'s [u64] {
        state.words(self.model.program.start.len())
    }
}

impl<S: State> Space for Instance<'_, S> {
    type State = S;
    type Move = Step<S>;
    type Cost = u64;
    type Error = Fault;

    fn costs(&self) -> Costs {
        self.model.costs
    }

    #[inline(always)]
    fn moves(&self, state: &S, next: &mut impl FnMut(Step<S>, S, u64)) -> Result<(), Fault> {
        let made = self.machine.moves(
            self.words(state),
            #[inline(always)]
            |index, cost, words| next(Step { index, from: state.clone() }, S::from_words(words), cost),
        );
        made.or_else(|fault| if self.sought.is_some() { Ok(()) } else { Err(fault) })
    }

    #[inline]
    fn is_goal(&self, state: &S) -> Result<bool, Fault> {
        match &self.sought {
            Some(sought) => Ok(state == sought),
            None => self.machine.is_goal(self.words(state)),
        }
    }

    fn reason_to_stop(fault: &Fault) -> Option<Reason> {
        if let Fault::Overdue(reason) = fault { Some(*reason) } else { None }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.sought.is_none().then(|| self.model.source.fingerprint())
    }
}

impl<S: State> Puzzle for Instance<'_, S> {
    fn start(&self) -> S {
        S::from_words(&self.model.program.start)
    }

    fn search(&self) -> Search<'_, Self> {
        let packing = Packing { words: self.model.program.start.len(), state: PhantomData };
        S::offer_more(Search::new(self).packed(packing), self)
    }

    fn write_move(&self, Step { index, from }: &Step<S>, out: &mut impl Write) -> fmt::Result {
        out.write_str(&Interpreter::new(&self.model.program, self.words(from)).name(*index))
    }

    fn notation(&self) -> Notation {
        Notation::Names
    }

    fn count_refusal(&self) -> Option<&'static str> {
        self.model.plan.as_ref().is_some_and(facts::has_free_move).then_some("a move can cost 0")
    }

    fn explain(&self, state: &S, fault: &Fault, request: &Request) -> InputError {
        match fault {
            Fault::Rules { mistake, during } => {
                self.model.source.report(mistake, &self.circumstances(state, *during, request))
            }
            Fault::Overdue(_) => InputError::new(fault.to_string()).in_file(&self.model.source.name),
        }
    }

    fn write_state(&self, state: &S, out: &mut impl Write) -> fmt::Result {
        self.model.program.layout.write_state(self.words(state), out)
    }

    fn look(&self, _: &[S]) -> Option<Look<'_, S>> {
        look::look(&self.model.program.layout)
    }

    fn input_bytes(&self) -> usize {
        self.model.bytes()
    }
}
