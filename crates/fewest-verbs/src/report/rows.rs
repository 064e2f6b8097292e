//! Results for people, when there are several: a row for each, then a summary.

use std::fmt::{self, Write};

use fewest::Reason;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, Fact, Verb, Work};
use unicode_width::UnicodeWidthStr;

use super::analysis;
use super::output::Output;
use super::plain::{listed, move_list, move_table};
use super::stop::stop_names;
use crate::search::SearchResult;
use crate::status::{Status, Summary};
use crate::text::{self, Printable, count};

/// Rows are printed as they come, so only the labels given in advance can be measured. All are padded to a multiple of this.
const LABEL_STEP: usize = 12;
/// Longer labels overflow, so that one of them does not push every row off the screen.
const WIDEST_LABEL_COLUMN: usize = 6 * LABEL_STEP;

pub fn result(
    &SearchResult { puzzle, request, ref answer, work: Work { stats, .. } }: &SearchResult<'_>,
    out: &mut Output<'_>,
) -> fmt::Result {
    let (status, figure) = match answer {
        Answer::Solved(solution) => ("solved", format!("cost {}", puzzle.cost_text(solution.cost))),
        Answer::Unsolvable => ("unsolvable", String::new()),
        &Answer::Stopped { reason, .. } if request.verb == Verb::Analyse => {
            (stop_names(reason).row, String::new())
        }
        &Answer::Stopped { reason, lower_bound } => {
            (stop_names(reason).row, format!("at least {}", puzzle.cost_text(lower_bound)))
        }
        Answer::Census { layers, stopped } => (
            stopped.map_or("complete", |reason| stop_names(reason).row),
            count(layers.sizes().sum(), "state"),
        ),
        Answer::Analysis(found) => ("complete", count(found.states, "state")),
        Answer::Distances(_) => ("complete", count(stats.states, "state")),
    };
    write!(out, "{status:13}  {figure:14}  {:7.3} s", stats.elapsed.as_secs_f64())?;
    match answer {
        Answer::Solved(solution) => {
            if let Some(solutions) = &solution.count {
                write!(out, "  solutions {solutions}")?;
            }
            if !solution.facts.is_empty() {
                write!(out, "  {}", fact_text(&solution.facts))?;
            }
            if solution.path.moves() > 0 {
                out.write_str("  ")?;
                move_list(puzzle, &*solution.path, solution.path.spell(), out)?;
            }
        }
        Answer::Census { layers, .. } => {
            out.write_str(" ")?;
            layers.sizes().try_for_each(|states| write!(out, " {states}"))?;
        }
        Answer::Analysis(found) => analysis::row(puzzle, found, out)?,
        _ => {}
    }
    writeln!(out)?;
    let Answer::Solved(solution) = answer else { return Ok(()) };
    if request.with_states {
        move_table(puzzle, solution, out)?;
    }
    listed(puzzle, solution, out)
}

pub fn unstarted(reason: Reason, out: &mut Output<'_>) -> fmt::Result {
    writeln!(out, "{}", stop_names(reason).row)
}

pub fn error(fault: &InputError, out: &mut Output<'_>) -> fmt::Result {
    writeln!(out, "{:13}  {}", "error", Printable(&fault.to_string()))
}

pub fn summary(verb: Verb, summary: &Summary, out: &mut Output<'_>) -> fmt::Result {
    let (success, failure) = match verb {
        Verb::Solve => ("solved", "unsolvable"),
        Verb::Census | Verb::Analyse | Verb::Table => ("complete", "unsolvable"),
        Verb::Check => ("valid", "invalid"),
    };
    write!(out, "{} of {} {success}", summary.count(Status::Success), summary.expected())?;
    let others = [
        (summary.count(Status::Unsolvable), failure),
        (summary.count(Status::Stopped), "stopped"),
        (summary.count(Status::BadInput), "bad"),
        (summary.expected().saturating_sub(summary.finished()), "not tried"),
    ];
    for (number, status) in others.into_iter().filter(|&(number, _)| number > 0) {
        write!(out, ", {number} {status}")?;
    }
    writeln!(out, ", in {:.3} s", summary.elapsed().as_secs_f64())
}

pub fn labels(labels: &[Fact<'_>], column: usize, out: &mut Output<'_>) -> fmt::Result {
    let label = fact_text(labels);
    write!(out, "{label}{:1$}", "", padded_width(&label).max(column) - label.width())
}

/// The width of the column that these labels ask for.
pub fn label_column(labels: &[Fact<'_>]) -> usize {
    padded_width(&fact_text(labels)).min(WIDEST_LABEL_COLUMN)
}

fn fact_text(facts: &[Fact<'_>]) -> String {
    Printable(&text::facts(facts)).to_string()
}

fn padded_width(label: &str) -> usize {
    (label.width() + 2).next_multiple_of(LABEL_STEP)
}
