//! Finds which of many conditions hold in a state.
//!
//! It is a decision tree on the tests for one value. A leaf has up to 64 conditions, and for each cell that they
//! test, a table of those that each value passes.

mod builder;

use std::ops::{ControlFlow, Range};

use super::layout::{Field, Layout};
use crate::task::{Condition, Values};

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

#[test]
fn it_finds_what_a_scan_finds() {
    use self::builder::{LEAF_SIZE, LEAST_BRANCH};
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
