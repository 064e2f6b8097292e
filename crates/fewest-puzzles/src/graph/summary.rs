//! How a graph's file was understood.

use fewest_puzzle::{Fact, Reading};

pub struct Summary {
    pub format: &'static str,
    /// Whether any edge is directed.
    pub directed: bool,
    pub vertices: u64,
    /// Those that are open. An undirected one counts once.
    pub edges: u64,
    /// How many edges of a directed graph are undirected.
    pub two_way: u64,
    pub closed: u64,
    /// Where the costs were, if they were read.
    pub costs: Option<String>,
    pub rounded_to: Option<u32>,
    /// The headings of the columns that were not read.
    pub ignored: Vec<String>,
}

impl Summary {
    /// The most ignored columns that are named.
    pub const MAX_IGNORED: usize = 5;

    pub fn reading(&self) -> Reading {
        let &Self { format, directed, vertices, edges, two_way, closed, rounded_to, .. } = self;
        let mut facts = vec![
            Fact::text("format", format),
            Fact::flag("directed", directed),
            Fact::number("vertices", vertices),
            Fact::number("edges", edges),
        ];
        let noun = if edges == 1 { "edge" } else { "edges" };
        let mut parts = vec![
            format!("as {format}: {vertices} {}", if vertices == 1 { "vertex" } else { "vertices" }),
            match (directed, two_way) {
                (false, _) => format!("{edges} undirected {noun}"),
                (true, 0) => format!("{edges} directed {noun}"),
                _ => format!("{} directed and {two_way} undirected {noun}", edges - two_way),
            },
        ];
        if closed > 0 {
            facts.push(Fact::number("closed", closed));
            parts.push(format!("{closed} more closed"));
        }
        parts.push(
            self.costs.as_ref().map_or("each edge costs 1".into(), |place| format!("costs from {place}")),
        );
        if let Some(places) = rounded_to {
            facts.push(Fact::number("rounded_to", places.into()));
            parts.push(format!("rounded to {places} decimal places"));
        }
        let (named, more) = self.ignored.split_at(self.ignored.len().min(Self::MAX_IGNORED));
        if !named.is_empty() {
            parts.push(format!(
                "ignoring {}{}",
                named.join(", "),
                if more.is_empty() { "" } else { " and more" }
            ));
        }
        Reading { facts, words: parts.join(", ") }
    }
}
