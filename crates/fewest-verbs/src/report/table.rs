//! Aligned columns, without holding the rows.

use std::fmt::{self, Write};

use super::output::Output;

const GUTTER: usize = 2;
/// Its length is the widest column. Longer cells overflow, so that one long name does not pad a million rows.
const SPACES: &str = "                                                ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Takes every row twice: first to measure the columns, then to write them. An empty column takes no room.
pub struct Table<'a, 'w, const COLUMNS: usize> {
    aligns: [Align; COLUMNS],
    widths: [usize; COLUMNS],
    cells: [String; COLUMNS],
    /// `None` while measuring.
    out: Option<&'a mut Output<'w>>,
}

impl<'a, 'w, const COLUMNS: usize> Table<'a, 'w, COLUMNS> {
    pub fn print(
        aligns: [Align; COLUMNS],
        out: &'a mut Output<'w>,
        rows: impl Fn(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        let mut table =
            Self { aligns, widths: [0; COLUMNS], cells: [const { String::new() }; COLUMNS], out: None };
        rows(&mut table)?;
        table.out = Some(out);
        rows(&mut table)
    }

    /// The empty cells of the next row, to fill before [`end_row`](Self::end_row).
    pub fn cells(&mut self) -> &mut [String; COLUMNS] {
        self.cells.iter_mut().for_each(String::clear);
        &mut self.cells
    }

    pub fn text_row(&mut self, texts: [&str; COLUMNS]) -> fmt::Result {
        self.cells = texts.map(String::from);
        self.end_row()
    }

    pub fn end_row(&mut self) -> fmt::Result {
        let Some(out) = self.out.as_deref_mut() else {
            for (width, cell) in self.widths.iter_mut().zip(&self.cells) {
                *width = cell.chars().count().min(SPACES.len()).max(*width);
            }
            return Ok(());
        };
        // Padding is written only before text, so that no line ends in spaces.
        let mut padding = 0;
        for ((cell, width), align) in self.cells.iter().zip(self.widths).zip(self.aligns) {
            let slack = width.saturating_sub(cell.chars().count());
            let before = if align == Align::Right { slack } else { 0 };
            padding += before;
            while padding > 0 && !cell.is_empty() {
                let spaces = padding.min(SPACES.len());
                out.write_str(&SPACES[..spaces])?;
                padding -= spaces;
            }
            out.escaped(|buffer| buffer.push_str(cell))?;
            padding += slack - before + if width > 0 { GUTTER } else { 0 };
        }
        out.write_str("\n")
    }
}
