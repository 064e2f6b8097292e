//! A space as a [`Task`]. Each method is compiled for each space, so it does only what needs the space's types.

use std::sync::Arc;

use super::backend::{Backend, BoxedGraph, BoxedLayers, Keys, Naming, Problem, SharedCodec};
use crate::algorithm::{Found, KeyQuery, LayerSource, LayerStore, Route, TreeSearch, Wanted, idastar};
use crate::error::{Abort, Breach};
use crate::fingerprint::Fingerprint;
use crate::kernel::{CheckReversal, Graph, Kernel, Rules, SpaceRef, SpaceStack, Symmetry, Witness};
use crate::limits::{Budget, Buffer, CostMonitor, Monitor};
use crate::query::{KeyLayersBuilder, Task};
use crate::space::{Backward, Costs, Estimate, Space};
use crate::store::Sink;

/// All of a search that has its space's types.
pub struct Offers<'a, S: Space> {
    pub space: SpaceRef<'a, S>,
    pub backends: Vec<Arc<dyn Backend<'a, S> + 'a>>,
    pub tree: Option<Arc<dyn TreeSearch<S> + 'a>>,
    pub symmetry: Option<Arc<dyn Symmetry<S> + 'a>>,
    pub heap_size: Option<fn(&S::State) -> usize>,
    /// Both are there if the declarations are checked.
    pub witness: Option<Arc<Witness<S::State>>>,
    pub reversal: Option<fn() -> Arc<dyn CheckReversal<S> + 'a>>,
}

impl<S: Space> Clone for Offers<'_, S> {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self {
            space: self.space.clone(),
            backends: self.backends.clone(),
            tree: self.tree.clone(),
            symmetry: self.symmetry.clone(),
            witness: self.witness.clone(),
            ..*self
        }
    }
}

enum OpenStore<'a, S: Space> {
    Closed,
    Keys(Box<dyn LayerStore + 'a>, SharedCodec<'a, S>),
    States(BoxedLayers<'a, S>),
    Graph(BoxedGraph<'a, S>),
}

pub struct SpaceTask<'a, S: Space> {
    pub problem: Problem<'a, S>,
    offers: Offers<'a, S>,
    /// The starts as they were given, if the problem has their representatives.
    real_starts: Vec<S::State>,
    store: OpenStore<'a, S>,
    route: Option<Buffer<S::State>>,
}

impl<'a, S: Space> SpaceTask<'a, S> {
    #[inline(never)]
    pub fn new(offers: &Offers<'a, S>, starts: Vec<S::State>, budget: &Budget) -> Box<Self> {
        let mut rules = Rules::new(&offers.space);
        rules.witness.clone_from(&offers.witness);
        // A look-up in an earlier result may have left a state there.
        offers.witness.iter().for_each(|witness| drop(witness.take()));
        let problem = Problem { rules, starts, heap_size: offers.heap_size, budget: budget.clone() };
        Box::new(Self {
            problem,
            offers: offers.clone(),
            real_starts: Vec::new(),
            store: OpenStore::Closed,
            route: None,
        })
    }

    /// The route that a query set, if it found one of this cost. A false declaration can lead a search astray,
    /// so both its ends are checked.
    pub fn take_route(&mut self, cost: Option<S::Cost>) -> Found<S::State, S::Cost> {
        let Some((mut states, cost)) = self.route.take().zip(cost) else { return Ok(None) };
        let rules = &self.problem.rules;
        if let Some(symmetry) = &rules.symmetry {
            symmetry.lift(rules, &self.real_starts, &mut states, cost)?;
            Ok(Some(Route { states, cost }))
        } else if !self.problem.starts.contains(&states[0]) {
            Err(Abort::RETRACE)
        } else if !rules.test_goal(&states[states.len() - 1])? {
            Err(Abort::Breach(Breach::Goals))
        } else {
            Ok(Some(Route { states, cost }))
        }
    }

    /// The graph that a query left open.
    #[inline(never)]
    pub fn take_graph(&mut self) -> BoxedGraph<'a, S> {
        match std::mem::replace(&mut self.store, OpenStore::Closed) {
            OpenStore::Graph(graph) => graph,
            _ => unreachable!("no graph is open"),
        }
    }

    /// Shows the states of the layer just finished. In a graph, they are `ids`.
    #[inline(never)]
    pub fn scan(
        &self,
        ids: &[u32],
        each: &mut dyn FnMut(&[S::State]) -> Result<(), Abort>,
    ) -> Result<(), Abort> {
        match &self.store {
            OpenStore::Closed => Ok(()),
            OpenStore::Keys(layers, codec) => {
                // It holds one batch, and showing a finished layer must not fail for memory.
                let mut states = Buffer::new(&Budget::unlimited());
                layers.scan(&mut |keys| {
                    states.clear();
                    codec.decode(keys, &mut states).and_then(|()| each(&states)).map(|()| true)
                })
            }
            OpenStore::States(layers) => layers.scan(&mut |states| each(states).map(|()| true)),
            OpenStore::Graph(graph) => ids.iter().try_for_each(|&id| each(&[graph.state(id)])),
        }
    }

    /// The states of some ranks of a backend.
    pub fn decode(&self, backend: usize, ranks: &[u64]) -> Result<Buffer<S::State>, Abort> {
        let mut states = Buffer::new(&self.problem.budget);
        self.keys(backend)?.codec.decode(ranks, &mut states).map(|()| states)
    }

    #[inline(never)]
    fn keys(&self, backend: usize) -> Result<Keys<'a, S>, Abort> {
        match self.offers.backends[backend].naming(&self.problem)? {
            Naming::Keys(keys) => Ok(keys),
            Naming::States(_) => unreachable!("a rank has keys"),
        }
    }

    fn state_graph(&mut self) -> &mut BoxedGraph<'a, S> {
        let OpenStore::Graph(graph) = &mut self.store else { unreachable!("no graph is open") };
        graph
    }

    #[inline(never)]
    fn goals(&self) -> Option<Vec<S::State>> {
        let mut goals = self.offers.space.goals();
        if let (Some(goals), Some(symmetry)) = (&mut goals, &self.problem.rules.symmetry) {
            symmetry.reduce(goals);
        }
        goals
    }

    #[inline(never)]
    fn set_store(&mut self, store: OpenStore<'a, S>) {
        self.store = store;
    }
}

impl<'a, S: Space> Task<'a, S::Cost> for SpaceTask<'a, S> {
    fn costs(&self) -> Costs {
        self.offers.space.costs()
    }

    fn backward(&self) -> Backward {
        self.offers.space.backward()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.offers.space.fingerprint()
    }

    fn lists_goals(&self) -> bool {
        self.offers.space.goals().is_some()
    }

    fn has_tree(&self) -> bool {
        self.offers.tree.is_some() && self.problem.rules.symmetry.is_none()
    }

    fn reduce(&mut self) -> bool {
        let Some(symmetry) = self.offers.symmetry.take() else { return false };
        self.real_starts = self.problem.starts.clone();
        symmetry.reduce(&mut self.problem.starts);
        self.problem.rules.symmetry = Some(symmetry);
        true
    }

    fn check_reversal(&mut self) {
        let start = self.offers.reversal.filter(|_| self.backward() == Backward::Reversible);
        self.problem.rules.reversal = start.map(|start| start());
    }

    fn start_count(&self) -> usize {
        self.problem.starts.len()
    }

    fn estimate_start(&self, start: usize) -> Estimate<S::Cost> {
        self.problem.rules.estimate(&self.problem.starts[start])
    }

    fn clear_starts(&mut self) {
        self.problem.starts.clear();
    }

    fn start_from_goals(&mut self) -> bool {
        self.goals().map(|goals| self.problem.starts = goals).is_some()
    }

    fn backend_fingerprint(&self, backend: usize) -> Option<Fingerprint> {
        self.offers.backends[backend].fingerprint()
    }

    fn keeps_start(&self, backend: usize, start: usize) -> bool {
        self.offers.backends[backend].keeps(&self.problem.starts[start])
    }

    fn open_layers(
        &mut self,
        backend: usize,
        wanted: Wanted,
        with_goals: bool,
        build: &mut KeyLayersBuilder<'_, 'a>,
    ) -> Result<(), Abort> {
        let store = match self.offers.backends[backend].naming(&self.problem)? {
            Naming::States(open) => OpenStore::States(open(&self.problem, wanted)?),
            Naming::Keys(Keys { kernel, codec, space }) => {
                let starts = codec.keys(&self.problem.starts).ok_or(Abort::ENCODING)?;
                let goals = if with_goals && wanted.is_path() { self.goals() } else { None };
                let goals = goals.map(|goals| codec.fitting_keys(&goals));
                let is_reversible = self.backward() == Backward::Reversible;
                OpenStore::Keys(
                    build(KeyQuery { kernel, starts, goals, wanted, is_reversible }, space)?,
                    codec,
                )
            }
        };
        self.set_store(store);
        Ok(())
    }

    fn layers(&mut self) -> &mut dyn LayerSource {
        match &mut self.store {
            OpenStore::Keys(layers, _) => &mut **layers,
            OpenStore::States(layers) => &mut **layers,
            _ => unreachable!("no layers are open"),
        }
    }

    fn open_graph(&mut self, backend: usize) -> Result<Buffer<u32>, Abort> {
        let mut graph = self.offers.backends[backend].graph(&self.problem)?;
        let starts = graph.register(&self.problem.starts);
        self.set_store(OpenStore::Graph(graph));
        starts
    }

    fn graph(&mut self) -> &mut dyn Graph<S::Cost> {
        &mut **self.state_graph()
    }

    fn register_goals(&mut self) -> Result<Buffer<u32>, Abort> {
        let goals = self.goals().unwrap_or_default();
        self.state_graph().register(&goals)
    }

    fn close(&mut self) {
        self.set_store(OpenStore::Closed);
    }

    fn route_through_layers(&mut self, depth: usize, monitor: &mut Monitor) -> Result<(), Abort> {
        match std::mem::replace(&mut self.store, OpenStore::Closed) {
            OpenStore::Keys(mut layers, codec) => {
                let keys = layers.path(depth, monitor)?;
                drop(layers);
                let states = self.route.insert(Buffer::new(&monitor.budget));
                states.reserve(keys.len() / codec.width()).and_then(|()| codec.decode(&keys, states))
            }
            OpenStore::States(mut layers) => {
                layers.path(depth, monitor).map(|states| self.route = Some(states))
            }
            _ => unreachable!("no layers are open"),
        }
    }

    fn route_through_graph(&mut self, ids: &mut dyn Iterator<Item = u32>) -> Result<(), Abort> {
        let budget = self.problem.budget.clone();
        self.state_graph().states_from_last(ids, &budget).map(|states| self.route = Some(states))
    }

    fn idastar(&mut self, monitor: &mut CostMonitor<S::Cost>) -> Result<Option<S::Cost>, Abort> {
        let Problem { rules, starts, budget, .. } = &self.problem;
        if let Some(tree) = self.offers.tree.as_ref().filter(|_| self.has_tree()) {
            let Some(Route { states, cost }) = tree.idastar(rules, starts, monitor)? else { return Ok(None) };
            self.route = Some(states);
            return Ok(Some(cost));
        }
        let mut stack = SpaceStack::new(rules, starts, budget);
        let Some(Route { states: places, cost }) = idastar(&mut stack, monitor)? else { return Ok(None) };
        self.route = Some(stack.into_states(&places));
        Ok(Some(cost))
    }

    fn scan_ranks(&self, backend: usize, each: &mut Sink<'_>) -> Result<(), Abort> {
        let codec = self.keys(backend)?.codec;
        self.scan(&[], &mut |states| each(&codec.keys(states).ok_or(Abort::ENCODING)?).map(drop))
    }

    fn ranks(&self, backend: usize) -> Result<(Box<dyn Kernel + 'a>, Vec<Option<u64>>), Abort> {
        let (Keys { kernel, codec, .. }, mut ranks) = (self.keys(backend)?, Vec::new());
        // A start that has no rank is unsolvable, but one that does not come back from its rank is a breach.
        let take_witness = || self.problem.rules.witness.as_ref()?.take();
        take_witness();
        codec.words(&self.problem.starts, &mut ranks);
        if take_witness().is_some() {
            return Err(Abort::ENCODING);
        }
        Ok((kernel, ranks))
    }
}
