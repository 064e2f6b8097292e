//! Machine code for an [`UnrolledProgram`], made by Cranelift.

mod arithmetic;
mod function;
mod values;

use std::mem::MaybeUninit;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;
use fewest::Limits;

use self::function::BAILED_OUT;
pub use self::function::HEADER;
use crate::limits::LARGEST_STATE;
use crate::program::Program;
use crate::unroll::{GenericProgram, UnrolledMove, UnrolledProgram};

/// The words that one function may write.
const BUFFER_WORDS: usize = 2 * (HEADER + LARGEST_STATE / 64);
/// Past this size a new function begins, as Cranelift takes more than linear time and memory.
const LARGEST_FUNCTION: usize = 10_000;

/// Reads a state, and writes a result for each of its moves that applies. Returns how many words it wrote,
/// or [`BAILED_OUT`].
type Function = unsafe extern "C" fn(state: *const u64, results: *mut u64, arguments: *const i64) -> usize;

pub type ResultBuffer = MaybeUninit<[u64; BUFFER_WORDS]>;

/// The code for some of the moves, which the [`Native`] that holds it keeps alive.
pub struct CompiledGroup {
    function: Function,
    words: usize,
    /// How many arguments it reads. Only a generic rule has any.
    arity: usize,
    /// How many moves come before these.
    pub first: usize,
}

pub struct Native<'a> {
    pub moves: Vec<CompiledGroup>,
    pub goal: CompiledGroup,
    pub bound: Option<CompiledGroup>,
    /// The code holds the address of its constants.
    _program: &'a Program,
    _memory: CodeMemory,
}

struct CodeMemory(Option<JITModule>);

// SAFETY: the module lacks `Send` only because it holds its memory provider as a trait object. The default
// provider, which is the one used, is `Send`.
unsafe impl Send for CodeMemory {}
// SAFETY: the module is only ever used through `&mut`.
unsafe impl Sync for CodeMemory {}

impl Drop for CodeMemory {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: the only pointers to the code are in the groups, which cannot be copied, and go with this.
            unsafe { module.free_memory() }
        }
    }
}

impl<'a> Native<'a> {
    /// `None` if this processor or system cannot run such code, or if the search's limits pass.
    pub fn compile(program: &'a Program, unrolled: &UnrolledProgram) -> Option<Self> {
        Self::new(program, unrolled, groups(&unrolled.moves, program.layout.words()).map(|group| (group, 0)))
    }

    /// Its `moves` are a function for each rule.
    pub fn compile_generic(program: &'a Program, GenericProgram(unrolled): &GenericProgram) -> Option<Self> {
        let arities = program.rules.iter().map(|rule| rule.parameters.len());
        Self::new(program, unrolled, unrolled.moves.chunks(1).zip(arities))
    }

    /// Each group comes with its arity.
    fn new<'u>(
        program: &'a Program,
        unrolled: &'u UnrolledProgram,
        groups: impl Iterator<Item = (&'u [UnrolledMove], usize)>,
    ) -> Option<Self> {
        let mut memory = CodeMemory(Some(host_module()?));
        let (module, words) = (memory.0.as_mut()?, program.layout.words());
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        let (mut functions, mut first) = (Vec::new(), 0);
        let tests = unrolled.bound.iter().chain([&unrolled.goal]).map(|test| (std::slice::from_ref(test), 0));
        for (group, arity) in groups.chain(tests) {
            Limits::current().check().ok()?;
            module.clear_context(&mut context);
            function::build(
                &mut context.func,
                &mut scratch,
                module.target_config(),
                program,
                &unrolled.graph,
                group,
            );
            let id = module.declare_anonymous_function(&context.func.signature).ok()?;
            module.define_function(id, &mut context).ok()?;
            functions.push((id, arity, first));
            first += group.len();
        }
        module.finalize_definitions().ok()?;
        let part = |(id, arity, first)| {
            // SAFETY: `function::build` gave it this signature, in the platform's C convention.
            let function =
                unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
            CompiledGroup { function, words, arity, first }
        };
        let mut moves = Vec::from_iter(functions.into_iter().map(part));
        let (goal, bound) = (moves.pop()?, moves.pop_if(|_| unrolled.bound.is_some()));
        Some(Self { moves, goal, bound, _program: program, _memory: memory })
    }
}

impl CompiledGroup {
    /// The results, concatenated. `None` if the code bailed out to the interpreter.
    #[inline(always)]
    pub fn run<'r>(&self, state: &[u64], buffer: &'r mut ResultBuffer) -> Option<&'r [u64]> {
        self.run_with(state, &[], buffer)
    }

    #[inline(always)]
    pub fn run_with<'r>(
        &self,
        state: &[u64],
        arguments: &[i64],
        buffer: &'r mut ResultBuffer,
    ) -> Option<&'r [u64]> {
        assert!(state.len() == self.words && arguments.len() == self.arity);
        let results = buffer.as_mut_ptr().cast();
        // SAFETY: the code reads `words` words of the state, `arity` arguments, and constants, and clamps any index
        // that it computes. It writes at most one result for each move, `groups` left room for those, and it
        // counts only whole ones.
        unsafe {
            let written = (self.function)(state.as_ptr(), results, arguments.as_ptr());
            (written != BAILED_OUT).then(|| std::slice::from_raw_parts(results, written))
        }
    }
}

fn host_module() -> Option<JITModule> {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    // A function with many spills may have a frame of several pages.
    let choices = [
        ("opt_level", "speed"),
        ("enable_verifier", verifies),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    choices.into_iter().try_for_each(|(name, value)| flags.set(name, value)).ok()?;
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    let is_supported = isa.pointer_bits() == 64;
    is_supported.then(|| JITModule::new(JITBuilder::with_isa(isa, cranelift_module::default_libcall_names())))
}

/// Partitions the moves into functions.
fn groups(mut moves: &[UnrolledMove], words: usize) -> impl Iterator<Item = &[UnrolledMove]> {
    std::iter::from_fn(move || {
        let mut size = 0;
        let fitting = moves.iter().take(BUFFER_WORDS / (HEADER + words)).take_while(|mv| {
            size += mv.size;
            size - mv.size < LARGEST_FUNCTION
        });
        moves.split_off(..fitting.count()).filter(|group| !group.is_empty())
    })
}
