//! Machine code for a [`Plan`], made by Cranelift.

mod arithmetic;
mod function;
mod values;

use std::mem::MaybeUninit;
use std::sync::Mutex;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use crate::limits::LARGEST_STATE;
use crate::program::Program;
use crate::unroll::{Outline, Plan};

/// The words of a result before its state: the move's index, and its cost.
pub const HEADER: usize = 2;
/// The words that one function may write.
const ROOM: usize = 2 * (HEADER + LARGEST_STATE / 64);
/// Past this size a new function begins, as Cranelift takes more than linear time and memory.
const LARGEST_FUNCTION: usize = 10_000;

/// Reads a state, and writes a result for each of its moves that applies. Returns how many words it wrote,
/// or [`DEFERRED`].
type Function = unsafe extern "C" fn(state: *const u64, results: *mut u64) -> usize;
const DEFERRED: usize = usize::MAX;

pub type Room = MaybeUninit<[u64; ROOM]>;

/// The code for some of the moves, which the [`Native`] that holds it keeps alive.
pub struct Part {
    function: Function,
    words: usize,
    /// How many moves of the plan come before these.
    pub first: usize,
}

pub struct Native<'a> {
    pub moves: Vec<Part>,
    pub goal: Part,
    /// The code holds the address of its constants.
    _program: &'a Program,
    _memory: CodeMemory,
}

/// The lock only makes it `Sync`.
struct CodeMemory(Mutex<Option<JITModule>>);

impl Drop for CodeMemory {
    fn drop(&mut self) {
        if let Some(module) = self.0.get_mut().ok().and_then(Option::take) {
            // SAFETY: the only pointers to the code are in the parts, which cannot be copied, and go with this.
            unsafe { module.free_memory() }
        }
    }
}

impl<'a> Native<'a> {
    /// `None` if this processor or system cannot run such code, or if `is_wanted` turns false.
    pub fn compile(program: &'a Program, plan: &Plan, is_wanted: impl Fn() -> bool) -> Option<Self> {
        let mut memory = CodeMemory(Mutex::new(Some(host_module()?)));
        let (module, words) = (memory.0.get_mut().ok()?.as_mut()?, program.layout.words());
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        let (mut functions, mut first) = (Vec::new(), 0);
        for outlines in groups(&plan.moves, words).chain([std::slice::from_ref(&plan.goal)]) {
            is_wanted().then_some(())?;
            module.clear_context(&mut context);
            function::build(
                &mut context.func,
                &mut scratch,
                module.target_config(),
                program,
                &plan.graph,
                outlines,
            );
            let id = module.declare_anonymous_function(&context.func.signature).ok()?;
            module.define_function(id, &mut context).ok()?;
            functions.push((id, first));
            first += outlines.len();
        }
        module.finalize_definitions().ok()?;
        let part = |(id, first)| {
            // SAFETY: `function::build` gave it this signature, in the platform's C convention.
            let function =
                unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
            Part { function, words, first }
        };
        let mut moves = Vec::from_iter(functions.into_iter().map(part));
        Some(Self { goal: moves.pop()?, moves, _program: program, _memory: memory })
    }
}

impl Part {
    /// The results, end to end. `None` if only the interpreter can say what happens in this state.
    #[inline(always)]
    pub fn run<'r>(&self, state: &[u64], room: &'r mut Room) -> Option<&'r [u64]> {
        assert!(state.len() == self.words);
        let results = room.as_mut_ptr().cast();
        // SAFETY: the code reads `words` words of the state, and constants at addresses that it clamps. It
        // writes at most one result for each move, `groups` left room for those, and it counts only whole ones.
        unsafe {
            let written = (self.function)(state.as_ptr(), results);
            (written != DEFERRED).then(|| std::slice::from_raw_parts(results, written))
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

/// Shares the moves among functions.
fn groups(mut moves: &[Outline], words: usize) -> impl Iterator<Item = &[Outline]> {
    std::iter::from_fn(move || {
        let mut size = 0;
        let fitting = moves.iter().take(ROOM / (HEADER + words)).take_while(|outline| {
            size += outline.size;
            size - outline.size < LARGEST_FUNCTION
        });
        moves.split_off(..fitting.count()).filter(|group| !group.is_empty())
    })
}
