//! Small spaces that the tests share, and the naive searches to compare with.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::Infallible;

use fastrand::Rng;
use fewest::pack::{self, Pack};
use fewest::rank::{BitField, Rank};
use fewest::{Backward, Census, Cost, Costs, Estimate, Fingerprint, Method, Path, Search, Space, Store};

pub const METHODS: [Method; 5] =
    [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar, Method::IdaStar];

/// A graph given by its edges. A move is named by its edge's index.
#[derive(Clone, Debug)]
pub struct Graph<C = u32> {
    pub edges: Vec<(u32, u32, C)>,
    pub leaving: Vec<Vec<usize>>,
    pub entering: Vec<Vec<usize>>,
    pub goals: Vec<u32>,
    pub costs: Costs,
    pub backward: Backward,
    pub estimates: Vec<Estimate<C>>,
}

impl<C: Cost> Graph<C> {
    pub fn new(edges: &[(u32, u32, C)], goal: u32) -> Self {
        let size = edges.iter().map(|edge| edge.0.max(edge.1)).chain([goal]).max().unwrap() as usize + 1;
        let (mut leaving, mut entering) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        for (index, &(from, to, _)) in edges.iter().enumerate() {
            leaving[from as usize].push(index);
            entering[to as usize].push(index);
        }
        let all = |allowed: &[C]| edges.iter().all(|edge| allowed.contains(&edge.2));
        let costs = match (all(&[C::ONE]), all(&[C::ZERO, C::ONE])) {
            (true, _) => Costs::Unit,
            (_, true) => Costs::ZeroOrOne,
            _ => Costs::Any,
        };
        let (backward, estimates) = (Backward::Predecessors, vec![Estimate::AtLeast(C::ZERO); size]);
        Self { edges: edges.to_vec(), leaving, entering, goals: vec![goal], costs, backward, estimates }
    }

    /// A search forced into each store that takes any space, and one left to choose.
    pub fn searches(&self) -> Vec<Search<'_, Self>> {
        let rank =
            || BitField::new(self.leaving.len().ilog2() + 1).unwrap().map(|&v: &u32| v.into(), |v| v as u32);
        vec![
            Search::new(self),
            Search::new(self).packed(pack::word(|&v: &u32| u64::from(v) << 20, |word| (word >> 20) as u32)),
            Search::new(self).packed(Spread(3)),
            Search::new(self).packed(Spread(11)),
            Search::new(self).ranked(rank()).store(Store::Packed),
            Search::new(self).ranked(rank()).store(Store::Ranked),
            Search::new(self).ranked(rank()),
            Search::keyed(self).packed(Spread(2)),
        ]
    }

    /// Every store with every method.
    pub fn solvers(&self) -> impl Iterator<Item = Search<'_, Self>> {
        self.searches().into_iter().flat_map(|search| METHODS.map(|method| search.clone().method(method)))
    }
}

impl Graph<u32> {
    pub fn random(rng: &mut Rng, size: u32, edges: usize, costs: &[u32], reversible: bool) -> Self {
        let mut edges: Vec<_> =
            (0..edges).map(|_| (rng.u32(..size), rng.u32(..size), *rng.choice(costs).unwrap())).collect();
        edges.push((size - 1, size - 1, costs[0]));
        if reversible {
            edges.extend(edges.clone().iter().map(|&(from, to, cost)| (to, from, cost)));
        }
        let mut graph = Self::new(&edges, 0);
        graph.goals = (0..rng.usize(..3)).map(|_| rng.u32(..size)).collect();
        graph.backward = if reversible { Backward::Reversible } else { Backward::Predecessors };

        // Admissible, but far from consistent.
        let reversed: Vec<_> = edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        for (estimate, to_go) in graph.estimates.iter_mut().zip(relax(size as usize, &reversed, &graph.goals))
        {
            *estimate = match to_go {
                Some(to_go) => Estimate::AtLeast(if rng.bool() { to_go } else { rng.u32(..=to_go) }),
                None if rng.bool() => Estimate::Hopeless,
                None => Estimate::AtLeast(rng.u32(..10)),
            };
        }
        graph
    }

    pub fn naive_distances(&self, starts: &[u32]) -> Vec<Option<u32>> {
        relax(self.leaving.len(), &self.edges, starts)
    }

    pub fn check_path(&self, path: &Path<u32, usize, u32>, starts: &[u32]) {
        assert!(starts.contains(&path.states[0]) && self.goals.contains(path.states.last().unwrap()));
        assert_eq!(path.moves.len() + 1, path.states.len());
        for (&edge, pair) in path.moves.iter().zip(path.states.windows(2)) {
            assert_eq!([self.edges[edge].0, self.edges[edge].1], pair);
        }
        assert_eq!(path.moves.iter().map(|&edge| self.edges[edge].2).sum::<u32>(), path.cost);
    }
}

/// Bellman and Ford's method.
fn relax(size: usize, edges: &[(u32, u32, u32)], starts: &[u32]) -> Vec<Option<u32>> {
    let mut costs: Vec<_> = (0..size as u32).map(|vertex| starts.contains(&vertex).then_some(0)).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &(from, to, step) in edges {
            let offer = costs[from as usize].map(|cost| cost + step);
            if offer.is_some() && (costs[to as usize].is_none() || offer < costs[to as usize]) {
                (costs[to as usize], changed) = (offer, true);
            }
        }
    }
    costs
}

impl<C: Cost> Space for Graph<C> {
    type State = u32;
    type Move = usize;
    type Cost = C;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.costs
    }

    fn moves(&self, &from: &u32, next: &mut impl FnMut(usize, u32, C)) -> Result<(), Infallible> {
        self.leaving[from as usize]
            .iter()
            .for_each(|&edge| next(edge, self.edges[edge].1, self.edges[edge].2));
        Ok(())
    }

    fn is_goal(&self, vertex: &u32) -> Result<bool, Infallible> {
        Ok(self.goals.contains(vertex))
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(self.goals.clone())
    }

    fn backward(&self) -> Backward {
        self.backward
    }

    fn predecessors(&self, &to: &u32, previous: &mut impl FnMut(u32, C)) -> Result<(), Infallible> {
        self.entering[to as usize].iter().for_each(|&edge| previous(self.edges[edge].0, self.edges[edge].2));
        Ok(())
    }

    fn estimate(&self, &vertex: &u32) -> Estimate<C> {
        self.estimates[vertex as usize]
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("graph").bytes(format!("{:?} {:?}", self.edges, self.goals).as_bytes()))
    }
}

/// A packing whose width is known only at run time: the low bits in the first word, the rest in the last.
struct Spread(usize);

impl Pack for Spread {
    type Value = u32;

    fn words(&self) -> usize {
        self.0
    }

    fn pack(&self, &vertex: &u32, words: &mut [u64]) -> bool {
        (words[0], words[self.0 - 1]) = ((vertex % 4).into(), (vertex / 4).into());
        true
    }

    fn unpack(&self, words: &[u64]) -> u32 {
        (words[0] + words[self.0 - 1] * 4) as u32
    }
}

/// Numbers without end: n leads to 2n + 1 and 2n + 2, round a modulus.
pub struct Doubling {
    pub modulus: u64,
    pub costs: Costs,
    pub goal: Option<u64>,
}

impl Space for Doubling {
    type State = u64;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.costs
    }

    fn moves(&self, &n: &u64, next: &mut impl FnMut((), u64, u32)) -> Result<(), Infallible> {
        [1, 2].into_iter().for_each(|step| next((), (2 * n + step) % self.modulus, 1));
        Ok(())
    }

    fn is_goal(&self, &n: &u64) -> Result<bool, Infallible> {
        Ok(Some(n) == self.goal)
    }

    fn estimate(&self, _: &u64) -> Estimate<u32> {
        Estimate::AtLeast(0)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("doubling").numbers([self.modulus]).numbers(self.goal))
    }
}

/// The textbook's queue and map.
pub fn naive_depths<S: Space<Error = Infallible>>(space: &S, starts: &[S::State]) -> HashMap<S::State, u32> {
    let mut depths: HashMap<_, _> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut queue: VecDeque<_> = depths.keys().cloned().collect();
    while let Some(state) = queue.pop_front() {
        let depth = depths[&state] + 1;
        let Ok(()) = space.moves(&state, &mut |_, next, _| {
            depths.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                depth
            });
        });
    }
    depths
}

pub fn tally(costs: impl IntoIterator<Item = u32>) -> Vec<(u32, u64)> {
    let mut counts = BTreeMap::new();
    costs.into_iter().for_each(|cost| *counts.entry(cost).or_insert(0) += 1);
    counts.into_iter().collect()
}

pub fn layers<C: Copy>(census: &Census<C>) -> Vec<(C, u64)> {
    census.layers.iter().map(|layer| (layer.cost, layer.states)).collect()
}
