//! From a syntax tree to a [`Program`], in one pass that resolves names, checks types, works out constants,
//! and takes lists, tuples and sets apart into single numbers.

mod assign;
mod builtin;
mod compare;
mod constant;
mod convert;
mod declaration;
mod emit;
mod expression;
mod label;
mod scope;
mod sequence;
mod statement;
mod term;

use foldhash::HashMap;

use self::scope::Scope;
use crate::mistake::{Mistake, Result, Span, code};
use crate::program::{Block, COST, Program, Slot};
use crate::source::Source;
use crate::syntax::{self, tree::Declaration, tree::Expr};

struct Checker<'a> {
    text: &'a str,
    program: Program,
    scope: Scope<'a>,
    /// The operations so far of the innermost block.
    block: Block,
    next_slot: Slot,
    /// The lowest slot that was read through a name. Reading the state counts as the lowest of all.
    earliest_read: Slot,
    depth: usize,
    /// The interpreter's steps on constants.
    steps: u64,
    /// The bits of the state, as its limit counts them.
    state_size: u64,
}

pub fn check(source: &Source) -> Result<Program> {
    let text = &*source.text;
    let declarations = syntax::parse_file(text, source.file)?;
    let settings = settings(source, &declarations)?;
    let mut checker = Checker {
        text,
        program: Program { start: vec![0], slots: COST as usize + 1, ..Program::default() },
        scope: Scope::new(text),
        block: Block::new(),
        next_slot: COST + 1,
        earliest_read: Slot::MAX,
        depth: 0,
        steps: 0,
        state_size: 0,
    };
    checker.declarations(&declarations, &settings)?;
    Ok(checker.program)
}

/// The value that each `--set` gives, by the name of its parameter.
fn settings<'a>(source: &'a Source, declarations: &[Declaration]) -> Result<HashMap<&'a str, Expr>> {
    let text = &*source.text;
    let parameters = Vec::from_iter(declarations.iter().filter_map(|declaration| match declaration {
        Declaration::Constant { name, is_param: true, .. } => Some(name.of(text)),
        _ => None,
    }));
    let mut settings = HashMap::default();
    for &setting in &source.settings {
        let (span, value) = syntax::parse_setting(text, setting)?;
        let name = span.of(text);
        if !parameters.contains(&name) {
            return Err(unknown_parameter(span, name, &parameters));
        } else if settings.insert(name, value).is_some() {
            return Err(span.mistake(format!("{} is set twice", code(name))));
        }
    }
    Ok(settings)
}

fn unknown_parameter(span: Span, name: &str, parameters: &[&str]) -> Mistake {
    let help = match parameters {
        [] => "only what is declared with `param` can be set".into(),
        _ => {
            format!("it has {}", Vec::from_iter(parameters.iter().take(10).map(|name| code(name))).join(", "))
        }
    };
    let mistake = span.mistake(format!("the model has no parameter {}", code(name)));
    mistake.help(help).suggest(name, parameters.iter().copied())
}
