//! Runs a program just as it stands. This is what a model means: machine code must agree with it, and
//! leaves every fault to it.

use super::show::letter;
use super::{Atom, COST, Check, Op, Program, Subject};
use crate::limits::{LONGEST_LABEL, MOST_ROUNDS, MOST_STEPS};
use crate::mistake::{Mistake, Result, Span};

/// Why a block ended early.
enum Exit {
    Rejected,
    Fault(Mistake),
}

impl From<Mistake> for Exit {
    fn from(mistake: Mistake) -> Self {
        Self::Fault(mistake)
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
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, state: &[u64]) -> Self {
        Self { program, slots: vec![0; program.slots], words: state.into(), steps: 0, label: None }
    }

    /// Makes a move from `state`. If it applies, gives its cost and leaves its end in `words`.
    pub fn make_move(&mut self, index: usize, state: &[u64]) -> Result<Option<u64>> {
        let (rule, arguments) = self.program.prepare(index);
        self.take_step(rule.name)?;
        self.words.copy_from_slice(state);
        arguments.for_each(|(slot, value)| self.slots[slot as usize] = value);
        let applies = self.accepts(&rule.body)? && self.accepts(&self.program.forbid)?;
        Ok(applies.then(|| self.slots[COST as usize] as u64))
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
            Err(Exit::Fault(mistake)) => Err(mistake),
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
        let Program { layout, constants, .. } = self.program;
        for op in block {
            self.steps += 1;
            match *op {
                Op::Define { slot, value } | Op::Assign { slot, value } => {
                    self.slots[slot as usize] = self.get(value)
                }
                Op::Compute { slot, operator, left, right, blame } => {
                    let (left, right) = (self.get(left), self.get(right));
                    let failure = || blame.unwrap_or_default().mistake(operator.failure(left, right));
                    self.slots[slot as usize] = operator.apply(left, right).ok_or_else(failure)?;
                }
                Op::Fetch { slot, address } => {
                    self.slots[slot as usize] = constants[self.get(address) as usize]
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
                Op::SayText(ref text) => self.say(text)?,
                Op::SayValue(scalar, value) => self.say(&layout.show(scalar, self.get(value)).to_string())?,
                Op::SayLetter(code) => self.say(&letter(self.get(code)).unwrap_or('?').to_string())?,
                Op::Require(_) | Op::Label(_) => {}
            }
        }
        Ok(())
    }

    fn repeat(&mut self, test: &[Op], condition: Atom, body: &[Op], span: Span) -> Result<(), Exit> {
        for _ in 0..=MOST_ROUNDS {
            self.run(test)?;
            if self.get(condition) == 0 {
                return Ok(());
            }
            self.take_step(span)?;
            self.run(body)?;
        }
        Err(span.mistake(format!("this is still true after {MOST_ROUNDS} rounds of its `while`")).into())
    }

    fn check(&self, check: &Check) -> Result<()> {
        let values @ [value, least, most] = [check.value, check.least, check.most].map(|atom| self.get(atom));
        if least <= value && value <= most {
            return Ok(());
        }
        let cell = if let Subject::Cell { cell, .. } = check.subject { self.get(cell) as usize } else { 0 };
        Err(check.span.mistake(self.program.layout.complaint(check.subject, cell, values)))
    }

    #[inline]
    fn take_step(&mut self, span: Span) -> Result<()> {
        self.steps += 1;
        if self.steps <= MOST_STEPS {
            Ok(())
        } else {
            Err(span.mistake(format!("this takes more than {MOST_STEPS} steps")))
        }
    }

    fn say(&mut self, text: &str) -> Result<(), Exit> {
        let label = self.label.get_or_insert_default();
        let fitting = text.floor_char_boundary(LONGEST_LABEL - label.len());
        label.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(Exit::Rejected) }
    }
}
