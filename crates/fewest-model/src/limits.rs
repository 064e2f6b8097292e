//! How large a model may be. `docs/limits.md` promises these figures, so they may only rise.

/// The bytes of a file.
pub const LONGEST_FILE: usize = 1 << 20;
/// The bytes of all the files that settings name.
pub const LONGEST_DATA: usize = 64 << 20;
/// Brackets, blocks and clauses within one another, as written.
pub const DEEPEST_NESTING: usize = 100;
/// The same once each call of a `def` is replaced by its body.
pub const DEEPEST_EXPANSION: usize = 300;
/// The parts of a value's type. A list counts as one item.
pub const LARGEST_TYPE: usize = 256;
/// The values and operations of a model once its calls, comprehensions and arguments are written out.
pub const LARGEST_EXPANSION: usize = 2_000_000;
/// The bits of a state, and also its cells.
pub const LARGEST_STATE: usize = 1 << 16;
/// The moves, one for each choice of arguments.
pub const MAX_MOVES: usize = 1 << 16;
/// The iterations of one `while`.
pub const MAX_ROUNDS: u64 = 1_000_000;
/// The operations spent on the moves from one state, or on all constants. The search's limits are checked only
/// between states.
pub const MAX_STEPS: u64 = 100_000_000;
/// The bytes of a move's name. The rest is cut off.
pub const LONGEST_LABEL: usize = 1000;
/// The values of a cell, in a model that is grounded.
pub const LARGEST_GROUNDED_CELL: i64 = 1 << 14;
/// The bytes of a model's operators.
pub const LARGEST_GROUNDING: usize = 256 << 20;
/// The steps that grounding may take: about two seconds.
pub const MAX_GROUNDING_STEPS: u64 = 200_000_000;
