//! Moving AI scenarios: many queries on one map.

use std::path::Path;

use fewest::Floor;

use super::gait::Gait;
use super::guide::Guide;
use super::landmarks::Landmarks;
use super::rules::Maze;
use crate::grid::{Cell, TextMap};
use crate::input::{InputError, TextReader, file_name, quote};
use crate::{Fact, Request, Visitor};

const FIELDS: &str = "bucket, map, width, height, start X and Y, goal X and Y, length";
/// What a bad line's message is reckoned to take.
const FAULT_BYTES: usize = 512;
/// Placing landmarks takes less time than a search that makes this many estimates for each cell.
const LANDMARK_PRICE: u64 = 12;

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
        map: &TextMap,
        request: &Request,
        warn: impl FnOnce(InputError),
    ) -> Result<Self, InputError> {
        let (mut queries, mut bytes, mut warn, mut has_query) = (Vec::new(), 0, Some(warn), false);
        let size = (map.floor.width(), map.floor.height());
        TextReader::read(path, |reader| {
            while let Some(line) = reader.next_line()? {
                let text = String::from_utf8_lossy(line.bytes);
                let fields = split(&text);
                if is_heading(&fields) {
                    continue;
                }
                let place = |error: InputError| error.at_line(line.number).in_file(file_name(path));
                let parsed = parse(&fields);
                has_query |= parsed.is_ok();
                let query = parsed.and_then(|((width, height), query)| {
                    if let Some(warn) = warn.take_if(|_| (width, height) != size) {
                        let (theirs, ours) =
                            (format!("{width} by {height}"), format!("{} by {}", size.0, size.1));
                        warn(place(InputError::new(format!(
                            "the query is for a map of {theirs}, not {ours}"
                        ))));
                    }
                    query.check(map)
                });
                bytes += 2 * size_of_val(&query) + if query.is_ok() { 0 } else { FAULT_BYTES };
                request.afford(map.bytes() + bytes)?;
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

    pub fn visit_each<G: Gait, V: Visitor>(
        self,
        map: &TextMap,
        request: &Request,
        visitor: &mut V,
    ) -> Result<(), V::Error> {
        let spare =
            Request { memory: request.memory.saturating_sub(map.bytes() + self.bytes), ..request.clone() };
        let (mut landmarks, mut effort, count) = (None, Some(Effort::default()), self.queries.len());
        visitor.announce(count)?;
        for (number, query) in (1..).zip(&self.queries) {
            visitor.foresee(&labels(number, &query.as_ref().map(Query::ends).unwrap_or_default()));
        }
        for (number, query) in (1..).zip(self.queries) {
            let query = match query {
                Ok(query) => query,
                Err(fault) => {
                    visitor.reject(&[Fact::number("query", number as u64)], fault)?;
                    continue;
                }
            };
            let Query { start, goal } = query;
            let guide = Guide::new(start, goal, landmarks.as_ref());
            let bytes = self.bytes + landmarks.as_ref().map_or(0, |_| Landmarks::<G>::bytes(&map.floor));
            visitor
                .visit_labelled(&labels(number, &query.ends()), &Maze::query(map, start, &guide, bytes))?;
            let estimates = guide.estimates();
            if let Some(Effort { hardest: (_, seed), .. }) = effort.take_if(|effort| {
                effort.add(start, estimates);
                effort.calls_for_landmarks(&map.floor, count - number)
            }) {
                landmarks = Landmarks::<G>::place(&map.floor, seed, &spare);
            }
        }
        Ok(())
    }
}

/// The work of the searches so far, in estimates.
#[derive(Default)]
struct Effort {
    estimates: u64,
    /// An average that favours the latest queries, since scenarios tend to grow harder.
    per_query: u64,
    /// The work and the start of the hardest query.
    hardest: (u64, Cell),
}

impl Effort {
    fn add(&mut self, start: Cell, estimates: u64) {
        self.per_query = (15 * self.per_query + estimates) / 16;
        self.estimates += estimates;
        self.hardest = self.hardest.max((estimates, start));
    }

    /// Whether landmarks should pay for themselves over the `remaining` queries.
    fn calls_for_landmarks(&self, floor: &Floor, remaining: usize) -> bool {
        let cells = u64::from(floor.width()) * u64::from(floor.height());
        let forecast = self.per_query.saturating_mul(remaining as u64);
        // Waiting for a map's worth of work keeps one hard query from deciding.
        self.estimates >= cells && forecast >= LANDMARK_PRICE * cells
    }
}

impl Query {
    fn ends(&self) -> [String; 2] {
        [self.start, self.goal].map(|(x, y)| format!("{x},{y}"))
    }

    fn check(self, map: &TextMap) -> Result<Self, InputError> {
        for (name, cell) in [("the start", self.start), ("the goal", self.goal)] {
            // The line to name is the scenario's, not the map's.
            map.require_open(name, cell).map_err(InputError::without_line)?;
        }
        Ok(self)
    }
}

fn labels(number: usize, [from, to]: &[String; 2]) -> [Fact<'_>; 3] {
    [Fact::number("query", number as u64), Fact::text("from", from), Fact::text("to", to)]
}

/// The fields that are not empty. Tabs part them as published; a spreadsheet may have put others.
fn split(line: &str) -> Vec<&str> {
    let by = |separator| {
        let fields = line.split(separator).map(|field| field.trim().trim_matches('"'));
        fields.filter(|field| !field.is_empty()).collect::<Vec<_>>()
    };
    let mut ways = ['\t', ';', ',', ' '].into_iter().map(by);
    ways.find(|fields| fields.len() >= 9).unwrap_or_else(|| line.split_whitespace().collect())
}

/// Whether a line is blank, a comment, the version or the names of the columns.
fn is_heading(fields: &[&str]) -> bool {
    let first = fields.first().map_or("", |first| first.trim_matches(['"', ',', ';'])).to_ascii_lowercase();
    first.is_empty() || ["#", "version", "bucket"].iter().any(|word| first.starts_with(word))
}

/// The size of map that a line is for, and its query. Fields count from the end, as a path may hold spaces.
fn parse(fields: &[&str]) -> Result<((u32, u32), Query), InputError> {
    let &[_, _, .., width, height, start_x, start_y, goal_x, goal_y, _] = fields else {
        return Err(InputError::new(format!("a query has 9 fields ({FIELDS}), not {}", fields.len())));
    };
    let number = |field: &str| {
        field.parse().map_err(|_| InputError::new(format!("{} is not a size or a coordinate", quote(field))))
    };
    let pair = |x, y| Ok::<_, InputError>((number(x)?, number(y)?));
    Ok((pair(width, height)?, Query { start: pair(start_x, start_y)?, goal: pair(goal_x, goal_y)? }))
}
