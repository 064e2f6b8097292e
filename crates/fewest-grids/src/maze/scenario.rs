//! Moving AI scenarios: many queries on one map.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fewest::Method;
use fewest_puzzle::input::{InputError, TextReader, file_name, quote};
use fewest_puzzle::{Fact, LoadError, Request, Verb, Visitor};

use super::connectivity::Connectivity;
use super::read::Plan;
use super::rules::{Maze, Shared};
use super::speedup::Speedup;
use crate::grid::Cell;

const FIELDS: &str = "bucket, map, width, height, start X and Y, goal X and Y, length";
/// Version 0 has no width and height.
const OLD_FIELDS: usize = 7;
/// The memory allowed for a bad line's message.
const FAULT_BYTES: usize = 512;
/// The most queries between two decisions on what to build, and the most in a round after the last decision.
const LONGEST_ROUND: usize = 64;
const LAST_ROUNDS: usize = 1 << 14;

pub struct Scenario {
    /// A bad line keeps its place among the others.
    queries: Vec<Result<Query, InputError>>,
    bytes: usize,
}

#[derive(Clone, Copy)]
struct Query {
    start: Cell,
    goal: Cell,
}

impl Scenario {
    pub fn read(
        path: &Path,
        plan: &Plan,
        request: &Request,
        warn: impl FnOnce(InputError),
    ) -> Result<Self, InputError> {
        let (mut queries, mut bytes, mut warn, mut has_query) = (Vec::new(), 0, Some(warn), false);
        let size = (plan.map.floor.width(), plan.map.floor.height());
        // A file that states no version is of version 0, whose queries have no size.
        let mut may_lack_size = true;
        TextReader::read(path, |reader| {
            while let Some(line) = reader.next_line()? {
                let text = String::from_utf8_lossy(line.bytes);
                let fields = split(&text);
                if is_heading(&fields) {
                    let is_version = text.trim_start().to_ascii_lowercase().starts_with("version");
                    may_lack_size &= !(is_version && text.contains(|digit| matches!(digit, '1'..='9')));
                    continue;
                }
                let place = |error: InputError| error.at_line(line.number).in_file(file_name(path));
                let parsed = parse(&fields, may_lack_size.then_some(size));
                has_query |= parsed.is_ok();
                may_lack_size &= parsed.is_err() || fields.len() == OLD_FIELDS;
                let query = parsed.and_then(|((width, height), query)| {
                    if let Some(warn) = warn.take_if(|_| (width, height) != size) {
                        let (theirs, ours) =
                            (format!("{width} by {height}"), format!("{} by {}", size.0, size.1));
                        warn(place(InputError::new(format!(
                            "the query is for a map of {theirs}, not {ours}"
                        ))));
                    }
                    query.check(plan)
                });
                bytes += 2 * size_of_val(&query) + if query.is_ok() { 0 } else { FAULT_BYTES };
                request.afford(plan.bytes() + bytes)?;
                queries.push(query.map_err(place));
            }
            match queries.first() {
                None => Err(InputError::new("the scenario has no queries")),
                Some(Err(error)) if !has_query => Err(error.clone()),
                _ => Ok(()),
            }
        })?;
        Ok(Self { queries, bytes })
    }

    pub fn visit_each<C: Connectivity>(
        self,
        plan: &Plan,
        request: &Request,
        visitor: &mut dyn Visitor,
    ) -> Result<(), LoadError> {
        let (map, held) = (&plan.map, plan.bytes() + self.bytes);
        let spare = Request { memory: request.memory.saturating_sub(held), ..request.clone() };
        // Jumps pass over equally short walks, and know only of cells that are walls.
        let can_jump = request.verb == Verb::Solve
            && matches!(request.method, Method::Auto | Method::AStar)
            && !request.counts
            && plan.terrain.is_none();
        let (mut speedup, count) = (Speedup::new(&map.floor, can_jump), self.queries.len());
        visitor.announce(count)?;
        for (number, query) in (1..).zip(&self.queries) {
            visitor.preview(&labels(number, &query.as_ref().map(Query::ends).unwrap_or_default()));
        }
        let mut done = 0;
        while done < count {
            // The rounds do not depend on the threads, so neither does the query at which the search changes.
            let end = count
                .min(done + if speedup.is_final { LAST_ROUNDS } else { (done / 4).clamp(2, LONGEST_ROUND) });
            let (states, bytes) =
                (Vec::from_iter((done..end).map(|_| AtomicU64::new(0))), held + speedup.bytes());
            visitor.visit_each(
                done..end,
                request,
                bytes,
                &|index, _, visitor| match &self.queries[index] {
                    &Ok(query @ Query { start, goal }) => {
                        let graph = speedup.graph.as_ref().filter(|_| map.floor.is_open(start));
                        let maze = Maze::<C>::query(
                            plan,
                            start,
                            goal,
                            Shared { graph, states: &states[index - done] },
                            bytes,
                        );
                        visitor.visit_labelled(&labels(index + 1, &query.ends()), &maze)
                    }
                    Err(fault) => visitor.reject(&[Fact::number("query", index as u64 + 1)], fault.clone()),
                },
            )?;
            for (query, states) in self.queries[done..end].iter().zip(states) {
                let on_land = query.iter().filter(|query| map.floor.is_open(query.start));
                on_land.for_each(|query| speedup.add(query.start, states.load(Relaxed)));
            }
            speedup.build::<C>(count - end, &spare);
            done = end;
        }
        Ok(())
    }
}

impl Query {
    fn ends(&self) -> [String; 2] {
        [self.start, self.goal].map(|(x, y)| format!("{x},{y}"))
    }

    fn check(self, plan: &Plan) -> Result<Self, InputError> {
        for (name, cell) in [("the start", self.start), ("the goal", self.goal)] {
            // The line to name is the scenario's, not the map's.
            plan.map_under(cell).require_open(name, cell).map_err(InputError::without_line)?;
        }
        Ok(self)
    }
}

fn labels(number: usize, [from, to]: &[String; 2]) -> [Fact<'_>; 3] {
    [Fact::number("query", number as u64), Fact::text("from", from), Fact::text("to", to)]
}

/// The fields that are not empty. The published files have tabs between them; a spreadsheet may save other separators.
fn split(line: &str) -> Vec<&str> {
    let by = |separator| {
        let fields = line.split(separator).map(|field| field.trim().trim_matches('"'));
        fields.filter(|field| !field.is_empty()).collect::<Vec<_>>()
    };
    let mut splits = ['\t', ';', ',', ' '].into_iter().map(by);
    splits.find(|fields| fields.len() >= OLD_FIELDS).unwrap_or_else(|| line.split_whitespace().collect())
}

/// Whether a line is blank, a comment, the version or the names of the columns.
fn is_heading(fields: &[&str]) -> bool {
    let first = fields.first().map_or("", |first| first.trim_matches(['"', ',', ';'])).to_ascii_lowercase();
    first.is_empty() || ["#", "version", "bucket"].iter().any(|word| first.starts_with(word))
}

/// The size of map that a line is for, and its query. Fields count from the end, as a path may hold spaces.
/// A line may be of version 0 if there is a `default_size`.
fn parse(fields: &[&str], default_size: Option<(u32, u32)>) -> Result<((u32, u32), Query), InputError> {
    let miscounted = || InputError::new(format!("a query has 9 fields ({FIELDS}), not {}", fields.len()));
    let &[_, _, ref between @ .., start_x, start_y, goal_x, goal_y, _] = fields else {
        return Err(miscounted());
    };
    let number = |field: &str| {
        field.parse().map_err(|_| InputError::new(format!("{} is not a size or a coordinate", quote(field))))
    };
    let pair = |x, y| Ok::<_, InputError>((number(x)?, number(y)?));
    let size = match *between {
        [.., width, height] => pair(width, height)?,
        [] => default_size.ok_or_else(miscounted)?,
        [_] => return Err(miscounted()),
    };
    Ok((size, Query { start: pair(start_x, start_y)?, goal: pair(goal_x, goal_y)? }))
}
