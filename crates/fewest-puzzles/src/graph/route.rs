//! A graph with a start and perhaps a goal, as a space to search.

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::sync::OnceLock;

use fewest::rank::Rank;
use fewest::{Backward, Costs, Fingerprint, Method, Search, Space};
use fewest_puzzle::PuzzleCost;
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{LoadError, Notation, Puzzle, Reading, Request, Visitor};

use super::adjacency::Adjacency;
use super::decimal::write_scaled;
use super::network::Network;

/// The largest graph whose picture gives the distances of its vertices.
const MAX_LABELLED_BYTES: usize = 4 << 20;

/// An integer in which weights are added.
trait PathCost: PuzzleCost {
    /// Converts a weight that is known to fit.
    fn of(weight: u128) -> Self;
}

macro_rules! path_costs {
    ($($integer:ty)*) => {$(
        impl PathCost for $integer {
            #[inline(always)]
            fn of(weight: u128) -> Self {
                weight as Self
            }
        }
    )*};
}

path_costs!(u32 u64 u128);

/// Hands over the graph, with the narrowest type of cost that holds its sums.
pub fn visit(network: Network, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
    // A search adds at most a path from each end and an edge between them. Typed moves may repeat
    // edges, so their total has no bound.
    let most = if request.replays() { u128::MAX } else { network.forward.longest_path().saturating_mul(3) };
    if most < u32::MAX.into() {
        visitor.visit(&GraphSpace::<u32>::new(network))
    } else if most < u64::MAX.into() || network.places == 0 {
        visitor.visit(&GraphSpace::<u64>::new(network))
    } else {
        visitor.visit(&GraphSpace::<u128>::new(network))
    }
}

struct GraphSpace<C> {
    network: Network,
    costs: Costs,
    /// Made when first asked for, as only a bidirectional search of a directed graph needs it.
    backward: OnceLock<Result<Adjacency, InputError>>,
    total: PhantomData<C>,
}

impl<C: PathCost> GraphSpace<C> {
    /// `C` must hold every weight of `network`.
    fn new(network: Network) -> Self {
        let costs = match network.forward.heaviest() {
            2.. => Costs::Any,
            _ if network.forward.has_free_arcs() => Costs::ZeroOrOne,
            _ => Costs::Unit,
        };
        Self { network, costs, backward: OnceLock::new(), total: PhantomData }
    }
}

impl<C: PathCost> Space for GraphSpace<C> {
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
        Some(self.network.fingerprint())
    }
}

impl<C: PathCost> Puzzle for GraphSpace<C> {
    fn start(&self) -> u32 {
        self.network.start
    }

    fn search(&self) -> Search<'_, Self> {
        let Network { vertices, forward, start, goal, .. } = &self.network;
        // Bidirectional search pays where the frontier grows. Along a line it visits as many vertices.
        let method =
            if goal.is_some() && forward.fans_out(*start) { Method::Bidirectional } else { Method::Bfs };
        Search::keyed(self).ranked(Ids(vertices.id_count() as u32)).prefer(method)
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

    fn reading(&self) -> Option<Reading> {
        Some(self.network.summary.reading())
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

    fn question(&self) -> Question {
        super::look::question(&self.network)
    }

    fn look(&self, route: &[u32]) -> Option<Look<'_, u32>> {
        // A large graph is not searched again for the sake of a few labels.
        let is_labelled = self.network.goal.is_none() && self.input_bytes() <= MAX_LABELLED_BYTES;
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
