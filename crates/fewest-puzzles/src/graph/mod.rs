//! Graphs from files: the cheapest route between two vertices, or the cost to every vertex.
//!
//! A state is a vertex's id, which is also its rank. The file is streamed into a list of edges, and that
//! is sorted into adjacency arrays, with costs in the narrowest integers that hold them exactly.

mod adjacency;
mod decimal;
mod edges;
mod layout;
mod listing;
mod look;
mod names;
mod network;
mod read;
mod route;
mod summary;
mod vertices;

use std::path::PathBuf;

use fewest_puzzle::input::{InputError, TextReader, file_name};
use fewest_puzzle::{LoadError, Request, Setup, Visitor};

pub use listing::{EdgeCost, Listing};
use network::Network;
pub use read::Format;

/// Find the cheapest route through a graph
///
/// Reads contest graphs (`n m`, then `u v cost` lines), edge lists, CSV, JSON, GraphML, DIMACS, Matrix Market and
/// adjacency matrices. Costs are whole numbers or decimals, none negative, and are added exactly.
#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// The graph, or - for standard input
    file: PathBuf,
    /// Where to start [default: the first vertex]
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true)]
    from: Option<String>,
    /// Where to end; without it, the cost to every vertex is listed
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true)]
    to: Option<String>,
    /// Count edges, and ignore their costs
    #[arg(long)]
    unweighted: bool,
    /// The heading, attribute or column number that holds the costs
    #[arg(long, value_name = "NAME", conflicts_with = "unweighted")]
    cost_column: Option<String>,
    /// The first row is headings, whatever they are called
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// The first row is an edge, not a title or headings
    #[arg(long)]
    no_header: bool,
    /// Follow each edge only from its first vertex to its second
    #[arg(long, conflicts_with = "undirected")]
    directed: bool,
    /// Follow each edge both ways
    #[arg(long)]
    undirected: bool,
    /// How the file is written [default: recognised from its content]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

impl Setup for Args {
    const NAME: &'static str = "graph";
    const EXAMPLE: &'static str = "- --from Harbour --to Summit";
    const SAMPLE: Option<&'static str> = Some(include_str!("../../samples/graph.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        if Network::needs_goal(request) && self.to.is_none() {
            return Err(InputError::new("say where the moves should end with --to VERTEX").into());
        }
        let network = TextReader::read(&self.file, |text| {
            self.network(text, request, &mut |warning| visitor.warn(warning.in_file(file_name(&self.file))))
        })?;
        route::visit(network, request, visitor)
    }
}

impl Args {
    fn network(
        &self,
        text: &mut TextReader,
        request: &Request,
        warn: &mut dyn FnMut(InputError),
    ) -> Result<Network, InputError> {
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        let options = read::Options {
            path: &self.file,
            format: self.format,
            directed: either(self.directed, self.undirected),
            has_headings: either(self.header, self.no_header),
            cost_column: self.cost_column.as_deref(),
            unweighted: self.unweighted,
            request,
        };
        let file = read::graph_file(text, &options, warn)?;
        file.vertices.warning().into_iter().for_each(warn);
        Network::new(file, (self.from.as_deref(), self.to.as_deref()), request)
    }
}
