//! The statements of a move.

use super::lexer::{self, Class};
use super::parser::Parser;
use super::tree::{Kind, Piece, Statement};
use crate::mistake::{Result, Span, code};
use crate::program::Operator;

const KEYWORDS: [&str; 8] = ["require", "let", "cost", "label", "if", "else", "for", "while"];
const ASSIGNMENTS: [(&str, Option<Operator>); 3] =
    [("=", None), ("+=", Some(Operator::Add)), ("-=", Some(Operator::Subtract))];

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
                if !matches!(this.sees(0), "\n" | ";" | "}") {
                    return Err(this.unexpected("the end of the line"));
                }
            }
        })
    }

    /// Passes over line ends, if `token` comes after them.
    fn skip_to(&mut self, token: &str) {
        if (0..).map(|ahead| self.sees(ahead)).find(|&seen| seen != "\n") == Some(token) {
            self.skip_line_ends();
        }
    }

    fn statement(&mut self) -> Result<Statement> {
        let keyword = self.sees(0);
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
        matches!(self.sees(1), "=" | "+=" | "-=" | "," | ".") || self.sees(1) == "[" && touches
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
            let Kind::Name(word) = target.kind else {
                let mistake = target.span.mistake("this is not a statement");
                return Err(mistake.help("assign with `=`, or put `require` before a condition"));
            };
            let mistake = word.mistake(format!("{} does not begin a statement", code(word.of(self.text))));
            return Err(mistake.suggest(word.of(self.text), KEYWORDS));
        }
        let present = self.eat_any(&[("add", true), ("remove", false)]);
        let present = present.ok_or_else(|| self.unexpected("`add` or `remove`"))?;
        self.expect("(")?;
        let member = self.expression()?;
        self.expect(")").map(|()| Statement::Change { set: target, member, present })
    }

    fn label(&mut self) -> Result<Vec<Piece>> {
        if self.peek(0).class != Class::Text {
            return Err(self.unexpected("a string"));
        }
        let (whole, inside) = (self.peek(0).span, self.inside_quotes());
        if inside.of(self.text).trim().is_empty() {
            return Err(whole.mistake("a label cannot be blank"));
        }
        let (mut at, end, mut pieces) = (inside.range().start, inside.range().end, Vec::new());
        while at < end {
            let rest = &self.text[at..end];
            let span = |from, to| Span::new(at + from..at + to);
            let (piece, len) = match rest.find(['{', '}']).unwrap_or(rest.len()) {
                0 if rest.starts_with("{{") || rest.starts_with("}}") => (Piece::Text(rest[..1].into()), 2),
                0 => {
                    let lone =
                        || span(0, 1).mistake("this brace has no partner").help("write it twice to show it");
                    let close = rest.find('}').filter(|&close| close > 0).ok_or_else(lone)?;
                    (Piece::Hole(Parser::new(self.text, span(1, close))?.lone_expression()?), close + 1)
                }
                len => (Piece::Text(lexer::unescape(self.text, span(0, len))?), len),
            };
            pieces.push(piece);
            at += len;
        }
        Ok(pieces)
    }
}
