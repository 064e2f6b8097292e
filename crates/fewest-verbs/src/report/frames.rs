//! The drawings of a solution's states, side by side.

use std::fmt::{self, Write};

use fewest_puzzle::{DynCost, DynPath, DynPuzzle};
use unicode_width::UnicodeWidthStr;

use super::output::Output;
use crate::text::Printable;

const COLUMNS: usize = 80;
const GUTTER: usize = 3;
/// The most characters in one drawing, and in them all, that are worth printing.
pub const MOST_IN_ONE: usize = 40_000;
const MOST_IN_ALL: usize = 1_000_000;

/// A caption and the rows below it, ready to print.
struct Frame {
    lines: Vec<String>,
    width: usize,
}

/// Prints each state under the move that leads to it, with the cost so far if `with_costs`. Gives false if the
/// states must be written some other way.
pub fn print(
    puzzle: &dyn DynPuzzle,
    path: &dyn DynPath,
    with_costs: bool,
    out: &mut Output<'_>,
) -> Result<bool, fmt::Error> {
    let size = |index| Some(path.drawing(index)?.iter().map(|row| row.len() + 1).sum::<usize>());
    let Some(size) = size(0).max(size(path.moves())) else { return Ok(false) };
    if size > MOST_IN_ONE || size.max(1) * (path.moves() + 1) > MOST_IN_ALL {
        return writeln!(out, "The drawings are too much to print; --show and --html have them")
            .map(|()| false);
    }
    let (mut total, mut captions) = (with_costs.then_some(DynCost::ZERO), vec!["start".to_owned()]);
    for index in 0..path.moves() {
        total = total.and_then(|total| total.checked_add(path.move_cost(index)?));
        let so_far = total.map_or(String::new(), |total| format!(", cost {}", puzzle.cost_text(total)));
        captions.push(format!("{}: {}{so_far}", index + 1, Printable(&path.move_name(index))));
    }
    // The frames line up, unless one long caption would leave the rest one to a line.
    let pitch = captions.iter().map(|caption| caption.width()).max().unwrap_or(0).min((COLUMNS - GUTTER) / 2);
    let mut band = Vec::<Frame>::new();
    for (index, caption) in captions.into_iter().enumerate() {
        let rows = path.drawing(index).unwrap_or_default();
        let lines =
            Vec::from_iter([caption].into_iter().chain(rows.iter().map(|row| Printable(row).to_string())));
        let width = lines.iter().map(|line| line.width()).fold(pitch, usize::max);
        if !band.is_empty() && band.iter().map(|frame| frame.width + GUTTER).sum::<usize>() + width > COLUMNS
        {
            print_band(&std::mem::take(&mut band), out)?;
        }
        band.push(Frame { lines, width });
    }
    print_band(&band, out)?;
    writeln!(out).map(|()| true)
}

fn print_band(band: &[Frame], out: &mut Output<'_>) -> fmt::Result {
    writeln!(out)?;
    (0..band.iter().map(|frame| frame.lines.len()).max().unwrap_or(0)).try_for_each(|row| {
        let padded = |frame: &Frame| {
            let line = frame.lines.get(row).map_or("", String::as_str);
            line.to_owned() + &" ".repeat(frame.width + GUTTER - line.width())
        };
        writeln!(out, "{}", String::from_iter(band.iter().map(padded)).trim_end())
    })
}
