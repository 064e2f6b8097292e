//! A graph that another program hands over in memory.

use fewest_puzzle::input::InputError;
use fewest_puzzle::{LoadError, Request, Visitor};

use super::decimal::{CostError, Decimal};
use super::edges::Edges;
use super::network::Network;
use super::read::GraphFile;
use super::route;
use super::summary::Summary;
use super::vertices::Vertices;

/// Directed edges between vertices that are numbered from 0.
pub struct Listing<'a> {
    /// How many vertices there are.
    pub vertices: u32,
    /// A different one for each vertex. Without them, a vertex is named by its number.
    pub names: Option<&'a [String]>,
    /// The tail, the head and the cost of each.
    pub edges: &'a mut dyn Iterator<Item = ([u32; 2], EdgeCost)>,
    /// Where to start.
    pub start: u32,
    /// Without one, solving lists the cost to every vertex.
    pub goal: Option<u32>,
}

/// What an edge costs.
pub enum EdgeCost {
    /// Exactly this.
    Whole(u64),
    /// The shortest decimal that reads as this, so that 0.1 is a tenth. Infinity closes the edge.
    Float(f64),
}

impl Listing<'_> {
    /// Hands the graph to `visitor`.
    pub fn load(self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        if Network::needs_goal(request) && self.goal.is_none() {
            return Err(InputError::new("the graph has no goal").into());
        }
        let (mut vertices, mut edges, mut closed) = (Vertices::default(), Edges::new(), 0);
        match self.names {
            Some(names) => names.iter().try_for_each(|name| vertices.add(name, &mut edges, request))?,
            None => vertices.declare(0..=u64::from(self.vertices) - 1),
        }
        for (ends, cost) in self.edges {
            match cost.decimal()? {
                Some(cost) => edges.push(ends, cost, request)?,
                None => closed += 1,
            }
            request.afford(edges.bytes())?;
        }
        let rounded_to = edges.make_room_for_sums(request, &mut |warning| visitor.warn(warning))?;
        let summary = Summary {
            format: "edges",
            directed: true,
            vertices: 0,
            edges: edges.len() as u64,
            two_way: 0,
            closed,
            costs: Some("the edges".into()),
            rounded_to,
            ignored: Vec::new(),
        };
        let name =
            |vertex: u32| self.names.map_or(vertex.to_string(), |names| names[vertex as usize].clone());
        let file = GraphFile { vertices, edges, first: name(self.start), summary };
        route::visit(Network::new(file, (None, self.goal.map(name).as_deref()), request)?, request, visitor)
    }
}

impl EdgeCost {
    /// `None` for a closed edge.
    fn decimal(self) -> Result<Option<Decimal>, InputError> {
        let text = match self {
            Self::Whole(cost) => return Ok(Some(Decimal::whole(cost))),
            Self::Float(cost) => format!("{cost:e}"),
        };
        match Decimal::parse(&text) {
            Err(CostError::Infinite) => Ok(None),
            parsed => parsed.map(Some).map_err(|cause| cause.of(&text)),
        }
    }
}
