//! The declarations of a file.

use foldhash::HashMap;

use super::Checker;
use super::scope::{Meaning, declared_twice};
use super::term::{Term, Type};
use crate::limits::{DEEPEST_NESTING, LARGEST_STATE, MOST_MOVES};
use crate::mistake::{Result, Span, code};
use crate::program::{Atom, COST, Domain, Enum, Move, Op, Rule, Scalar, Variable};
use crate::syntax::tree::{Clause, Declaration, Def, Expr, Quantifier, State, Statement};

impl<'a> Checker<'a> {
    pub(super) fn declarations(
        &mut self,
        declarations: &'a [Declaration],
        settings: &HashMap<&str, Expr>,
    ) -> Result<()> {
        let (mut move_names, mut goals) = (HashMap::default(), Vec::new());
        for declaration in declarations {
            self.next_slot = COST + 1;
            match declaration {
                Declaration::Constant { name, value, is_param } => {
                    let setting = settings.get(name.of(self.text)).filter(|_| *is_param);
                    let value = self.constant(setting.unwrap_or(value))?;
                    self.declare(*name, Meaning::Fixed(value))?;
                }
                Declaration::Enum { name, members } => self.enumeration(*name, members)?,
                Declaration::State(state) => self.state(state)?,
                Declaration::Def(def) => self.def(def)?,
                Declaration::Move { name, arguments, body } => {
                    if let Some(first) = move_names.insert(name.of(self.text), *name) {
                        return Err(declared_twice(*name, first, self.text));
                    }
                    self.rule(*name, arguments, body)?;
                }
                Declaration::Forbid(condition) => {
                    let (allowed, test) =
                        self.gather(|this| this.condition(condition).map(|holds| this.not(holds)))?;
                    self.program.forbid.extend(test.into_iter().chain([Op::Require(allowed)]));
                }
                Declaration::Goal(condition) => goals.push(self.gather(|this| this.condition(condition))?),
            }
        }
        self.unite_goals(goals)
    }

    fn declare(&mut self, name: Span, meaning: Meaning<'a>) -> Result<()> {
        self.scope.bind_new(name, meaning, 0)
    }

    fn enumeration(&mut self, name: Span, members: &[Span]) -> Result<()> {
        let (text, scalar) = (self.text, Scalar::Enum(self.program.layout.enums.len() as u32));
        let names = members.iter().map(|member| member.of(text).into()).collect();
        self.program.layout.enums.push(Enum { name: name.of(text).into(), members: names });
        self.declare(
            name,
            Meaning::Fixed(Term::range(Domain { scalar, first: 0, count: members.len() as i64 })),
        )?;
        (0..).zip(members).try_for_each(|(value, &member)| {
            self.declare(member, Meaning::Fixed(Term::scalar(scalar, value)))
        })
    }

    fn state(&mut self, State { name, axes, is_set, values: ty, start }: &State) -> Result<()> {
        let mut axes = axes.iter().map(|axis| self.domain(axis)).collect::<Result<Vec<_>>>()?;
        let mut values = self.domain(ty)?;
        if *is_set {
            axes.push(std::mem::replace(&mut values, Domain::BOOL));
        } else if values.count == 0 {
            return Err(ty
                .span
                .mistake("this type has no values")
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
        // Neither an empty axis nor a type of one value makes up for a huge axis.
        let sizes = variable.axes.iter().map(|axis| axis.count as u64).chain([variable.width() as u64]);
        self.state_size = sizes
            .fold(1, |size: u64, factor| size.saturating_mul(factor.max(1)))
            .saturating_add(self.state_size);
        if self.state_size > LARGEST_STATE as u64 {
            return Err(
                name.mistake(format!("the state is too large: with this it passes {LARGEST_STATE} bits"))
            );
        } else if variable.axes.len() > DEEPEST_NESTING {
            return Err(name.mistake(format!("this has more than {DEEPEST_NESTING} dimensions")));
        }
        let (index, value) = (layout.variables.len(), self.constant(start)?);
        self.program.layout.variables.push(variable);
        self.program.start.resize(self.program.layout.words(), 0);
        let ((), block) = self.gather(|this| this.initialize(index, &value, start.span))?;
        self.run(&block, &mut [])?;
        self.declare(*name, Meaning::State(index))
    }

    /// Its types are checked at each call, but its names now.
    fn def(&mut self, def: &'a Def) -> Result<()> {
        for &name in &def.mentions {
            self.scope.find(name).map_err(|unknown| match name.of(self.text) {
                own if own == def.name.of(self.text) => {
                    name.mistake(format!("{} may not call itself", code(own)))
                }
                _ => unknown,
            })?;
        }
        self.declare(def.name, Meaning::Def(def, self.scope.len()))
    }

    fn rule(&mut self, name: Span, clauses: &[Clause], body: &[Statement]) -> Result<()> {
        let (ty, choices) = self.choices(name, clauses)?;
        let parameters = Vec::from_iter((0..ty.width()).map(|_| self.new_slot()));
        let arguments = Term { ty, atoms: parameters.iter().copied().map(Atom::Slot).collect() };
        let arguments = arguments.parts().unwrap_or_else(|| vec![Term::NOTHING; clauses.len()]);
        let default_label = self.default_label(name, &arguments)?;
        let (body, mut block) = self.gather(|this| {
            this.scoped(|this| {
                let first = this.scope.len();
                for (clause, argument) in clauses.iter().zip(arguments) {
                    if let Clause::For(pattern, _) = clause {
                        this.bind_new(pattern, argument, Self::fixed, first)?;
                    }
                }
                this.statements(body)
            })
        })?;
        block.extend(body);
        let rule = self.program.rules.len();
        self.program.rules.push(Rule { name, parameters, default_label, body: block });
        self.program.moves.extend(choices.into_iter().map(|arguments| Move { rule, arguments }));
        Ok(())
    }

    /// The type of a rule's arguments as a tuple, and each choice of them.
    fn choices(&mut self, name: Span, clauses: &[Clause]) -> Result<(Type, Vec<Box<[i64]>>)> {
        let mut choices = Vec::new();
        let listed = self.gather(|this| {
            this.write_out(clauses, &mut Vec::new(), &mut |this, chosen| {
                if this.program.moves.len() + choices.len() == MOST_MOVES {
                    let mistake =
                        name.mistake(format!("too many moves: with this there are more than {MOST_MOVES}"));
                    return Err(mistake.help("each choice of arguments is one move"));
                }
                choices.push((Term::tuple(chosen), name));
                this.grow(chosen.iter().map(|item| item.atoms.len()).sum(), name)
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
        let (reached, mut goal) = self.gather(|this| {
            this.quantify(Quantifier::Any, |this, running, vote| {
                goals.into_iter().try_for_each(|(holds, test)| {
                    this.when(running, |this| {
                        this.block = test;
                        vote(this, holds);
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
