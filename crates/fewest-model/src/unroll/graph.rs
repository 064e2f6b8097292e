//! A hash-consed expression graph.

use foldhash::{HashMap, HashSet};

use super::Interval;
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

/// Every node has a value in every state, though it is unspecified once a move has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    Constant(i64),
    /// A word of the state before the move.
    Word(usize),
    /// The same, by an index that depends on the state or the arguments.
    WordAt(Node),
    /// One of the numbers that a move gives to its rule.
    Argument {
        rule: u32,
        position: usize,
    },
    Binary(Operator, Node, Node),
    /// Whether the operator overflows or divides by zero.
    Fails(Operator, Node, Node),
    /// A condition, and the values if it is and is not true.
    Select(Node, Node, Node),
    /// One of the program's constants, by its address.
    Fetch(Node),
    /// A loop-carried value at the start of an iteration. It holds its own id, so that no two are merged.
    Carried(Node),
    /// Runs one of [`Graph::loops`].
    Loop(usize),
    /// The final value of a loop's carried value with this index.
    Outcome(Node, usize),
}

/// A loop that could not be unrolled.
pub struct Loop {
    /// Whether there is a first iteration.
    pub enters: Node,
    /// Whether another iteration follows.
    pub repeats: Node,
    pub firsts: Vec<Node>,
    pub carried: Vec<Node>,
    pub nexts: Vec<Node>,
    /// The loop-invariant nodes that the body uses.
    pub captured: Vec<Node>,
}

/// Most requests are for constants, so this many are cached in front of the hash table.
const CACHED_CONSTANTS: usize = 1024;

pub struct Graph {
    nodes: Vec<(NodeKind, Interval)>,
    known: HashMap<NodeKind, Node>,
    /// The constant last asked for with each remainder, and its node.
    constants: Vec<(i64, Node)>,
    pub loops: Vec<Loop>,
    /// How many non-constant nodes have been requested, whether or not they existed. It measures work.
    pub uses: usize,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            known: HashMap::default(),
            constants: vec![(0, Node::FALSE); CACHED_CONSTANTS],
            loops: Vec::new(),
            uses: 0,
        };
        assert_eq!([0, 1].map(|value| graph.cache_constant(value)), [Node::FALSE, Node::TRUE]);
        graph
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The oldest first.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> {
        (0..self.len() as u32).map(Node)
    }

    /// The node that will be made next.
    pub fn next_node(&self) -> Node {
        Node(self.len() as u32)
    }

    pub fn kind(&self, node: Node) -> NodeKind {
        self.nodes[node.index()].0
    }

    pub fn bounds(&self, node: Node) -> Interval {
        self.nodes[node.index()].1
    }

    pub fn value(&self, node: Node) -> Option<i64> {
        if let NodeKind::Constant(value) = self.kind(node) { Some(value) } else { None }
    }

    #[inline]
    pub fn constant(&mut self, value: i64) -> Node {
        match self.constants[value as usize % CACHED_CONSTANTS] {
            (cached, node) if cached == value => node,
            _ => self.cache_constant(value),
        }
    }

    #[inline(never)]
    fn cache_constant(&mut self, value: i64) -> Node {
        let node = self.intern(NodeKind::Constant(value), Interval::new(value, value));
        self.constants[value as usize % CACHED_CONSTANTS] = (value, node);
        node
    }

    /// Interns a node without simplifying it, unless its interval makes it a constant.
    pub fn node(&mut self, kind: NodeKind, bounds: Interval) -> Node {
        if bounds.least == bounds.most {
            return self.constant(bounds.least);
        }
        self.uses += 1;
        self.intern(kind, bounds)
    }

    pub fn carried(&mut self, bounds: Interval) -> Node {
        self.intern(NodeKind::Carried(self.next_node()), bounds)
    }

    #[inline(always)]
    fn intern(&mut self, kind: NodeKind, bounds: Interval) -> Node {
        let next = self.next_node();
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

    /// Frees the hash-consing table.
    pub fn seal(&mut self) {
        self.known = HashMap::default();
    }

    pub fn each_operand(&self, node: Node, mut each: impl FnMut(Node)) {
        match self.kind(node) {
            NodeKind::Constant(_) | NodeKind::Word(_) | NodeKind::Argument { .. } | NodeKind::Carried(_) => {}
            NodeKind::WordAt(operand) | NodeKind::Fetch(operand) | NodeKind::Outcome(operand, _) => {
                each(operand)
            }
            NodeKind::Binary(_, left, right) | NodeKind::Fails(_, left, right) => {
                [left, right].into_iter().for_each(each)
            }
            NodeKind::Select(condition, then, otherwise) => {
                [condition, then, otherwise].into_iter().for_each(each)
            }
            NodeKind::Loop(index) => {
                let Loop { enters, firsts, captured, .. } = &self.loops[index];
                firsts.iter().chain(captured).chain([enters]).copied().for_each(each);
            }
        }
    }

    /// `roots` and their transitive operands, oldest first. The traversal does not expand a node that `is_boundary`,
    /// and stops at `most` nodes.
    pub fn dependencies(&self, roots: &[Node], is_boundary: impl Fn(Node) -> bool, most: usize) -> Vec<Node> {
        let (mut found, mut pending) = (HashSet::default(), roots.to_vec());
        while let Some(node) = pending.pop().filter(|_| found.len() < most) {
            if found.insert(node) && !is_boundary(node) {
                self.each_operand(node, |operand| pending.push(operand));
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        found
    }
}
