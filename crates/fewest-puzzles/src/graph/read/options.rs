//! What the caller tells the reader.

use std::path::Path;

use clap::ValueEnum;
use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;

/// A way to write a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// `n m`, then m lines of `u v [cost]` with vertices 1 to n, or 0 to n - 1
    Contest,
    /// `u v [cost]` on each line, with any names
    Edges,
    /// Edges split by commas, semicolons or tabs, with an optional header
    Csv,
    /// `p sp n m`, then `a u v cost` for each directed edge; or `p edge n m`, then `e u v`
    Dimacs,
    /// A Matrix Market matrix, from row to column
    Mtx,
    /// An adjacency matrix, from row to column, where 0 is no edge
    Matrix,
    /// GraphML
    Graphml,
    /// Nodes and links, a list of edges, or each vertex's neighbours
    Json,
}

impl Format {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Edges => "edges",
            Self::Csv => "csv",
            Self::Dimacs => "dimacs",
            Self::Mtx => "mtx",
            Self::Matrix => "matrix",
            Self::Graphml => "graphml",
            Self::Json => "json",
        }
    }
}

/// What is `None` is left to the file.
pub struct Options<'a> {
    pub path: &'a Path,
    pub format: Option<Format>,
    pub directed: Option<bool>,
    pub has_headings: Option<bool>,
    pub cost_column: Option<&'a str>,
    pub unweighted: bool,
    pub request: &'a Request,
}

/// Receives warnings.
pub type Warn<'a> = &'a mut dyn FnMut(InputError);
