//! The declarations of a file.

use foldhash::HashSet;

use super::lexer::TokenKind;
use super::parser::Parser;
use super::tree::{Body, Clause, Declaration, Def, State, Styling};
use crate::diagnostic::{Result, Span};

const KEYWORDS: [&str; 14] = [
    "param", "const", "enum", "state", "start", "def", "move", "forbid", "goal", "bound", "draw", "colour",
    "apart", "key",
];

impl Parser<'_> {
    pub fn declarations(&mut self) -> Result<Vec<(Declaration, Span)>> {
        let mut declarations = Vec::new();
        loop {
            self.skip_line_ends();
            if self.peek(0).kind == TokenKind::End {
                return Ok(declarations);
            }
            let first = self.peek(0).span;
            declarations.push((self.declaration()?, self.since(first)));
            if !matches!(self.peek_text(0), "\n" | "") {
                return Err(self.unexpected("the end of the line"));
            }
        }
    }

    fn declaration(&mut self) -> Result<Declaration> {
        let keyword = if self.peek_text(0) == "color" { "colour" } else { self.peek_text(0) };
        if !KEYWORDS.contains(&keyword) {
            let help = if keyword == "//" {
                "`#` starts a comment".into()
            } else {
                format!("a line begins with one of {}", KEYWORDS.join(", "))
            };
            return Err(self.unexpected("a declaration").help(help).suggest(keyword, KEYWORDS));
        }
        let first = self.advance();
        Ok(match keyword {
            "param" | "const" => {
                let name = self.name()?;
                self.expect("=")?;
                Declaration::Constant { name, value: self.expression()?, is_param: keyword == "param" }
            }
            "enum" => {
                let name = self.name()?;
                self.expect("{")?;
                Declaration::Enum { name, members: self.separated("}", Self::name)? }
            }
            "state" => Declaration::State(self.state()?),
            "def" => Declaration::Def(self.def()?),
            "move" => {
                let name = self.name()?;
                let arguments = if self.eat("(") { self.nested(Self::arguments)? } else { Vec::new() };
                Declaration::Move { name, arguments, body: self.block()? }
            }
            "start" => {
                let arguments = if self.eat("(") { self.nested(Self::arguments)? } else { Vec::new() };
                if !matches!(self.peek_text(0), "{" | "\n") {
                    return Err(self.unexpected("`{`").help("write `start(i in 0..3) { x = i }`"));
                }
                Declaration::Start { keyword: first, arguments, body: self.block()? }
            }
            "forbid" => Declaration::Forbid(self.expression()?),
            "bound" => Declaration::Bound(self.expression()?),
            "draw" => Declaration::Draw { keyword: first, rows: self.expression()? },
            "colour" | "apart" | "key" => self.style(keyword)?,
            _ => Declaration::Goal(self.expression()?),
        })
    }

    fn style(&mut self, keyword: &str) -> Result<Declaration> {
        let characters = self.expression()?;
        if keyword == "apart" {
            return Ok(Declaration::Style { characters, styling: Styling::Apart });
        }
        let form =
            format!("write `{keyword} 'r' = \"{}\"`", if keyword == "key" { "a robot" } else { "red" });
        let value = self.expect("=").and_then(|()| self.expression()).map_err(|error| error.help(form))?;
        let styling = if keyword == "key" { Styling::Key } else { Styling::Colour };
        Ok(Declaration::Style { characters, styling: styling(value) })
    }

    fn state(&mut self) -> Result<State> {
        const FORM: &str = "write `state NAME: TYPE = START`, as in `state x: 0..=9 = 0`";
        let name = self.name()?;
        let axes = if self.eat("[") { self.separated("]", Self::expression)? } else { Vec::new() };
        self.expect(":").map_err(|error| error.help(FORM))?;
        let is_set = self.peek_text(1) == "of" && self.eat("set") && self.eat("of");
        let values = self.expression()?;
        self.expect("=").map_err(|error| error.help(FORM))?;
        Ok(State { name, axes, is_set, values, start: self.expression()? })
    }

    fn def(&mut self) -> Result<Def> {
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.separated(")", Self::name)?;
        self.used.clear();
        self.bound.clone_from(&parameters);
        let body = match self.peek_text(0) {
            "{" => Body::Statements(self.block()?),
            "\n" if self.peek_text(1) == "{" => Body::Statements(self.block()?),
            _ if self.eat("=") => Body::Value(self.expression()?),
            _ => {
                return Err(self
                    .unexpected("`=` or `{`")
                    .help("a function has `=` and a value, and a procedure a block"));
            }
        };
        let bound = HashSet::from_iter(self.bound.iter().map(|name| name.of(self.text)));
        let free_names =
            self.used.iter().copied().filter(|name| !bound.contains(name.of(self.text))).collect();
        Ok(Def { name, parameters, body, free_names })
    }

    fn arguments(&mut self) -> Result<Vec<Clause>> {
        self.separated(")", |this| {
            this.descend()?;
            let pattern = this.pattern()?;
            this.expect("in")?;
            Ok(Clause::For(pattern, this.expression()?))
        })
    }
}
