//! Makes a model's moves: by the interpreter at first, and by machine code once that is worth its making.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use fewest::Reason;

use crate::mistake::{Mistake, Result};
use crate::native::{HEADER, Native, Room};
use crate::program::{Interpreter, Program};
use crate::unroll::Plan;

/// Compiling waits until the interpreter has taken this many steps for each node to compile.
const STEPS_PER_NODE: u64 = 200;
/// The same for the fixed cost of compiling.
const STEPS_TO_BEGIN: u64 = 100_000;

/// The search looks at its limits only every so many states. If those turn slow, it gets this long to do so.
const GRACE: Duration = Duration::from_millis(200);

/// Why the moves from a state could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// In the move with this index, or else in a goal.
    Rules { mistake: Mistake, during: Option<usize> },
    /// The search should have stopped long ago.
    Overdue(Reason),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules { mistake, .. } => &mistake.0.cause,
            Self::Overdue(_) => "the moves were cut off",
        })
    }
}

/// The interpreter's way through the moves from one state.
struct Walk<'a> {
    interpreter: Interpreter<'a>,
    /// The position of the first move that machine code has not given. Those before are made too, as their
    /// steps count towards the limit.
    first: usize,
    next: usize,
    result: Vec<u64>,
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
    /// Why the search should stop, if it should.
    halt: &'a (dyn Fn() -> Option<Reason> + Sync),
    halted_since: OnceLock<Instant>,
}

impl<'a> Machine<'a> {
    /// Without a plan, it only interprets.
    pub fn new(
        program: &'a Program,
        plan: Option<&'a Plan>,
        halt: &'a (dyn Fn() -> Option<Reason> + Sync),
    ) -> Self {
        let (order, size) = match plan {
            Some(plan) => plan.moves.iter().map(|outline| (outline.index, outline.size as u64)).collect(),
            None => ((0..program.moves.len()).collect(), Vec::new()),
        };
        let patience = STEPS_TO_BEGIN + STEPS_PER_NODE * size.iter().sum::<u64>();
        Self {
            program,
            plan,
            order,
            native: OnceLock::new(),
            steps: AtomicU64::new(0),
            patience,
            halt,
            halted_since: OnceLock::new(),
        }
    }

    /// Compiles now, unless that has been tried. Says whether there is machine code.
    pub fn compile(&self) -> bool {
        self.native
            .get_or_init(|| Native::compile(self.program, self.plan?, || (self.halt)().is_none()))
            .is_some()
    }

    /// Calls `each` with the index, the cost and the end of every move that applies.
    #[inline(always)]
    pub fn moves(&self, state: &[u64], mut each: impl FnMut(usize, u64, &[u64])) -> Result<(), Fault> {
        let mut room = Room::uninit();
        let (mut parts, mut walk) = match self.native() {
            Some(native) => (native.moves.iter(), None),
            None => ([].iter(), Some(self.walk(state, 0))),
        };
        // `each` is called from one place, so that it is inlined and its variables stay in registers.
        loop {
            let mut results = match (&mut walk, parts.next()) {
                (None, None) => return Ok(()),
                (None, Some(part)) => part.run(state, &mut room).unwrap_or_else(|| {
                    walk = Some(self.walk(state, part.first));
                    &[]
                }),
                (Some(walk), _) => match self.interpret_next(walk, state)? {
                    Some(result) => result,
                    None => return Ok(()),
                },
            };
            while let Some(result) = results.split_off(..HEADER + state.len()) {
                each(result[0] as usize, result[1], &result[HEADER..]);
            }
        }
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

    #[inline(never)]
    fn walk(&self, state: &[u64], first: usize) -> Box<Walk<'a>> {
        Box::new(Walk {
            interpreter: Interpreter::new(self.program, state),
            first,
            next: 0,
            result: Vec::new(),
        })
    }

    /// The result of the next move that applies, as machine code would write it.
    #[inline(never)]
    fn interpret_next<'w>(&self, walk: &'w mut Walk, state: &[u64]) -> Result<Option<&'w [u64]>, Fault> {
        if walk.next == 0 {
            self.heed_limits()?;
        }
        while let Some(&index) = self.order.get(walk.next) {
            walk.next += 1;
            let made = walk.interpreter.make_move(index, state);
            let cost = made.map_err(|mistake| Fault::Rules { mistake, during: Some(index) })?;
            if let Some(cost) = cost.filter(|_| walk.next > walk.first) {
                walk.result.splice(
                    ..,
                    [index as u64, cost].into_iter().chain(walk.interpreter.words.iter().copied()),
                );
                return Ok(Some(&walk.result));
            }
        }
        self.count_steps(walk.interpreter.steps);
        Ok(None)
    }

    #[inline(never)]
    fn interpret_goal(&self, state: &[u64]) -> Result<bool, Fault> {
        let Some(goal) = &self.program.goal else { return Ok(false) };
        self.heed_limits()?;
        let mut interpreter = Interpreter::new(self.program, state);
        let is_goal = interpreter.accepts(goal).map_err(|mistake| Fault::Rules { mistake, during: None })?;
        self.count_steps(interpreter.steps);
        Ok(is_goal)
    }

    fn heed_limits(&self) -> Result<(), Fault> {
        let overdue = (self.halt)().filter(|_| self.halted_since.get_or_init(Instant::now).elapsed() > GRACE);
        overdue.map_or(Ok(()), |reason| Err(Fault::Overdue(reason)))
    }

    fn count_steps(&self, steps: u64) {
        if self.native.get().is_none() && self.steps.fetch_add(steps, Relaxed) + steps > self.patience {
            self.compile();
        }
    }
}
