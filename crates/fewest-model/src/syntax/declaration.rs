//! The declarations of a file.

use foldhash::HashSet;

use super::lexer::Class;
use super::parser::Parser;
use super::tree::{Clause, Declaration, Def, State};
use crate::mistake::Result;

const KEYWORDS: [&str; 8] = ["param", "const", "enum", "state", "def", "move", "forbid", "goal"];

impl Parser<'_> {
    pub fn declarations(&mut self) -> Result<Vec<Declaration>> {
        let mut declarations = Vec::new();
        loop {
            self.skip_line_ends();
            if self.peek(0).class == Class::End {
                return Ok(declarations);
            }
            declarations.push(self.declaration()?);
            if !matches!(self.sees(0), "\n" | "") {
                return Err(self.unexpected("the end of the line"));
            }
        }
    }

    fn declaration(&mut self) -> Result<Declaration> {
        let keyword = self.sees(0);
        if !KEYWORDS.contains(&keyword) {
            let help = if keyword == "//" {
                "`#` starts a comment".into()
            } else {
                format!("a line begins with one of {}", KEYWORDS.join(", "))
            };
            return Err(self.unexpected("a declaration").help(help).suggest(keyword, KEYWORDS));
        }
        self.advance();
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
            "forbid" => Declaration::Forbid(self.expression()?),
            _ => Declaration::Goal(self.expression()?),
        })
    }

    fn state(&mut self) -> Result<State> {
        const FORM: &str = "write `state NAME: TYPE = START`, as in `state x: 0..=9 = 0`";
        let name = self.name()?;
        let axes = if self.eat("[") { self.separated("]", Self::expression)? } else { Vec::new() };
        self.expect(":").map_err(|mistake| mistake.help(FORM))?;
        let is_set = self.sees(1) == "of" && self.eat("set") && self.eat("of");
        let values = self.expression()?;
        self.expect("=").map_err(|mistake| mistake.help(FORM))?;
        Ok(State { name, axes, is_set, values, start: self.expression()? })
    }

    fn def(&mut self) -> Result<Def> {
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.separated(")", Self::name)?;
        self.expect("=")?;
        self.used.clear();
        self.bound.clone_from(&parameters);
        let body = self.expression()?;
        let bound = HashSet::from_iter(self.bound.iter().map(|name| name.of(self.text)));
        let mentions = self.used.iter().copied().filter(|name| !bound.contains(name.of(self.text))).collect();
        Ok(Def { name, parameters, body, mentions })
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
