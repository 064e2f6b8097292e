//! Tells whether a set of operators makes every move that another operator makes.

use foldhash::HashMap;

use crate::effort::{Effort, Exhausted};
use crate::task::{Cell, Condition, Operator, Source, Values};

/// Effects and a cost.
type Action<'a> = (&'a [(Cell, Source)], u64);

/// The preconditions of operators, by their effects and cost.
pub struct Cover<'a> {
    groups: HashMap<Action<'a>, Vec<&'a Condition>>,
    domains: &'a [Values],
}

impl<'a> Cover<'a> {
    pub fn new(operators: &'a [Operator], domains: &'a [Values]) -> Self {
        let mut groups = HashMap::<_, Vec<_>>::default();
        for Operator { precondition, effects, cost } in operators {
            groups.entry((&effects[..], *cost)).or_default().push(precondition);
        }
        Self { groups, domains }
    }

    /// It may miss that operators with other effects make the same moves, but `true` is a proof.
    pub fn includes(&self, operator: &Operator, effort: &mut Effort) -> Result<bool, Exhausted> {
        effort.spend(operator.steps())?;
        let Some(group) = self.groups.get(&(&operator.effects[..], operator.cost)) else { return Ok(false) };
        Ok(group.contains(&&operator.precondition)
            || operator.precondition.is_covered(group, self.domains, effort)?)
    }
}
