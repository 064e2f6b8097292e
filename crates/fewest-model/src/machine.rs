//! Makes a model's moves: by the interpreter at first, and by machine code once that is worth its making.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::mistake::{Mistake, Result};
use crate::native::{HEADER, Native, Room};
use crate::program::{Interpreter, Program};
use crate::unroll::Plan;

/// Compiling a node takes about four times as long as this many steps of the interpreter.
const STEPS_PER_NODE: u64 = 200;
/// The same for what compiling anything at all takes.
const STEPS_TO_BEGIN: u64 = 100_000;

/// The rules failed in some state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) mistake: Mistake,
    /// The index of the move, unless it was in a goal.
    pub(crate) during: Option<usize>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mistake.0.cause)
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    plan: Option<&'a Plan>,
    /// The indices of the moves. Both ways of making them keep to this order.
    order: Vec<usize>,
    native: OnceLock<Option<Native<'a>>>,
    steps: AtomicU64,
    /// The steps after which to compile.
    patience: u64,
    /// Whether the search is still going on.
    is_wanted: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Machine<'a> {
    /// Without a plan, it only interprets.
    pub fn new(
        program: &'a Program,
        plan: Option<&'a Plan>,
        is_wanted: &'a (dyn Fn() -> bool + Sync),
    ) -> Self {
        let (order, size) = match plan {
            Some(plan) => plan.moves.iter().map(|outline| (outline.index, outline.size as u64)).collect(),
            None => ((0..program.moves.len()).collect(), Vec::new()),
        };
        let patience = STEPS_TO_BEGIN + STEPS_PER_NODE * size.iter().sum::<u64>();
        Self { program, plan, order, native: OnceLock::new(), steps: AtomicU64::new(0), patience, is_wanted }
    }

    /// Compiles now, unless that has been tried. Says whether there is machine code.
    pub fn compile(&self) -> bool {
        self.native.get_or_init(|| Native::compile(self.program, self.plan?, self.is_wanted)).is_some()
    }

    /// Calls `each` with the index, the cost and the end of every move that applies.
    #[inline(always)]
    pub fn moves(&self, state: &[u64], mut each: impl FnMut(usize, u64, &[u64])) -> Result<(), Fault> {
        let Some(native) = self.native() else { return self.interpret(state, 0, &mut each) };
        let mut room = Room::uninit();
        for part in &native.moves {
            let Some(results) = part.run(state, &mut room) else {
                return self.interpret(state, part.first, &mut each);
            };
            for result in results.chunks_exact(HEADER + state.len()) {
                each(result[0] as usize, result[1], &result[HEADER..]);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &[u64]) -> Result<bool, Fault> {
        let mut room = Room::uninit();
        match self.native().and_then(|native| native.goal.run(state, &mut room)) {
            Some(results) => Ok(!results.is_empty()),
            None => self.interpret_goal(state),
        }
    }

    #[inline(always)]
    fn native(&self) -> Option<&Native<'a>> {
        self.native.get()?.as_ref()
    }

    /// Shows the moves from position `first` on. The others are made too, as their steps count.
    #[inline(never)]
    fn interpret(
        &self,
        state: &[u64],
        first: usize,
        each: &mut dyn FnMut(usize, u64, &[u64]),
    ) -> Result<(), Fault> {
        let mut interpreter = Interpreter::new(self.program, state);
        for (position, &index) in self.order.iter().enumerate() {
            let cost = interpreter
                .make_move(index, state)
                .map_err(|mistake| Fault { mistake, during: Some(index) })?;
            if let Some(cost) = cost.filter(|_| position >= first) {
                each(index, cost, &interpreter.words);
            }
        }
        self.count_steps(interpreter.steps);
        Ok(())
    }

    #[inline(never)]
    fn interpret_goal(&self, state: &[u64]) -> Result<bool, Fault> {
        let Some(goal) = &self.program.goal else { return Ok(false) };
        let mut interpreter = Interpreter::new(self.program, state);
        let is_goal = interpreter.accepts(goal).map_err(|mistake| Fault { mistake, during: None })?;
        self.count_steps(interpreter.steps);
        Ok(is_goal)
    }

    fn count_steps(&self, steps: u64) {
        if self.native.get().is_none() && self.steps.fetch_add(steps, Relaxed) + steps > self.patience {
            self.compile();
        }
    }
}
