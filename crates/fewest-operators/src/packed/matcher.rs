//! Finds which of many conditions hold in a state.
//!
//! It is a decision tree on the tests for one value. A leaf has up to 64 conditions, and for each cell that they
//! test, a table of those that each value passes.

use std::ops::{ControlFlow, Range};

use super::layout::{Field, Layout};
use crate::task::{Cell, Condition, Formula, Value, Values};

const LEAF_SIZE: usize = 64;
/// A branch pays if it decides this many conditions.
const LEAST_BRANCH: usize = 48;
/// A branch or a table has at most this many entries for each test that it makes, which bounds the memory.
const SPARSEST: usize = 64;

#[derive(Default)]
pub struct Matcher {
    root: Node,
    /// A field, and where its children begin.
    branches: Vec<(Field, u32)>,
    /// A node for each value of each branch.
    children: Vec<Node>,
    leaves: Vec<Leaf>,
    /// A field, and where its table begins in `passes`.
    probes: Vec<(Field, u32)>,
    passes: Vec<u64>,
    /// The tests that have no table, each with the bit of its condition.
    checks: Vec<(Field, Values, u64)>,
    /// The position of each leaf's conditions among all.
    indices: Vec<u32>,
}

/// Its conditions are divided among its branches and its leaves, all of which are visited.
#[derive(Clone, Default)]
struct Node {
    branches: Range<u32>,
    leaves: Range<u32>,
}

struct Leaf {
    probes: Range<u32>,
    checks: Range<u32>,
    first_index: u32,
    /// A bit for each of its conditions.
    all: u64,
}

impl Matcher {
    pub fn new(conditions: &[&Condition], layout: &Layout) -> Self {
        let cells = layout.fields.len();
        let mut builder = Builder {
            conditions,
            layout,
            matcher: Self::default(),
            is_decided: vec![false; cells],
            places: vec![NO_PLACE; cells],
        };
        builder.matcher.root = builder.node((0..conditions.len() as u32).collect());
        builder.matcher
    }

    pub fn of(conditions: &[Condition], layout: &Layout) -> Self {
        Self::new(&Vec::from_iter(conditions), layout)
    }

    /// Gives each condition a new position.
    pub fn renumber(&mut self, positions: &[usize]) {
        self.indices.iter_mut().for_each(|index| *index = positions[*index as usize] as u32);
    }

    /// Calls `each` with the position of every condition that holds.
    #[inline(always)]
    pub fn for_each(&self, words: &[u64], mut each: impl FnMut(usize)) {
        let _ = self.visit(
            words,
            #[inline(always)]
            |leaf, mut passed| {
                while passed != 0 {
                    each(self.indices[(leaf.first_index + passed.trailing_zeros()) as usize] as usize);
                    passed &= passed - 1;
                }
                ControlFlow::Continue(())
            },
        );
    }

    /// Whether any condition holds.
    #[inline(always)]
    pub fn any(&self, words: &[u64]) -> bool {
        !self.indices.is_empty() && self.finds_any(words)
    }

    fn finds_any(&self, words: &[u64]) -> bool {
        self.visit(
            words,
            |_, passed| if passed == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) },
        )
        .is_break()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.children[..])
            + size_of_val(&self.probes[..])
            + size_of_val(&self.passes[..])
            + size_of_val(&self.checks[..])
            + size_of_val(&self.indices[..])
    }

    /// Shows each leaf that the state leads to, with a bit for each of its conditions that holds.
    #[inline(always)]
    fn visit(&self, words: &[u64], mut each: impl FnMut(&Leaf, u64) -> ControlFlow<()>) -> ControlFlow<()> {
        let (mut node, mut pending) = (&self.root, smallvec::SmallVec::<[u32; 32]>::new());
        loop {
            for leaf in slice(&self.leaves, &node.leaves) {
                let probes = slice(&self.probes, &leaf.probes).iter();
                let pass = |&(field, table): &(Field, u32)| {
                    self.passes[table as usize + usize::from(field.get(words))]
                };
                let mut passed = probes.fold(leaf.all, |passed, probe| passed & pass(probe));
                if !leaf.checks.is_empty() {
                    for (field, values, bit) in slice(&self.checks, &leaf.checks) {
                        passed &= if values.contains(field.get(words)) { u64::MAX } else { !bit };
                    }
                }
                each(leaf, passed)?;
            }
            let mut children = slice(&self.branches, &node.branches)
                .iter()
                .map(|&(field, first)| first + u32::from(field.get(words)));
            let Some(next) = children.next().or_else(|| pending.pop()) else {
                return ControlFlow::Continue(());
            };
            children.for_each(|child| pending.push(child));
            node = &self.children[next as usize];
        }
    }
}

#[inline(always)]
fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

const NO_PLACE: u32 = u32::MAX;

/// Values that one cell is tested for, each with the condition that does so.
type Tests = Vec<(Value, u32)>;

struct Builder<'a> {
    conditions: &'a [&'a Condition],
    layout: &'a Layout,
    matcher: Matcher,
    /// The cells on which the nodes above have branched.
    is_decided: Vec<bool>,
    /// Scratch space: the place of each cell in a list that is being made.
    places: Vec<u32>,
}

impl Builder<'_> {
    fn node(&mut self, mut members: Vec<u32>) -> Node {
        let groups = if members.len() > LEAF_SIZE { self.take_branches(&mut members) } else { Vec::new() };
        let leaves = self.matcher.leaves.len() as u32;
        members.chunks(LEAF_SIZE).for_each(|members| self.leaf(members));
        let branches = self.matcher.branches.len() as u32;
        let node = Node {
            branches: branches..branches + groups.len() as u32,
            leaves: leaves..self.matcher.leaves.len() as u32,
        };
        for &(cell, _) in &groups {
            let (field, first) = (self.layout.fields[cell], self.matcher.children.len());
            self.matcher.branches.push((field, first as u32));
            self.matcher.children.resize(first + usize::from(field.mask) + 1, Node::default());
        }
        for ((cell, mut group), branch) in groups.into_iter().zip(node.branches.clone()) {
            let first = self.matcher.branches[branch as usize].1 as usize;
            group.sort_by_key(|&(value, _)| value);
            self.is_decided[cell] = true;
            for run in group.chunk_by(|one, other| one.0 == other.0) {
                self.matcher.children[first + usize::from(run[0].0)] =
                    self.node(run.iter().map(|&(_, member)| member).collect());
            }
            self.is_decided[cell] = false;
        }
        node
    }

    /// Takes from `members` those that test the most tested cell for one value, and so on while that pays.
    fn take_branches(&mut self, members: &mut Vec<u32>) -> Vec<(Cell, Tests)> {
        // For each cell: its tests, by value and by the place of the member, and how many are not yet taken.
        let mut cells: Vec<(Cell, Tests, usize)> = Vec::new();
        for (at, &member) in members.iter().enumerate() {
            for (cell, value) in single_tests(self.conditions[member as usize], &self.is_decided) {
                if self.places[cell] == NO_PLACE {
                    self.places[cell] = cells.len() as u32;
                    cells.push((cell, Vec::new(), 0));
                }
                let (_, tests, count) = &mut cells[self.places[cell] as usize];
                tests.push((value, at as u32));
                *count += 1;
            }
        }
        let (mut groups, mut is_taken, mut left) = (Vec::new(), vec![false; members.len()], members.len());
        while let Some((cell, tests, count)) = cells.iter_mut().max_by_key(|entry| entry.2)
            && *count >= LEAST_BRANCH.max(usize::from(self.layout.fields[*cell].mask) / SPARSEST)
            && left > LEAF_SIZE
        {
            let (cell, mut group) = (*cell, std::mem::take(tests));
            group.retain(|&(_, at)| !std::mem::replace(&mut is_taken[at as usize], true));
            for (_, at) in &mut group {
                *at = members[*at as usize];
                single_tests(self.conditions[*at as usize], &self.is_decided)
                    .for_each(|(cell, _)| cells[self.places[cell] as usize].2 -= 1);
            }
            left -= group.len();
            groups.push((cell, group));
        }
        cells.iter().for_each(|&(cell, ..)| self.places[cell] = NO_PLACE);
        let mut is_taken = is_taken.into_iter();
        members.retain(|_| is_taken.next() == Some(false));
        groups
    }

    fn leaf(&mut self, members: &[u32]) {
        let Matcher { leaves, probes, passes, checks, indices, .. } = &mut self.matcher;
        let mut tests = Vec::new();
        for (at, &member) in members.iter().enumerate() {
            let open =
                self.conditions[member as usize].tests().iter().filter(|test| !self.is_decided[test.0]);
            tests.extend(open.map(|(cell, values)| (*cell, values, 1u64 << at)));
        }
        tests.sort_unstable_by_key(|&(cell, ..)| cell);
        let (first_probe, first_check) = (probes.len() as u32, checks.len() as u32);
        for tests in tests.chunk_by(|one, other| one.0 == other.0) {
            let (field, table) = (self.layout.fields[tests[0].0], passes.len());
            if usize::from(field.mask) >= SPARSEST * tests.len() {
                checks.extend(tests.iter().map(|&(_, values, bit)| (field, values.clone(), bit)));
                continue;
            }
            // The members that do not test the cell always pass.
            passes.resize(
                table + usize::from(field.mask) + 1,
                !tests.iter().fold(0, |testers, test| testers | test.2),
            );
            for &(_, values, bit) in tests {
                values.iter().for_each(|value| passes[table + usize::from(value)] |= bit);
            }
            probes.push((field, table as u32));
        }
        let all = u64::MAX >> (LEAF_SIZE - members.len());
        leaves.push(Leaf {
            probes: first_probe..probes.len() as u32,
            checks: first_check..checks.len() as u32,
            first_index: indices.len() as u32,
            all,
        });
        indices.extend(members);
    }
}

fn single_tests<'a>(
    condition: &'a Condition,
    is_decided: &'a [bool],
) -> impl Iterator<Item = (Cell, Value)> + 'a {
    condition
        .tests()
        .iter()
        .filter(|test| !is_decided[test.0])
        .filter_map(|(cell, values)| Some((*cell, values.only()?)))
}

/// A [`Formula`], compiled.
pub struct GoalTest {
    /// For each word, the bits that the formula fixes, and their values.
    fixed: Vec<(u64, u64)>,
    clauses: Vec<Matcher>,
}

impl GoalTest {
    pub fn new(formula: &Formula, layout: &Layout) -> Self {
        let (mut fixed, mut clauses) = (vec![(0, 0); layout.words], Vec::new());
        for clause in &formula.clauses {
            let mut is_fixed = clause.len() == 1;
            for (cell, values) in clause.iter().filter(|_| clause.len() == 1).flat_map(Condition::tests) {
                let field = layout.fields[*cell];
                let (mask, bits) = &mut fixed[usize::from(field.word)];
                match values.only().filter(|_| *mask & field.bits() == 0) {
                    Some(value) => (*mask, *bits) = (*mask | field.bits(), *bits | field.place(value)),
                    None => is_fixed = false,
                }
            }
            if !is_fixed {
                clauses.push(Matcher::of(clause, layout));
            }
        }
        Self { fixed, clauses }
    }

    #[inline(always)]
    pub fn holds(&self, words: &[u64]) -> bool {
        words.iter().zip(&self.fixed).all(|(word, &(mask, bits))| word & mask == bits)
            && self.clauses.iter().all(|clause| clause.any(words))
    }
}

#[test]
fn it_finds_what_a_scan_finds() {
    use crate::task::Values;
    let mut rng = fastrand::Rng::with_seed(1);
    let domains = Vec::from_iter([2, 3, 70, 5, 300, 2, 4, 9].into_iter().cycle().take(20).map(Values::below));
    let layout = Layout::new(&domains, &[], 4).unwrap();
    for count in [0, 1, LEAST_BRANCH, LEAF_SIZE, LEAF_SIZE + 1, 300, 5000] {
        let mut condition = || {
            let (among, tests, single) = ([3, 20][rng.usize(..2)], rng.usize(..4), rng.bool());
            let cells = rng.choose_multiple(0..among, tests);
            let values = |cell: usize| {
                (
                    cell,
                    (0..if single { 1 } else { 40 }).map(|_| rng.u16(..domains[cell].end() as u16)).collect(),
                )
            };
            Condition::new(cells.into_iter().map(values).collect())
        };
        let conditions = Vec::from_iter((0..count).map(|_| condition()));
        let matcher = Matcher::of(&conditions, &layout);
        for _ in 0..50 {
            let (state, mut found) =
                (Vec::from_iter(domains.iter().map(|values| rng.u16(..values.end() as u16))), Vec::new());
            matcher.for_each(&layout.pack::<4>(&state), |index| found.push(index));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..count).filter(|&index| conditions[index].holds(&state))));
            assert_eq!(matcher.any(&layout.pack::<4>(&state)), !found.is_empty());
        }
    }
}
