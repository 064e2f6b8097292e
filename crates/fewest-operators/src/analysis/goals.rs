//! Lists the goal states.

use fewest::Limits;

use super::counts::tighten;
use crate::effort::{Effort, Exhausted};
use crate::task::{Task, Value};

const PRUNING_STEPS: u64 = 500_000;

/// Shows each state that satisfies the goal, some perhaps more than once. It fails at once past `most`.
/// With `only_reachable`, it leaves out some that no start can reach.
pub fn goal_states(
    task: &Task,
    (most, only_reachable): (usize, bool),
    effort: &mut Effort,
    each: &mut dyn FnMut(&[Value]),
) -> Result<(), Exhausted> {
    let (mut terms, cells) = (task.goal.terms(most, effort)?, task.varying_cells());
    let pruning = &mut Effort::new(if only_reachable { PRUNING_STEPS } else { 0 }, &Limits::default());
    _ = terms.iter_mut().try_for_each(|term| tighten(task, term, pruning));
    let mut count = 0usize;
    for term in &terms {
        effort.spend(task.domains.len())?;
        let states = cells
            .clone()
            .fold(1usize, |states, cell| states.saturating_mul(term.allowed(cell, &task.domains).len()));
        count = Some(count.saturating_add(states)).filter(|&count| count <= most).ok_or(Exhausted)?;
    }
    for term in &terms {
        let choices = Vec::from_iter(
            (0..task.domains.len()).map(|cell| Vec::from_iter(term.allowed(cell, &task.domains).iter())),
        );
        let (mut state, mut places) =
            (Vec::from_iter(choices.iter().map(|values| values[0])), vec![0; choices.len()]);
        // Count through the choices like an odometer.
        loop {
            effort.spend(10 + state.len() / 4)?;
            each(&state);
            let mut advance = |cell: usize| {
                places[cell] = (places[cell] + 1) % choices[cell].len();
                state[cell] = choices[cell][places[cell]];
                places[cell] != 0
            };
            if !cells.clone().any(&mut advance) {
                break;
            }
        }
    }
    Ok(())
}
