//! Expressions, from the loosest binding to the tightest.

use super::lexer::{self, TokenKind};
use super::parser::Parser;
use super::tree::{Clause, Expr, ExprKind, Items, Quantifier, Relation};
use crate::diagnostic::{Result, Span};
use crate::program::Operator;

const RELATIONS: [(&str, Relation); 7] = [
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    ("in", Relation::In),
];

/// From the loosest binding to the tightest.
const BITWISE: [&[(&str, Operator)]; 4] = [
    &[("|", Operator::Or)],
    &[("^", Operator::Xor)],
    &[("&", Operator::And)],
    &[("<<", Operator::ShiftLeft), (">>", Operator::ShiftRight)],
];

type Rule<'a> = fn(&mut Parser<'a>) -> Result<Expr>;

impl<'a> Parser<'a> {
    /// An expression with nothing after it.
    pub fn lone_expression(&mut self) -> Result<Expr> {
        let expression = self.expression()?;
        self.expect_end().map(|()| expression)
    }

    pub fn expect_end(&mut self) -> Result<()> {
        self.skip_line_ends();
        match self.peek_text(0) {
            "" => Ok(()),
            "," => Err(self.unexpected("nothing more").help("a list stands between `[` and `]`")),
            _ => Err(self.unexpected("nothing more")),
        }
    }

    /// An expression, or a tuple without its parentheses.
    pub fn expressions(&mut self) -> Result<Expr> {
        self.joined(",", Self::expression, ExprKind::Tuple)
    }

    pub fn expression(&mut self) -> Result<Expr> {
        self.nested(|this| {
            let then = this.disjunction()?;
            if !this.eat("if") {
                return Ok(then);
            }
            let (first, condition) = (then.span, Box::new(this.disjunction()?));
            this.expect("else")?;
            let otherwise = Box::new(this.expression()?);
            Ok(this.finish(first, ExprKind::Choice { condition, then: then.into(), otherwise }))
        })
    }

    fn finish(&self, first: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(first) }
    }

    fn joined(&mut self, joint: &str, operand: Rule<'a>, kind: fn(Vec<Expr>) -> ExprKind) -> Result<Expr> {
        let first = operand(self)?;
        if self.peek_text(0) != joint {
            return Ok(first);
        }
        let (span, mut operands) = (first.span, vec![first]);
        while self.eat(joint) {
            operands.push(operand(self)?);
        }
        Ok(self.finish(span, kind(operands)))
    }

    fn chain<T>(
        &mut self,
        link: fn(&mut Self) -> Option<T>,
        operand: Rule<'a>,
        kind: fn(Box<Expr>, Vec<(T, Expr)>) -> ExprKind,
    ) -> Result<Expr> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(link) = link(self) {
            rest.push((link, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(first.span, kind(first.into(), rest)) })
    }

    fn prefixed(&mut self, operand: Rule<'a>, kind: fn(Box<Expr>) -> ExprKind) -> Result<Expr> {
        let (first, operand) = (self.advance(), self.nested(operand)?);
        Ok(self.finish(first, kind(operand.into())))
    }

    fn disjunction(&mut self) -> Result<Expr> {
        self.joined("or", Self::conjunction, |operands| ExprKind::Logic(Quantifier::Any, operands))
    }

    fn conjunction(&mut self) -> Result<Expr> {
        self.joined("and", Self::negation, |operands| ExprKind::Logic(Quantifier::All, operands))
    }

    fn negation(&mut self) -> Result<Expr> {
        if self.peek_text(0) == "not" {
            return self.prefixed(Self::negation, ExprKind::Not);
        }
        self.chain(Self::relation, Self::range, ExprKind::Comparison)
    }

    fn relation(&mut self) -> Option<Relation> {
        if self.peek_text(1) == "in" && self.eat("not") {
            return self.eat("in").then_some(Relation::NotIn);
        }
        self.eat_any(&RELATIONS)
    }

    fn range(&mut self) -> Result<Expr> {
        let from = self.bits(0)?;
        if self.peek_text(1) == "]" {
            // `list[from..]` is a slice.
            return Ok(from);
        }
        let Some(inclusive) = self.eat_any(&[("..", false), ("..=", true)]) else { return Ok(from) };
        let to = Box::new(self.bits(0)?);
        Ok(self.finish(from.span, ExprKind::Range { from: from.into(), to, inclusive }))
    }

    /// The operators on bits from this level of [`BITWISE`] on. One call serves all levels, to keep the stack short.
    fn bits(&mut self, loosest: usize) -> Result<Expr> {
        let mut first = self.sum()?;
        for level in (loosest..BITWISE.len()).rev() {
            let mut rest = Vec::new();
            while let Some(operator) = self.eat_any(BITWISE[level]) {
                rest.push((operator, self.bits(level + 1)?));
            }
            if !rest.is_empty() {
                first = self.finish(first.span, ExprKind::Arithmetic(first.into(), rest));
            }
        }
        Ok(first)
    }

    fn sum(&mut self) -> Result<Expr> {
        const SIGNS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
        self.chain(|this| this.eat_any(&SIGNS), Self::product, ExprKind::Arithmetic)
    }

    fn product(&mut self) -> Result<Expr> {
        const SIGNS: [(&str, Operator); 3] =
            [("*", Operator::Multiply), ("//", Operator::Divide), ("%", Operator::Remainder)];
        self.chain(|this| this.eat_any(&SIGNS), Self::factor, ExprKind::Arithmetic)
    }

    fn factor(&mut self) -> Result<Expr> {
        if self.peek_text(0) == "-" {
            return self.prefixed(Self::factor, ExprKind::Negate);
        } else if self.peek_text(0) == "~" {
            return self.prefixed(Self::factor, ExprKind::Invert);
        }
        let (base, mut indices) = (self.primary()?, Vec::new());
        while self.eat("[") {
            indices.push(self.index()?);
            self.end_item("]")?;
            indices.extend(self.separated("]", Self::index)?);
        }
        Ok(if indices.is_empty() {
            base
        } else {
            self.finish(base.span, ExprKind::Index(base.into(), indices))
        })
    }

    fn index(&mut self) -> Result<Expr> {
        let first = self.peek(0).span;
        let is_open = matches!(self.peek_text(0), ":" | "..");
        let from = if is_open { None } else { Some(Box::new(self.expression()?)) };
        match (self.eat(":") || self.eat(".."), from) {
            (false, Some(index)) => Ok(*index),
            (_, from) => {
                let is_open = matches!(self.peek_text(0), "]" | "," | ":");
                let to = if is_open { None } else { Some(Box::new(self.expression()?)) };
                if self.peek_text(0) == ":" {
                    return Err(self
                        .peek(0)
                        .span
                        .error("a slice takes no step")
                        .help("`reversed(list)` turns a list round"));
                }
                Ok(self.finish(first, ExprKind::Slice { from, to }))
            }
        }
    }

    fn primary(&mut self) -> Result<Expr> {
        let first = self.peek(0).span;
        let kind = match self.peek(0).kind {
            TokenKind::Number => ExprKind::Number(lexer::number(self.text, self.advance())?),
            TokenKind::Text => ExprKind::Text(lexer::unescape(self.text, self.inside_quotes())?),
            TokenKind::Character => match lexer::unescape(self.text, self.inside_quotes())?.parse() {
                Ok(character) => ExprKind::Character(character),
                Err(_) => {
                    return Err(first
                        .error("single quotes hold one character")
                        .help("a string has double quotes"));
                }
            },
            _ if self.eat("true") => ExprKind::Bool(true),
            _ if self.eat("false") => ExprKind::Bool(false),
            _ if self.eat("[") => ExprKind::List(self.items("]")?),
            _ if self.eat("{") => ExprKind::Set(self.items("}")?),
            _ if self.eat("(") => self.parenthesized()?,
            _ => {
                let name = self.name().map_err(|_| self.unexpected("a value"))?;
                self.used.push(name);
                if self.eat("(") { ExprKind::Call(name, self.items(")")?) } else { ExprKind::Name(name) }
            }
        };
        Ok(self.finish(first, kind))
    }

    /// Takes a quoted token.
    pub fn inside_quotes(&mut self) -> Span {
        let range = self.advance().range();
        Span::new(range.start + 1..range.end - 1)
    }

    fn parenthesized(&mut self) -> Result<ExprKind> {
        let mut parts = vec![self.expression()?];
        self.end_item(")")?;
        parts.extend(self.separated(")", Self::expression)?);
        Ok(if parts.len() == 1 { parts.remove(0).kind } else { ExprKind::Tuple(parts) })
    }

    fn items(&mut self, closer: &str) -> Result<Items> {
        self.skip_line_ends();
        if self.eat(closer) {
            return Ok(Items::Listed(Vec::new()));
        }
        let first = self.expression()?;
        self.skip_line_ends();
        if self.peek_text(0) == "for" {
            let clauses = self.nested(Self::clauses)?;
            return self.expect(closer).map(|()| Items::Generated(first.into(), clauses));
        } else if closer == "}" && self.peek_text(0) == ":" {
            return Err(self
                .unexpected("`,` or `}`")
                .help("there are no dictionaries: use a list, or a list of tuples"));
        }
        self.end_item(closer)?;
        let mut items = vec![first];
        items.extend(self.separated(closer, Self::expression)?);
        Ok(Items::Listed(items))
    }

    fn clauses(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            self.skip_line_ends();
            clauses.push(if self.eat("for") {
                let pattern = self.patterns()?;
                self.expect("in")?;
                Clause::For(pattern, self.disjunction()?)
            } else if self.eat("if") {
                Clause::If(self.disjunction()?)
            } else {
                return Ok(clauses);
            });
            self.descend()?;
        }
    }
}
