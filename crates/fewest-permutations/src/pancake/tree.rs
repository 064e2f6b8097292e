//! The IDA* tree under the gap heuristic, for stacks without repeats.
//!
//! A burnt pancake is treated as two plain ones with consecutive labels, one for each face. Flips then have even
//! depths, and the same heuristic is admissible.

use fewest::Tree;

use super::rules::Pancakes;
use super::stack::Stack;

/// The place of a label that is not in the stack.
const NOWHERE: u8 = u8::MAX;

/// The tree for stacks of up to `LANES - 2` faces. One more lane is the plate, and one stays empty.
pub struct GapTree<'a, S, const LANES: usize> {
    rules: &'a Pancakes<S>,
    /// How many labels stand for one pancake.
    faces: u8,
    plate: u8,
}

/// A stack as its inverse permutation: the depth of each label. A flip is then one SIMD operation with no
/// shuffle.
#[derive(Clone, Copy)]
pub struct Node<const LANES: usize> {
    places: [u8; LANES],
    top: u8,
    gaps: u8,
    /// The depth of the flip that led here.
    last: u8,
}

impl<'a, S: Stack, const LANES: usize> GapTree<'a, S, LANES> {
    pub fn new(rules: &'a Pancakes<S>) -> Option<Self> {
        let faces = 1 + u8::from(rules.burnt);
        let plate = rules.len * usize::from(faces);
        (plate <= LANES - 2).then_some(Self { rules, faces, plate: plate as u8 })
    }
}

impl<const LANES: usize> Node<LANES> {
    #[inline(always)]
    fn place(&self, label: u8) -> u8 {
        self.places[usize::from(label) % LANES]
    }

    /// The labels from the top, down to the plate.
    #[inline(always)]
    fn labels(&self, plate: u8) -> [u8; LANES] {
        let mut labels = [0; LANES];
        (0..=plate).for_each(|label| labels[usize::from(self.place(label)) % LANES] = label);
        labels
    }

    #[inline(always)]
    fn flipped(&self, depth: u8, gaps: u8) -> Self {
        let (mut places, mut top) = (self.places, 0);
        for (label, place) in places.iter_mut().enumerate() {
            top |= if *place == depth - 1 { label as u8 } else { 0 };
            *place = if *place < depth { (depth - 1).wrapping_sub(*place) } else { *place };
        }
        Self { places, top, gaps, last: depth }
    }
}

#[inline(always)]
fn gap(one: u8, other: u8) -> u8 {
    u8::from(one.abs_diff(other) != 1)
}

impl<S: Stack, const LANES: usize> Tree for GapTree<'_, S, LANES> {
    type State = S;
    type Node = Node<LANES>;

    fn root(&self, start: &S, moves: usize, _: u64) -> Option<Node<LANES>> {
        let label = |place: u8| {
            let (index, face) = (usize::from(place / self.faces), place % self.faces);
            start.digit(index) as u8 * self.faces + (face ^ u8::from(self.rules.is_turned(start, index)))
        };
        let labels = Vec::from_iter((0..self.plate).map(label).chain([self.plate]));
        let mut places = [NOWHERE; LANES];
        labels.iter().enumerate().for_each(|(place, &label)| places[usize::from(label)] = place as u8);
        let gaps = labels.windows(2).map(|pair| gap(pair[0], pair[1])).sum();
        (usize::from(gaps) <= moves).then_some(Node { places, top: labels[0], gaps, last: 0 })
    }

    #[inline(always)]
    fn children(&self, node: &Node<LANES>, left: usize, child: &mut impl FnMut(Node<LANES>)) {
        // A flip removes a gap only if the top lands on a neighbour in size, and that parts no consecutive pair.
        for way in [1, u8::MAX] {
            let neighbour = node.top.wrapping_add(way);
            let (depth, other) = (node.place(neighbour), node.place(neighbour.wrapping_add(way)));
            if (2..NOWHERE).contains(&depth) & (other != depth.wrapping_sub(1)) & (depth != node.last) {
                child(node.flipped(depth, node.gaps - 1));
            }
        }
        if usize::from(node.gaps) <= left {
            let (labels, mut depth) = (node.labels(self.plate), 2);
            while depth <= self.plate {
                let (above, below) =
                    (labels[usize::from(depth - 1) % LANES], labels[usize::from(depth) % LANES]);
                let gaps = node.gaps + gap(node.top, below) - gap(above, below);
                if gaps >= node.gaps && usize::from(gaps) <= left && depth != node.last {
                    child(node.flipped(depth, gaps));
                }
                depth = depth.saturating_add(self.faces);
            }
        }
    }

    fn state(&self, node: &Node<LANES>) -> S {
        let labels = node.labels(self.plate);
        let upper_faces = labels[..self.plate.into()].iter().step_by(self.faces.into());
        self.rules.stack(upper_faces.map(|&face| ((face / self.faces).into(), face % self.faces == 1)))
    }
}
