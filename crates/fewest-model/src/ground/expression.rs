//! Numbers that depend on the state, over the values that each cell may still have.
//!
//! An expression that was made while a cell was narrowed means nothing outside those values, but evaluates safely.

use fewest_operators::{Cell, Condition, Value, Values};

use crate::program::Operator;
use crate::unroll::Interval;

/// The most constants that are scanned for the bounds of a fetch.
const LONGEST_SCAN: usize = 4096;

/// All but the first and the last are *unary*: they depend on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(i64),
    /// The cell's value plus an offset.
    Shifted(u32, i64),
    /// Whether the cell has this value, or with `false`, whether it has another.
    Is(u32, Value, bool),
    /// An entry for each value of the cell, from this place in the tables.
    Table(u32, u32),
    Node(u32),
}

impl Expr {
    pub const FALSE: Self = Self::Constant(0);
    pub const TRUE: Self = Self::Constant(1);

    /// The cell of a unary expression.
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Shifted(cell, _) | Self::Is(cell, ..) | Self::Table(cell, _) => Some(cell as Cell),
            Self::Constant(_) | Self::Node(_) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Binary(Operator, Expr, Expr),
    /// The second if the first is true, and else the third. It also stands for `and`, `or` and `not`.
    Select(Expr, Expr, Expr),
    Fetch(Expr),
}

struct Node {
    kind: Kind,
    bounds: Interval,
    depth: u32,
    /// An epoch, and what the node came to in it.
    refined: (u64, Expr),
}

/// A point to go back to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    narrowings: usize,
    nodes: usize,
    tables: usize,
}

pub struct Expressions<'p> {
    constants: &'p [i64],
    pub allowed: Vec<Values>,
    sizes: Vec<usize>,
    /// Each cell that was narrowed, with its values from before.
    trail: Vec<(Cell, Values)>,
    /// It changes whenever `allowed` does.
    epoch: u64,
    nodes: Vec<Node>,
    tables: Vec<i64>,
    /// The depth of the deepest node so far.
    pub depth: u32,
    /// Work that has not yet been charged.
    pub steps: usize,
}

impl<'p> Expressions<'p> {
    pub fn new(constants: &'p [i64], domains: Vec<Values>) -> Self {
        let sizes = domains.iter().map(Values::end).collect();
        Self {
            constants,
            allowed: domains,
            sizes,
            trail: Vec::new(),
            epoch: 1,
            nodes: Vec::new(),
            tables: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.tables[..])
    }

    pub fn mark(&self) -> Mark {
        Mark { narrowings: self.trail.len(), nodes: self.nodes.len(), tables: self.tables.len() }
    }

    /// Forgets the narrowings and the expressions since `mark`.
    pub fn reset(&mut self, mark: Mark) {
        self.widen(mark);
        self.nodes.truncate(mark.nodes);
        self.tables.truncate(mark.tables);
        self.epoch += 1;
    }

    /// Undoes the narrowings since `mark`.
    pub fn widen(&mut self, mark: Mark) {
        for (cell, values) in self.trail.drain(mark.narrowings..).rev() {
            self.allowed[cell] = values;
            self.epoch += 1;
        }
    }

    pub fn narrow(&mut self, cell: Cell, values: Values) {
        self.trail.push((cell, std::mem::replace(&mut self.allowed[cell], values)));
        self.epoch += 1;
    }

    /// Narrows the cell of a unary `condition` to where that is `truth`.
    pub fn assume(&mut self, condition: Expr, truth: bool) {
        let Some(cell) = condition.cell() else { return };
        let values = match condition {
            Expr::Is(_, value, holds) if holds == truth => Values::one(value),
            Expr::Is(_, value, _) => self.allowed[cell].without(&Values::one(value)),
            _ => {
                self.allowed[cell].iter().filter(|&value| (self.at(condition, value) != 0) == truth).collect()
            }
        };
        self.steps += 2 + self.sizes[cell] / 32;
        self.narrow(cell, values);
    }

    /// The narrowings since `mark`.
    pub fn condition(&self, mark: Mark) -> Condition {
        let mut tests = Vec::from_iter(
            self.trail[mark.narrowings..].iter().map(|&(cell, _)| (cell, self.allowed[cell].clone())),
        );
        tests.sort_unstable_by_key(|&(cell, _)| cell);
        tests.dedup_by_key(|&mut (cell, _)| cell);
        Condition::new(tests)
    }

    pub fn kind(&self, expr: Expr) -> Option<Kind> {
        if let Expr::Node(node) = expr { Some(self.nodes[node as usize].kind) } else { None }
    }

    /// What a constant or unary expression is where its cell has `value`.
    #[inline(always)]
    pub fn at(&self, expr: Expr, value: Value) -> i64 {
        match expr {
            Expr::Constant(constant) => constant,
            Expr::Shifted(_, offset) => offset + i64::from(value),
            Expr::Is(_, own, holds) => ((value == own) == holds).into(),
            Expr::Table(_, first) => self.tables[first as usize + usize::from(value)],
            Expr::Node(_) => unreachable!("a node depends on several cells"),
        }
    }

    pub fn bounds(&self, expr: Expr) -> Interval {
        match expr {
            Expr::Constant(value) => Interval::new(value, value),
            Expr::Is(..) => Interval::BOOL,
            Expr::Node(node) => self.nodes[node as usize].bounds,
            Expr::Shifted(cell, offset) => {
                let allowed = &self.allowed[cell as Cell];
                Interval::new(
                    offset + allowed.iter().next().map_or(0, i64::from),
                    offset + allowed.end() as i64 - 1,
                )
            }
            Expr::Table(cell, _) => {
                let entries = self.allowed[cell as Cell].iter().map(|value| self.at(expr, value));
                entries.fold(Interval::new(i64::MAX, i64::MIN), |all, entry| {
                    all.union(Interval::new(entry, entry))
                })
            }
        }
    }

    /// Simplifies `expr` for the values that are now allowed. The methods that build expressions expect that of
    /// their operands.
    #[inline(always)]
    pub fn refine(&mut self, expr: Expr) -> Expr {
        if let Expr::Constant(_) = expr { expr } else { self.refine_variable(expr) }
    }

    fn refine_variable(&mut self, expr: Expr) -> Expr {
        let Some(allowed) = expr.cell().map(|cell| &self.allowed[cell]) else {
            return self.refine_node(expr);
        };
        let constant = match (expr, allowed.only()) {
            (_, Some(value)) => Some(self.at(expr, value)),
            (Expr::Is(_, value, holds), None) if !allowed.contains(value) => Some((!holds).into()),
            (Expr::Table(..), None) => {
                let mut entries = allowed.iter().map(|value| self.at(expr, value));
                entries.next().filter(|&first| entries.all(|entry| entry == first))
            }
            _ => None,
        };
        constant.map_or(expr, Expr::Constant)
    }

    fn refine_node(&mut self, expr: Expr) -> Expr {
        let Expr::Node(node) = expr else { return expr };
        let Node { kind, refined: (epoch, known), .. } = self.nodes[node as usize];
        if epoch == self.epoch {
            return known;
        }
        self.steps += 5;
        let refined = match kind {
            Kind::Binary(operator, left, right) => match (self.refine(left), self.refine(right)) {
                same if same == (left, right) => expr,
                (left, right) => self.binary(operator, left, right),
            },
            Kind::Select(condition, then, otherwise) => match self.refine(condition) {
                Expr::Constant(truth) => self.refine(if truth != 0 { then } else { otherwise }),
                now => match (now, self.refine(then), self.refine(otherwise)) {
                    same if same == (condition, then, otherwise) => expr,
                    (condition, then, otherwise) => self.select(condition, then, otherwise),
                },
            },
            Kind::Fetch(address) => match self.refine(address) {
                same if same == address => expr,
                address => self.fetch(address),
            },
        };
        self.nodes[node as usize].refined = (self.epoch, refined);
        refined
    }

    /// It gives 0 where the operator fails.
    #[inline]
    pub fn binary(&mut self, operator: Operator, left: Expr, right: Expr) -> Expr {
        if let (Expr::Constant(left), Expr::Constant(right)) = (left, right) {
            return Expr::Constant(operator.apply(left, right).unwrap_or(0));
        }
        self.variable_binary(operator, left, right)
    }

    fn variable_binary(&mut self, operator: Operator, left: Expr, right: Expr) -> Expr {
        use Expr::{Constant, Is, Shifted};
        use Operator::{Add, And, Equal, Or, Subtract, Unequal};
        let is_small = |number: i64| number.unsigned_abs() < 1 << 60;
        match (operator, left, right) {
            (Add | Equal | Unequal, Constant(_), _) => return self.variable_binary(operator, right, left),
            (Add | Subtract, Shifted(cell, offset), Constant(by)) if is_small(offset) && is_small(by) => {
                return Shifted(cell, if operator == Add { offset + by } else { offset - by });
            }
            (Equal | Unequal, Shifted(cell, offset), Constant(number)) => {
                let value = number.checked_sub(offset).and_then(|value| Value::try_from(value).ok());
                return value.map_or(Constant((operator == Unequal).into()), |value| {
                    self.refine(Is(cell, value, operator == Equal))
                });
            }
            (Equal, Is(cell, value, holds), Expr::FALSE) => return Is(cell, value, !holds),
            (And, Expr::TRUE, test @ Is(..)) | (And, test @ Is(..), Expr::TRUE) => return test,
            _ => {}
        }
        if let Some(table) =
            self.unary([left, right], |[left, right]| operator.apply(left, right).unwrap_or(0))
        {
            return table;
        }
        let (one, other) = (self.bounds(left), self.bounds(right));
        self.steps += 4 + [left, right]
            .iter()
            .filter_map(|side| side.cell())
            .map(|cell| self.sizes[cell] / 4)
            .sum::<usize>();
        match (operator, right) {
            (And, _) if one.is_bool() && other.is_bool() => self.select(left, right, Expr::FALSE),
            (Or, _) if one.is_bool() && other.is_bool() => self.select(left, Expr::TRUE, right),
            (Equal, Expr::FALSE) | (Unequal, Expr::TRUE) if one.is_bool() => {
                self.select(left, Expr::FALSE, Expr::TRUE)
            }
            (Equal, Expr::TRUE) | (Unequal, Expr::FALSE) if one.is_bool() => left,
            _ => self.node(
                Kind::Binary(operator, left, right),
                Interval::apply(operator, one, other).unwrap_or(Interval::ANY),
            ),
        }
    }

    pub fn select(&mut self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        match (condition, then, otherwise) {
            (Expr::Constant(truth), ..) => return if truth != 0 { then } else { otherwise },
            _ if then == otherwise => return then,
            (_, Expr::TRUE, Expr::FALSE) => return condition,
            _ => {}
        }
        self.unary(
            [condition, then, otherwise],
            |[truth, then, otherwise]| if truth != 0 { then } else { otherwise },
        )
        .unwrap_or_else(|| {
            let bounds = self.bounds(then).union(self.bounds(otherwise));
            self.node(Kind::Select(condition, then, otherwise), bounds)
        })
    }

    pub fn fetch(&mut self, address: Expr) -> Expr {
        let constants = self.constants;
        let entry = |[address]: [i64; 1]| constants.get(address as usize).copied().unwrap_or(0);
        if let Expr::Constant(address) = address {
            return Expr::Constant(entry([address]));
        }
        self.unary([address], entry).unwrap_or_else(|| {
            let Interval { least, most } = self.bounds(address);
            let entries = constants
                .get(least as usize..=most as usize)
                .filter(|entries| (1..=LONGEST_SCAN).contains(&entries.len()));
            self.steps += entries.map_or(0, <[_]>::len) / 8;
            self.node(Kind::Fetch(address), entries.map_or(Interval::ANY, Interval::of))
        })
    }

    /// The function of the `operands`, if they depend on one cell between them.
    pub fn unary<const N: usize>(
        &mut self,
        operands: [Expr; N],
        function: impl Fn([i64; N]) -> i64,
    ) -> Option<Expr> {
        let cell = operands.iter().find_map(|operand| operand.cell())?;
        if !operands
            .iter()
            .all(|operand| matches!(operand, Expr::Constant(_)) || operand.cell() == Some(cell))
        {
            return None;
        }
        let first = self.tables.len();
        self.tables.resize(first + self.sizes[cell], 0);
        self.steps += 2 + self.sizes[cell] / 2;
        for value in self.allowed[cell].iter() {
            self.tables[first + usize::from(value)] =
                function(operands.map(|operand| self.at(operand, value)));
        }
        let table = self.refine(Expr::Table(cell as u32, first as u32));
        if let Expr::Constant(_) = table {
            self.tables.truncate(first);
        }
        Some(table)
    }

    fn node(&mut self, kind: Kind, bounds: Interval) -> Expr {
        if bounds.least == bounds.most {
            return Expr::Constant(bounds.least);
        }
        let depth = |expr| if let Expr::Node(node) = expr { self.nodes[node as usize].depth } else { 0 };
        let depth = 1 + kind.operands().map(depth).max().unwrap_or(0);
        let expr = Expr::Node(self.nodes.len() as u32);
        self.nodes.push(Node { kind, bounds, depth, refined: (self.epoch, expr) });
        (self.depth, self.steps) = (self.depth.max(depth), self.steps + 3);
        expr
    }
}

impl Kind {
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Expr> {
        match self {
            Self::Binary(_, left, right) => [left, right, right].into_iter().take(2),
            Self::Select(condition, then, otherwise) => [condition, then, otherwise].into_iter().take(3),
            Self::Fetch(address) => [address; 3].into_iter().take(1),
        }
    }
}
