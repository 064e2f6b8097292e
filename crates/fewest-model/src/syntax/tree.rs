//! The syntax tree. A name is the [`Span`] of its text.

use crate::diagnostic::Span;
use crate::program::Operator;

pub enum Declaration {
    Constant { name: Span, value: Expr, is_param: bool },
    Enum { name: Span, members: Vec<Span> },
    State(State),
    Def(Def),
    Move { name: Span, arguments: Vec<Clause>, body: Vec<Statement> },
    Start { keyword: Span, arguments: Vec<Clause>, body: Vec<Statement> },
    Forbid(Expr),
    Goal(Expr),
    Bound(Expr),
    Draw { keyword: Span, rows: Expr },
    Style { characters: Expr, styling: Styling },
}

impl Declaration {
    pub fn is_for_drawing(&self) -> bool {
        matches!(self, Self::Draw { .. } | Self::Style { .. })
    }

    /// The name of a `const` or a `def`, which matters only where it is used.
    pub fn helper_name(&self) -> Option<Span> {
        match self {
            Self::Constant { name, is_param: false, .. } | Self::Def(Def { name, .. }) => Some(*name),
            _ => None,
        }
    }
}

pub enum Styling {
    Colour(Expr),
    Apart,
    Key(Expr),
}

pub struct State {
    pub name: Span,
    pub axes: Vec<Expr>,
    pub is_set: bool,
    pub values: Expr,
    pub start: Expr,
}

pub struct Def {
    pub name: Span,
    pub parameters: Vec<Span>,
    pub body: Body,
    /// The free names of the body.
    pub free_names: Vec<Span>,
}

pub enum Body {
    /// That of a function.
    Value(Expr),
    /// That of a procedure.
    Statements(Vec<Statement>),
}

pub enum Statement {
    Require(Expr),
    Let(Pattern, Expr),
    /// With an operator, as in `+=`.
    Assign {
        target: Expr,
        operator: Option<Operator>,
        value: Expr,
    },
    /// `add` if `present`, and else `remove`.
    Change {
        set: Expr,
        member: Expr,
        present: bool,
    },
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    For {
        pattern: Pattern,
        source: Expr,
        body: Vec<Statement>,
    },
    While {
        condition: Expr,
        body: Vec<Statement>,
    },
    Cost(Expr),
    Label(Vec<LabelPart>),
    Call {
        name: Span,
        arguments: Items,
        span: Span,
    },
    Jump(Jump, Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Return,
}

pub enum LabelPart {
    Text(String),
    Interpolation(Expr),
}

pub enum Pattern {
    Name(Span),
    Tuple(Vec<Pattern>, Span),
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Chains of operators are flat, so that a long chain does not make a deep tree.
pub enum ExprKind {
    Number(i64),
    Character(char),
    Bool(bool),
    Text(String),
    Name(Span),
    Tuple(Vec<Expr>),
    List(Items),
    Set(Items),
    Negate(Box<Expr>),
    /// `~`.
    Invert(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    Logic(Quantifier, Vec<Expr>),
    Range {
        from: Box<Expr>,
        to: Box<Expr>,
        inclusive: bool,
    },
    Choice {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Index(Box<Expr>, Vec<Expr>),
    /// An index such as `a..`, `..b` or `a:b`.
    Slice {
        from: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    Call(Span, Items),
}

/// `and` or `all`; `or` or `any`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

/// What stands between brackets.
pub enum Items {
    Listed(Vec<Expr>),
    Generated(Box<Expr>, Vec<Clause>),
}

pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
}
