//! A model that is ready to search.

use fewest::Costs;
use fewest_puzzle::input::InputError;

use crate::analysis::{self, Permutations};
use crate::check;
use crate::program::{Atom, Program};
use crate::source::Source;
use crate::unroll::UnrolledProgram;

/// A `.moves` file with its parameters set: parsed, checked and unrolled.
pub struct Model {
    pub source: Source,
    pub program: Program,
    /// `None` if it is too large to unroll, and so must be interpreted.
    pub unrolled: Option<UnrolledProgram>,
    pub costs: Costs,
    pub permutations: Option<Permutations>,
    /// Whether moves with the same name and result are one move, as they must be for counting.
    pub merges_repeats: bool,
    /// The memory of the pack that its level is from.
    pub pack_bytes: usize,
}

impl Model {
    /// Unrolling may take `memory` bytes.
    pub fn new(source: Source, memory: usize) -> Result<Self, InputError> {
        let program = check::check(&source).map_err(|diagnostic| source.report(&diagnostic, &[]))?;
        let unrolled = UnrolledProgram::new(&program, memory);
        let costs = analysis::costs(&program, unrolled.as_ref());
        let permutations = unrolled.as_ref().and_then(|unrolled| analysis::permutations(&program, unrolled));
        Ok(Self { source, program, unrolled, costs, permutations, merges_repeats: false, pack_bytes: 0 })
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.pack_bytes
            + self.source.bytes()
            + size_of_val(&*self.program.constants)
            + self.program.moves.iter().map(|mv| size_of_val(mv) + allocated(&mv.arguments)).sum::<usize>()
            + self.program.starts.iter().map(|start| size_of_val(start) + allocated(start)).sum::<usize>()
            + self.program.size * size_of::<Atom>()
            + self.unrolled.as_ref().map_or(0, UnrolledProgram::bytes)
    }
}

/// With the allocator's own header and rounding.
fn allocated<T>(items: &[T]) -> usize {
    size_of_val(items).next_multiple_of(16) + 16
}
