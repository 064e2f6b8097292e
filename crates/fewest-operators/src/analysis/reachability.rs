//! Relaxed reachability: the values that each cell may take, if cells never lost a value.

use crate::effort::{Effort, Exhausted};
use crate::task::{Task, Values};

/// The least sets of values that include `reached`, and that no operator leads out of.
pub fn reachable_values(
    task: &Task,
    mut reached: Vec<Values>,
    effort: &mut Effort,
) -> Result<Vec<Values>, Exhausted> {
    let mut open = Vec::from_iter(&task.operators);
    loop {
        let (mut has_grown, mut steps) = (false, open.len());
        open.retain(|operator| {
            let precondition = &operator.precondition;
            if !precondition.tests().iter().all(|(cell, values)| values.intersects(&reached[*cell])) {
                return true;
            }
            for (cell, source) in &operator.effects {
                let allowed = source
                    .cell()
                    .map_or(Values::NONE, |from| precondition.allowed(from, &reached).and(&reached[from]));
                let image = source.image(|_| &allowed);
                steps += 2 + allowed.end() / 8;
                if !image.is_subset(&reached[*cell]) {
                    (reached[*cell], has_grown) = (reached[*cell].or(&image), true);
                }
            }
            // An operator that writes only constants has nothing more to give.
            operator.effects.iter().any(|(_, source)| source.cell().is_some())
        });
        if !has_grown {
            return Ok(reached);
        }
        effort.spend(steps)?;
        // Sweeping in both directions finishes a chain of operators in either order.
        open.reverse();
    }
}
