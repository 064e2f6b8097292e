//! The result of `analyse`, in each format.

use std::fmt::{self, Write};

use fewest_puzzle::{Analysis, DynPath, DynPuzzle};

use super::output::Output;
use super::{json, plain};
use crate::text::{amount, count, counts_moves, thousands};

/// Plain output leaves a longer list of moves to JSON.
const MOST_LISTED: usize = 200;

pub fn json(puzzle: &dyn DynPuzzle, analysis: &Analysis<'_>, out: &mut Output<'_>) -> fmt::Result {
    let Analysis { states, goals, dead_ends, .. } = analysis;
    write!(out, r#""status":"complete","states":{states},"goals":{goals},"dead_ends":{dead_ends}"#)?;
    json::nullable(r#","cost":"#, analysis.cost, out, |cost, out| json::cost("", puzzle, cost, out))?;
    json::nullable(r#","solutions":"#, analysis.solutions.as_ref(), out, |count, out| {
        write!(out, r#""{count}""#)
    })?;
    write!(out, r#","on_best_paths":{}"#, analysis.distinct.unwrap_or(analysis.on_best_paths))?;
    json::nullable(r#","first_trap":"#, analysis.first_trap.as_deref(), out, json::moves)?;
    let hardest = analysis.farthest().zip(analysis.hardest.as_deref());
    json::nullable(r#","hardest":"#, hardest, out, |((cost, states), path), out| {
        json::cost(r#"{"cost":"#, puzzle, cost, out)?;
        write!(out, r#","states":{states},"moves":"#)?;
        json::moves(path, out)?;
        out.write_str("}")
    })
}

pub fn headline(Analysis { states, goals, dead_ends, .. }: &Analysis<'_>) -> String {
    let [states, goals, dead_ends] = [(states, "state"), (goals, "goal"), (dead_ends, "dead end")]
        .map(|(&number, noun)| count(number, noun));
    format!("{states} can be reached, with {goals} and {dead_ends} among them")
}

/// What follows the headline.
pub fn plain(puzzle: &dyn DynPuzzle, analysis: &Analysis<'_>, out: &mut Output<'_>) -> fmt::Result {
    let (Some(cost), Some(hardest), Some((farthest, as_hard))) =
        (analysis.cost, &analysis.hardest, analysis.farthest())
    else {
        return writeln!(out, "There is no solution, so every state is a dead end");
    };
    let best = if counts_moves(puzzle) { "shortest" } else { "cheapest" };
    let least = format!("A {best} solution has {}", amount(puzzle, cost));
    match &analysis.solutions {
        Some(solutions) if solutions.to_u128() == Some(1) => {
            writeln!(out, "{least}, and no other is as good")
        }
        Some(solutions) => writeln!(out, "{least}, and there are {solutions} of them"),
        None => writeln!(out, "{least}"),
    }?;
    write!(out, "The best solutions pass through {}", count(analysis.on_best_paths, "state"))?;
    match analysis.distinct {
        Some(values) => writeln!(out, ", on which --distinct takes {}", count(values, "value")),
        None => writeln!(out),
    }?;
    match &analysis.first_trap {
        Some(trap) => {
            // Rounded down, so that only all of them make 100%.
            let tenths = 1000 * u128::from(analysis.dead_ends) / u128::from(analysis.states);
            let share =
                if tenths == 0 { "under 0.1".into() } else { format!("{}.{}", tenths / 10, tenths % 10) };
            write!(out, "Dead ends are {share}% of the states. The first trap is ")?;
            route(puzzle, &**trap, out)
        }
        None => writeln!(out, "The puzzle can be won from every state"),
    }?;
    let farthest = amount(puzzle, farthest);
    match as_hard {
        1 => write!(out, "The hardest state has {farthest} to go. It is "),
        _ => write!(out, "The {} hardest states have {farthest} to go. One is ", thousands(as_hard)),
    }?;
    route(puzzle, &**hardest, out)?;
    plain::state(puzzle, &**hardest, out)
}

/// What follows the number of states in a row.
pub fn row(puzzle: &dyn DynPuzzle, analysis: &Analysis<'_>, out: &mut Output<'_>) -> fmt::Result {
    let Some((cost, (farthest, _))) = analysis.cost.zip(analysis.farthest()) else {
        return out.write_str("  no solution");
    };
    write!(out, "  cost {}", puzzle.cost_text(cost))?;
    analysis.solutions.iter().try_for_each(|solutions| write!(out, ", solutions {solutions}"))?;
    write!(out, ", dead ends {}, hardest {}", thousands(analysis.dead_ends), puzzle.cost_text(farthest))
}

/// Ends a sentence with where `path` leads.
fn route(puzzle: &dyn DynPuzzle, path: &dyn DynPath, out: &mut Output<'_>) -> fmt::Result {
    match path.moves() {
        0 => out.write_str("the start")?,
        moves @ 1..=MOST_LISTED => {
            write!(out, "{} from the start: ", count(moves as u64, "move"))?;
            plain::move_list(puzzle, path, path.spell(), out)?;
        }
        moves => write!(out, "{} from the start, which --json lists", count(moves as u64, "move"))?,
    }
    writeln!(out)
}
