//! A checked model. Every value in it is one 64-bit number, and every operation is a small one.

mod interpreter;
mod layout;
mod op;
mod operator;
mod show;

pub use self::interpreter::Interpreter;
pub use self::layout::{Domain, Enum, Layout, Scalar, Variable};
pub use self::op::{Atom, Block, COST, Check, Op, Slot, Subject};
pub use self::operator::Operator;
use crate::mistake::Span;

#[derive(Default)]
pub struct Program {
    pub layout: Layout,
    /// The items of every constant list.
    pub constants: Vec<i64>,
    /// How many slots the blocks use.
    pub slots: usize,
    pub start: Vec<u64>,
    pub rules: Vec<Rule>,
    pub moves: Vec<Move>,
    /// Runs after each move, and rejects it if it ends in a forbidden state.
    pub forbid: Block,
    /// Rejects a state that is no goal. A model without a `goal` line has none.
    pub goal: Option<Block>,
    /// Whether any move has a `cost` statement.
    pub has_costs: bool,
    /// How much was written out to make it, in atoms.
    pub size: usize,
}

/// A `move` declaration.
pub struct Rule {
    pub name: Span,
    pub parameters: Vec<Slot>,
    /// Says the name and the arguments.
    pub default_label: Block,
    pub body: Block,
}

/// A rule with one choice of its arguments.
pub struct Move {
    pub rule: usize,
    pub arguments: Box<[i64]>,
}

impl Program {
    /// A move's rule, and the slots to fill before its body runs.
    pub fn prepare(&self, index: usize) -> (&Rule, impl Iterator<Item = (Slot, i64)>) {
        let Move { rule, arguments } = &self.moves[index];
        let rule = &self.rules[*rule];
        (rule, rule.parameters.iter().copied().zip(arguments.iter().copied()).chain([(COST, 1)]))
    }
}
