//! Lowers a syntax tree to a [`Program`], in one pass that resolves names, checks types, evaluates constants,
//! and splits lists, tuples and sets into scalars.

mod arithmetic;
mod assign;
mod binding;
mod builtin;
mod call;
mod checker;
mod compare;
mod constant;
mod convert;
mod declaration;
mod domain;
mod emit;
mod expression;
mod fingerprint;
mod jump;
mod label;
mod map;
mod scope;
mod search;
mod sequence;
mod set;
mod slice;
mod sort;
mod start;
mod statement;
mod style;
mod term;
mod tuple;
mod view;

use foldhash::HashMap;

use self::checker::Checker;
use crate::diagnostic::{Diagnostic, Result, Span, code};
use crate::program::Program;
use crate::source::Source;
use crate::syntax::{self, tree::Declaration, tree::Expr};

pub fn check(source: &Source) -> Result<Program> {
    let text = &*source.text;
    let file = syntax::parse_file(source)?;
    let settings = settings(source, &file.rules)?;
    let distinct = source.distinct.map(|span| syntax::parse_value(text, span)).transpose()?;
    let mut checker = Checker::new(text, &file.rules_text);
    let starts = checker.declarations(&file.rules, &settings)?;
    checker.make_starts(&starts)?;
    checker.views(&file.drawing, distinct.as_ref())?;
    Ok(Program { rules_fingerprint: checker.digest.finish(&checker.program.layout), ..checker.program })
}

/// Finds the faults that do not depend on the data of the settings.
pub fn check_outline(source: &Source) -> Result<()> {
    settings(source, &syntax::parse_file(source)?.rules).map(drop)
}

/// What a `--set` gives to its parameter.
enum Given<'a> {
    Expression(Expr),
    Lines(&'a str),
}

/// The value that each `--set` gives, by the name of its parameter.
fn settings<'a>(source: &'a Source, declarations: &[Declaration]) -> Result<HashMap<&'a str, Given<'a>>> {
    let text = &*source.text;
    let parameters = Vec::from_iter(declarations.iter().filter_map(|declaration| match declaration {
        Declaration::Constant { name, is_param: true, .. } => Some(name.of(text)),
        _ => None,
    }));
    let mut settings = HashMap::default();
    for setting in &source.settings {
        let (span, value) = match &setting.data {
            Some(data) => (syntax::parse_setting_name(text, setting.before_file(text))?, Given::Lines(data)),
            None => syntax::parse_setting(text, setting.span)
                .map(|(name, value)| (name, Given::Expression(value)))
                .map_err(|fault| with_file_hint(fault, setting.span.of(text)))?,
        };
        let name = span.of(text);
        if !parameters.contains(&name) {
            return Err(unknown_parameter(span, name, &parameters));
        } else if settings.insert(name, value).is_some() {
            return Err(span.error(format!("{} is set twice", code(name))));
        }
    }
    Ok(settings)
}

/// A value such as `level.txt` was surely meant as a file.
fn with_file_hint(fault: Diagnostic, setting: &str) -> Diagnostic {
    let is_file = |value: &str| {
        let has_extension =
            value.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
        has_extension && !value.contains(['(', '[', '"', '\''])
    };
    match setting.split_once('=') {
        Some((_, value)) if is_file(value) => fault.help("for the lines of a file, put `@` before its name"),
        _ => fault,
    }
}

fn unknown_parameter(span: Span, name: &str, parameters: &[&str]) -> Diagnostic {
    let help = match parameters {
        [] => "only what is declared with `param` can be set".into(),
        _ => {
            format!("it has {}", Vec::from_iter(parameters.iter().take(10).map(|name| code(name))).join(", "))
        }
    };
    let error = span.error(format!("the model has no parameter {}", code(name)));
    error.help(help).suggest(name, parameters.iter().copied())
}
