//! Which field of an edge holds what, by its position or its heading. An attribute's name counts as a heading.

use fewest_puzzle::input::{InputError, quote};

use super::direction::DirectionColumn;
use super::options::Options;
use super::row::Row;
use crate::graph::decimal::is_number;

const SOURCE: &[&str] = &["source", "src", "from", "origin", "node1", "vertex1", "id1"];
const TARGET: &[&str] = &["target", "tgt", "dst", "dest", "destination", "to", "node2", "vertex2", "id2"];
/// These mark the ends in headings such as `from_city` and `to_city`.
const END_AFFIXES: [[&str; 2]; 4] =
    [["from", "to"], ["source", "target"], ["src", "dst"], ["origin", "destination"]];
/// These might be names of vertices, so they count only in a row that is known to be headings.
const AMBIGUOUS_ENDS: [[&str; 2]; 6] =
    [["u", "v"], ["start", "end"], ["tail", "head"], ["1", "2"], ["a", "b"], ["i", "j"]];
/// The costs are in the first of these groups that the table has.
const COST: [&[&str]; 3] = [
    &["weight", "weights"],
    &["cost", "costs"],
    &["w", "wt", "length", "len", "distance", "dist", "value", "time", "duration", "price", "toll"],
];
const IDS: &[&str] = &["", "id", "index", "key", "unnamed0"];
/// The most columns that are heeded for an edge's direction.
const MAX_DIRECTIONS: usize = 8;

#[derive(Clone, Default)]
pub struct Columns {
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// The cost of the way back, as in pgRouting. A negative cost then closes that way.
    pub reverse_cost: Option<usize>,
    pub directions: Vec<(usize, DirectionColumn)>,
    /// The most fields in a row.
    pub width: usize,
    /// Empty if there are none.
    pub headings: Row,
    /// Whether the headings left open what the columns hold.
    pub is_guess: bool,
}

impl Columns {
    /// Two ends, and a cost if there is room for it or `--cost-column` gives its number.
    pub fn unnamed(width: usize, options: &Options) -> Result<Self, InputError> {
        let numbered = |name: &str| {
            name.parse::<usize>().ok().filter(|number| (3..=width).contains(number)).ok_or_else(|| {
                InputError::new(format!(
                    "--cost-column {}: no heading has this name, nor does a column after the second have this number",
                    quote(name)
                ))
            })
        };
        let number = options.cost_column.map(numbered).transpose()?.or((width > 2).then_some(3));
        Ok(Self { ends: [0, 1], cost: number.map(|number| number - 1), width, ..Self::default() })
    }

    /// The columns under `headings`, with `samples` as edges. It fails if another reading is as likely.
    pub fn named(headings: &Row, samples: &[Row], options: &Options) -> Result<Self, InputError> {
        let names = Names::of(headings);
        let chosen = options.cost_column.map(|name| find(name, headings, &names)).transpose()?;
        let costs = chosen.map_or_else(|| names.costs(), |at| vec![at]);
        let mut cost = costs.first().copied();
        let directions = Vec::from_iter(
            (0..headings.len())
                .filter_map(|at| Some((at, DirectionColumn::headed(&names.0[at])?)))
                .take(MAX_DIRECTIONS),
        );
        let reverse = (0..headings.len())
            .filter(move |&at| Some(at) != cost)
            .filter_map(|at| Some((at, reversed(&names.0[at])?)));
        let reverse_cost = reverse
            .clone()
            .find(|&(_, name)| cost.is_some_and(|cost| names.0[cost] == name))
            .map(|(at, _)| at);
        let has_role = |at: usize| {
            IDS.contains(&&*names.0[at])
                || [cost, reverse_cost].contains(&Some(at))
                || directions.iter().any(|&(column, _)| column == at)
        };
        let mut others = Vec::from_iter((0..headings.len()).filter(|&at| !has_role(at)));
        let has_numbers = |&at: &usize| samples.iter().any(|sample| is_number(sample.get(at)));
        let words = Vec::from_iter(others.iter().copied().filter(|at| !has_numbers(at)));
        let ends = match (names.ends().or_else(|| names.pair(&AMBIGUOUS_ENDS)), &others[..], &words[..]) {
            (Some(ends), ..) => ends,
            (_, &[from, to], _) | (_, [_, _, _], &[from, to]) => [from, to],
            _ if (2..=3).contains(&headings.len()) => {
                cost = chosen;
                others = Vec::from_iter(2..headings.len());
                [0, 1]
            }
            _ => {
                return Err(
                    headings.error("does not say which are the ends; name them `source` and `target`")
                );
            }
        };
        others.retain(|at| !ends.contains(at));
        // Three columns with names of the user's own are most likely two ends and a cost.
        let guesses_cost = cost.is_none()
            && headings.len() == 3
            && names.position(SOURCE).is_none()
            && others.iter().any(has_numbers);
        if guesses_cost {
            cost = others.pop();
        }
        let is_guess = guesses_cost || !names_ends(headings);

        let rival = if cost.is_some() { costs.get(1).copied() } else { others.into_iter().find(has_numbers) };
        let stray = reverse.clone().find(|&(_, name)| name == "cost" && reverse_cost.is_none());
        let (at, doubt) = match (rival, stray) {
            _ if cost.is_some_and(|cost| ends.contains(&cost)) => {
                (cost.unwrap_or(0), "is both an end and the cost")
            }
            (Some(at), _) if !options.unweighted => (
                at,
                "may hold the costs; name the right one with --cost-column, or count edges with --unweighted",
            ),
            (_, Some((at, _))) if options.directed.is_none() => {
                (at, "goes only with --cost-column cost; to ignore it, give --directed or --undirected")
            }
            _ => {
                let (width, headings) = (headings.len(), headings.clone());
                return Ok(Self { ends, cost, reverse_cost, directions, width, headings, is_guess });
            }
        };
        Err(InputError::new(format!("the column {} {doubt}", quote(headings.get(at)))).at_line(headings.line))
    }

    /// Whether a row is just two ends and then perhaps a cost.
    pub fn are_plain(&self) -> bool {
        self.ends == [0, 1]
            && self.directions.is_empty()
            && matches!((self.cost, self.width), (None, 2..) | (Some(2), 3..))
            && self.reverse_cost.is_none()
    }

    /// Whether `row` has all that an edge needs.
    pub fn fit(&self, row: &Row) -> bool {
        row.len() <= self.width
            && self.ends.iter().all(|&end| !row.get(end).is_empty())
            && self.cost.is_none_or(|cost| is_number(row.get(cost)))
    }

    /// The heading of a column, or else its number.
    pub fn label(&self, at: usize) -> String {
        if self.headings.len() > 0 { quote(self.headings.get(at)) } else { format!("column {}", at + 1) }
    }

    /// The columns that are not read.
    pub fn ignored(&self) -> impl Iterator<Item = usize> {
        let used = [self.ends.map(Some), [self.cost, self.reverse_cost]].concat();
        let is_used =
            move |at| used.contains(&Some(at)) || self.directions.iter().any(|&(column, _)| column == at);
        (0..self.headings.len()).filter(move |&at| !is_used(at) && !self.headings.get(at).is_empty())
    }
}

/// Whether a column under this heading might close some edges.
pub fn may_close_edges(heading: &str) -> bool {
    let name = normalise(heading);
    ["closed", "blocked", "open", "active", "enabled", "disabled"]
        .contains(&name.strip_prefix("is").unwrap_or(&name))
}

/// Whether `row` is plainly headings: it names both ends of an edge.
pub fn names_ends(row: &Row) -> bool {
    let names = Names::of(row);
    let has = |pair: &[&str; 2]| pair.iter().all(|name| names.position(&[name]).is_some());
    (names.ends().is_some() || !names.costs().is_empty() && AMBIGUOUS_ENDS[..3].iter().any(has))
        && !row.fields().any(is_number)
}

/// Whether `row` heads a cost in `below`: by a usual name, or that of `--cost-column`.
pub fn names_cost(row: &Row, below: &Row, options: &Options) -> bool {
    let names = Names::of(row);
    let cost = match options.cost_column {
        Some(name) if !is_number(name) => return find(name, row, &names).is_ok() && row.len() > 2,
        _ => names.costs().first().copied(),
    };
    cost.is_some_and(|at| is_number(below.get(at))) && row.len() > 2 && !row.fields().any(is_number)
}

/// The column that `--cost-column` names or numbers.
fn find(name: &str, headings: &Row, names: &Names) -> Result<usize, InputError> {
    let number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < headings.len());
    let exact = headings.fields().position(|heading| heading == name);
    exact.or_else(|| names.position(&[&normalise(name)])).or_else(number).ok_or_else(|| {
        let known = Vec::from_iter(headings.fields().take(20).map(quote)).join(", ");
        InputError::new(format!("--cost-column {}: there are only {known}", quote(name)))
            .at_line(headings.line)
    })
}

/// What a heading such as `reversecost` is the reverse of.
fn reversed(name: &str) -> Option<&str> {
    let affixed = ["reverse", "backward", "rev"]
        .iter()
        .find_map(|word| name.strip_prefix(word).or(name.strip_suffix(word)));
    affixed.or((name == "rcost").then_some("cost"))
}

/// Headings, each [`normalise`]d.
struct Names(Vec<String>);

impl Names {
    /// The most that are compared with each other.
    const PAIRED: usize = 100;

    fn of(headings: &Row) -> Self {
        Self(headings.fields().map(normalise).collect())
    }

    fn position(&self, names: &[&str]) -> Option<usize> {
        self.0.iter().position(|name| names.contains(&&**name))
    }

    fn costs(&self) -> Vec<usize> {
        let all =
            |names: &[&str]| Vec::from_iter((0..self.0.len()).filter(|&at| names.contains(&&*self.0[at])));
        COST.into_iter().map(all).find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn ends(&self) -> Option<[usize; 2]> {
        self.position(SOURCE).zip(self.position(TARGET)).map(Into::into).or_else(|| self.pair(&END_AFFIXES))
    }

    /// Two headings that are such a pair of words, or else the only two that differ just by one.
    fn pair(&self, words: &[[&str; 2]]) -> Option<[usize; 2]> {
        let bare =
            words.iter().find_map(|&[from, to]| Some([self.position(&[from])?, self.position(&[to])?]));
        let mut pairs = self.0.iter().take(Self::PAIRED).enumerate().filter_map(|(at, name)| {
            let partner = |&[from, to]: &[&str; 2]| {
                let before = name.strip_prefix(from).map(|stem| format!("{to}{stem}"));
                self.position(&[&before.or_else(|| Some(format!("{}{to}", name.strip_suffix(from)?)))?])
            };
            Some([at, words.iter().find_map(partner)?])
        });
        bare.or_else(|| pairs.next().filter(|_| pairs.next().is_none()))
    }
}

/// A heading without its case, punctuation, unit or filler: `From_Node_ID` is `from`, `Cost (€)` is `cost`.
fn normalise(heading: &str) -> String {
    let before_unit = heading.split(['(', '[']).next().unwrap_or_default();
    let letters: String = before_unit.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let mut word = letters.strip_prefix("edge").unwrap_or(&letters);
    for filler in ["id", "name", "node", "vertex"] {
        word = word.strip_suffix(filler).filter(|rest| !rest.is_empty()).unwrap_or(word);
    }
    word.to_owned()
}
