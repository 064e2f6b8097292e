//! When to compile. A model is interpreted at first, and each tier of machine code is made once the search has
//! spent about as long as making it takes. A small model skips the generic tier. Bytecode costs next to nothing to
//! make, so it is used from the start wherever it should be faster.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::bytecode::{Bytecode, LANES};
use crate::native::Native;
use crate::program::{Interpreter, Program};
use crate::unroll::{GenericProgram, UnrolledProgram};

/// The fixed cost of compiling, in steps of the interpreter.
const STEPS_TO_BEGIN: u64 = 100_000;
/// The cost of compiling a node.
const STEPS_PER_NODE: u64 = 3000;
/// This many nodes compile in about 20 ms.
const MAX_SMALL_NODES: u64 = 2000;
/// Little is lost by compiling a small program early: after this many steps for each of its instructions.
const STEPS_PER_SMALL_INSTRUCTION: u64 = 200;
/// Specialising gains less over generic code as it grows. So for each this many nodes, it waits as long again.
const NODES_PER_WAIT: u64 = 20_000;

/// The instructions of bytecode that take as long as a step, for one state and for each state of a full batch.
const INSTRUCTIONS_FOR_ONE: u64 = 2;
const INSTRUCTIONS_IN_BATCH: u64 = 16;
/// How many times as fast as the interpreter machine code is, roughly.
const GENERIC_SPEEDUP: u64 = 4;
const SPECIALISED_SPEEDUP: u64 = 12;
/// The search's own steps for each state.
const SEARCH_STEPS: u64 = 12;

pub struct Tiers<'a> {
    program: &'a Program,
    unrolled: Option<&'a UnrolledProgram>,
    /// The steps after which to compile `unrolled`.
    threshold: u64,
    /// How many times as long that waits if there is generic code.
    waits: u64,
    /// With the steps after which to compile it. `None` if it would not pay.
    generic_program: OnceLock<Option<(GenericProgram, u64)>>,
    bytecode: OnceLock<Option<Bytecode<'a>>>,
    interpreted: OnceLock<u64>,
    generic: OnceLock<Option<Native<'a>>>,
    specialised: OnceLock<Option<Native<'a>>>,
    steps: AtomicU64,
    /// The steps that were not taken in bytecode.
    slow_steps: AtomicU64,
}

impl<'a> Tiers<'a> {
    pub fn new(program: &'a Program, unrolled: Option<&'a UnrolledProgram>) -> Self {
        let nodes = unrolled.map_or(u64::MAX, nodes);
        Self {
            program,
            unrolled,
            threshold: unrolled.map_or(u64::MAX, threshold),
            waits: 1 + nodes / NODES_PER_WAIT,
            generic_program: if nodes <= MAX_SMALL_NODES { OnceLock::from(None) } else { OnceLock::new() },
            bytecode: OnceLock::new(),
            interpreted: OnceLock::new(),
            generic: OnceLock::new(),
            specialised: OnceLock::new(),
            steps: AtomicU64::new(0),
            slow_steps: AtomicU64::new(0),
        }
    }

    /// Stays at one tier: `generic` if it is given, and else the interpreter.
    #[cfg(test)]
    pub fn fixed(program: &'a Program, generic: Option<&GenericProgram>) -> Self {
        let generic = generic.and_then(|generic| Native::compile_generic(program, generic)).into();
        Self { generic, specialised: None.into(), ..Self::new(program, None) }
    }

    /// Bytecode, if it is the best way to make the moves of `states` states in a run with this many `lanes`.
    pub fn bytecode_for(&self, states: usize, lanes: usize) -> Option<&Bytecode<'a>> {
        let code = self.specialised().is_none().then(|| self.bytecode())??;
        let one_by_one = bytecode_steps(code, 1).min(self.interpreted() / GENERIC_SPEEDUP);
        (bytecode_steps(code, lanes) <= one_by_one * states as u64).then_some(code)
    }

    /// Roughly the plain search's steps for each state. Bytecode counts only if it lasts for the first `span` steps.
    pub fn steps_per_state(&self, span: u64) -> u64 {
        let lasting = self.bytecode().filter(|_| self.threshold > span);
        let in_batch = lasting.map_or(u64::MAX, |code| bytecode_steps(code, LANES) / LANES as u64);
        SEARCH_STEPS + in_batch.min(self.interpreted() / SPECIALISED_SPEEDUP)
    }

    fn bytecode(&self) -> Option<&Bytecode<'a>> {
        self.bytecode.get_or_init(|| Bytecode::new(self.program, self.unrolled?)).as_ref()
    }

    /// The interpreter's steps for the moves from the start.
    fn interpreted(&self) -> u64 {
        *self.interpreted.get_or_init(|| {
            let Program { start, moves, .. } = self.program;
            let mut interpreter = Interpreter::new(self.program, start);
            (0..moves.len()).for_each(|index| _ = interpreter.make_move(index, start));
            interpreter.steps
        })
    }

    /// Counts a run of `code`. It leads only to the last tier, since it was judged to beat the generic one.
    pub fn count_bytecode(&self, code: &Bytecode, lanes: usize) {
        self.count_toward_specialised(bytecode_steps(code, lanes));
    }

    /// A function for each rule, which takes a move's arguments.
    #[inline(always)]
    pub fn generic(&self) -> Option<&Native<'a>> {
        self.generic.get()?.as_ref()
    }

    /// Code for each move.
    #[inline(always)]
    pub fn specialised(&self) -> Option<&Native<'a>> {
        self.specialised.get()?.as_ref()
    }

    /// The fastest so far.
    #[inline(always)]
    pub fn best(&self) -> Option<&Native<'a>> {
        self.specialised().or_else(|| self.generic())
    }

    /// Compiles the last tier now, unless that has been tried. Returns whether there is machine code.
    pub fn specialise(&self) -> bool {
        self.specialised.get_or_init(|| Native::compile(self.program, self.unrolled?)).is_some()
    }

    /// Counts work done below the last tier, and compiles what is due.
    pub fn count(&self, steps: u64) {
        if self.count_toward_specialised(steps) {
            return;
        }
        let steps = self.slow_steps.fetch_add(steps, Relaxed) + steps;
        if steps > STEPS_TO_BEGIN
            && let Some((generic, threshold)) = self.generic_program.get_or_init(|| self.plan_generic())
            && steps > *threshold
        {
            self.generic.get_or_init(|| Native::compile_generic(self.program, generic));
        }
    }

    /// Returns whether the last tier has been tried.
    fn count_toward_specialised(&self, steps: u64) -> bool {
        let waits = if self.generic().is_some() { self.waits } else { 1 };
        if self.specialised.get().is_none()
            && (self.steps.fetch_add(steps, Relaxed) + steps) / waits > self.threshold
        {
            self.specialise();
        }
        self.specialised.get().is_some()
    }

    fn plan_generic(&self) -> Option<(GenericProgram, u64)> {
        let generic = GenericProgram::new(self.program)?;
        let pays = self.unrolled.is_none_or(|unrolled| 2 * nodes(&generic.0) < nodes(unrolled));
        let threshold = threshold(&generic.0);
        pays.then_some((generic, threshold))
    }
}

/// How long one run takes. In a batch, sorting a state's results takes about as long as the search does with them.
fn bytecode_steps(code: &Bytecode, lanes: usize) -> u64 {
    match code.len() as u64 {
        len if lanes == 1 => len / INSTRUCTIONS_FOR_ONE,
        len => (SEARCH_STEPS + len / INSTRUCTIONS_IN_BATCH) * lanes as u64,
    }
}

fn instructions(unrolled: &UnrolledProgram) -> u64 {
    unrolled.moves.iter().map(|mv| mv.size as u64).sum()
}

/// A node that moves share is compiled again in each branch that needs it.
fn nodes(unrolled: &UnrolledProgram) -> u64 {
    (unrolled.graph.len() as u64).max(instructions(unrolled) / 4)
}

fn threshold(unrolled: &UnrolledProgram) -> u64 {
    STEPS_TO_BEGIN
        + match nodes(unrolled) {
            ..=MAX_SMALL_NODES => STEPS_PER_SMALL_INSTRUCTION * instructions(unrolled),
            nodes => STEPS_PER_NODE * nodes,
        }
}
