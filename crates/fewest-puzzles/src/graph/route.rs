//! A graph with a start and perhaps a goal, as a space to search.

use std::fmt::{self, Display, Write};
use std::marker::PhantomData;
use std::sync::OnceLock;

use fewest::rank::Rank;
use fewest::{Backward, Cost, Costs, Fingerprint, Method, Search, Space};
use smallvec::SmallVec;

use super::adjacency::Adjacency;
use super::decimal::write_scaled;
use super::vertices::Vertices;
use crate::input::InputError;
use crate::look::Look;
use crate::{Notation, Puzzle};

/// The largest graph whose picture gives the distances of its vertices.
const MOST_LABELLED_BYTES: usize = 4 << 20;

pub struct Network {
    pub vertices: Vertices,
    pub forward: Adjacency,
    /// Weights are costs times 10^`places`.
    pub places: u32,
    pub directed: bool,
    pub start: u32,
    pub goal: Option<u32>,
}

/// An integer in which weights are added.
pub trait Total: Cost + Display + Into<u128> {
    /// Converts a weight that is known to fit.
    fn of(weight: u128) -> Self;
}

macro_rules! totals {
    ($($integer:ty)*) => {$(
        impl Total for $integer {
            #[inline(always)]
            fn of(weight: u128) -> Self {
                weight as Self
            }
        }
    )*};
}

totals!(u32 u64 u128);

pub struct Route<C> {
    network: Network,
    costs: Costs,
    /// Made when first asked for, as only a bidirectional search of a directed graph needs it.
    backward: OnceLock<Result<Adjacency, InputError>>,
    total: PhantomData<C>,
}

impl<C: Total> Route<C> {
    /// `C` must hold every weight of `network`.
    pub fn new(network: Network) -> Self {
        let costs = match network.forward.heaviest() {
            2.. => Costs::Any,
            _ if network.forward.has_free_arcs() => Costs::ZeroOrOne,
            _ => Costs::Unit,
        };
        Self { network, costs, backward: OnceLock::new(), total: PhantomData }
    }
}

impl<C: Total> Space for Route<C> {
    type State = u32;
    /// The vertex entered.
    type Move = u32;
    type Cost = C;
    type Error = InputError;

    fn costs(&self) -> Costs {
        self.costs
    }

    #[inline(always)]
    fn moves(&self, &vertex: &u32, next: &mut impl FnMut(u32, u32, C)) -> Result<(), InputError> {
        self.network.forward.for_each_arc(
            vertex,
            #[inline(always)]
            |head, weight| next(head, head, C::of(weight)),
        );
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&self, &vertex: &u32) -> Result<bool, InputError> {
        Ok(self.network.goal == Some(vertex))
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(self.network.goal.into_iter().collect())
    }

    fn backward(&self) -> Backward {
        if self.network.directed { Backward::Predecessors } else { Backward::Reversible }
    }

    #[inline(always)]
    fn predecessors(&self, &vertex: &u32, previous: &mut impl FnMut(u32, C)) -> Result<(), InputError> {
        let mut arcs = &self.network.forward;
        if self.network.directed {
            arcs = self.backward.get_or_init(|| arcs.reversed()).as_ref().map_err(InputError::clone)?;
        }
        arcs.for_each_arc(
            vertex,
            #[inline(always)]
            |tail, weight| previous(tail, C::of(weight)),
        );
        Ok(())
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let Network { vertices, forward, goal, .. } = &self.network;
        let arcs = (0..vertices.id_count() as u32).flat_map(|tail| {
            let mut arcs = SmallVec::<[u64; 16]>::new();
            forward.for_each_arc(tail, |head, weight| {
                arcs.extend([u64::from(tail) << 32 | u64::from(head), weight as u64])
            });
            arcs
        });
        Some(Fingerprint::new("graph").numbers(arcs).numbers(goal.map(u64::from)))
    }
}

impl<C: Total> Puzzle for Route<C> {
    fn start(&self) -> u32 {
        self.network.start
    }

    fn search(&self) -> Search<'_, Self> {
        let Network { vertices, forward, start, goal, .. } = &self.network;
        // Two small balls are less work than one large, but along a line they cover the same ground.
        let method =
            if goal.is_some() && forward.fans_out(*start) { Method::Bidirectional } else { Method::Bfs };
        Search::new(self).ranked(Ids(vertices.id_count() as u32)).prefer(method)
    }

    #[inline]
    fn write_move(&self, vertex: &u32, out: &mut impl Write) -> fmt::Result {
        self.write_state(vertex, out)
    }

    #[inline]
    fn write_state(&self, &vertex: &u32, out: &mut impl Write) -> fmt::Result {
        self.network.vertices.write_name(vertex, out)
    }

    fn notation(&self) -> Notation {
        Notation::Names
    }

    fn count_refusal(&self) -> Option<&'static str> {
        match self.network.goal {
            Some(_) => self.network.forward.has_free_arcs().then_some("an edge costs 0"),
            None => Some("it needs --to VERTEX"),
        }
    }

    fn write_cost(&self, cost: C, out: &mut impl Write) -> fmt::Result {
        write_scaled(cost.into(), self.network.places, out)
    }

    fn destinations(&self) -> Option<impl Iterator<Item = u32>> {
        self.network.goal.is_none().then(|| self.network.vertices.all())
    }

    fn look(&self, route: &[u32]) -> Option<Look<'_, u32>> {
        // A large graph is not searched again for the sake of a few labels.
        let is_labelled = self.network.goal.is_none() && self.input_bytes() <= MOST_LABELLED_BYTES;
        let reach = is_labelled.then(|| self.search().distances([self.start()]).ok()?.complete()).flatten();
        super::look::look(&self.network, route, &|vertex| reach.as_ref()?.get(&vertex).map(C::into))
    }

    fn input_bytes(&self) -> usize {
        let may_reverse = self.network.directed && self.network.goal.is_some();
        self.network.vertices.bytes() + self.network.forward.bytes() * (1 + usize::from(may_reverse))
    }
}

/// The ids below a count, each its own rank.
struct Ids(u32);

impl Rank for Ids {
    type Value = u32;

    #[inline(always)]
    fn count(&self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    fn rank(&self, &id: &u32) -> Option<u64> {
        (id < self.0).then_some(id.into())
    }

    #[inline(always)]
    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}
