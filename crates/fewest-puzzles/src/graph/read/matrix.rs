//! Adjacency matrices: each cell that is not 0 is an edge from its row to its column.

use fewest_puzzle::input::{InputError, TextReader, quote};

use super::builder::Builder;
use super::direction::Way;
use super::options::Format;
use super::preamble::{Preamble, is_blank_or_comment};
use super::row::{Row, Separator, Splitter};
use crate::graph::decimal::{CostError, Decimal, is_number};

pub const WIDE_ROW_HINT: &str = "give the cost's place with --cost-column, or use --format matrix";

pub struct Matrix {
    /// How many rows are above the cells: titles, the size and the labels.
    pub skipped_rows: usize,
    /// Empty if the vertices are numbered from 0.
    labels: Row,
    has_row_labels: bool,
    size: usize,
    rows_read: usize,
    /// Whether there are edges below the diagonal, and above it.
    sides: [bool; 2],
}

impl Matrix {
    /// The matrix that begins with `rows`, if they plainly do or the user said so. It objects if they might be edges too.
    pub fn recognise(
        rows: &[Row],
        is_whole: bool,
        builder: &mut Builder,
    ) -> Result<Option<Self>, InputError> {
        let options = builder.options;
        let matrix = Self::shape(rows);
        let cells = rows.get(matrix.skipped_rows..).unwrap_or_default();
        match options.format {
            Some(Format::Matrix) if cells.is_empty() => return Err(InputError::new("there is no matrix")),
            Some(Format::Matrix) => {}
            None if options.cost_column.is_none() && matrix.is_likely(cells, is_whole) => {
                if matrix.size <= 3 && !matrix.has_row_labels {
                    let doubt = cells[0].error(
                        "may be an edge or a row of a matrix; say which with --format matrix, or else --format \
                         edges, csv, contest or json",
                    );
                    // Three edges are hardly ever symmetric by chance.
                    let is_mirrored = |(from, to): (usize, usize)| cells[from].get(to) == cells[to].get(from);
                    if cells.len() == 3 && [(0, 1), (0, 2), (1, 2)].into_iter().all(is_mirrored) {
                        return Err(doubt);
                    }
                    (builder.warn)(doubt);
                    return Ok(None);
                }
            }
            _ => return Ok(None),
        }
        builder.set_directed(true)?;
        builder.set_costs(Some("the cells".into()))?;
        if matrix.labels.len() == 0 {
            builder.vertices.declare(0..=matrix.size as u64 - 1);
            builder.first = Some("0".into());
        }
        for (count, label) in matrix.labels.fields().enumerate() {
            builder.add_vertex(label)?;
            if label.is_empty() || builder.vertices.id_count() == count {
                return Err(InputError::new(format!(
                    "the matrix's label {} is empty or repeated",
                    quote(label)
                )));
            }
        }
        Ok(Some(matrix))
    }

    /// Reads the rows of `preamble` that are left, and then the rest of `text`.
    pub fn read(
        mut self,
        preamble: &Preamble,
        text: &mut TextReader,
        separator: Separator,
        builder: &mut Builder,
    ) -> Result<(), InputError> {
        let mut splitter = Splitter::new(separator);
        preamble.for_each_line(text, &mut |number, line| {
            if !is_blank_or_comment(line) {
                splitter.split(number, line).map_or(Ok(()), |row| self.add_row(row, builder))?;
            }
            splitter.require_closed()
        })?;
        self.finish(builder)
    }

    pub fn add_row(&mut self, row: &Row, builder: &mut Builder) -> Result<(), InputError> {
        let Self { ref labels, has_row_labels, size, rows_read, .. } = *self;
        let name = |at: usize| if labels.len() > 0 { labels.get(at).to_owned() } else { at.to_string() };
        let from = if has_row_labels {
            labels.fields().position(|label| label == row.get(0))
        } else {
            Some(rows_read)
        };
        let from = from.ok_or_else(|| row.error("begins with a label that no column has"))?;
        let (tail, offset) = (name(from), usize::from(has_row_labels));
        // Empty cells at the end of a row are not counted. Without labels, an empty row would go unnoticed.
        let may_be_short =
            row.separator != Separator::Spaces && (has_row_labels || from + 1 == size && row.len() == from);
        if rows_read == size || row.len() - offset > size || row.len() - offset < size && !may_be_short {
            return Err(row.error(format!("does not fit a matrix of {size} rows and {size} columns")));
        }
        for (to, cell) in row.fields().skip(offset).enumerate() {
            if add_cell(cell, row.separator, || [tail.clone(), name(to)], builder)? && from != to {
                self.sides[usize::from(from < to)] = true;
            }
        }
        self.rows_read += 1;
        builder.afford()
    }

    pub fn finish(self, builder: &mut Builder) -> Result<(), InputError> {
        let Self { size, rows_read, sides: [below, above], .. } = self;
        if rows_read < size {
            return Err(InputError::new(format!("the matrix has {size} columns, but only {rows_read} rows")));
        } else if below != above && builder.options.directed.is_none() {
            (builder.warn)(InputError::new(
                "the matrix is filled on only one side of its diagonal, and was read as directed; settle it with \
                 --directed or --undirected",
            ));
        }
        Ok(())
    }

    /// How `rows` would be laid out as a matrix.
    fn shape(rows: &[Row]) -> Self {
        let is_size = |[row, next]: &[Row; 2]| {
            row.len() <= 2 && next.len() > 2 && row.fields().all(|field| field.parse() == Ok(next.len()))
        };
        let is_opening = |pair: &&[Row; 2]| pair[0].len() == 1 && !is_number(pair[0].get(0)) || is_size(pair);
        let (opening, empty) = (rows.array_windows().take_while(is_opening).count(), Row::default());
        let [top, next] = [opening, opening + 1].map(|at| rows.get(at).unwrap_or(&empty));
        // A symmetric matrix also repeats its first row down its first column, so numbers must do more to be labels.
        let counts_up = (0..2)
            .any(|first| (first..).zip(top.fields().skip(1)).all(|(at, label)| label.parse() == Ok(at)));
        let has_corner = !is_number(top.get(0))
            && top.len() >= next.len()
            && (top.get(0).is_empty() || top.get(1) == next.get(0));
        let has_labels = top.fields().skip(1).any(|label| !is_cell(label))
            || has_corner
                && top.get(1) == next.get(0)
                && (counts_up || !next.get(1).is_empty() && top.get(0).is_empty())
            || top.len() + 1 == next.len() && top.get(0) == next.get(0) && top.separator == Separator::Spaces;
        let mut labels = Row::default();
        top.fields()
            .skip(usize::from(has_corner))
            .filter(|_| has_labels)
            .for_each(|label| labels.push(label));
        let has_row_labels = labels.fields().any(|label| label == next.get(0));
        let size = if has_labels { labels.len() } else { top.len() }.max(1);
        let skipped_rows = opening + usize::from(has_labels);
        Self { skipped_rows, labels, has_row_labels, size, rows_read: 0, sides: [false; 2] }
    }

    fn is_likely(&self, rows: &[Row], is_whole: bool) -> bool {
        let offset = usize::from(self.has_row_labels);
        let cells = || rows.iter().flat_map(|row| row.fields().skip(offset));
        let is_square = (rows.len() == self.size || !is_whole && (1..self.size).contains(&rows.len()))
            && rows.iter().all(|row| {
                row.len() <= self.size + offset && (self.has_row_labels || row.len() + 1 >= self.size)
            });
        let has_full_row = rows.iter().any(|row| row.len() == self.size + offset);
        let has_named_rows = self.has_row_labels && !self.labels.fields().any(is_number);
        let has_empty_diagonal = || rows.iter().enumerate().all(|(at, row)| is_no_edge(row.get(at + offset)));
        // `0 1` above `1 0` is the same graph either way.
        let is_binary = cells().all(|cell| cell == "0" || cell == "1");
        let repeats_labels =
            self.size > 2 && rows.iter().zip(self.labels.fields()).all(|(row, label)| row.get(0) == label);
        let is_mirrored = || {
            rows.iter()
                .enumerate()
                .all(|(at, row)| row.get(0) == rows[0].get(at) && row.get(at) == rows[0].get(0))
        };
        is_square
            && has_full_row
            && self.size > 1
            && (cells().all(is_cell) || has_named_rows && repeats_labels)
            && (has_named_rows
                || if is_binary {
                    self.size > 2
                } else {
                    has_empty_diagonal() || self.size > 2 && is_mirrored()
                })
    }
}

/// Adds the edge of a cell, and says whether there is one.
pub fn add_cell(
    cell: &str,
    separator: Separator,
    ends: impl FnOnce() -> [String; 2],
    builder: &mut Builder,
) -> Result<bool, InputError> {
    if is_no_edge(cell) {
        return Ok(false);
    } else if !is_number(cell) {
        return Err(CostError::NotANumber.of(cell));
    }
    let ([from, to], cost) = (ends(), builder.cost(cell, separator)?);
    builder.add([&from, &to], cost, Way::Usual).map(|()| true)
}

fn is_no_edge(cell: &str) -> bool {
    matches!(cell, "0" | "" | "-")
        || matches!(Decimal::parse(cell), Ok(Decimal::ZERO) | Err(CostError::Infinite))
}

fn is_cell(cell: &str) -> bool {
    is_no_edge(cell) || is_number(cell)
}
