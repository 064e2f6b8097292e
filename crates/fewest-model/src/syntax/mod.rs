//! From text to a syntax tree.

mod declaration;
mod expression;
mod file;
mod lexer;
mod parser;
mod statement;
pub mod tree;

use self::file::File;
use self::parser::Parser;
use self::tree::Expr;
use crate::diagnostic::{Result, Span};
use crate::source::Source;

pub fn parse_file(source: &Source) -> Result<File> {
    let text = &*source.text;
    let settings = source.settings.iter().filter(|setting| setting.data.is_none());
    let settings = Vec::from_iter(settings.map(|setting| setting.span.of(text)));
    Ok(File::new(source.file.of(text), Parser::new(text, source.file)?.declarations()?, &settings))
}

/// Reads an expression, or a tuple without its parentheses.
pub fn parse_value(text: &str, part: Span) -> Result<Expr> {
    let mut parser = Parser::new(text, part)?;
    let value = parser.expressions()?;
    parser.expect_end().map(|()| value)
}

/// Reads `name=EXPRESSION`.
pub fn parse_setting(text: &str, setting: Span) -> Result<(Span, Expr)> {
    let mut parser = Parser::new(text, setting)?;
    Ok((setting_name(&mut parser)?, parser.lone_expression()?))
}

/// Reads `name=`.
pub fn parse_setting_name(text: &str, setting: Span) -> Result<Span> {
    setting_name(&mut Parser::new(text, setting)?)
}

fn setting_name(parser: &mut Parser) -> Result<Span> {
    let name = parser.name().and_then(|name| parser.expect("=").map(|()| name));
    name.map_err(|error| error.help("write --set NAME=VALUE"))
}
