//! An [`UnrolledProgram`] as straight-line register code, interpreted for many states at once.
//!
//! A register holds a value for each state, so one dispatch serves them all and the work is vector instructions.
//! It takes about a hundredth of the time to make that machine code does.

mod machine;
mod schedule;

pub use self::machine::Machine;
use crate::native::HEADER;
use crate::program::{Operator, Program};
use crate::unroll::UnrolledProgram;

/// How many states are run together.
pub const LANES: usize = 32;

/// For the registers and the results. They are not charged to the search's memory.
const MAX_WORDS_PER_STATE: usize = 8192;

type Register = u32;

/// All but the last five compute a [`NodeKind`](crate::unroll::NodeKind) into their first register.
#[derive(Clone, Copy)]
enum Instruction {
    Constant(Register, i64),
    Word(Register, u32),
    WordAt(Register, Register),
    Fetch(Register, Register),
    Binary(Register, Operator, Register, Register),
    Fails(Register, Operator, Register, Register),
    Select(Register, Register, Register, Register),
    /// Begins a move, which so far applies in every state.
    Begin,
    /// Rejects the move where the register is false. If that leaves no state, it skips this many instructions.
    Require(Register, u32),
    Bailout(Register),
    /// Adds a copy of each state in which the move applies as a result, with this index and cost.
    Accept(u32, Register),
    /// Replaces this word in those results.
    Store(u32, Register),
}

pub struct Bytecode<'a> {
    program: &'a Program,
    instructions: Vec<Instruction>,
    registers: usize,
}

impl<'a> Bytecode<'a> {
    /// The moves of `unrolled`. `None` if they have a loop that could not be unrolled, or would take much memory.
    pub fn new(program: &'a Program, unrolled: &UnrolledProgram) -> Option<Self> {
        let (instructions, registers) = schedule::instructions(unrolled)?;
        let words = registers + unrolled.moves.len() * (HEADER + program.layout.words());
        (words <= MAX_WORDS_PER_STATE).then_some(Self { program, instructions, registers })
    }

    pub fn len(&self) -> usize {
        self.instructions.len()
    }
}
