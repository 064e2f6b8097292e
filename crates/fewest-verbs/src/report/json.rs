//! Results for scripts: one object on one line.
//!
//! It is streamed by hand, as paths run to millions of moves and costs have more digits than a float.

use std::fmt::{self, Display, Write};

use fewest::{Algorithm, Method, Reason, Stats, Traffic};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, DynCensus, DynCost, DynPath, DynPuzzle, Fact, Solution, Value, Verb, Work};

use super::analysis;
use super::output::Output;
use super::stop::stop_names;
use crate::check::Verdict;
use crate::search::SearchResult;

pub const ASSUMES_BOUND: &str = r#","assumes":["bound"]"#;

/// Writes the braces and the labels. The other functions write what goes between.
pub fn object(
    labels: &[Fact<'_>],
    out: &mut Output<'_>,
    members: &dyn Fn(&mut Output<'_>) -> fmt::Result,
) -> fmt::Result {
    out.write_str("{")?;
    labels.iter().try_for_each(|label| member(label, out).and_then(|()| out.write_str(",")))?;
    members(out)?;
    out.write_str("}\n")
}

pub fn result(result: &SearchResult<'_>, out: &mut Output<'_>) -> fmt::Result {
    let &SearchResult { puzzle, request, ref answer, ref work } = result;
    match answer {
        Answer::Solved(found) => {
            solution(puzzle, found, out)?;
            if request.lists > 0 {
                list(r#","list":"#, &found.list, out, |path, out| moves(&**path, out))?;
            }
            if request.with_states {
                states(r#","path":"#, &*found.path, out)?;
            }
        }
        Answer::Unsolvable => out.write_str(r#""status":"unsolvable""#)?,
        &Answer::Stopped { reason, lower_bound } => {
            begin_stopped(reason, out)?;
            if request.verb != Verb::Analyse {
                cost(r#","lower_bound":"#, puzzle, lower_bound, out)?;
            }
        }
        Answer::Analysis(found) => analysis::json(puzzle, found, out)?,
        Answer::Census { layers, stopped } => census(puzzle, &**layers, *stopped, out)?,
        Answer::Distances(distances) => {
            write!(out, r#""status":"complete","states":{},"distances":{{"#, work.stats.states)?;
            let mut commas = Commas::default();
            distances.try_for_each(&mut |name, distance| {
                commas.write(out)?;
                string(name, out)?;
                match distance {
                    Some(distance) => cost(":", puzzle, distance, out),
                    None => out.write_str(":null"),
                }
            })?;
            out.write_str("}")?;
        }
    }
    if let Some(hint) = result.hint() {
        write!(out, r#","hint":"{hint}""#)?;
    }
    if work.assumes_bound {
        out.write_str(ASSUMES_BOUND)?;
    }
    reading(puzzle, out)?;
    end_with_stats(work, out)
}

pub fn verdict(puzzle: &dyn DynPuzzle, verdict: &Verdict, out: &mut Output<'_>) -> fmt::Result {
    match verdict {
        &Verdict::Valid { cost: total, .. } => cost(r#""status":"valid","cost":"#, puzzle, total, out),
        Verdict::Invalid { at, reason, .. } => {
            let at = at.map_or("null".into(), |at| at.to_string());
            write!(out, r#""status":"invalid","at":{at},"reason":"#)?;
            string(reason, out)
        }
        &Verdict::Stopped(reason) => begin_stopped(reason, out),
    }?;
    reading(puzzle, out)
}

pub fn unstarted(verb: Verb, reason: Reason, out: &mut Output<'_>) -> fmt::Result {
    begin_stopped(reason, out)?;
    match verb {
        Verb::Solve => out.write_str(r#","lower_bound":0"#),
        Verb::Census | Verb::Table => out.write_str(r#","layers":[]"#),
        Verb::Check | Verb::Analyse => Ok(()),
    }
}

pub fn error(fault: &InputError, out: &mut Output<'_>) -> fmt::Result {
    out.write_str(r#""status":"error","message":"#)?;
    string(&fault.to_string(), out)
}

fn solution(puzzle: &dyn DynPuzzle, solution: &Solution<'_>, out: &mut Output<'_>) -> fmt::Result {
    let Solution { path, count, facts, .. } = solution;
    cost(r#""status":"solved","cost":"#, puzzle, solution.cost, out)?;
    if let Some(count) = count {
        write!(out, r#","solutions":"{count}""#)?;
    }
    facts.iter().try_for_each(|fact| out.write_str(",").and_then(|()| member(fact, out)))?;
    out.write_str(r#","moves":"#)?;
    moves(&**path, out)
}

/// Writes a list after the `prefix`.
pub fn list<T>(
    prefix: &str,
    items: impl IntoIterator<Item = T>,
    out: &mut Output<'_>,
    write: impl Fn(T, &mut Output<'_>) -> fmt::Result,
) -> fmt::Result {
    write!(out, "{prefix}[")?;
    let mut commas = Commas::default();
    items.into_iter().try_for_each(|item| commas.write(out).and_then(|()| write(item, out)))?;
    out.write_str("]")
}

/// Writes a value or `null` after the `prefix`.
pub fn nullable<T>(
    prefix: &str,
    value: Option<T>,
    out: &mut Output<'_>,
    write: impl FnOnce(T, &mut Output<'_>) -> fmt::Result,
) -> fmt::Result {
    out.write_str(prefix)?;
    match value {
        Some(value) => write(value, out),
        None => out.write_str("null"),
    }
}

pub fn states(prefix: &str, path: &dyn DynPath, out: &mut Output<'_>) -> fmt::Result {
    list(prefix, 0..=path.moves(), out, |index, out| state(path, index, out))
}

pub fn state(path: &dyn DynPath, index: usize, out: &mut Output<'_>) -> fmt::Result {
    match path.state_json(index) {
        Some(json) => out.escaped(|buffer| buffer.push_str(&json)),
        None => out.json_string(|buffer| path.write_state(index, buffer)),
    }
}

pub fn moves(path: &dyn DynPath, out: &mut Output<'_>) -> fmt::Result {
    out.write_str("[")?;
    let mut commas = Commas::default();
    match path.spell() {
        Some(mut letters) => letters.try_for_each(|letter| {
            commas.write(out)?;
            out.json_string(|name| name.push(letter))
        })?,
        None => out.json_strings(path.moves(), |index, name| path.write_move(index, name))?,
    }
    out.write_str("]")
}

fn census(
    puzzle: &dyn DynPuzzle,
    layers: &(dyn DynCensus + 'static),
    stopped: Option<Reason>,
    out: &mut Output<'_>,
) -> fmt::Result {
    match stopped {
        Some(reason) => begin_stopped(reason, out)?,
        None => write!(out, r#""status":"complete","states":{}"#, layers.sizes().sum::<u64>())?,
    }
    list(r#","layers":"#, layers.iter(), out, |(layer_cost, states), out| {
        cost(r#"{"cost":"#, puzzle, layer_cost, out)?;
        write!(out, r#","states":{states}}}"#)
    })
}

fn reading(puzzle: &dyn DynPuzzle, out: &mut Output<'_>) -> fmt::Result {
    let Some(reading) = puzzle.reading() else { return Ok(()) };
    out.write_str(r#","read":{"#)?;
    let mut commas = Commas::default();
    reading.facts.iter().try_for_each(|fact| commas.write(out).and_then(|()| member(fact, out)))?;
    out.write_str("}")
}

fn member(Fact { key, value }: &Fact<'_>, out: &mut Output<'_>) -> fmt::Result {
    write!(out, r#""{key}":"#)?;
    match value {
        Value::Number(number) => write!(out, "{number}"),
        Value::Text(text) => string(text, out),
        Value::Flag(flag) => write!(out, "{flag}"),
    }
}

fn begin_stopped(reason: Reason, out: &mut Output<'_>) -> fmt::Result {
    write!(out, r#""status":"stopped","reason":"{}""#, stop_names(reason).json)
}

fn end_with_stats(Work { stats, derived, .. }: &Work, out: &mut Output<'_>) -> fmt::Result {
    let Stats { states, elapsed, peak_bytes, algorithm, store, traffic, .. } = stats;
    let method: &dyn Display = match algorithm {
        Algorithm::Bidirectional => &Method::Bidirectional,
        Algorithm::AStar => &Method::AStar,
        Algorithm::IdaStar => &Method::IdaStar,
        Algorithm::Table => &"table",
        _ => &Method::Bfs,
    };
    let seconds = elapsed.as_secs_f64();
    let store = store.map_or("null".into(), |store| format!(r#""{store}""#));
    if let Some(layers) = traffic.and_then(|traffic| traffic.resumed_from) {
        write!(out, r#","resumed_from":{layers}"#)?;
    }
    write!(out, r#","method":"{method}","stats":{{"states":{states},"seconds":{seconds:.6},"#)?;
    if let Some(Traffic { read, written, sent, .. }) = traffic {
        write!(out, r#""bytes_read":{read},"bytes_written":{written},"bytes_sent":{sent},"#)?;
    }
    if !derived.is_empty() {
        write!(out, r#""derived":["{}"],"#, derived.join(r#"",""#))?;
    }
    write!(out, r#""peak_bytes":{peak_bytes},"algorithm":"{algorithm}","store":{store}}}"#)
}

#[inline]
pub fn cost(prefix: &str, puzzle: &dyn DynPuzzle, cost: DynCost, out: &mut Output<'_>) -> fmt::Result {
    out.write_str(prefix)?;
    out.raw(|buffer| puzzle.write_cost(cost, buffer))
}

#[inline]
pub fn string(text: &str, out: &mut Output<'_>) -> fmt::Result {
    out.json_string(|buffer| buffer.push_str(text))
}

/// Writes a comma before every item of a list but the first.
#[derive(Default)]
struct Commas {
    has_begun: bool,
}

impl Commas {
    #[inline]
    fn write(&mut self, out: &mut Output<'_>) -> fmt::Result {
        if std::mem::replace(&mut self.has_begun, true) { out.write_str(",") } else { Ok(()) }
    }
}
