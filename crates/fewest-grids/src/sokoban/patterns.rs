//! A store of patterns. A pattern is a set of boxes with a region for the player, and its *penalty* is a lower
//! bound on the reduced costs of those boxes' pushes. So the penalties of patterns that share no box add up.

use std::cmp::Reverse;

use super::level::{Cell, Level};

/// The penalty of a deadlock. It is above any sum of real ones.
pub const DEADLOCK: u32 = 1 << 24;

/// The best choice of disjoint patterns takes exponential time, so it is cut short after this many steps.
const PACKING_STEPS: u32 = 256;

/// A node of a trie over ascending cells. The way to it spells a set of boxes.
#[derive(Default)]
struct Node {
    children: Vec<(Cell, u32)>,
    /// Each pattern of these boxes, oldest first: its penalty, and where its region begins in `regions`.
    patterns: Vec<(u32, u32)>,
}

pub struct Patterns {
    nodes: Vec<Node>,
    /// For each pattern, a bit for each cell.
    regions: Vec<u64>,
    /// During a look-up, a bit of its own for each cell with a box.
    bits: Vec<u64>,
    /// During a look-up, the boxes and the penalty of each pattern found.
    found: Vec<(u64, u32)>,
}

impl Patterns {
    pub fn new(level: &Level) -> Self {
        let (nodes, bits) = (vec![Node::default()], vec![0; level.len()]);
        Self { nodes, regions: Vec::new(), bits, found: Vec::new() }
    }

    /// Adds a pattern, or raises its penalty. `boxes` must ascend.
    pub fn insert(&mut self, boxes: &[Cell], region: &[Cell], penalty: u32) {
        let mut node = 0;
        for &cell in boxes {
            let new = self.nodes.len();
            let children = &mut self.nodes[node].children;
            node = children.iter().find(|child| child.0 == cell).map_or(new, |child| child.1 as usize);
            if node == new {
                children.push((cell, new as u32));
                self.nodes.push(Node::default());
            }
        }
        let first = self.regions.len();
        self.regions.resize(first + self.bits.len().div_ceil(64), 0);
        region.iter().for_each(|&cell| self.regions[first + usize::from(cell) / 64] |= 1 << (cell % 64));
        self.nodes[node].patterns.push((penalty, first as u32));
    }

    /// The total penalty of disjoint patterns among `boxes`, of which there are at most 64.
    pub fn penalty(&mut self, boxes: &[Cell], player: Cell) -> u32 {
        boxes.iter().enumerate().for_each(|(index, &cell)| self.bits[usize::from(cell)] = 1 << index);
        self.found.clear();
        self.find(0, 0, 0, player);
        boxes.iter().for_each(|&cell| self.bits[usize::from(cell)] = 0);
        self.found.sort_by_key(|&(_, penalty)| Reverse(penalty));
        heaviest_packing(&self.found, 0, &mut { PACKING_STEPS }).min(DEADLOCK)
    }

    pub fn bytes(&self) -> usize {
        // A node's lists hold about as much as the node.
        2 * size_of::<Node>() * self.nodes.capacity() + 8 * self.regions.capacity()
    }

    /// Finds the patterns at and below a node whose penalty is above `least`, which a subset has.
    fn find(&mut self, node: usize, boxes: u64, mut least: u32, player: Cell) {
        let word = |first: u32| self.regions[first as usize + usize::from(player) / 64];
        let pattern =
            self.nodes[node].patterns.iter().rfind(|pattern| word(pattern.1) >> (player % 64) & 1 == 1);
        if let Some(&(penalty, _)) = pattern.filter(|pattern| pattern.0 > least) {
            self.found.push((boxes, penalty));
            least = penalty;
        }
        for at in 0..self.nodes[node].children.len() {
            let (cell, child) = self.nodes[node].children[at];
            let bit = self.bits[usize::from(cell)];
            if bit != 0 {
                self.find(child as usize, boxes | bit, least, player);
            }
        }
    }
}

/// The most weight found in `steps` steps, of sets that overlap neither each other nor `used`.
fn heaviest_packing(sets: &[(u64, u32)], used: u64, steps: &mut u32) -> u32 {
    let mut best = 0;
    for (at, &(set, weight)) in sets.iter().enumerate() {
        if set & used == 0 && *steps > 0 {
            *steps -= 1;
            best = best.max(weight + heaviest_packing(&sets[at + 1..], used | set, steps));
        }
    }
    best
}

#[test]
fn the_penalty_agrees_with_trying_every_choice_of_patterns() {
    type Pattern = (Vec<Cell>, Cell, u32);
    fn naive(patterns: &[Pattern], boxes: &[Cell], player: Cell) -> u32 {
        let Some(((cells, region, penalty), rest)) = patterns.split_first() else { return 0 };
        let others = Vec::from_iter(boxes.iter().copied().filter(|cell| !cells.contains(cell)));
        let applies = *region == player && others.len() + cells.len() == boxes.len();
        naive(rest, boxes, player).max(if applies { penalty + naive(rest, &others, player) } else { 0 })
    }
    let (level, rng) =
        (super::tests::level(&format!("@{}", " ".repeat(99))), &mut fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let (mut patterns, mut list) = (Patterns::new(&level), Vec::new());
        for penalty in 1..30 {
            let size = rng.usize(1..=4);
            let (mut cells, region) = (rng.choose_multiple(1..=10, size), [11, 90][rng.usize(..2)]);
            cells.sort_unstable();
            patterns.insert(&cells, &[region], penalty);
            list.push((cells, region, penalty));
            let boxes = rng.choose_multiple(1..=10, 6);
            assert_eq!(patterns.penalty(&boxes, region), naive(&list, &boxes, region));
        }
    }
}

#[test]
fn a_packing_of_many_patterns_ends() {
    let pairs = Vec::from_iter((0..32).map(|pair| (3 << (2 * pair), 2)));
    assert_eq!(heaviest_packing(&pairs, 0, &mut { PACKING_STEPS }), 64);
}
