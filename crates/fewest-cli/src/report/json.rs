//! Results for scripts: one object on one line.
//!
//! It is streamed by hand, as paths run to millions of moves and costs have more digits than a float.

use std::fmt::{self, Display, Write};

use fewest::{Algorithm, Layer, Method, Stats, Traffic};
use fewest_puzzles::{Fact, Puzzle, Value, Verb};

use super::escape::Escaped;
use crate::answer::{Answer, Solution, Stop};
use crate::check::Verdict;

/// Writes the braces and the labels. The other functions write what goes between.
pub fn object<W: Write>(
    labels: &[Fact<'_>],
    out: &mut W,
    members: impl FnOnce(&mut W) -> fmt::Result,
) -> fmt::Result {
    out.write_str("{")?;
    labels.iter().try_for_each(|label| member(label, out).and_then(|()| out.write_str(",")))?;
    members(out)?;
    out.write_str("}\n")
}

pub fn answer<P: Puzzle, W: Write>(
    puzzle: &P,
    answer: &Answer<'_, P>,
    stats: &Stats,
    out: &mut W,
) -> fmt::Result {
    match answer {
        Answer::Solved(Solution { path, count, facts }) => {
            out.write_str(r#""status":"solved","cost":"#)?;
            puzzle.write_cost(path.cost, out)?;
            if let Some(count) = count {
                write!(out, r#","solutions":"{count}""#)?;
            }
            facts.iter().try_for_each(|fact| out.write_str(",").and_then(|()| member(fact, out)))?;
            out.write_str(r#","moves":["#)?;
            match puzzle.spell(path) {
                Some(names) => each(names, out, |name, out| string(out, |out| write!(out, "{name}")))?,
                None => each(&path.moves, out, |step, out| string(out, |out| puzzle.write_move(step, out)))?,
            }
            out.write_str("]")?;
        }
        Answer::Unsolvable => out.write_str(r#""status":"unsolvable""#)?,
        &Answer::Stopped { stop, lower_bound } => {
            begin_stopped(stop, out)?;
            out.write_str(r#","lower_bound":"#)?;
            puzzle.write_cost(lower_bound, out)?;
        }
        Answer::Census { layers, stop } => census(puzzle, layers, *stop, out)?,
        Answer::Distances(distances) => {
            write!(out, r#""status":"complete","states":{},"distances":{{"#, stats.states)?;
            each(puzzle.destinations().into_iter().flatten(), out, |state, out| {
                string(out, |name| puzzle.write_state(&state, name))?;
                out.write_str(":")?;
                match distances.get(&state) {
                    Some(cost) => puzzle.write_cost(cost, out),
                    None => out.write_str("null"),
                }
            })?;
            out.write_str("}")?;
        }
    }
    if let Some(hint) = answer.hint(puzzle, stats) {
        write!(out, r#","hint":"{hint}""#)?;
    }
    end_with_stats(stats, out)
}

pub fn verdict<P: Puzzle>(puzzle: &P, verdict: &Verdict<P::Cost>, out: &mut impl Write) -> fmt::Result {
    match verdict {
        &Verdict::Valid { cost, .. } => {
            out.write_str(r#""status":"valid","cost":"#)?;
            puzzle.write_cost(cost, out)
        }
        Verdict::Invalid { at, reason } => {
            let at = at.map_or("null".into(), |at| at.to_string());
            write!(out, r#""status":"invalid","at":{at},"reason":"#)?;
            string(out, |out| out.write_str(reason))
        }
        &Verdict::Stopped(stop) => begin_stopped(stop, out),
    }
}

pub fn unstarted(verb: Verb, stop: Stop, out: &mut impl Write) -> fmt::Result {
    begin_stopped(stop, out)?;
    match verb {
        Verb::Solve => out.write_str(r#","lower_bound":0"#),
        Verb::Census | Verb::Table => out.write_str(r#","layers":[]"#),
        Verb::Check => Ok(()),
    }
}

pub fn error(message: &impl Display, out: &mut impl Write) -> fmt::Result {
    out.write_str(r#""status":"error","message":"#)?;
    string(out, |out| write!(out, "{message}"))
}

fn member(Fact { key, value }: &Fact<'_>, out: &mut impl Write) -> fmt::Result {
    write!(out, r#""{key}":"#)?;
    match value {
        Value::Number(number) => write!(out, "{number}"),
        Value::Text(text) => string(out, |out| out.write_str(text)),
        Value::Flag(flag) => write!(out, "{flag}"),
    }
}

fn census<P: Puzzle>(
    puzzle: &P,
    layers: &[Layer<P::Cost>],
    stop: Option<Stop>,
    out: &mut impl Write,
) -> fmt::Result {
    let total: u64 = layers.iter().map(|layer| layer.states).sum();
    match stop {
        Some(stop) => begin_stopped(stop, out)?,
        None => write!(out, r#""status":"complete","states":{total}"#)?,
    }
    out.write_str(r#","layers":["#)?;
    each(layers, out, |layer, out| {
        out.write_str(r#"{"cost":"#)?;
        puzzle.write_cost(layer.cost, out)?;
        write!(out, r#","states":{}}}"#, layer.states)
    })?;
    out.write_str("]")
}

fn begin_stopped(stop: Stop, out: &mut impl Write) -> fmt::Result {
    let reason = match stop {
        Stop::Time => "time",
        Stop::Memory => "memory",
        Stop::Interrupt => "interrupt",
        Stop::Disk => "disk",
        Stop::Peer => "peer",
    };
    write!(out, r#""status":"stopped","reason":"{reason}""#)
}

fn end_with_stats(stats: &Stats, out: &mut impl Write) -> fmt::Result {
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
    write!(out, r#""peak_bytes":{peak_bytes},"algorithm":"{algorithm}","store":{store}}}"#)
}

/// Writes the items with commas between.
fn each<T, W: Write>(
    items: impl IntoIterator<Item = T>,
    out: &mut W,
    mut write: impl FnMut(T, &mut W) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        if index > 0 {
            out.write_str(",")?;
        }
        write(item, out)
    })
}

fn string<W: Write>(out: &mut W, write: impl FnOnce(&mut Escaped<'_, W>) -> fmt::Result) -> fmt::Result {
    out.write_str("\"")?;
    write(&mut Escaped::json(out))?;
    out.write_str("\"")
}
