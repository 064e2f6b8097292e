//! What a move's earlier `require`s say of the values of nodes. It holds only on the paths that are taken, so it
//! may decide what is unrolled and checked, but is never stored in the graph.

use super::{Graph, Interval, Node, NodeKind};
use crate::program::Operator::{Add, AtMost, Equal, Less};

/// The most facts that are kept, since each look-up reads them all.
const MAX_FACTS: usize = 16;
/// How far below a node its operands are narrowed.
const DEPTH: u32 = 3;

#[derive(Default)]
pub struct Facts(pub Vec<(Node, Interval)>);

impl Facts {
    /// Notes that `condition` is true from here on.
    pub fn assume(&mut self, graph: &Graph, condition: Node) {
        let NodeKind::Binary(operator @ (Less | AtMost | Equal), left, right) = graph.kind(condition) else {
            return;
        };
        let (of_left, of_right, gap) = (graph.bounds(left), graph.bounds(right), i64::from(operator == Less));
        if operator == Equal {
            return self.add(graph, left, of_right);
        }
        self.add(graph, left, Interval::new(of_left.least, of_right.most.saturating_sub(gap)));
        self.add(graph, right, Interval::new(of_left.least.saturating_add(gap), of_right.most));
    }

    fn add(&mut self, graph: &Graph, node: Node, bounds: Interval) {
        let Some(bounds) = graph.bounds(node).intersection(bounds) else { return };
        if let NodeKind::Binary(Add, base, offset) = graph.kind(node)
            && let Some(offset) = graph.value(offset)
            && graph.bounds(node) != Interval::ANY
        {
            let less_offset = |end: i64| end.saturating_sub(offset);
            self.add(graph, base, Interval::new(less_offset(bounds.least), less_offset(bounds.most)));
        } else if bounds != graph.bounds(node) && self.0.len() < MAX_FACTS {
            self.0.push((node, bounds));
        }
    }

    /// The bounds of `node` where the facts hold.
    pub fn bounds(&self, graph: &Graph, node: Node) -> Interval {
        self.narrow(graph, node, if self.0.is_empty() { 0 } else { DEPTH })
    }

    fn narrow(&self, graph: &Graph, node: Node, depth: u32) -> Interval {
        let computed = match graph.kind(node) {
            NodeKind::Binary(operator, left, right) if depth > 0 => Interval::apply(
                operator,
                self.narrow(graph, left, depth - 1),
                self.narrow(graph, right, depth - 1),
            ),
            _ => None,
        };
        let known = self.0.iter().filter(|fact| fact.0 == node).map(|fact| fact.1).chain(computed);
        // Where facts contradict each other no path is taken, and any bounds will do.
        known.fold(graph.bounds(node), |bounds, other| bounds.intersection(other).unwrap_or(bounds))
    }
}
