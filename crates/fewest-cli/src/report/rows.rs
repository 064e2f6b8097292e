//! Results for people, when there are several: a row for each, then a summary.

use std::fmt::{self, Display, Write};

use fewest::Stats;
use fewest_puzzles::{Fact, Puzzle, Verb};
use unicode_width::UnicodeWidthStr;

use super::escape::Escaped;
use super::words::{self, count};
use super::{cost_text, text};
use crate::answer::{Answer, Stop};
use crate::exit::{Exit, Tally};

/// Rows are printed as they come, so only foreseen labels can be measured. All are padded to a multiple of this.
const LABEL_STEP: usize = 12;
/// Longer labels stick out, so that one of them does not push every row off the screen.
const WIDEST_LABEL_COLUMN: usize = 6 * LABEL_STEP;

pub fn answer<P: Puzzle>(
    puzzle: &P,
    answer: &Answer<'_, P>,
    stats: &Stats,
    out: &mut impl Write,
) -> fmt::Result {
    let (status, figure) = match answer {
        Answer::Solved(solution) => ("solved", format!("cost {}", cost_text(puzzle, solution.path.cost))),
        Answer::Unsolvable => ("unsolvable", String::new()),
        &Answer::Stopped { stop, lower_bound } => {
            (stopped(stop), format!("at least {}", cost_text(puzzle, lower_bound)))
        }
        Answer::Census { layers, stop } => {
            (stop.map_or("complete", stopped), count(layers.iter().map(|layer| layer.states).sum(), "state"))
        }
        Answer::Distances(_) => ("complete", count(stats.states, "state")),
    };
    write!(out, "{status:13}  {figure:14}  {:7.3} s", stats.elapsed.as_secs_f64())?;
    match answer {
        Answer::Solved(solution) => {
            if let Some(solutions) = &solution.count {
                write!(out, "  solutions {solutions}")?;
            }
            if !solution.facts.is_empty() {
                out.write_str("  ")?;
                words::facts(&solution.facts, &mut Escaped::plain(out))?;
            }
            if !solution.path.moves.is_empty() {
                out.write_str("  ")?;
                words::moves(puzzle, &solution.path, puzzle.spell(&solution.path), out)?;
            }
        }
        Answer::Census { layers, .. } => {
            out.write_str(" ")?;
            layers.iter().try_for_each(|layer| write!(out, " {}", layer.states))?;
        }
        _ => {}
    }
    writeln!(out)
}

pub fn unstarted(stop: Stop, out: &mut impl Write) -> fmt::Result {
    writeln!(out, "{}", stopped(stop))
}

pub fn error(message: &impl Display, out: &mut impl Write) -> fmt::Result {
    write!(Escaped::plain(out), "{:13}  {message}", "error")?;
    writeln!(out)
}

pub fn summary(verb: Verb, tally: &Tally, out: &mut impl Write) -> fmt::Result {
    let (success, failure) = match verb {
        Verb::Solve => ("solved", "unsolvable"),
        Verb::Census | Verb::Table => ("complete", "unsolvable"),
        Verb::Check => ("valid", "invalid"),
    };
    write!(out, "{} of {} {success}", tally.of(Exit::Success), tally.expected)?;
    let others = [
        (tally.of(Exit::Unsolvable), failure),
        (tally.of(Exit::Stopped), "stopped"),
        (tally.of(Exit::BadInput), "bad"),
        (tally.expected.saturating_sub(tally.finished()), "not tried"),
    ];
    for (number, fate) in others.into_iter().filter(|&(number, _)| number > 0) {
        write!(out, ", {number} {fate}")?;
    }
    writeln!(out, ", in {:.3} s", tally.began.elapsed().as_secs_f64())
}

pub fn labels(labels: &[Fact<'_>], column: usize, out: &mut impl Write) -> fmt::Result {
    let label = label_text(labels);
    write!(out, "{label}{:1$}", "", padded_width(&label).max(column) - label.width())
}

/// The width of the column that these labels ask for.
pub fn label_column(labels: &[Fact<'_>]) -> usize {
    padded_width(&label_text(labels)).min(WIDEST_LABEL_COLUMN)
}

fn label_text(labels: &[Fact<'_>]) -> String {
    text(|out| words::facts(labels, &mut Escaped::plain(out)))
}

fn padded_width(label: &str) -> usize {
    (label.width() + 2).next_multiple_of(LABEL_STEP)
}

fn stopped(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "out of time",
        Stop::Memory => "out of memory",
        Stop::Interrupt => "interrupted",
        Stop::Disk => "disk full",
        Stop::Peer => "process lost",
    }
}
