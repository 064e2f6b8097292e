//! A smaller task that has an image of every path. It keeps some facts, and merges each cell's other values.

use foldhash::HashMap;

use crate::effort::{Effort, Exhausted};
use crate::task::{Cell, Condition, Operator, Source, Task, Value, Values};

/// The most abstract operators for one real one. It has several if it copies from values that were merged.
const MOST_CASES: usize = 256;

pub struct Abstraction<'a> {
    task: &'a Task,
    /// The abstract value of each real one, for each cell. It is empty for a cell that is dropped.
    codes: Vec<Vec<Value>>,
    pub domains: Vec<Values>,
}

/// The abstract operators. Each has cost 1 if the abstraction is charged for it, and else 0.
#[derive(Default)]
pub struct Images {
    pub operators: Vec<Operator>,
    /// A real operator and one of its images, by their positions, in the order of the real ones.
    pub origins: Vec<(u32, u32)>,
}

impl<'a> Abstraction<'a> {
    pub fn new(task: &'a Task, kept: &[Values]) -> Self {
        let cell = |(kept, domain): (&Values, &Values)| {
            let count = kept.len() + usize::from(kept != domain);
            let mut codes = vec![kept.len() as Value; if count > 1 { domain.end() } else { 0 }];
            kept.iter()
                .zip(0..)
                .filter(|_| count > 1)
                .for_each(|(value, code)| codes[usize::from(value)] = code);
            (codes, Values::below(count))
        };
        let (codes, domains) = kept.iter().zip(&task.domains).map(cell).unzip();
        Self { task, codes, domains }
    }

    #[inline]
    pub fn code(&self, cell: Cell, value: Value) -> Value {
        self.codes[cell].get(usize::from(value)).copied().unwrap_or(0)
    }

    pub fn keeps(&self, cell: Cell) -> bool {
        !self.codes[cell].is_empty()
    }

    fn values(&self, cell: Cell, values: &Values) -> Values {
        values.iter().map(|value| self.code(cell, value)).collect()
    }

    /// It holds in an abstract state if `condition` holds in some state that it stands for.
    pub fn sometimes(&self, condition: &Condition) -> Condition {
        let tests = condition.tests().iter().filter(|(cell, _)| self.keeps(*cell));
        Condition::new(tests.map(|(cell, values)| (*cell, self.values(*cell, values))).collect())
    }

    /// It holds in an abstract state if `condition` holds in all the states that it stands for.
    pub fn always(&self, condition: &Condition) -> Option<Condition> {
        let test = |(cell, values): &(Cell, Values)| {
            let failing = self.values(*cell, &self.task.domains[*cell].without(values));
            Some((*cell, self.domains[*cell].without(&failing))).filter(|(_, codes)| !codes.is_empty())
        };
        condition.tests().iter().map(test).collect::<Option<_>>().map(Condition::new)
    }

    pub fn images(
        &self,
        operators: &[Operator],
        is_charged: &dyn Fn(&Operator) -> bool,
        effort: &mut Effort,
    ) -> Result<Images, Exhausted> {
        let (mut images, mut known) = (Images::default(), HashMap::default());
        effort.spend(operators.len())?;
        for (real, operator) in operators.iter().enumerate() {
            if !operator.effects.iter().any(|&(cell, _)| self.keeps(cell)) {
                continue;
            }
            for mut case in self.cases(operator, is_charged(operator).into())? {
                effort.spend(3 * operator.steps())?;
                if case.normalize(&self.domains) {
                    let image = *known.entry(case).or_insert_with_key(|case: &Operator| {
                        images.operators.push(case.clone());
                        images.operators.len() as u32 - 1
                    });
                    images.origins.push((real as u32, image));
                }
            }
        }
        Ok(images)
    }

    fn cases(&self, operator: &Operator, cost: u64) -> Result<Vec<Operator>, Exhausted> {
        let mut cases = vec![Operator {
            precondition: self.sometimes(&operator.precondition),
            effects: Vec::new(),
            cost,
        }];
        for (cell, source) in operator.effects.iter().filter(|(cell, _)| self.keeps(*cell)) {
            let result = |value| self.code(*cell, source.apply(value));
            let Some(from) = source.cell() else {
                cases.iter_mut().for_each(|case| case.effects.push((*cell, Source::Constant(result(0)))));
                continue;
            };
            let allowed = operator.precondition.allowed(from, &self.task.domains);
            let mut table = vec![0; self.domains[from].end()];
            allowed.iter().for_each(|value| table[usize::from(self.code(from, value))] = result(value));
            if allowed.iter().all(|value| table[usize::from(self.code(from, value))] == result(value)) {
                let source = Source::Map(from, table.into());
                cases.iter_mut().for_each(|case| case.effects.push((*cell, source.clone())));
                continue;
            }
            let results = Values::from_iter(allowed.iter().map(result));
            if cases.len() * results.len() > MOST_CASES {
                return Err(Exhausted);
            }
            let with_result = |case: &Operator, code| {
                let origins =
                    self.values(from, &allowed.iter().filter(|&value| result(value) == code).collect());
                let precondition = case.precondition.and(&Condition::new(vec![(from, origins)]));
                Operator {
                    precondition,
                    effects: [&case.effects[..], &[(*cell, Source::Constant(code))]].concat(),
                    cost,
                }
            };
            cases =
                cases.iter().flat_map(|case| results.iter().map(|code| with_result(case, code))).collect();
        }
        Ok(cases)
    }
}
