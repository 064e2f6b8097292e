//! Reading a graph's file.
//!
//! Every format is some opening lines and then an edge to a line. So a format only works out a [`Layout`]
//! from the [`Head`] of the file, and one loop reads the edges of them all.

mod body;
mod columns;
mod dimacs;
mod head;
mod layout;
mod matrix_market;
mod numbers;
mod row;
mod table;

use std::path::Path;

use super::edges::Edges;
use super::vertices::Vertices;
use crate::Request;
use crate::input::{InputError, TextReader};
use head::Head;
use layout::Layout;

/// A way to write a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// `n m`, then m lines of `u v [cost]` with vertices 1 to n
    Contest,
    /// `u v [cost]` on each line, with any names
    Edges,
    /// Edges split by commas, semicolons or tabs, with an optional header
    Csv,
    /// `p sp n m`, then `a u v cost` for each directed edge
    Dimacs,
    /// A Matrix Market coordinate matrix, from row to column
    Mtx,
}

pub struct Options<'a> {
    pub path: &'a Path,
    pub format: Option<Format>,
    pub unweighted: bool,
    pub request: &'a Request,
}

/// What a file says.
pub struct Listing {
    pub vertices: Vertices,
    pub edges: Edges,
    /// The name of the first vertex.
    pub first: String,
    pub directed: bool,
}

/// Hears of what is doubtful in a file.
type Warn<'a> = &'a mut dyn FnMut(InputError);

pub fn listing(text: &mut TextReader, options: &Options, warn: Warn) -> Result<Listing, InputError> {
    let mut head = Head::read(text)?;
    let layout: Layout = match options.format.or_else(|| recognise(&head, options.path)) {
        Some(Format::Mtx) => matrix_market::layout(&mut head, options.unweighted)?,
        Some(Format::Dimacs) => dimacs::layout(&mut head, warn)?,
        format => table::layout(&mut head, format, options.unweighted, warn)?,
    };
    body::read(head, text, &layout, options, warn)
}

/// The formats that announce themselves. The others are told apart as they are read.
fn recognise(head: &Head, path: &Path) -> Option<Format> {
    let named = |extension| path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension));
    if head.banner.is_some() {
        Some(Format::Mtx)
    } else if dimacs::problem_line(head).is_some() || named("gr") {
        Some(Format::Dimacs)
    } else {
        named("mtx").then_some(Format::Mtx)
    }
}
