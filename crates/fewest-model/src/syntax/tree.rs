//! A model as it was written. A name is the [`Span`] of its text.

use crate::mistake::Span;
use crate::program::Operator;

pub enum Declaration {
    Constant { name: Span, value: Expr, is_param: bool },
    Enum { name: Span, members: Vec<Span> },
    State(State),
    Def(Def),
    Move { name: Span, arguments: Vec<Clause>, body: Vec<Statement> },
    Forbid(Expr),
    Goal(Expr),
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
    pub body: Expr,
    /// The names that the body takes from outside.
    pub mentions: Vec<Span>,
}

pub enum Statement {
    Require(Expr),
    Let(Pattern, Expr),
    /// With an operator, `+=` or `-=`.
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
    Label(Vec<Piece>),
}

pub enum Piece {
    Text(String),
    Hole(Expr),
}

pub enum Pattern {
    Name(Span),
    Tuple(Vec<Pattern>, Span),
}

pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

/// Chains of operators are flat, so that a long one is not a deep one.
pub enum Kind {
    Number(i64),
    Character(char),
    Bool(bool),
    Text(String),
    Name(Span),
    Tuple(Vec<Expr>),
    List(Items),
    Set(Items),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    Logic(Quantifier, Vec<Expr>),
    Range { from: Box<Expr>, to: Box<Expr>, inclusive: bool },
    Choice { condition: Box<Expr>, then: Box<Expr>, otherwise: Box<Expr> },
    Index(Box<Expr>, Vec<Expr>),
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
