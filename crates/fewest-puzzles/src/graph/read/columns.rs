//! Finding the columns of a table by their headings.

use super::layout::Columns;
use super::row::Row;
use crate::graph::decimal::is_number;
use crate::input::{InputError, quote};

const SOURCE: &[&str] = &["source", "src", "from", "origin", "node1", "vertex1", "id1"];
const TARGET: &[&str] = &["target", "tgt", "dst", "dest", "destination", "to", "node2", "vertex2", "id2"];
/// These might be the ends of an edge, so they count only beside a heading for costs.
const AMBIGUOUS_ENDS: [[&str; 2]; 3] = [["u", "v"], ["start", "end"], ["tail", "head"]];
/// The costs are in the first of these groups that the table has.
const COST: [&[&str]; 3] = [
    &["weight", "weights"],
    &["cost", "costs"],
    &["w", "wt", "length", "len", "distance", "dist", "value", "time", "duration", "price", "toll"],
];

/// The columns that `row` heads, if it names both ends of an edge.
pub fn named_by(row: &Row) -> Option<Columns> {
    let headings: Vec<String> = row.fields().map(essence).collect();
    let all = |names: &[&str]| (0..headings.len()).filter(|&at| names.contains(&&*headings[at])).collect();
    let first = |names: &[&str]| headings.iter().position(|heading| names.contains(&&**heading));
    let costs: Vec<usize> =
        COST.into_iter().map(all).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default();
    let ends = first(SOURCE).zip(first(TARGET)).or_else(|| {
        costs.first()?;
        AMBIGUOUS_ENDS.iter().find_map(|&[from, to]| first(&[from]).zip(first(&[to])))
    })?;
    let columns = Columns { ends: ends.into(), cost: costs.first().copied(), width: row.len() };
    (!row.fields().any(is_number)).then_some(columns)
}

/// Fails if another column than that of `columns` might as well hold the costs. `sample` is an edge.
pub fn require_clear_cost(columns: Columns, headings: &Row, sample: &Row) -> Result<(), InputError> {
    let heading = |at| essence(headings.get(at));
    let group = |at| COST.iter().position(|group| group.contains(&&*heading(at)));
    let rival = (0..columns.width).filter(|at| !columns.ends.contains(at)).find(|&at| match columns.cost {
        Some(cost) => at != cost && group(at) == group(cost),
        None => is_number(sample.get(at)) && !["", "id", "index", "key"].contains(&&*heading(at)),
    });
    rival.map_or(Ok(()), |at| {
        Err(InputError::new(format!(
            "it is unclear whether the column {} holds the costs; head the right one `weight`, or count edges \
             with --unweighted",
            quote(headings.get(at))
        )))
    })
}

/// A heading without its case, punctuation, unit or filler: `From_Node_ID` is `from`, `Cost (€)` is `cost`.
fn essence(heading: &str) -> String {
    let before_unit = heading.split(['(', '[']).next().unwrap_or_default();
    let letters: String = before_unit.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let mut word = letters.strip_prefix("edge").unwrap_or(&letters);
    for filler in ["id", "name", "node", "vertex"] {
        word = word.strip_suffix(filler).filter(|rest| !rest.is_empty()).unwrap_or(word);
    }
    word.to_owned()
}
