//! Makes a model's moves, in the fastest of the [`Tiers`] so far.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use fewest::Limits;

use crate::bytecode::{LANES, Machine};
use crate::diagnostic::{Result, Span};
use crate::native::{HEADER, Native, ResultBuffer};
use crate::program::{Interpreter, Move, Program};
use crate::runtime_error::{During, RuntimeError};
use crate::tiers::Tiers;
use crate::unroll::UnrolledProgram;

/// About how long a step of the interpreter takes. Generic code counts no steps, so its time is turned into them.
const NANOSECONDS_PER_STEP: u128 = 4;

/// The steps that the interpreter may take after the search's limits have passed: about a fifth of a second.
/// That lets the search stop at its own next check, or replay a path that it has found, unless moves are slow.
const GRACE_STEPS: u64 = 50_000_000;

/// The progress through the moves from one state, one move at a time.
struct Cursor<'a> {
    /// Makes the moves, unless it bails out to the interpreter. With the time at which it began.
    generic: Option<(&'a Native<'a>, Instant)>,
    interpreter: Interpreter<'a>,
    /// The position of the first move that machine code has not given. Those before are made too, as their
    /// steps count towards the limit.
    first: usize,
    next: usize,
    result: Vec<u64>,
}

pub struct Executor<'a> {
    program: &'a Program,
    pub tiers: Tiers<'a>,
    /// The indices of the moves. Every tier keeps to this order.
    order: Vec<usize>,
    /// The steps taken after the search's limits had passed.
    late_steps: AtomicU64,
}

impl<'a> Executor<'a> {
    pub fn new(program: &'a Program, unrolled: Option<&'a UnrolledProgram>) -> Self {
        let order = match unrolled {
            Some(unrolled) => unrolled.moves.iter().map(|mv| mv.index).collect(),
            None => (0..program.moves.len()).collect(),
        };
        Self { program, tiers: Tiers::new(program, unrolled), order, late_steps: AtomicU64::new(0) }
    }

    /// Calls `each` with the index, the cost and the successor of every move that applies.
    #[inline(always)]
    pub fn moves(&self, state: &[u64], mut each: impl FnMut(usize, u64, &[u64])) -> Result<(), RuntimeError> {
        let mut buffer = ResultBuffer::uninit();
        let (mut groups, mut cursor) = match self.tiers.specialised() {
            Some(native) => (native.moves.iter(), None),
            None => ([].iter(), Some(self.cursor(state, 0, self.tiers.generic()))),
        };
        // `each` is called from one place, so that it is inlined and its variables stay in registers.
        loop {
            let mut results = match (&mut cursor, groups.next()) {
                (None, None) => return Ok(()),
                (None, Some(group)) => group.run(state, &mut buffer).unwrap_or_else(|| {
                    cursor = Some(self.cursor(state, group.first, None));
                    &[]
                }),
                (Some(cursor), _) => match self.next_result(cursor, state)? {
                    Some(result) => result,
                    None => return Ok(()),
                },
            };
            while let Some(result) = results.split_off(..HEADER + state.len()) {
                each(result[0] as usize, result[1], &result[HEADER..]);
            }
        }
    }

    /// Makes the moves of the first few of `count` states, if bytecode is the best way, and returns how many those
    /// are. `state` gives each by its place. `each` is called with the place, and then as by [`moves`](Self::moves).
    #[inline(always)]
    pub fn batch_moves<'s>(
        &self,
        (count, state): (usize, impl Fn(usize) -> &'s [u64]),
        mut each: impl FnMut(usize, usize, u64, &[u64]),
    ) -> usize {
        let (mut done, mut machine, mut words) = (0, None, Vec::new());
        while let lanes @ 2.. = LANES.min(count - done)
            && let Some(code) = self.tiers.bytecode_for(lanes, LANES)
        {
            words.clear();
            words.extend((done..done + lanes).flat_map(&state));
            let machine = machine.get_or_insert_with(|| Machine::<LANES>::new(code));
            if !machine.run(&words) {
                break;
            }
            for (lane, result) in machine.by_state() {
                each(done + lane, result[0] as usize, result[1], &result[HEADER..]);
            }
            self.tiers.count_bytecode(code, LANES);
            done += lanes;
        }
        done
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &[u64]) -> Result<bool, RuntimeError> {
        let mut buffer = ResultBuffer::uninit();
        match self.tiers.best().and_then(|native| native.goal.run(state, &mut buffer)) {
            Some(results) => Ok(!results.is_empty()),
            None => self.interpret_goal(state),
        }
    }

    /// The greatest of the model's own lower bounds on the cost to go, or 0.
    #[inline(always)]
    pub fn bound(&self, state: &[u64]) -> Result<u64, RuntimeError> {
        if self.program.bounds.is_empty() {
            return Ok(0);
        }
        let mut buffer = ResultBuffer::uninit();
        match self.tiers.best().and_then(|native| native.bound.as_ref()?.run(state, &mut buffer)) {
            Some(result) => Ok(result[1]),
            None => Ok(self.interpret_bound(state)?.map_or(0, |(bound, _)| bound)),
        }
    }

    /// Fails if a `bound` line is above `cost_to_go`, for which a goal can be reached from `state`.
    pub fn check_bound(&self, state: &[u64], cost_to_go: u64) -> Result<(), RuntimeError> {
        if self.bound(state)? <= cost_to_go {
            return Ok(());
        }
        self.interpret_bound(state)?.map_or(Ok(()), |(bound, line)| {
            let error =
                line.error(format!("this bound is {bound} where a goal can be reached for {cost_to_go}"));
            Err(RuntimeError::rules(
                error.help("a bound may never be more than the cost to go"),
                During::Bound,
            ))
        })
    }

    #[inline(never)]
    fn cursor<'c>(&'c self, state: &[u64], first: usize, generic: Option<&'c Native>) -> Box<Cursor<'c>> {
        let interpreter = Interpreter::new(self.program, state);
        let generic = generic.map(|generic| (generic, Instant::now()));
        Box::new(Cursor { generic, interpreter, first, next: 0, result: Vec::new() })
    }

    /// The results of the next moves that apply, as specialised code would write them.
    #[inline(never)]
    fn next_result<'w>(
        &self,
        cursor: &'w mut Cursor,
        state: &[u64],
    ) -> Result<Option<&'w [u64]>, RuntimeError> {
        if self.run_bytecode(cursor, state)
            || self.run_next(cursor, state)
            || self.interpret_next(cursor, state)?
        {
            return Ok(Some(&cursor.result));
        }
        let steps = match cursor.generic {
            Some((_, began)) => (began.elapsed().as_nanos() / NANOSECONDS_PER_STEP) as u64,
            None => cursor.interpreter.steps,
        };
        self.count_steps(steps).map(|()| None)
    }

    /// Whether bytecode has put all the results in `cursor`, which has had none yet.
    fn run_bytecode(&self, cursor: &mut Cursor, state: &[u64]) -> bool {
        let is_fresh = (cursor.first, cursor.next) == (0, 0);
        let Some(code) = is_fresh.then(|| self.tiers.bytecode_for(1, 1)).flatten() else { return false };
        let mut machine = Machine::<1>::new(code);
        if !machine.run(state) {
            return false;
        }
        (cursor.result, cursor.next) = (machine.results, self.order.len());
        self.tiers.count_bytecode(code, 1);
        !cursor.result.is_empty()
    }

    /// Whether generic code has put another result in `cursor`.
    fn run_next(&self, cursor: &mut Cursor, state: &[u64]) -> bool {
        let Some((generic, _)) = cursor.generic else { return false };
        let mut buffer = ResultBuffer::uninit();
        while let Some(&index) = self.order.get(cursor.next) {
            let Move { rule, arguments } = &self.program.moves[index];
            let Some(result) = generic.moves[*rule].run_with(state, arguments, &mut buffer) else {
                (cursor.generic, cursor.first, cursor.next) = (None, cursor.next, 0);
                break;
            };
            cursor.next += 1;
            if !result.is_empty() {
                result.clone_into(&mut cursor.result);
                cursor.result[0] = index as u64;
                return true;
            }
        }
        false
    }

    /// Whether the interpreter has put another result in `cursor`.
    fn interpret_next(&self, cursor: &mut Cursor, state: &[u64]) -> Result<bool, RuntimeError> {
        while let Some(&index) = self.order.get(cursor.next) {
            cursor.next += 1;
            let cost = match cursor.interpreter.make_move(index, state) {
                Ok(cost) => cost,
                Err(diagnostic) => {
                    // The search for a path to an error goes on past other errors, which may be slow too.
                    self.count_steps(cursor.interpreter.steps)?;
                    return Err(RuntimeError::rules(diagnostic, During::Move(index)));
                }
            };
            if let Some(cost) = cost.filter(|_| cursor.next > cursor.first) {
                cursor.result.splice(
                    ..,
                    [index as u64, cost].into_iter().chain(cursor.interpreter.words.iter().copied()),
                );
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn interpret_goal(&self, state: &[u64]) -> Result<bool, RuntimeError> {
        let Some(goal) = &self.program.goal else { return Ok(false) };
        let mut interpreter = Interpreter::new(self.program, state);
        let is_goal =
            interpreter.accepts(goal).map_err(|diagnostic| RuntimeError::rules(diagnostic, During::Goal))?;
        self.count_steps(interpreter.steps)?;
        Ok(is_goal)
    }

    #[inline(never)]
    fn interpret_bound(&self, state: &[u64]) -> Result<Option<(u64, Span)>, RuntimeError> {
        let mut interpreter = Interpreter::new(self.program, state);
        let bound = interpreter
            .greatest_bound()
            .map_err(|diagnostic| RuntimeError::rules(diagnostic, During::Bound))?;
        self.count_steps(interpreter.steps)?;
        Ok(bound)
    }

    /// Specialised code does not check the limits. It bails out to the interpreter wherever moves are slow.
    fn count_steps(&self, steps: u64) -> Result<(), RuntimeError> {
        if let Err(reason) = Limits::current().check()
            && self.late_steps.fetch_add(steps, Relaxed) > GRACE_STEPS
        {
            return Err(RuntimeError::Stopped(reason));
        }
        self.tiers.count(steps);
        Ok(())
    }
}
