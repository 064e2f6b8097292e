//! The landmark (ALT) heuristic.
//!
//! A landmark is a node whose distance to every other is known. By the triangle inequality, two nodes are at
//! least as far apart as their distances to it differ.

use bytemuck::Pod;
use fewest_puzzle::pages;

/// This many landmarks are written to the rows together, since each pass over the rows misses the cache.
const BATCH: usize = 4;

/// The type in which distances are stored.
pub trait Distance: Pod + PartialOrd + Into<f64> {
    fn abs_diff(self, other: Self) -> Self;
}

impl Distance for u32 {
    #[inline(always)]
    fn abs_diff(self, other: Self) -> Self {
        self.abs_diff(other)
    }
}

impl Distance for f64 {
    #[inline(always)]
    fn abs_diff(self, other: Self) -> Self {
        (self - other).abs()
    }
}

/// A node's distance to each of `N` landmarks, which should fill whole cache lines. All are zero if it cannot
/// reach them.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Row<D, const N: usize>(pub [D; N]);

/// How each landmark is chosen, from the distances to those before it.
#[derive(Clone, Copy)]
pub enum Selection {
    /// The node whose nearest landmark is farthest; of equals, the last.
    Farthest,
    /// The node with the greatest product of distances; of equals, the first. That favours the edge of a map,
    /// where a landmark lies behind the most goals. It fails if the landmarks outnumber the nodes.
    GreatestProduct,
}

impl<D: Distance, const N: usize> Row<D, N> {
    /// The memory for each node while the table is built, apart from what measuring takes.
    pub const BUILD_BYTES: usize = size_of::<Self>() + size_of::<([D; BATCH], f64)>();

    /// Chooses landmarks in an undirected graph, beginning with `first`, and makes a row for each of its `nodes`.
    /// `measure` gives the distances from a node, with 0 for those that it cannot reach. `None` if that or the selection fails.
    pub fn table(
        nodes: usize,
        first: u32,
        selection: Selection,
        mut measure: impl FnMut(u32, &mut [D]) -> Option<()>,
    ) -> Option<Vec<Self>> {
        const { assert!(N.is_multiple_of(BATCH)) };
        let (mut rows, mut landmark) = (Vec::new(), Some(first));
        pages::reserve(&mut rows, nodes).ok()?;
        rows.resize(nodes, Self([D::zeroed(); N]));
        let (mut batch, mut scores) = (pages::zeros::<D>(BATCH * nodes).ok()?, pages::zeros(nodes).ok()?);
        scores.fill(selection.initial_score());
        for group in 0..N / BATCH {
            for distances in batch.chunks_mut(nodes) {
                measure(landmark?, distances)?;
                for (&distance, score) in distances.iter().zip(&mut scores) {
                    *score = selection.score(*score, distance.into());
                }
                landmark = selection.best(&scores);
            }
            for (node, row) in rows.iter_mut().enumerate() {
                row.0.as_chunks_mut::<BATCH>().0[group] =
                    std::array::from_fn(|place| batch[place * nodes + node]);
            }
        }
        Some(rows)
    }

    /// Whether the node is connected to the landmarks.
    pub fn is_reached(&self) -> bool {
        self.0 != [D::zeroed(); N]
    }

    /// A lower bound on the distance between two connected nodes.
    #[inline(always)]
    pub fn lower_bound(&self, other: &Self) -> D {
        let greater = |one: D, other: D| if one > other { one } else { other };
        // In lanes, since the compiler may not reorder the maximum of floats.
        let mut lanes = [D::zeroed(); BATCH];
        for (ones, others) in self.0.as_chunks::<BATCH>().0.iter().zip(other.0.as_chunks::<BATCH>().0) {
            for lane in 0..BATCH {
                lanes[lane] = greater(lanes[lane], ones[lane].abs_diff(others[lane]));
            }
        }
        greater(greater(lanes[0], lanes[2]), greater(lanes[1], lanes[3]))
    }
}

impl Selection {
    fn initial_score(self) -> f64 {
        match self {
            Self::Farthest => f64::INFINITY,
            Self::GreatestProduct => 1.0,
        }
    }

    /// A node's score, given its distance to one more landmark.
    #[inline]
    fn score(self, score: f64, distance: f64) -> f64 {
        match self {
            Self::Farthest => score.min(distance),
            Self::GreatestProduct => score * distance,
        }
    }

    fn best(self, scores: &[f64]) -> Option<u32> {
        let (mut best, mut highest) = (None, 0.0);
        for (node, &score) in (0..).zip(scores) {
            if score > highest || matches!(self, Self::Farthest) && score == highest {
                // A branch is quicker here than a chain of conditional moves.
                std::hint::cold_path();
                (best, highest) = (Some(node), score);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tree, and after it a node with no edges. Each node's parent is before it.
    struct Tree {
        parents: Vec<u32>,
        length: u32,
    }

    impl Tree {
        fn distance(&self, one: u32, other: u32) -> u32 {
            let (low, high) = (one.min(other), one.max(other));
            if low == high { 0 } else { self.length + self.distance(low, self.parents[high as usize]) }
        }
    }

    #[test]
    fn rows_hold_distances_to_the_best_landmarks() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (length, selection) in [1, 1 << 13]
            .into_iter()
            .flat_map(|length| [(length, Selection::Farthest), (length, Selection::GreatestProduct)])
            .cycle()
            .take(40)
        {
            let tree = Tree { parents: (0..30).map(|node| rng.u32(..node.max(1))).collect(), length };
            let measure = |from, distances: &mut [u32]| {
                (0..30).for_each(|node| distances[node as usize] = tree.distance(from, node));
                Some(())
            };
            let rows = Row::<u32, 8>::table(31, 7, selection, measure).unwrap();
            let mut landmarks = vec![7];
            while landmarks.len() < 8 {
                let distances = |node| {
                    landmarks
                        .iter()
                        .map(move |&landmark| (node, landmark))
                        .map(|(one, other)| u128::from(tree.distance(one, other) / length))
                };
                let best = match selection {
                    Selection::Farthest => (0..30).max_by_key(|&node| distances(node).min()),
                    Selection::GreatestProduct => {
                        (0..30).rev().max_by_key(|&node| distances(node).product::<u128>())
                    }
                };
                landmarks.extend(best);
            }
            for node in 0..30 {
                let expected = landmarks.iter().map(|&landmark| tree.distance(node, landmark));
                assert_eq!(rows[node as usize].0[..], Vec::from_iter(expected));
                assert!(rows[node as usize].lower_bound(&rows[3]) <= tree.distance(node, 3));
            }
            assert!(rows[0].is_reached() && !rows[30].is_reached());
        }
    }
}
