//! The intermediate representation.

use fewest::Fingerprint;

use super::{Layout, Operator, Scalar, Views};
use crate::diagnostic::Span;

/// A virtual register.
pub type Slot = u32;
pub type Block = Vec<Op>;

/// Holds the cost of the move.
pub const COST: Slot = 0;

pub struct Program {
    pub layout: Layout,
    /// The items of every constant list.
    pub constants: Vec<i64>,
    /// How many slots the blocks use.
    pub slots: usize,
    /// The first of the `starts`.
    pub start: Vec<u64>,
    /// They all differ.
    pub starts: Vec<Vec<u64>>,
    pub rules: Vec<Rule>,
    pub moves: Vec<Move>,
    /// Runs after each move, and rejects it if it ends in a forbidden state.
    pub forbid: Block,
    /// Rejects a state that is no goal. A model without a `goal` line has none.
    pub goal: Option<Block>,
    /// The `bound` lines. The greatest counts, and a negative one counts as 0.
    pub bounds: Vec<Bound>,
    /// Whether any move has a `cost` statement.
    pub has_costs: bool,
    /// How much was written out to make it, in atoms.
    pub size: usize,
    /// Identifies the layout, the moves and the goal, but not the starts or the bounds: a table serves every
    /// program that has the same.
    pub rules_fingerprint: Fingerprint,
    pub views: Views,
}

/// A `bound` line: the user's lower bound on the cost to go.
pub struct Bound {
    pub span: Span,
    /// Defines `value`. It neither changes nor rejects the state.
    pub block: Block,
    pub value: Atom,
}

/// A `move` declaration.
pub struct Rule {
    pub name: Span,
    pub parameters: Vec<Slot>,
    /// Prints the name and the arguments.
    pub default_label: Block,
    pub body: Block,
}

/// A rule with one choice of its arguments.
pub struct Move {
    pub rule: usize,
    pub arguments: Box<[i64]>,
}

impl Program {
    pub fn empty() -> Self {
        Self {
            layout: Layout::default(),
            constants: Vec::new(),
            slots: COST as usize + 1,
            start: vec![0],
            starts: Vec::new(),
            rules: Vec::new(),
            moves: Vec::new(),
            forbid: Block::new(),
            goal: None,
            bounds: Vec::new(),
            has_costs: false,
            size: 0,
            rules_fingerprint: Fingerprint::new("no rules"),
            views: Views::default(),
        }
    }

    /// A move's rule, and the slots to fill before its body runs.
    pub fn prepare(&self, index: usize) -> (&Rule, impl Iterator<Item = (Slot, i64)>) {
        let Move { rule, arguments } = &self.moves[index];
        let rule = &self.rules[*rule];
        (rule, rule.parameters.iter().copied().zip(arguments.iter().copied()).chain([(COST, 1)]))
    }
}

/// A number. A bool is 0 or 1, and a member of an enum is its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    pub fn slot(self) -> Option<Slot> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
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
    /// With no span for an error, it is known not to fail.
    Compute {
        slot: Slot,
        operator: Operator,
        left: Atom,
        right: Atom,
        error_span: Option<Span>,
    },
    /// Reads [`Program::constants`].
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
    /// Renames the move. The block runs only when the name is wanted, and is the only place for print
    /// operations.
    Label(Block),
    PrintText(Box<str>),
    PrintValue(Scalar, Atom),
    PrintLetter(Atom),
    /// Adds a number to the result of one of the [`Views`], or to a constant that is being worked out.
    Yield(Atom),
}

/// A runtime error unless `value` is within `least..=most`.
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
    SliceEnd(Scalar),
    Cell {
        variable: usize,
        cell: Atom,
    },
    Member {
        variable: usize,
    },
    /// A scalar of the tuple that goes in a cell, or in the set whose first cell that is.
    Part {
        variable: usize,
        cell: Atom,
        part: usize,
        scalar: Scalar,
    },
    /// What `find` sought.
    Mark(Scalar, Atom),
    Marks,
    Length,
    Cost,
    /// Whether `min` or `max` met any value.
    Extreme,
    /// A cell of a drawing.
    Letter,
}
