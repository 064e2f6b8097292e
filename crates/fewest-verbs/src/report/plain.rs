//! Results for people: a headline, a table, and how the search ran.

use std::fmt::{self, Write};

use fewest::{Costs, Reason, Traffic};
use fewest_puzzle::{
    Answer, DynCensus, DynCost, DynDistances, DynPath, DynPuzzle, Fact, Notation, Reading, Request, Solution,
    Verb, Work,
};

use super::output::Output;
use super::stop::stop_names;
use super::table::{Align, Table};
use super::{Format, analysis};
use crate::check::Verdict;
use crate::pictures::{Colours, Screen};
use crate::search::SearchResult;
use crate::text::{self, Printable, binary_bytes, count};

/// The most that is shown of a map around one state.
const MAP_COLUMNS: usize = 76;
const MAP_ROWS: usize = 24;

pub fn result(result: &SearchResult<'_>, out: &mut Output<'_>) -> fmt::Result {
    let &SearchResult { puzzle, request, ref answer, work: Work { stats, ref derived, assumes_bound } } =
        result;
    writeln!(out, "{}", headline(result))?;
    if assumes_bound {
        writeln!(out, "This assumes that the model's own `bound` is never too high")?;
    }
    match answer {
        Answer::Solved(found) => solution(puzzle, found, request, out)?,
        Answer::Census { layers, .. } => census(puzzle, &**layers, out)?,
        Answer::Distances(found) => distances(puzzle, &**found, out)?,
        Answer::Analysis(found) => analysis::plain(puzzle, found, out)?,
        Answer::Unsolvable | Answer::Stopped { .. } => {}
    }
    if let Some(hint) = result.hint() {
        writeln!(out, "Hint: {hint}")?;
    }
    reading(puzzle.reading().as_ref(), out)?;
    if let Some(Traffic { resumed_from, read, written, sent, .. }) = stats.traffic {
        let [read, written, sent] = [read, written, sent].map(binary_bytes);
        match resumed_from.map(|layers| count(layers as u64, "layer")) {
            Some(layers) => writeln!(out, "Found {layers} finished, read {read} and wrote {written}"),
            None => writeln!(out, "This process sent {sent}"),
        }?;
    }
    let store = stats.store.map_or("no store".into(), |store| format!("{store} store"));
    let (states, seconds) = (count(stats.states, "state"), stats.elapsed.as_secs_f64());
    let derived =
        if derived.is_empty() { String::new() } else { format!("; derived {}", derived.join(", ")) };
    writeln!(out, "Searched {states} in {seconds:.3} s ({}, {store}{derived})", stats.algorithm)
}

/// The first line of the plain report, without its end.
pub fn headline(&SearchResult { puzzle, request, ref answer, .. }: &SearchResult<'_>) -> String {
    match answer {
        Answer::Solved(Solution { path, cost, .. }) => {
            let letters = path.spell().map(Iterator::count);
            let length = letters.unwrap_or(path.moves());
            let (moves, cost) = (count(length as u64, "move"), puzzle.cost_text(*cost));
            if (letters.is_some() || puzzle.costs() == Costs::Unit) && cost == length.to_string() {
                format!("{moves}, the fewest possible")
            } else {
                format!("Cost {cost}, the least possible, in {moves}")
            }
        }
        Answer::Unsolvable => "No solution: it is proved that no goal can be reached".into(),
        &Answer::Stopped { reason, .. } if puzzle.has_destinations() || request.verb == Verb::Analyse => {
            stop_names(reason).plain.into()
        }
        &Answer::Stopped { reason, lower_bound } => {
            format!(
                "{}: no solution costs less than {}",
                stop_names(reason).plain,
                puzzle.cost_text(lower_bound)
            )
        }
        Answer::Census { layers, stopped } => {
            let states = count(layers.sizes().sum(), "state");
            match *stopped {
                Some(reason) => format!("{}: the finished layers hold {states}", stop_names(reason).plain),
                None => format!("{states} can be reached"),
            }
        }
        Answer::Analysis(found) => analysis::headline(found),
        Answer::Distances(_) => "The least cost from the start to each".into(),
    }
}

pub fn verdict(puzzle: &dyn DynPuzzle, verdict: &Verdict, out: &mut Output<'_>) -> fmt::Result {
    writeln!(out, "{}", verdict_line(puzzle, verdict))
}

/// The plain report of a check, without its end.
pub fn verdict_line(puzzle: &dyn DynPuzzle, verdict: &Verdict) -> String {
    match verdict {
        &Verdict::Valid { moves, cost, .. } => {
            let (moves, cost) = (count(moves as u64, "move"), puzzle.cost_text(cost));
            format!("Valid: a goal is reached in {moves}, at cost {cost}")
        }
        Verdict::Invalid { reason, .. } => format!("Invalid: {}", Printable(reason)),
        &Verdict::Stopped(reason) => stop_names(reason).plain.into(),
    }
}

pub fn unstarted(reason: Reason, out: &mut Output<'_>) -> fmt::Result {
    writeln!(out, "{} while reading the input", stop_names(reason).plain)
}

pub fn reading(reading: Option<&Reading>, out: &mut Output<'_>) -> fmt::Result {
    reading.map_or(Ok(()), |reading| writeln!(out, "Read {}", Printable(&reading.words)))
}

pub fn fact_line(facts: &[Fact<'_>], out: &mut Output<'_>) -> fmt::Result {
    if facts.is_empty() { Ok(()) } else { writeln!(out, "{}", Printable(&text::facts(facts))) }
}

/// The last state of `path`: its drawing if that is small, or else its line and the map around it.
pub fn state(puzzle: &dyn DynPuzzle, path: &dyn DynPath, out: &mut Output<'_>) -> fmt::Result {
    let path = &*path.branch();
    let line_and_map = || {
        let is_on_map = path.look(0).is_some_and(|look| look.stage.map.is_some());
        let map = is_on_map
            .then(|| Screen::new(MAP_COLUMNS, Colours::None, Format::Plain).draw_state(path, MAP_ROWS));
        let rows = map.iter().flat_map(|map| map.lines().map(String::from));
        puzzle.state_heading().into_iter().chain([path.state_text(0)]).chain(rows).collect()
    };
    path.drawing(0)
        .filter(|rows| {
            rows.iter().map(|row| row.chars().count()).sum::<usize>() <= super::frames::MOST_IN_ONE
        })
        .unwrap_or_else(line_and_map)
        .iter()
        .try_for_each(|row| writeln!(out, "  {}", Printable(row)))
}

/// The moves on one line, as `--moves` takes them. `letters` is what [`DynPath::spell`] gave.
pub fn move_list(
    puzzle: &dyn DynPuzzle,
    path: &dyn DynPath,
    letters: Option<impl Iterator<Item = char>>,
    out: &mut Output<'_>,
) -> fmt::Result {
    let separator = puzzle.notation().separator();
    let separate = |index, buffer: &mut String| {
        if index > 0 && !separator.is_empty() {
            buffer.push_str(separator);
        }
    };
    match letters {
        Some(letters) => letters.enumerate().try_for_each(|(index, letter)| {
            out.escaped(|buffer| {
                separate(index, buffer);
                buffer.push(letter);
            })
        }),
        None => (0..path.moves()).try_for_each(|index| {
            out.escaped(|buffer| {
                separate(index, buffer);
                path.write_move(index, buffer);
            })
        }),
    }
}

fn solution(
    puzzle: &dyn DynPuzzle,
    solution: &Solution<'_>,
    request: &Request,
    out: &mut Output<'_>,
) -> fmt::Result {
    match &solution.count {
        Some(count) if count.to_u128() == Some(1) => writeln!(out, "No other solution is as cheap")?,
        Some(count) => writeln!(out, "It is one of {count} solutions at that cost")?,
        None => {}
    }
    fact_line(&solution.facts, out)?;
    let letters = solution.path.spell();
    // Digits are best read as the number that they make.
    if letters.is_some() || puzzle.notation() == Notation::Digits && !request.with_states {
        move_list(puzzle, &*solution.path, letters, out)?;
        writeln!(out)?;
    } else {
        move_table(puzzle, solution, out)?;
    }
    listed(puzzle, solution, out)
}

/// A line for each solution that was to be listed.
pub fn listed(puzzle: &dyn DynPuzzle, solution: &Solution<'_>, out: &mut Output<'_>) -> fmt::Result {
    solution.list.iter().zip(1..).try_for_each(|(path, number)| {
        write!(out, "Solution {number}: ")?;
        move_list(puzzle, &**path, path.spell(), out)?;
        writeln!(out, "{}", if path.moves() == 0 { "no moves" } else { "" })
    })
}

/// A row for each move, with the state after it and, unless it just counts moves, the cost so far.
pub fn move_table(puzzle: &dyn DynPuzzle, solution: &Solution<'_>, out: &mut Output<'_>) -> fmt::Result {
    let path = &solution.path;
    let counts_moves =
        puzzle.costs() == Costs::Unit && puzzle.cost_text(solution.cost) == path.moves().to_string();
    if super::frames::print(puzzle, &**path, !counts_moves, out)? {
        return Ok(());
    }
    Table::print([Align::Right, Align::Left, Align::Left, Align::Left], out, |table| {
        if let Some(heading) = puzzle.state_heading() {
            table.text_row(["", "", &heading, ""])?;
        }
        let mut total = Some(DynCost::ZERO);
        for index in 0..=path.moves() {
            let [number, name, state, so_far] = table.cells();
            path.write_state(index, state);
            if let Some(before) = index.checked_sub(1) {
                write!(number, "{index}")?;
                path.write_move(before, name);
                // Where a move is named after the state it enters, once is enough.
                if name == state {
                    name.clear();
                }
                if !counts_moves {
                    total = total.and_then(|total| total.checked_add(path.move_cost(before)?));
                    if let Some(total) = total {
                        so_far.push_str("cost ");
                        puzzle.write_cost(total, so_far);
                    }
                }
            }
            table.end_row()?;
        }
        Ok(())
    })
}

fn census(puzzle: &dyn DynPuzzle, layers: &(dyn DynCensus + 'static), out: &mut Output<'_>) -> fmt::Result {
    let greatest = layers.sizes().max().unwrap_or(0);
    Table::print([Align::Right, Align::Right, Align::Left], out, |table| {
        table.text_row(["cost", "states", ""])?;
        layers.iter().try_for_each(|(cost, states)| {
            let [cost_cell, states_cell, bar] = table.cells();
            puzzle.write_cost(cost, cost_cell);
            write!(states_cell, "{states}")?;
            bar.extend(text::bar(states, greatest));
            table.end_row()
        })
    })
}

fn distances(puzzle: &dyn DynPuzzle, distances: &dyn DynDistances, out: &mut Output<'_>) -> fmt::Result {
    Table::print([Align::Left, Align::Right], out, |table| {
        distances.try_for_each(&mut |name, distance| {
            let [name_cell, distance_cell] = table.cells();
            name_cell.push_str(name);
            match distance {
                Some(cost) => puzzle.write_cost(cost, distance_cell),
                None => distance_cell.push_str("unreachable"),
            }
            table.end_row()
        })
    })
}
