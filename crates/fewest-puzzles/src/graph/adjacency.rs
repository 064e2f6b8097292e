//! The graph in compressed sparse row form.

use bytemuck::Zeroable;
use fewest::prefetch;
use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;
use fewest_puzzle::pages::zeros;
use foldhash::HashSet;

use super::edges::{ByWidth, Edge, Edges, Weight, by_width};

/// A graph fans out if it has this many vertices within [`NEARBY_ARCS`], as a grid does and a line does not.
const NEARBY_VERTICES: usize = 2048;
const NEARBY_ARCS: usize = 128;

/// Prefetch distances for the sort, in edges: to an arc's destination, and to the bound that locates it.
const AHEAD: [usize; 2] = [16, 40];

pub struct Adjacency(ByWidth<Arrays<u8>, Arrays<u32>, Arrays<u128>>);

struct Arrays<W> {
    /// The arcs of vertex `v` are `arcs[bounds[v]..bounds[v + 1]]`.
    bounds: Vec<u32>,
    arcs: Vec<Arc<W>>,
    heaviest: u128,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, packed)]
struct Arc<W> {
    head: u32,
    weight: W,
}

impl Adjacency {
    /// Sorts `edges`, whose ends are below `vertices`. An undirected edge makes an arc each way.
    pub fn new(
        edges: &Edges,
        vertices: usize,
        directed: bool,
        request: &Request,
    ) -> Result<Self, InputError> {
        Ok(Self(by_width!(edges.list(), list =>> Arrays::of_edges(list, vertices, directed, request)?)))
    }

    /// The transpose. It takes as much memory again.
    pub fn reversed(&self) -> Result<Self, InputError> {
        Ok(Self(by_width!(&self.0, arrays =>> arrays.reversed()?)))
    }

    /// Keeps only the lightest of parallel arcs, so that a list of vertices is a single path.
    pub fn merge_parallel(&mut self) {
        by_width!(&mut self.0, arrays => arrays.merge_parallel());
    }

    /// Calls `visit(head, weight)` for each arc that leaves `tail`.
    #[inline(always)]
    pub fn for_each_arc(&self, tail: u32, mut visit: impl FnMut(u32, u128)) {
        by_width!(&self.0, arrays => for &Arc { head, weight } in arrays.leaving(tail) {
            visit(head, widen(weight));
        });
    }

    /// Whether many vertices lie within a few arcs of `start`.
    pub fn fans_out(&self, start: u32) -> bool {
        let (mut seen, mut layer) = (HashSet::from_iter([start]), vec![start]);
        for _ in 0..NEARBY_ARCS {
            for tail in std::mem::take(&mut layer) {
                self.for_each_arc(tail, |head, _| {
                    if seen.len() < NEARBY_VERTICES && seen.insert(head) {
                        layer.push(head);
                    }
                });
                if seen.len() == NEARBY_VERTICES {
                    return true;
                }
            }
        }
        false
    }

    pub fn heaviest(&self) -> u128 {
        by_width!(&self.0, arrays => arrays.heaviest)
    }

    pub fn has_free_arcs(&self) -> bool {
        by_width!(&self.0, arrays => arrays.arcs.iter().any(|arc| { arc.weight } == 0))
    }

    /// No path that repeats no vertex weighs more than this.
    pub fn longest_path(&self) -> u128 {
        let arcs = by_width!(&self.0, arrays => arrays.arcs.len().min(arrays.bounds.len()));
        self.heaviest().saturating_mul(arcs as u128)
    }

    pub fn bytes(&self) -> usize {
        by_width!(&self.0, arrays => size_of_val(&arrays.bounds[..]) + size_of_val(&arrays.arcs[..]))
    }
}

/// Arcs that can be iterated more than once.
trait Arcs<W> {
    /// Calls `visit(tail, head, weight, soon)`, where `soon` is the tails [`AHEAD`], for prefetching.
    fn each(&self, visit: impl FnMut(u32, u32, W, [u32; 2]));
}

/// A list of edges, and whether they are directed.
impl<W: Weight> Arcs<W> for (&[Edge<W>], bool) {
    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(u32, u32, W, [u32; 2])) {
        let &(edges, directed) = self;
        for (at, &Edge { ends: [from, to], weight }) in edges.iter().enumerate() {
            let [near, far] = AHEAD.map(|ahead| edges[(at + ahead).min(edges.len() - 1)].ends);
            visit(from, to, weight, [near[0], far[0]]);
            if !directed {
                visit(to, from, weight, [near[1], far[1]]);
            }
        }
    }
}

struct Reversed<'a, W>(&'a Arrays<W>);

impl<W: Weight> Arcs<W> for Reversed<'_, W> {
    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(u32, u32, W, [u32; 2])) {
        let Arrays { bounds, arcs, .. } = self.0;
        for (tail, leaving) in (0..).zip(bounds.windows(2)) {
            for at in leaving[0] as usize..leaving[1] as usize {
                let soon = AHEAD.map(|ahead| arcs[(at + ahead).min(arcs.len() - 1)].head);
                visit(arcs[at].head, tail, arcs[at].weight, soon);
            }
        }
    }
}

impl<W: Weight> Arrays<W> {
    fn of_edges(
        edges: &[Edge<W>],
        vertices: usize,
        directed: bool,
        request: &Request,
    ) -> Result<Self, InputError> {
        let count = edges.len() * if directed { 1 } else { 2 };
        if u32::try_from(count).is_err() {
            return Err(InputError::new("there are 2^32 edges or more, counting each direction"));
        }
        request.afford(size_of_val(edges) + vertices * size_of::<u32>() + count * size_of::<Arc<W>>())?;
        Self::sort(&(edges, directed), vertices, count)
    }

    fn reversed(&self) -> Result<Self, InputError> {
        Self::sort(&Reversed(self), self.bounds.len() - 1, self.arcs.len())
    }

    fn merge_parallel(&mut self) {
        let mut kept = 0;
        for tail in 0..self.bounds.len() - 1 {
            let leaving = self.bounds[tail] as usize..self.bounds[tail + 1] as usize;
            self.arcs[leaving.clone()].sort_unstable_by_key(|&Arc { head, weight }| (head, widen(weight)));
            self.bounds[tail] = kept as u32;
            let mut last_head = None;
            for index in leaving {
                let arc = self.arcs[index];
                if last_head.replace(arc.head) != Some(arc.head) {
                    self.arcs[kept] = arc;
                    kept += 1;
                }
            }
        }
        *self.bounds.last_mut().expect("there is a bound past the last vertex") = kept as u32;
        self.arcs.truncate(kept);
    }

    /// A counting sort by tail.
    fn sort(source: &impl Arcs<W>, vertices: usize, count: usize) -> Result<Self, InputError> {
        let (mut bounds, mut arcs, mut heaviest) = (zeros::<u32>(vertices + 1)?, zeros(count)?, W::zeroed());
        let (ends, places) = (&mut bounds[..], &mut arcs[..]);
        source.each(|tail, _, weight, [_, far]| {
            prefetch(ends, far as usize);
            ends[tail as usize] += 1;
            heaviest = weight.max(heaviest);
        });
        let mut total = 0;
        for end in &mut *ends {
            total += *end;
            *end = total;
        }
        source.each(|tail, head, weight, [near, far]| {
            prefetch(ends, far as usize);
            prefetch(places, (ends[near as usize] as usize).wrapping_sub(1));
            let end = &mut ends[tail as usize];
            *end -= 1;
            places[*end as usize] = Arc { head, weight };
        });
        Ok(Self { bounds, arcs, heaviest: heaviest.into() })
    }

    #[inline(always)]
    fn leaving(&self, tail: u32) -> &[Arc<W>] {
        &self.arcs[self.bounds[tail as usize] as usize..self.bounds[tail as usize + 1] as usize]
    }
}

#[inline(always)]
fn widen(weight: impl Weight) -> u128 {
    weight.into()
}
