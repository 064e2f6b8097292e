//! The declarations of a file.

use foldhash::HashMap;

use super::Given;
use super::checker::Checker;
use super::scope::{Symbol, declared_twice};
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span, code};
use crate::limits::{DEEPEST_NESTING, LARGEST_STATE, MAX_MOVES};
use crate::program::{Atom, Bound, COST, Domain, Enum, Move, Op, Program, Rule, Scalar, Variable};
use crate::syntax::tree::{Clause, Declaration, Def, Quantifier, State, Statement};

/// A `move` or a `start`, with each choice of its arguments.
pub type RuleWithChoices = (Rule, Vec<Box<[i64]>>);

impl<'a> Checker<'a> {
    /// Returns the `start` declarations, which are still to be run.
    pub(super) fn declarations(
        &mut self,
        declarations: &'a [Declaration],
        settings: &HashMap<&str, Given>,
    ) -> Result<Vec<RuleWithChoices>> {
        let (mut move_names, mut goals) = (HashMap::default(), Vec::new());
        let (mut starts, mut choices_of_start) = (Vec::new(), 0);
        for declaration in declarations {
            self.next_slot = COST + 1;
            self.digest.in_rules = matches!(
                declaration,
                Declaration::Move { .. } | Declaration::Forbid(_) | Declaration::Goal(_)
            );
            match declaration {
                Declaration::Constant { name, value, is_param } => {
                    let (value, written) = match settings.get(name.of(self.text)).filter(|_| *is_param) {
                        Some(Given::Lines(data)) => (self.lines(data), None),
                        Some(Given::Expression(value)) => (self.constant(value)?, Some(value.span)),
                        None => (self.constant(value)?, Some(value.span)),
                    };
                    self.program.views.parameters.extend(is_param.then_some((*name, written)));
                    self.digest.declare(*name, value.clone());
                    self.declare(*name, Symbol::Fixed(value))?;
                }
                Declaration::Enum { name, members } => self.enumeration(*name, members)?,
                Declaration::State(state) => self.state(state)?,
                Declaration::Def(def) => self.def(def)?,
                Declaration::Move { name, arguments, body } => {
                    if let Some(first) = move_names.insert(name.of(self.text), *name) {
                        return Err(declared_twice(*name, first, self.text));
                    }
                    let (rule, choices) =
                        self.rule(*name, arguments, body, ("move", self.program.moves.len()))?;
                    let Program { rules, moves, .. } = &mut self.program;
                    moves.extend(choices.into_iter().map(|arguments| Move { rule: rules.len(), arguments }));
                    rules.push(rule);
                }
                Declaration::Start { keyword, arguments, body } => {
                    let (rule, choices) = self.start_rule(*keyword, arguments, body, choices_of_start)?;
                    choices_of_start += choices.len();
                    starts.push((rule, choices));
                }
                Declaration::Forbid(condition) => {
                    let (allowed, test) =
                        self.capture(|this| this.condition(condition).map(|holds| this.not(holds)))?;
                    self.program.forbid.extend(test.into_iter().chain([Op::Require(allowed)]));
                }
                Declaration::Goal(condition) => goals.push(self.capture(|this| this.condition(condition))?),
                Declaration::Bound(amount) => {
                    let (value, block) = self.capture(|this| this.number(amount))?;
                    self.program.bounds.push(Bound { span: amount.span, block, value });
                }
                Declaration::Draw { rows, .. } => self.draw(rows)?,
                Declaration::Style { characters, styling } => self.style(characters, styling)?,
            }
        }
        self.unite_goals(goals).map(|()| starts)
    }

    fn declare(&mut self, name: Span, symbol: Symbol<'a>) -> Result<()> {
        self.scope.bind_new(name, symbol, 0)
    }

    fn enumeration(&mut self, name: Span, members: &[Span]) -> Result<()> {
        let (text, scalar) = (self.text, Scalar::Enum(self.program.layout.enums.len() as u32));
        let names = members.iter().map(|member| member.of(text).into()).collect();
        self.program.layout.enums.push(Enum { name: name.of(text).into(), members: names });
        self.declare(
            name,
            Symbol::Fixed(Term::range(Domain { scalar, first: 0, count: members.len() as i64 })),
        )?;
        (0..)
            .zip(members)
            .try_for_each(|(value, &member)| self.declare(member, Symbol::Fixed(Term::scalar(scalar, value))))
    }

    fn state(&mut self, State { name, axes, is_set, values: ty, start }: &State) -> Result<()> {
        let indices = axes.iter().map(|axis| self.domain(axis)).collect::<Result<Vec<_>>>()?;
        let mut axes = Vec::from_iter(indices.into_iter().flat_map(|domain| self.axes(domain)));
        let mut values = self.domain(ty)?;
        if *is_set {
            axes.push(std::mem::replace(&mut values, Domain::BOOL));
        } else if values.count == 0 {
            return Err(ty
                .span
                .error("this type has no values")
                .help("`a..b` leaves out b; `a..=b` takes it in"));
        }
        let layout = &self.program.layout;
        let variable = Variable {
            name: name.of(self.text).into(),
            axes,
            is_set: *is_set,
            values,
            first_bit: layout.bits(),
        };
        // A factor of 0 counts as 1, so that it cannot hide a huge axis.
        let sizes = variable.axes.iter().map(|axis| axis.count as u64).chain([variable.width() as u64]);
        self.state_size = sizes
            .fold(1, |size: u64, factor| size.saturating_mul(factor.max(1)))
            .saturating_add(self.state_size);
        if self.state_size > LARGEST_STATE as u64 {
            return Err(
                name.error(format!("the state is too large: with this it passes {LARGEST_STATE} bits"))
            );
        } else if variable.axes.len() > DEEPEST_NESTING {
            return Err(name.error(format!("this has more than {DEEPEST_NESTING} dimensions")));
        }
        let (index, value) = (layout.variables.len(), self.constant(start)?);
        self.program.layout.variables.push(variable);
        self.program.start.resize(self.program.layout.words(), 0);
        let ((), block) = self.capture(|this| this.initialize(index, &value, start.span))?;
        self.run(&block, &mut [])?;
        self.declare(*name, Symbol::State(index))
    }

    /// Only the body's names are resolved here. Its types are checked at each call.
    fn def(&mut self, def: &'a Def) -> Result<()> {
        for &name in &def.free_names {
            self.scope.find(name).map_err(|unknown| match name.of(self.text) {
                own if own == def.name.of(self.text) => {
                    name.error(format!("{} may not call itself", code(own)))
                }
                _ => unknown,
            })?;
        }
        self.declare(def.name, Symbol::Def(def, self.scope.len()))
    }

    /// `earlier` says what each choice of arguments makes, and how many of those there are so far.
    pub(super) fn rule(
        &mut self,
        name: Span,
        clauses: &[Clause],
        body: &[Statement],
        earlier: (&str, usize),
    ) -> Result<RuleWithChoices> {
        let (ty, choices) = self.choices(name, clauses, earlier)?;
        let parameters = Vec::from_iter((0..ty.width()).map(|_| self.new_slot()));
        let arguments = Term { ty, atoms: parameters.iter().copied().map(Atom::Slot).collect() };
        let arguments = arguments.parts().unwrap_or_else(|| vec![Term::NEVER; clauses.len()]);
        let default_label = self.default_label(name, &arguments)?;
        let (body, mut block) = self.capture(|this| {
            this.scoped(|this| {
                let first = this.scope.len();
                for (clause, argument) in clauses.iter().zip(arguments) {
                    if let Clause::For(pattern, _) = clause {
                        this.bind_new(pattern, argument, Self::fixed, first)?;
                    }
                }
                this.body(body, None)
            })
        })?;
        block.extend(body);
        Ok((Rule { name, parameters, default_label, body: block }, choices))
    }

    /// The type of a rule's arguments as a tuple, and each choice of them.
    fn choices(
        &mut self,
        name: Span,
        clauses: &[Clause],
        (noun, earlier): (&str, usize),
    ) -> Result<(Type, Vec<Box<[i64]>>)> {
        let mut choices = Vec::new();
        let listed = self.capture(|this| {
            this.for_each_choice(clauses, &mut Vec::new(), &mut |this, chosen| {
                if earlier + choices.len() == MAX_MOVES {
                    let error =
                        name.error(format!("too many {noun}s: with this there are more than {MAX_MOVES}"));
                    return Err(error.help(format!("each choice of arguments is one {noun}")));
                }
                choices.push((Term::tuple(chosen), name));
                this.add_size(chosen.iter().map(|item| item.atoms.len()).sum(), name)
            })?;
            this.unify(&choices)
        });
        let (ty, atoms) = listed?.0;
        let mut values = atoms.iter().map(|atom| atom.constant().expect("conversion keeps constants so"));
        let each = choices.iter().map(|_| values.by_ref().take(ty.width()).collect()).collect();
        Ok((ty, each))
    }

    /// A goal is tested only if those before it fail.
    fn unite_goals(&mut self, goals: Vec<(Atom, Vec<Op>)>) -> Result<()> {
        if goals.is_empty() {
            return Ok(());
        }
        self.next_slot = self.program.slots as u32;
        let (reached, mut goal) = self.capture(|this| {
            this.quantify(Quantifier::Any, |this, running, accumulate| {
                goals.into_iter().try_for_each(|(holds, test)| {
                    this.when(running, |this| {
                        this.block = test;
                        accumulate(this, holds);
                        Ok(())
                    })
                })
            })
        })?;
        goal.push(Op::Require(reached));
        self.program.goal = Some(goal);
        Ok(())
    }
}
