//! The operations that a model comes down to.

use super::{Operator, Scalar};
use crate::mistake::Span;

/// Where a number is kept while a move is made.
pub type Slot = u32;
pub type Block = Vec<Op>;

/// Holds the cost of the move.
pub const COST: Slot = 0;

/// A number. A bool is 0 or 1, and a member of an enum is its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Constant(i64),
    Slot(Slot),
}

impl Atom {
    pub const FALSE: Self = Self::Constant(0);
    pub const TRUE: Self = Self::Constant(1);

    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(value),
            Self::Slot(_) => None,
        }
    }
}

impl From<i64> for Atom {
    fn from(value: i64) -> Self {
        Self::Constant(value)
    }
}

/// Each slot is defined by one operation, and is read only later in that operation's block.
pub enum Op {
    Define {
        slot: Slot,
        value: Atom,
    },
    /// Changes a slot that is defined already.
    Assign {
        slot: Slot,
        value: Atom,
    },
    /// Without a span to blame, it is known not to fail.
    Compute {
        slot: Slot,
        operator: Operator,
        left: Atom,
        right: Atom,
        blame: Option<Span>,
    },
    /// Reads [`Program::constants`](super::Program::constants).
    Fetch {
        slot: Slot,
        address: Atom,
    },
    Load {
        slot: Slot,
        variable: usize,
        cell: Atom,
    },
    /// The cell and the value have been checked.
    Store {
        variable: usize,
        cell: Atom,
        value: Atom,
    },
    Check(Box<Check>),
    Require(Atom),
    If {
        condition: Atom,
        then: Block,
        otherwise: Block,
    },
    /// Counts through `from..to`, which are read once, for as long as `running` is true.
    For {
        counter: Slot,
        from: Atom,
        to: Atom,
        running: Atom,
        body: Block,
        span: Span,
    },
    /// `test` defines `condition`.
    While {
        test: Block,
        condition: Atom,
        body: Block,
        span: Span,
    },
    /// Renames the move. The block runs only when the name is wanted, and only it may say things.
    Label(Block),
    SayText(Box<str>),
    SayValue(Scalar, Atom),
    SayLetter(Atom),
}

/// A fault unless `value` is within `least..=most`.
pub struct Check {
    pub value: Atom,
    pub least: Atom,
    pub most: Atom,
    pub subject: Subject,
    pub span: Span,
}

/// What a [`Check`] is about.
#[derive(Clone, Copy)]
pub enum Subject {
    Index(Scalar),
    Cell {
        variable: usize,
        cell: Atom,
    },
    Member {
        variable: usize,
    },
    Length,
    Cost,
    /// Whether `min` or `max` met any value.
    Extreme,
}
