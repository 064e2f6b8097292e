//! Values as a graph in which equal expressions are one node.

use foldhash::{HashMap, HashSet};

use super::Bounds;
use crate::program::Operator;

/// A node's operands are all older than it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Every node has a value in every state, though it means nothing where a move has already failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant(i64),
    /// A word of the state before the move.
    Word(usize),
    Binary(Operator, Node, Node),
    /// Whether the operator overflows or divides by zero.
    Fails(Operator, Node, Node),
    /// A condition, and the values if it is and is not true.
    Select(Node, Node, Node),
    /// One of the program's constants, by its address.
    Fetch(Node),
    /// A value at the start of a round of a loop. Each is unlike any other.
    Carried(Node),
    /// Runs one of [`Graph::loops`].
    Loop(usize),
    /// What a loop leaves in its carried value with this position.
    Outcome(Node, usize),
}

/// A loop that could not be unrolled.
pub struct Loop {
    /// Whether there is a first round.
    pub enters: Node,
    /// Whether another round follows.
    pub repeats: Node,
    pub firsts: Vec<Node>,
    pub carried: Vec<Node>,
    pub nexts: Vec<Node>,
    /// The nodes from before the loop that its rounds use.
    pub captured: Vec<Node>,
}

pub struct Graph {
    nodes: Vec<(Kind, Bounds)>,
    known: HashMap<Kind, Node>,
    pub loops: Vec<Loop>,
    /// How many nodes have been asked for, old or new, constants apart.
    pub uses: usize,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { nodes: Vec::new(), known: HashMap::default(), loops: Vec::new(), uses: 0 };
        assert_eq!([0, 1].map(|value| graph.constant(value)), [Node::FALSE, Node::TRUE]);
        graph
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The node that will be made next.
    pub fn frontier(&self) -> Node {
        Node(self.len() as u32)
    }

    pub fn kind(&self, node: Node) -> Kind {
        self.nodes[node.index()].0
    }

    pub fn bounds(&self, node: Node) -> Bounds {
        self.nodes[node.index()].1
    }

    pub fn value(&self, node: Node) -> Option<i64> {
        if let Kind::Constant(value) = self.kind(node) { Some(value) } else { None }
    }

    pub fn constant(&mut self, value: i64) -> Node {
        self.intern(Kind::Constant(value), Bounds::new(value, value))
    }

    /// A node just as described, unless it can have only one value.
    pub fn node(&mut self, kind: Kind, bounds: Bounds) -> Node {
        if bounds.least == bounds.most {
            return self.constant(bounds.least);
        }
        self.uses += 1;
        self.intern(kind, bounds)
    }

    pub fn carried(&mut self, bounds: Bounds) -> Node {
        self.intern(Kind::Carried(self.frontier()), bounds)
    }

    fn intern(&mut self, kind: Kind, bounds: Bounds) -> Node {
        let next = self.frontier();
        *self.known.entry(kind).or_insert_with(|| {
            self.nodes.push((kind, bounds));
            next
        })
    }

    /// Records that a node never passes `most`.
    pub fn cap(&mut self, node: Node, most: i64) {
        let bounds = &mut self.nodes[node.index()].1;
        bounds.most = bounds.most.min(most);
    }

    /// Lets go of what only building needs.
    pub fn seal(&mut self) {
        self.known = HashMap::default();
    }

    /// The nodes that `roots` need, themselves included, oldest first. The walk does not go on past a node
    /// that `is_edge`, and ends when it has `most` nodes.
    pub fn needs(&self, roots: &[Node], is_edge: impl Fn(Node) -> bool, most: usize) -> Vec<Node> {
        let (mut found, mut pending) = (HashSet::default(), roots.to_vec());
        while let Some(node) = pending.pop().filter(|_| found.len() < most) {
            if !found.insert(node) || is_edge(node) {
                continue;
            }
            match self.kind(node) {
                Kind::Constant(_) | Kind::Word(_) | Kind::Carried(_) => {}
                Kind::Fetch(operand) | Kind::Outcome(operand, _) => pending.push(operand),
                Kind::Binary(_, left, right) | Kind::Fails(_, left, right) => pending.extend([left, right]),
                Kind::Select(condition, then, otherwise) => pending.extend([condition, then, otherwise]),
                Kind::Loop(index) => {
                    let Loop { enters, firsts, captured, .. } = &self.loops[index];
                    pending.extend(firsts.iter().chain(captured).chain([enters]));
                }
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        found
    }
}
