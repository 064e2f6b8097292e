//! The statements of a move.

use super::lexer::{self, TokenKind};
use super::parser::{NO_METHODS, Parser};
use super::tree::{ExprKind, Jump, LabelPart, Statement};
use crate::diagnostic::{Result, Span, code};
use crate::program::Operator;

const KEYWORDS: [&str; 8] = ["require", "let", "cost", "label", "if", "else", "for", "while"];
const JUMPS: [(&str, Jump); 3] =
    [("break", Jump::Break), ("continue", Jump::Continue), ("return", Jump::Return)];
const ASSIGNMENTS: [(&str, Option<Operator>); 11] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("//=", Some(Operator::Divide)),
    ("%=", Some(Operator::Remainder)),
    ("&=", Some(Operator::And)),
    ("|=", Some(Operator::Or)),
    ("^=", Some(Operator::Xor)),
    ("<<=", Some(Operator::ShiftLeft)),
    (">>=", Some(Operator::ShiftRight)),
];

impl Parser<'_> {
    pub fn block(&mut self) -> Result<Vec<Statement>> {
        self.skip_to("{");
        self.expect("{")?;
        self.nested(|this| {
            let mut statements = Vec::new();
            loop {
                while this.eat("\n") || this.eat(";") {}
                if this.eat("}") {
                    return Ok(statements);
                }
                statements.push(this.statement()?);
                if !matches!(this.peek_text(0), "\n" | ";" | "}") {
                    return Err(this.unexpected("the end of the line"));
                }
            }
        })
    }

    /// Passes over line ends, if `token` comes after them.
    fn skip_to(&mut self, token: &str) {
        if (0..).map(|ahead| self.peek_text(ahead)).find(|&seen| seen != "\n") == Some(token) {
            self.skip_line_ends();
        }
    }

    fn statement(&mut self) -> Result<Statement> {
        let (keyword, span) = (self.peek_text(0), self.peek(0).span);
        if matches!(self.peek_text(1), "\n" | ";" | "}")
            && let Some(jump) = self.eat_any(&JUMPS)
        {
            return Ok(Statement::Jump(jump, span));
        }
        if !KEYWORDS.contains(&keyword) || keyword == "else" || self.begins_with_variable() {
            return self.change();
        }
        self.advance();
        Ok(match keyword {
            "require" => Statement::Require(self.expression()?),
            "cost" => Statement::Cost(self.expression()?),
            "label" => Statement::Label(self.label()?),
            "let" => {
                let pattern = self.patterns()?;
                self.expect("=")?;
                Statement::Let(pattern, self.expressions()?)
            }
            "for" => {
                let pattern = self.patterns()?;
                self.expect("in")?;
                Statement::For { pattern, source: self.expression()?, body: self.block()? }
            }
            "while" => Statement::While { condition: self.expression()?, body: self.block()? },
            _ => self.conditional()?,
        })
    }

    /// Whether the first word is a variable, even if it is called `cost` or `label`.
    fn begins_with_variable(&self) -> bool {
        let touches = self.peek(0).span.range().end == self.peek(1).span.range().start;
        let next = self.peek_text(1);
        ASSIGNMENTS.iter().any(|&(sign, _)| sign == next)
            || matches!(next, "," | ".")
            || next == "[" && touches
    }

    /// What follows `if`.
    fn conditional(&mut self) -> Result<Statement> {
        let (condition, then) = (self.expression()?, self.block()?);
        self.skip_to("else");
        let otherwise = match self.eat("else") {
            true if self.eat("if") => vec![self.nested(Self::conditional)?],
            true => self.block()?,
            false => Vec::new(),
        };
        Ok(Statement::If { condition, then, otherwise })
    }

    fn change(&mut self) -> Result<Statement> {
        let target = self.expressions()?;
        if let Some(operator) = self.eat_any(&ASSIGNMENTS) {
            return Ok(Statement::Assign { target, operator, value: self.expressions()? });
        }
        if !self.eat(".") {
            let (span, word) = (target.span, target.span.of(self.text));
            return Err(match target.kind {
                ExprKind::Call(name, arguments) => return Ok(Statement::Call { name, arguments, span }),
                ExprKind::Name(_) if word == "return" => span
                    .error("`return` takes no value")
                    .help("a procedure only changes the state; a function is `def NAME(...) = EXPRESSION`"),
                ExprKind::Name(_) => span
                    .error(format!("{} does not begin a statement", code(word)))
                    .help("a call has parentheses, and an assignment `=`")
                    .suggest(word, KEYWORDS.into_iter().chain(JUMPS.map(|(name, _)| name))),
                _ => span
                    .error("this is not a statement")
                    .help("assign with `=`, or put `require` before a condition"),
            });
        }
        let present = self.eat_any(&[("add", true), ("remove", false)]);
        let present = present.ok_or_else(|| self.unexpected("`add` or `remove`").help(NO_METHODS))?;
        self.expect("(")?;
        let member = self.expression()?;
        self.expect(")").map(|()| Statement::Change { set: target, member, present })
    }

    fn label(&mut self) -> Result<Vec<LabelPart>> {
        if self.peek(0).kind != TokenKind::Text {
            return Err(self.unexpected("a string"));
        }
        let (whole, inside) = (self.peek(0).span, self.inside_quotes());
        if inside.of(self.text).trim().is_empty() {
            return Err(whole.error("a label cannot be blank"));
        }
        let (mut at, end, mut pieces) = (inside.range().start, inside.range().end, Vec::new());
        while at < end {
            let rest = &self.text[at..end];
            let span = |from, to| Span::new(at + from..at + to);
            let (piece, len) = match rest.find(['{', '}']).unwrap_or(rest.len()) {
                0 if rest.starts_with("{{") || rest.starts_with("}}") => {
                    (LabelPart::Text(rest[..1].into()), 2)
                }
                0 => {
                    let lone =
                        || span(0, 1).error("this brace has no partner").help("write it twice to show it");
                    let close = rest.find('}').filter(|&close| close > 0).ok_or_else(lone)?;
                    (
                        LabelPart::Interpolation(Parser::new(self.text, span(1, close))?.lone_expression()?),
                        close + 1,
                    )
                }
                len => (LabelPart::Text(lexer::unescape(self.text, span(0, len))?), len),
            };
            pieces.push(piece);
            at += len;
        }
        Ok(pieces)
    }
}
