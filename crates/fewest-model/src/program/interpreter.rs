//! The reference interpreter. It defines the language: machine code must agree with it, and bails out to it for
//! every runtime error.

use super::show::letter;
use super::{Atom, COST, Check, Op, Program, Subject};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::limits::{LONGEST_LABEL, MAX_ROUNDS, MAX_STEPS};

/// Why a block ended early.
enum Exit {
    Rejected,
    Error(Diagnostic),
}

impl From<Diagnostic> for Exit {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

pub struct Interpreter<'a> {
    program: &'a Program,
    slots: Vec<i64>,
    /// The state, as changed so far.
    pub words: Vec<u64>,
    /// The operations done, over all calls.
    pub steps: u64,
    /// The move's name, if it is wanted.
    label: Option<String>,
    pub yielded: Vec<i64>,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, state: &[u64]) -> Self {
        Self {
            program,
            slots: vec![0; program.slots],
            words: state.into(),
            steps: 0,
            label: None,
            yielded: Vec::new(),
        }
    }

    /// What the block of a view yields in `state`.
    pub fn view(program: &'a Program, block: &[Op], state: &[u64]) -> Result<Vec<i64>> {
        let mut interpreter = Self::new(program, state);
        interpreter.slots.resize(program.views.slots, 0);
        interpreter.accepts(block).map(|_| interpreter.yielded)
    }

    /// Makes a move from `state`. If it applies, returns its cost and leaves the successor in `words`.
    pub fn make_move(&mut self, index: usize, state: &[u64]) -> Result<Option<u64>> {
        let (rule, arguments) = self.program.prepare(index);
        self.take_step(rule.name)?;
        self.words.copy_from_slice(state);
        arguments.for_each(|(slot, value)| self.slots[slot as usize] = value);
        let applies = self.accepts(&rule.body)? && self.accepts(&self.program.forbid)?;
        Ok(applies.then(|| self.slots[COST as usize] as u64))
    }

    /// The greatest bound of the state in `words`, with its line. `None` if none is above 0.
    pub fn greatest_bound(&mut self) -> Result<Option<(u64, Span)>> {
        let (mut most, mut line) = (0, None);
        for bound in &self.program.bounds {
            self.accepts(&bound.block)?;
            if self.get(bound.value) > most {
                (most, line) = (self.get(bound.value), Some(bound.span));
            }
        }
        Ok(line.map(|line| (most as u64, line)))
    }

    /// A move's name and arguments.
    pub fn default_name(mut self, index: usize) -> String {
        self.begin_naming(index);
        self.label.unwrap_or_default()
    }

    /// What a move from the state in `words` is called.
    pub fn name(mut self, index: usize) -> String {
        let body = self.begin_naming(index);
        let _ = self.run(body);
        self.label.unwrap_or_default()
    }

    fn begin_naming(&mut self, index: usize) -> &'a [Op] {
        let (rule, arguments) = self.program.prepare(index);
        arguments.for_each(|(slot, value)| self.slots[slot as usize] = value);
        self.relabel(&rule.default_label);
        &rule.body
    }

    fn relabel(&mut self, label: &[Op]) {
        self.label = Some(String::new());
        // It ends early only if the name is too long.
        let _ = self.run(label);
    }

    /// Whether `block` runs to its end.
    pub fn accepts(&mut self, block: &[Op]) -> Result<bool> {
        match self.run(block) {
            Ok(()) => Ok(true),
            Err(Exit::Rejected) => Ok(false),
            Err(Exit::Error(error)) => Err(error),
        }
    }

    #[inline]
    pub fn get(&self, atom: Atom) -> i64 {
        match atom {
            Atom::Constant(value) => value,
            Atom::Slot(slot) => self.slots[slot as usize],
        }
    }

    fn run(&mut self, block: &[Op]) -> Result<(), Exit> {
        let Program { layout, constants, views, .. } = self.program;
        for op in block {
            self.steps += 1;
            match *op {
                Op::Define { slot, value } | Op::Assign { slot, value } => {
                    self.slots[slot as usize] = self.get(value)
                }
                Op::Compute { slot, operator, left, right, error_span } => {
                    let (left, right) = (self.get(left), self.get(right));
                    let failure = || error_span.unwrap_or_default().error(operator.failure(left, right));
                    self.slots[slot as usize] = operator.apply(left, right).ok_or_else(failure)?;
                }
                Op::Fetch { slot, address } => {
                    let address = self.get(address) as usize;
                    self.slots[slot as usize] = *constants
                        .get(address)
                        .unwrap_or_else(|| &views.constants[address - constants.len()]);
                }
                Op::Load { slot, variable, cell } => {
                    self.slots[slot as usize] =
                        layout.variables[variable].get(&self.words, self.get(cell) as usize);
                }
                Op::Store { variable, cell, value } => {
                    let (cell, value) = (self.get(cell) as usize, self.get(value));
                    layout.variables[variable].set(&mut self.words, cell, value);
                }
                Op::Check(ref check) => self.check(check)?,
                Op::Require(condition) if self.get(condition) == 0 => return Err(Exit::Rejected),
                Op::If { condition, ref then, ref otherwise } => {
                    self.run(if self.get(condition) != 0 { then } else { otherwise })?;
                }
                Op::For { counter, from, to, running, ref body, span } => {
                    for value in self.get(from)..self.get(to) {
                        if self.get(running) == 0 {
                            break;
                        }
                        self.take_step(span)?;
                        self.slots[counter as usize] = value;
                        self.run(body)?;
                    }
                }
                Op::While { ref test, condition, ref body, span } => {
                    self.repeat(test, condition, body, span)?
                }
                Op::Label(ref label) if self.label.is_some() => self.relabel(label),
                Op::PrintText(ref text) => self.print(text)?,
                Op::PrintValue(scalar, value) => {
                    self.print(&layout.show(scalar, self.get(value)).to_string())?
                }
                Op::PrintLetter(code) => self.print(&letter(self.get(code)).unwrap_or('?').to_string())?,
                Op::Yield(value) => self.yielded.push(self.get(value)),
                Op::Require(_) | Op::Label(_) => {}
            }
        }
        Ok(())
    }

    fn repeat(&mut self, test: &[Op], condition: Atom, body: &[Op], span: Span) -> Result<(), Exit> {
        for _ in 0..=MAX_ROUNDS {
            self.run(test)?;
            if self.get(condition) == 0 {
                return Ok(());
            }
            self.take_step(span)?;
            self.run(body)?;
        }
        Err(span.error(format!("this is still true after {MAX_ROUNDS} rounds of its `while`")).into())
    }

    fn check(&self, check: &Check) -> Result<()> {
        let values @ [value, least, most] = [check.value, check.least, check.most].map(|atom| self.get(atom));
        if least <= value && value <= most {
            return Ok(());
        }
        let detail = match check.subject {
            Subject::Cell { cell: atom, .. } | Subject::Part { cell: atom, .. } | Subject::Mark(_, atom) => {
                self.get(atom)
            }
            _ => 0,
        };
        Err(check.span.error(self.program.layout.out_of_range_message(check.subject, detail, values)))
    }

    #[inline]
    fn take_step(&mut self, span: Span) -> Result<()> {
        self.steps += 1;
        if self.steps <= MAX_STEPS {
            Ok(())
        } else {
            Err(span.error(format!("this takes more than {MAX_STEPS} steps")))
        }
    }

    fn print(&mut self, text: &str) -> Result<(), Exit> {
        let label = self.label.get_or_insert_default();
        let fitting = text.floor_char_boundary(LONGEST_LABEL - label.len());
        label.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(Exit::Rejected) }
    }
}
