//! Node constructors that fold constants and simplify algebraically.

use foldhash::HashSet;

use super::{Graph, Interval, Node, NodeKind};
use crate::program::Operator::{
    self, Add, And, AtMost, Equal, Less, Max, Min, Multiply, Or, Shift, ShiftLeft, ShiftRight, Subtract,
    Unequal, Xor,
};

/// The most constants that are read to bound one fetch.
const LONGEST_SCAN: usize = 256;

impl Graph {
    /// Where the operator fails, the value is unspecified, except that `Add` wraps.
    pub fn binary(&mut self, operator: Operator, mut left: Node, mut right: Node) -> Node {
        let commutes = matches!(operator, Add | Multiply | Min | Max | Equal | Unequal | And | Or | Xor);
        if commutes && (self.value(left).is_some(), left) > (self.value(right).is_some(), right) {
            (left, right) = (right, left);
        }
        if let Some(value) =
            self.value(left).zip(self.value(right)).and_then(|(left, right)| operator.apply(left, right))
        {
            return self.constant(value);
        }
        self.shortcut(operator, left, right).unwrap_or_else(|| {
            let bounds = Interval::apply(operator, self.bounds(left), self.bounds(right));
            self.node(NodeKind::Binary(operator, left, right), bounds.unwrap_or(Interval::ANY))
        })
    }

    pub fn with_constant(&mut self, operator: Operator, left: Node, right: i64) -> Node {
        let right = self.constant(right);
        self.binary(operator, left, right)
    }

    pub fn not(&mut self, condition: Node) -> Node {
        self.binary(Equal, condition, Node::FALSE)
    }

    fn shortcut(&mut self, operator: Operator, left: Node, right: Node) -> Option<Node> {
        let (of_left, of_right) = (self.bounds(left), self.bounds(right));
        Some(match (operator, self.kind(left), self.value(right)) {
            (And | Or | Min | Max, ..) if left == right => left,
            (Equal | AtMost, ..) if left == right => Node::TRUE,
            (Unequal | Less | Subtract, ..) if left == right => Node::FALSE,
            (Min, ..) if of_left.most <= of_right.least => left,
            (Min, ..) if of_right.most <= of_left.least => right,
            (Max, ..) if of_left.most <= of_right.least => right,
            (Max, ..) if of_right.most <= of_left.least => left,
            (Min | Max, ..) if let Some(offset) = self.offset(left, right) => {
                if (offset > 0) == (operator == Min) { left } else { right }
            }
            (Or, ..) if matches!(self.kind(right), NodeKind::Binary(And, one, other) if [one, other].contains(&left)) => {
                left
            }
            (Add | Or | Xor | Shift | ShiftLeft | ShiftRight, _, Some(0))
            | (Multiply, _, Some(1))
            | (And, _, Some(-1)) => left,
            (And, _, Some(mask)) if mask & mask.wrapping_add(1) == 0 && of_left.is_within(0, mask) => left,
            (Subtract, _, Some(amount)) => self.with_constant(Add, left, amount.wrapping_neg()),
            (Add, NodeKind::Binary(Add, base, first), Some(second))
                if let Some(first) = self.value(first) =>
            {
                self.with_constant(Add, base, first.wrapping_add(second))
            }
            (Equal | Unequal, NodeKind::Binary(Add, base, offset), Some(sought))
                if let Some(offset) = self.value(offset) =>
            {
                self.with_constant(operator, base, sought.wrapping_sub(offset))
            }
            (Equal, _, Some(1)) | (Unequal, _, Some(0)) if of_left.is_bool() => left,
            (Unequal, _, Some(1)) if of_left.is_bool() => self.not(left),
            (Equal, NodeKind::Binary(Equal, one, other), Some(0)) => self.binary(Unequal, one, other),
            (Equal, NodeKind::Binary(Unequal, one, other), Some(0)) => self.binary(Equal, one, other),
            (Equal, NodeKind::Binary(Less, one, other), Some(0)) => self.binary(AtMost, other, one),
            (Equal, NodeKind::Binary(AtMost, one, other), Some(0)) => self.binary(Less, other, one),
            _ => return None,
        })
    }

    /// The constant that `sum` adds to `base`, if that cannot overflow.
    fn offset(&self, base: Node, sum: Node) -> Option<i64> {
        let NodeKind::Binary(Add, one, other) = self.kind(sum) else { return None };
        self.value(other).filter(|_| one == base && self.bounds(sum) != Interval::ANY)
    }

    pub fn fails(&mut self, operator: Operator, left: Node, right: Node) -> Node {
        match Interval::apply(operator, self.bounds(left), self.bounds(right)) {
            Some(_) => Node::FALSE,
            None => self.node(NodeKind::Fails(operator, left, right), Interval::BOOL),
        }
    }

    pub fn select(&mut self, condition: Node, then: Node, otherwise: Node) -> Node {
        let bounds = self.bounds(then).union(self.bounds(otherwise));
        let is_logic = bounds.is_bool() && self.bounds(condition).is_bool();
        match self.value(condition) {
            Some(0) => otherwise,
            Some(_) => then,
            None if then == otherwise => then,
            None if is_logic && (otherwise == condition || otherwise == Node::FALSE) => {
                self.binary(And, condition, then)
            }
            None if is_logic && then == Node::TRUE => self.binary(Or, condition, otherwise),
            // `c ? x + 1 : x`, as `len` of a filtered generator gives.
            None if self.bounds(condition).is_bool() && self.is_one_more(then, otherwise) => {
                self.binary(Add, otherwise, condition)
            }
            None => self.node(NodeKind::Select(condition, then, otherwise), bounds),
        }
    }

    fn is_one_more(&self, more: Node, less: Node) -> bool {
        self.kind(more) == NodeKind::Binary(Add, less, Node::TRUE)
    }

    /// The nearest value within `least..=most`.
    pub fn clamp(&mut self, value: Node, least: i64, most: i64) -> Node {
        let raised = self.with_constant(Max, value, least);
        self.with_constant(Min, raised, most)
    }

    /// Reads one of the `constants`, all of which lie within `extremes`.
    pub fn fetch(&mut self, address: Node, constants: &[i64], extremes: Interval) -> Node {
        let Interval { least, most } = self.bounds(address);
        let reachable = constants.get(least as usize..=most as usize).filter(|_| least >= 0);
        let scanned = reachable.filter(|reachable| reachable.len() <= LONGEST_SCAN).map(Interval::of);
        self.node(NodeKind::Fetch(address), scanned.unwrap_or(extremes))
    }

    /// Splits `condition` into its conjuncts, roughly in source order.
    pub fn conjuncts(&mut self, condition: Node) -> Vec<Node> {
        let (mut found, mut met, mut pending) = (Vec::new(), HashSet::default(), vec![condition]);
        while let Some(node) = pending.pop() {
            match self.kind(node) {
                _ if node == Node::TRUE || !met.insert(node) => {}
                NodeKind::Binary(And, one, other) if self.bounds(one).union(self.bounds(other)).is_bool() => {
                    pending.extend([other, one])
                }
                NodeKind::Binary(Equal, any, Node::FALSE)
                    if let NodeKind::Binary(Or, one, other) = self.kind(any) =>
                {
                    pending.extend([self.not(other), self.not(one)]);
                }
                _ => found.push(node),
            }
        }
        self.uses += met.len();
        found
    }
}
