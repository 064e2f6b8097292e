//! Graphs from files: the cheapest route between two vertices, or the cost to every vertex.
//!
//! A state is a vertex's id, which is also its rank. The file is streamed into a list of edges, and that
//! is sorted into adjacency arrays, with costs in the narrowest integers that hold them exactly.

mod adjacency;
mod decimal;
mod edges;
mod layout;
mod look;
mod names;
mod network;
mod read;
mod route;
mod summary;
mod vertices;

use std::path::PathBuf;

use fewest_puzzle::input::{InputError, TextReader, file_name};
use fewest_puzzle::{LoadError, Request, Setup, Verb, Visitor};

use adjacency::Adjacency;
use network::Network;
pub use read::Format;
use route::GraphSpace;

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
        if (request.replays() || request.verb == Verb::Analyse) && self.to.is_none() {
            return Err(InputError::new("say where the moves should end with --to VERTEX").into());
        }
        let network = TextReader::read(&self.file, |text| {
            self.network(text, request, &mut |warning| visitor.warn(warning.in_file(file_name(&self.file))))
        })?;
        // A search adds at most a path from each end and an edge between them. Typed moves may repeat
        // edges, so their total has no bound.
        let most =
            if request.replays() { u128::MAX } else { network.forward.longest_path().saturating_mul(3) };
        if most < u32::MAX.into() {
            visitor.visit(&GraphSpace::<u32>::new(network))
        } else if most < u64::MAX.into() || network.places == 0 {
            visitor.visit(&GraphSpace::<u64>::new(network))
        } else {
            visitor.visit(&GraphSpace::<u128>::new(network))
        }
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
        let read::GraphFile { mut vertices, mut edges, first, mut summary } =
            read::graph_file(text, &options, warn)?;
        let directed = summary.directed;

        vertices.warning().into_iter().for_each(warn);

        let lists_every_vertex = request.needs_goal() && self.to.is_none();
        vertices.finalise_ids(&mut edges, lists_every_vertex, request)?;
        summary.vertices = vertices.count();
        let start = vertices.find(self.from.as_ref().unwrap_or(&first), "--from")?;
        let goal = self.to.as_ref().map(|name| vertices.find(name, "--to")).transpose()?;

        let spare = Request { memory: request.memory.saturating_sub(vertices.bytes()), ..request.clone() };
        let mut forward = Adjacency::new(&edges, vertices.id_count(), directed, &spare)?;
        if request.counts {
            forward.merge_parallel();
        }
        Ok(Network { vertices, forward, places: edges.places(), directed, summary, start, goal })
    }
}
