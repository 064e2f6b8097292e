//! From text to a syntax tree.

mod declaration;
mod expression;
mod lexer;
mod parser;
mod statement;
pub mod tree;

use self::parser::Parser;
use self::tree::{Declaration, Expr};
use crate::mistake::{Result, Span};

pub fn parse_file(text: &str, file: Span) -> Result<Vec<Declaration>> {
    Parser::new(text, file)?.declarations()
}

/// Reads `name=EXPRESSION`.
pub fn parse_setting(text: &str, setting: Span) -> Result<(Span, Expr)> {
    let mut parser = Parser::new(text, setting)?;
    let name = parser.name().and_then(|name| parser.expect("=").map(|()| name));
    let name = name.map_err(|mistake| mistake.help("write --set NAME=VALUE"))?;
    Ok((name, parser.lone_expression()?))
}
