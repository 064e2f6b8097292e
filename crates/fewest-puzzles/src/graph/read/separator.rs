//! Finding what stands between the fields of a table.

use super::options::Format;
use super::preamble::{NumberedLine, Preamble};
use super::row::Separator;
use crate::graph::decimal::is_number;

pub fn find(preamble: &Preamble, format: Option<Format>) -> Separator {
    let mark = match format {
        None | Some(Format::Matrix) => {
            commonest_mark(preamble).filter(|&mark| !spaces_suffice(preamble, mark))
        }
        Some(Format::Csv) => commonest_mark(preamble).or(Some(',')),
        Some(_) => None,
    };
    mark.map_or(Separator::Spaces, Separator::Mark)
}

/// The mark that splits the most rows, if that is half of them. Commas lose ties: they may be decimal.
fn commonest_mark(preamble: &Preamble) -> Option<char> {
    let counts = [',', ';', '\t'].map(|mark| {
        let rows = preamble.rows(Separator::Mark(mark));
        // A row of empty cells, or a title padded with them, shows the mark too.
        let padded = Vec::from_iter(
            preamble.filled().filter(|line| line.text.ends_with(mark)).map(|line| line.number),
        );
        let (split, whole): (Vec<_>, Vec<_>) =
            rows.iter().filter(|row| padded.binary_search(&row.line).is_err()).partition(|row| row.len() > 1);
        (split.len() + padded.len(), whole.len(), mark)
    });
    let (split, whole, mark) = counts.into_iter().max_by_key(|&(split, ..)| split)?;
    (split >= whole.max(1)).then_some(mark)
}

/// Whether spaces explain the lines as well as `mark` does.
fn spaces_suffice(preamble: &Preamble, mark: char) -> bool {
    let suffice = |line: &NumberedLine| match mark {
        '\t' => {
            let cells = line.text.trim_end().split('\t').map(str::trim);
            !line.text.contains('"')
                && (cells.eq(line.text.split_whitespace()) || line.text.split_whitespace().all(is_number))
        }
        // As in `a b 0,5`.
        _ => line.words().is_some_and(|[from, to, cost]| {
            !from.contains(mark) && !to.contains(mark) && !cost.starts_with(mark) && is_number(cost)
        }),
    };
    preamble.filled().next().is_some()
        && preamble.filled().filter(|line| line.text.contains(mark)).all(suffice)
}
