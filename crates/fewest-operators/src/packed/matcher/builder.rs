//! Builds a [`Matcher`] from the root down.

use super::{Leaf, Matcher, Node};
use crate::packed::Layout;
use crate::task::{Cell, Condition, Value};

pub const LEAF_SIZE: usize = 64;
/// A branch pays if it decides this many conditions.
pub const LEAST_BRANCH: usize = 48;
/// A branch or a table has at most this many entries for each test that it makes, which bounds the memory.
const SPARSEST: usize = 64;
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
