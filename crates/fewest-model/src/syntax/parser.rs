//! A cursor over tokens, with the steps that every part of the grammar uses.

use super::lexer::{self, Token, TokenKind};
use super::tree::Pattern;
use crate::diagnostic::{Diagnostic, Result, Span, code};
use crate::limits::DEEPEST_NESTING;

/// Never extend this list: a new reserved word could break a model that uses it as a name. The other keywords
/// are contextual.
const RESERVED: [&str; 10] = ["and", "else", "false", "for", "if", "in", "not", "or", "true", "while"];

pub const NO_METHODS: &str =
    "only a set has methods, and nothing has fields: write `find(map, 'S')`, `sorted(a)` or `cell[0]`";

pub struct Parser<'a> {
    pub text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    pub depth: usize,
    /// The names used, and the names bound, since they were last cleared.
    pub used: Vec<Span>,
    pub bound: Vec<Span>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, part: Span) -> Result<Self> {
        Ok(Self {
            text,
            tokens: lexer::tokens(text, part)?,
            at: 0,
            depth: 0,
            used: Vec::new(),
            bound: Vec::new(),
        })
    }

    pub fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    /// The text of the token `ahead` positions on.
    pub fn peek_text(&self, ahead: usize) -> &'a str {
        self.peek(ahead).span.of(self.text)
    }

    pub fn advance(&mut self) -> Span {
        self.at += 1;
        self.tokens[self.at - 1].span
    }

    /// From `first` to the last token taken.
    pub fn since(&self, first: Span) -> Span {
        first.to(self.tokens[self.at - 1].span)
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let is_there = self.peek_text(0) == token;
        self.at += usize::from(is_there);
        is_there
    }

    /// Takes one of the tokens in `meanings`.
    pub fn eat_any<T: Copy>(&mut self, meanings: &[(&str, T)]) -> Option<T> {
        meanings.iter().find(|(token, _)| self.eat(token)).map(|&(_, symbol)| symbol)
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&code(token))) }
    }

    pub fn skip_line_ends(&mut self) {
        while self.eat("\n") {}
    }

    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = self.peek_text(0);
        let is_end = matches!(found, "" | "\n");
        let shown = if is_end { "the end of the line".into() } else { code(found) };
        let error = self.peek(0).span.error(format!("expected {wanted}, but found {shown}"));
        match found {
            "=" => error.help("`==` compares; `=` assigns, and only in a statement of its own"),
            "." if self.peek(1).kind == TokenKind::Word => error.help(NO_METHODS),
            "." => error.help("numbers are whole, and a range has two dots"),
            "elif" => error.help("write `else if`"),
            ":" if wanted == "`{`" => error.help("a block stands between `{` and `}`"),
            _ if is_end && wanted == "a value" => error.help("a line continues only inside `( )` or `[ ]`"),
            _ => error,
        }
    }

    pub fn name(&mut self) -> Result<Span> {
        match self.peek(0).kind {
            TokenKind::Word if !RESERVED.contains(&self.peek_text(0)) => Ok(self.advance()),
            TokenKind::Word => Err(self.unexpected("a name").help("that word is reserved")),
            _ => Err(self.unexpected("a name")),
        }
    }

    /// Increases the nesting depth until the innermost [`nested`](Self::nested) returns.
    pub fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth <= DEEPEST_NESTING {
            return Ok(());
        }
        Err(self.peek(0).span.error(format!("this is nested more than {DEEPEST_NESTING} levels deep")))
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.descend()?;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    /// Items between commas, and then `closer`.
    pub fn separated<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        loop {
            self.skip_line_ends();
            if self.eat(closer) {
                return Ok(items);
            }
            items.push(item(self)?);
            self.end_item(closer)?;
        }
    }

    /// Takes the comma after an item, unless `closer` is there instead.
    pub fn end_item(&mut self, closer: &str) -> Result<()> {
        self.skip_line_ends();
        if self.eat(",") || self.peek_text(0) == closer {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`,` or `{closer}`")))
        }
    }

    /// A name, or patterns in parentheses.
    pub fn pattern(&mut self) -> Result<Pattern> {
        let first = self.peek(0).span;
        if self.eat("(") {
            let pattern = self.nested(Self::patterns)?;
            return self.expect(")").map(|()| pattern);
        }
        self.bound.push(first);
        self.name().map(Pattern::Name)
    }

    /// A pattern, or several between commas.
    pub fn patterns(&mut self) -> Result<Pattern> {
        let first = self.peek(0).span;
        let mut parts = vec![self.pattern()?];
        while self.eat(",") {
            parts.push(self.pattern()?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Pattern::Tuple(parts, self.since(first)) })
    }
}
