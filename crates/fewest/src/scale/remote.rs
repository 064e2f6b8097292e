//! Breadth-first search whose layers are on disk or on a cluster.

use crate::algorithm::retrace::{self, History};
use crate::algorithm::{KeyQuery, LayerSource, LayerStore, Wanted};
use crate::error::Abort;
use crate::limits::{Buffer, Monitor};
use crate::outcome::Traffic;
use crate::store::{Sink, sorted_keys};

pub trait RemoteLayers: History {
    /// Makes the next layer, or recalls it, and counts its states.
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort>;

    /// Frees what a path does not need.
    fn make_room(&mut self) {}

    /// Whether the layer just counted was finished by an earlier run, and so holds no goal.
    fn is_replayed(&self) -> bool {
        false
    }

    fn traffic(&self) -> Traffic;
}

pub struct RemoteBfs<'a> {
    /// Its goals are sorted.
    query: KeyQuery<'a>,
    layers: Box<dyn RemoteLayers + 'a>,
    finished: usize,
    /// The key of a goal in the current layer, or nothing.
    goal: Vec<u64>,
}

impl<'a> RemoteBfs<'a> {
    pub fn new(mut query: KeyQuery<'a>, layers: Box<dyn RemoteLayers + 'a>) -> Self {
        if let Some(goals) = &mut query.goals {
            *goals = sorted_keys::in_order(goals, query.kernel.width()).concat();
        }
        Self { query, layers, finished: 0, goal: Vec::new() }
    }

    fn find_goal(&mut self, monitor: &mut Monitor) -> Result<bool, Abort> {
        let KeyQuery { kernel, goals, .. } = &mut self.query;
        let (width, layers, depth) = (kernel.width(), &mut *self.layers, self.finished - 1);
        let found = match goals {
            Some(goals) => layers.among(depth, goals, width, monitor),
            None => retrace::first_goal(&mut **kernel, &|each| layers.scan(depth, each), monitor),
        };
        self.goal = retrace::gather_sorted(layers, found, width)?.get(..width).unwrap_or_default().into();
        Ok(!self.goal.is_empty())
    }

    fn find_path(&mut self, depth: usize, monitor: &mut Monitor) -> Result<Buffer<u64>, Abort> {
        let (KeyQuery { kernel, starts, wanted, is_reversible, .. }, layers) =
            (&mut self.query, &mut *self.layers);
        layers.make_room();
        let path = match wanted {
            Wanted::FirstPath => retrace::first_path(&mut **kernel, layers, starts, depth, monitor),
            _ => retrace::any_path(&mut **kernel, layers, (&self.goal, depth), *is_reversible, monitor),
        };
        // A failure in one process must end the search in all.
        layers.gather(path.as_ref().map(|_| Buffer::new(&monitor.budget)).map_err(Abort::clone))?;
        path
    }

    /// Notes the traffic. A failure of the rules in another process comes as a key alone, so it asks the rules
    /// again for their error.
    fn conclude<T>(&mut self, result: Result<T, Abort>, monitor: &mut Monitor) -> Result<T, Abort> {
        monitor.traffic = Some(self.layers.traffic());
        result.map_err(|abort| {
            let Some((key, None)) = abort.fault() else { return abort };
            let KeyQuery { kernel, wanted, .. } = &mut self.query;
            let tested = if wanted.is_path() { kernel.first_goal(key).map(drop) } else { Ok(()) };
            let expanded = tested.and_then(|()| kernel.successors(key, &mut Buffer::new(&monitor.budget)));
            expanded.err().unwrap_or(Abort::RETRACE)
        })
    }
}

impl LayerSource for RemoteBfs<'_> {
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        let advanced = self.layers.advance(monitor);
        let states = self.conclude(advanced, monitor)?;
        monitor.states += states;
        self.finished += 1;
        Ok(states)
    }

    fn has_goal(&mut self, monitor: &mut Monitor) -> Result<bool, Abort> {
        let found = if self.layers.is_replayed() { Ok(false) } else { self.find_goal(monitor) };
        self.conclude(found, monitor)
    }
}

impl LayerStore for RemoteBfs<'_> {
    fn scan(&self, each: &mut Sink<'_>) -> Result<(), Abort> {
        self.layers.scan(self.finished - 1, each)
    }

    fn path(&mut self, depth: usize, monitor: &mut Monitor) -> Result<Buffer<u64>, Abort> {
        let path = self.find_path(depth, monitor);
        self.conclude(path, monitor)
    }
}
