//! Results for people: a headline, a table, and how the search ran.

use std::fmt::{self, Write};

use fewest::{Cost, Costs, Distances, Layer, Stats, Traffic};
use fewest_puzzles::{Fact, Notation, PathOf, Puzzle};
use indicatif::BinaryBytes;

use super::cost_text;
use super::escape::{Escaped, Printable};
use super::table::{Align, Table};
use super::words::{self, count};
use crate::answer::{Answer, Solution, Stop};
use crate::check::Verdict;

pub fn answer<P: Puzzle>(
    puzzle: &P,
    answer: &Answer<'_, P>,
    stats: &Stats,
    out: &mut impl Write,
) -> fmt::Result {
    headline(puzzle, answer, out)?;
    writeln!(out)?;
    match answer {
        Answer::Solved(found) => solution(puzzle, found, out)?,
        Answer::Census { layers, .. } => census(puzzle, layers, out)?,
        Answer::Distances(found) => distances(puzzle, found, out)?,
        Answer::Unsolvable | Answer::Stopped { .. } => {}
    }
    if let Some(hint) = answer.hint(puzzle, stats) {
        writeln!(out, "Hint: {hint}")?;
    }
    if let Some(Traffic { resumed_from, read, written, sent, .. }) = stats.traffic {
        let [read, written, sent] = [read, written, sent].map(BinaryBytes);
        match resumed_from {
            Some(layers) => writeln!(
                out,
                "Found {} finished, read {read} and wrote {written}",
                count(layers as u64, "layer")
            ),
            None => writeln!(out, "This process sent {sent}"),
        }?;
    }
    let store = stats.store.map_or("no store".into(), |store| format!("{store} store"));
    let (states, seconds) = (count(stats.states, "state"), stats.elapsed.as_secs_f64());
    writeln!(out, "Searched {states} in {seconds:.3} s ({}, {store})", stats.algorithm)
}

pub fn headline<P: Puzzle>(puzzle: &P, answer: &Answer<'_, P>, out: &mut impl Write) -> fmt::Result {
    match answer {
        Answer::Solved(Solution { path, .. }) => {
            let spelt = puzzle.spell(path).map(Iterator::count);
            let length = spelt.unwrap_or(path.moves.len());
            let (moves, cost) = (count(length as u64, "move"), cost_text(puzzle, path.cost));
            if (spelt.is_some() || puzzle.costs() == Costs::Unit) && cost == length.to_string() {
                write!(out, "{moves}, the fewest possible")
            } else {
                write!(out, "Cost {cost}, the least possible, in {moves}")
            }
        }
        Answer::Unsolvable => out.write_str("No solution: it is proved that no goal can be reached"),
        &Answer::Stopped { stop, .. } if puzzle.destinations().is_some() => out.write_str(why(stop)),
        &Answer::Stopped { stop, lower_bound } => {
            write!(out, "{}: no solution costs less than {}", why(stop), cost_text(puzzle, lower_bound))
        }
        Answer::Census { layers, stop } => {
            let states = count(layers.iter().map(|layer| layer.states).sum(), "state");
            match stop {
                Some(stop) => write!(out, "{}: the finished layers hold {states}", why(*stop)),
                None => write!(out, "{states} can be reached"),
            }
        }
        Answer::Distances(_) => out.write_str("The least cost from the start to each"),
    }
}

pub fn verdict<P: Puzzle>(puzzle: &P, verdict: &Verdict<P::Cost>, out: &mut impl Write) -> fmt::Result {
    match verdict {
        &Verdict::Valid { moves, cost } => {
            let (moves, cost) = (count(moves as u64, "move"), cost_text(puzzle, cost));
            writeln!(out, "Valid: a goal is reached in {moves}, at cost {cost}")
        }
        Verdict::Invalid { reason, .. } => writeln!(out, "Invalid: {}", Printable(reason)),
        &Verdict::Stopped(stop) => writeln!(out, "{}", why(stop)),
    }
}

pub fn unstarted(stop: Stop, out: &mut impl Write) -> fmt::Result {
    writeln!(out, "{} while reading the input", why(stop))
}

fn why(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "Stopped at the time limit",
        Stop::Memory => "Stopped at the memory limit",
        Stop::Interrupt => "Interrupted",
        Stop::Disk => "Stopped by a full disk",
        Stop::Peer => "Stopped by the loss of a process",
    }
}

pub fn fact_line(facts: &[Fact<'_>], out: &mut impl Write) -> fmt::Result {
    if facts.is_empty() {
        return Ok(());
    }
    words::facts(facts, &mut Escaped::plain(out))?;
    writeln!(out)
}

fn solution<P: Puzzle>(puzzle: &P, solution: &Solution<'_, P>, out: &mut impl Write) -> fmt::Result {
    let path = &solution.path;
    match &solution.count {
        Some(count) if count.to_u128() == Some(1) => writeln!(out, "No other solution is as cheap")?,
        Some(count) => writeln!(out, "It is one of {count} solutions at that cost")?,
        None => {}
    }
    fact_line(&solution.facts, out)?;
    // Digits are best read as the number that they make.
    let spelt = puzzle.spell(path);
    if spelt.is_some() || puzzle.notation() == Notation::Digits {
        words::moves(puzzle, path, spelt, out)?;
        return writeln!(out);
    }
    steps(puzzle, path, out)
}

/// A row for each move, with the state after it and, unless it just counts moves, the cost so far.
fn steps<P: Puzzle>(puzzle: &P, path: &PathOf<P>, out: &mut impl Write) -> fmt::Result {
    let counts_moves =
        puzzle.costs() == Costs::Unit && cost_text(puzzle, path.cost) == path.moves.len().to_string();
    Table::print([Align::Right, Align::Left, Align::Left, Align::Left], out, |table| {
        if let Some(heading) = puzzle.state_heading() {
            table.text_row(["", "", &heading, ""])?;
        }
        let mut total = Some(P::Cost::ZERO);
        for (index, state) in path.states.iter().enumerate() {
            let [number, name, shown, so_far] = table.cells();
            puzzle.write_state(state, shown)?;
            if let Some(before) = index.checked_sub(1) {
                write!(number, "{index}")?;
                puzzle.write_move(&path.moves[before], name)?;
                // Where a move is named after the state it enters, once is enough.
                if name == shown {
                    name.clear();
                }
                if !counts_moves {
                    let price = price(puzzle, &path.states[before], state);
                    total = total.zip(price).and_then(|(total, price)| total.checked_add(price));
                    total.map_or(Ok(()), |total| {
                        so_far.write_str("cost ").and(puzzle.write_cost(total, so_far))
                    })?;
                }
            }
            table.end_row()?;
        }
        Ok(())
    })
}

/// The cost of the cheapest move between two states.
pub fn price<P: Puzzle>(puzzle: &P, from: &P::State, to: &P::State) -> Option<P::Cost> {
    let mut least = None;
    let mut consider = |_, after, cost: P::Cost| {
        if after == *to && least.is_none_or(|least| cost < least) {
            least = Some(cost);
        }
    };
    puzzle.moves(from, &mut consider).ok().and(least)
}

fn census<P: Puzzle>(puzzle: &P, layers: &[Layer<P::Cost>], out: &mut impl Write) -> fmt::Result {
    let greatest = layers.iter().map(|layer| layer.states).max().unwrap_or(0);
    Table::print([Align::Right, Align::Right, Align::Left], out, |table| {
        table.text_row(["cost", "states", ""])?;
        layers.iter().try_for_each(|layer| {
            let [cost, states, bar] = table.cells();
            puzzle.write_cost(layer.cost, cost)?;
            write!(states, "{}", layer.states)?;
            bar.extend(words::bar(layer.states, greatest));
            table.end_row()
        })
    })
}

fn distances<P: Puzzle>(puzzle: &P, distances: &Distances<'_, P>, out: &mut impl Write) -> fmt::Result {
    Table::print([Align::Left, Align::Right], out, |table| {
        puzzle.destinations().into_iter().flatten().try_for_each(|state| {
            let [name, distance] = table.cells();
            puzzle.write_state(&state, name)?;
            match distances.get(&state) {
                Some(cost) => puzzle.write_cost(cost, distance)?,
                None => distance.push_str("unreachable"),
            }
            table.end_row()
        })
    })
}
