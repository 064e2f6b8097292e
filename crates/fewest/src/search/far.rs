//! A census or a path, on disk or on a cluster.

use std::path::PathBuf;

use super::offer::{Task, Wanted};
use crate::error::{ErrorOf, Halt, Trouble};
use crate::limits::{Buffer, Crew, Watch};
use crate::order::{self, Route, conclude};
use crate::outcome::OutcomeOf;
use crate::scale::{Form, Keyed, Pace, Quest, Scheme, Snag, Strata, Venue};
use crate::{
    Algorithm, Backward, Breach, Census, Cluster, Cost, Costs, Error, Estimate, Fingerprint, Layer, Reason,
    Search, Space, SyncSpace,
};

/// The layers that were finished, and the route to a goal if one was sought and found.
type Explored<S> = (Census<<S as Space>::Cost>, Option<Route<S>>);

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Makes [`census`](Self::census) and [`solve`](Self::solve) keep their layers in `folder`, within the
    /// memory limit. Other queries then fail.
    ///
    /// They run BFS, and need moves that cost 1, a packing, a rank or permutation blocks, and
    /// [`Space::fingerprint`]. Count a packing or rank that has no fingerprint of its own as part of the rules.
    ///
    /// The folder is created if it is missing. The same query goes on from the last finished layer, however
    /// it was stopped and whatever its limits and threads; any other is refused. Each layer is synced to the
    /// disk, so a search of very many thin layers is slow.
    pub fn spill(mut self, folder: impl Into<PathBuf>) -> Self {
        self.venue = Some(Venue::Folder(folder.into()));
        self
    }

    /// Makes [`census`](Self::census) and [`solve`](Self::solve) share their states with other processes,
    /// each of which must make the same query. All get the same result. Other queries then fail.
    ///
    /// It needs what [`spill`](Self::spill) does, and takes its place. The limits are each process's own,
    /// and the first to be reached stops them all.
    #[doc(hidden)] // The transport is not yet promised.
    pub fn cluster(mut self, cluster: &'a dyn Cluster) -> Self {
        self.venue = Some(Venue::Cluster(cluster));
        self
    }

    pub(super) fn census_at(
        &self,
        venue: &Venue<'a>,
        starts: &[S::State],
    ) -> Result<Census<S::Cost>, ErrorOf<S>> {
        Ok(self.explore(venue, starts, Wanted::Layers, &mut Watch::start(&self.limits))?.0)
    }

    pub(super) fn solve_at(
        &self,
        venue: &Venue<'a>,
        starts: &[S::State],
    ) -> Result<OutcomeOf<S>, ErrorOf<S>> {
        let watch = &mut Watch::start(&self.limits);
        let is_hopeless = starts.iter().all(|start| self.space.estimate(start) == Estimate::Hopeless);
        let wanted = if self.in_move_order { Wanted::FirstPath } else { Wanted::AnyPath };
        let (census, route) = self.explore(venue, if is_hopeless { &[] } else { starts }, wanted, watch)?;
        let found = match census.stopped {
            Some(reason) => Err(Trouble::Stop(reason).into()),
            None => route.map(|route| super::solve::check_ends(self.space, starts, route)).transpose(),
        };
        conclude(self.space, found, watch, (Algorithm::Bfs, census.stats.store))
    }

    fn explore(
        &self,
        venue: &Venue<'a>,
        starts: &[S::State],
        wanted: Wanted,
        watch: &mut Watch<S::Cost>,
    ) -> Result<Explored<S>, ErrorOf<S>> {
        if self.space.costs() != Costs::Unit {
            return Err(Error::InMemoryOnly("its moves do not all cost 1"));
        }
        self.sweeping_algorithm()?;
        let rules = self.space.fingerprint().ok_or(Error::InMemoryOnly("its rules have no fingerprint"))?;
        let query = Fingerprint::new("layers").part(rules).numbers([wanted as u64]);
        let room = match venue.room(query, self.limits.memory) {
            Ok(room) => room,
            Err(snag) => return Ok(unstarted(reason::<S>(snag)?, watch)),
        };
        let (dense, sparse) = self.offers_for(Task::Flood(wanted), starts, room)?;
        let offer = dense.into_iter().map(|(_, offer)| offer).chain(sparse).find(|offer| offer.has_keys());
        let offer = offer.ok_or(Error::InMemoryOnly("its states are neither packed nor ranked"))?;
        let query = offer.fingerprint().into_iter().fold(query, Fingerprint::part);
        let scheme = match offer.scheme(self.space, starts, &watch.allowance) {
            Ok(scheme) => scheme,
            Err(halt) => {
                let reason = halt.into_reason()?;
                venue.abandon(reason);
                return Ok(unstarted(reason, watch));
            }
        };
        let keyed = Keyed { space: self.space, codec: &*scheme.codec };
        let quest = self.quest(&keyed, &scheme, starts, wanted)?;
        let mut crew = Crew::new(self.limits.threads);
        let opened = paced(watch, &mut crew, |pace| venue.open(query, &quest, scheme.form.clone(), pace));
        let (mut census, route) = match opened {
            Ok(mut strata) => flood(&keyed, &quest, &mut *strata, &mut crew, watch)?,
            Err(snag) => unstarted(reason::<S>(snag)?, watch),
        };
        census.stats.store = Some(offer.store());
        Ok((census, route))
    }

    fn quest<'q>(
        &self,
        keyed: &'q Keyed<S>,
        scheme: &Scheme<S::State>,
        starts: &[S::State],
        wanted: Wanted,
    ) -> Result<Quest<'q>, ErrorOf<S>> {
        let wants_path = wanted != Wanted::Layers;
        let goals = wants_path.then(|| self.space.goals()).flatten();
        let starts = starts.iter().map(|start| keyed.key(start)).collect::<Option<_>>();
        Ok(Quest {
            rules: keyed,
            starts: starts.ok_or(Error::Breach(Breach::Encoding))?,
            goals: goals.map(|goals| goals.iter().filter_map(|goal| keyed.key(goal)).collect()),
            wants_path,
            in_move_order: wanted == Wanted::FirstPath,
            is_reversible: matches!(scheme.form, Form::Blocks(_))
                || self.space.backward() == Backward::Reversible,
        })
    }
}

fn flood<S: SyncSpace>(
    keyed: &Keyed<S>,
    quest: &Quest<'_>,
    strata: &mut dyn Strata,
    crew: &mut Crew,
    watch: &mut Watch<S::Cost>,
) -> Result<Explored<S>, ErrorOf<S>> {
    let (mut depth, mut next_cost, mut route, mut snag) = (0, Some(S::Cost::ZERO), None, None);
    let mut advance = |watch: &mut Watch<S::Cost>| {
        let states = paced(watch, crew, |pace| strata.advance(pace))?;
        if states == 0 {
            return Ok(None);
        }
        let cost = next_cost.ok_or(Trouble::OVERFLOW)?;
        watch.states += states;
        watch.raise_bound(cost);
        if quest.wants_path
            && !strata.is_past()
            && let Some(keys) = paced(watch, crew, |pace| quest.route(strata, depth, pace))?
        {
            let mut states = Buffer::new(&watch.allowance);
            states.extend(keys.iter().map(|key| keyed.codec.decode(key)))?;
            route = Some(Route { states, cost });
            return Ok(None);
        }
        (depth, next_cost) = (depth + 1, cost.checked_add(S::Cost::ONE));
        watch.raise_bound(next_cost.unwrap_or(cost));
        Ok(Some(Layer { cost, states }))
    };
    let advance = |watch: &mut Watch<S::Cost>| {
        Ok::<_, Halt<S>>(advance(watch).map_err(|met: Snag| snag = Some(met)).unwrap_or(None))
    };
    let mut census = order::census(watch, advance, (Algorithm::Bfs, None))?;
    census.stopped = match snag {
        Some(Snag::Rules(key)) => Some(keyed.fault(&key, quest.wants_path).into_reason()?),
        Some(snag) => Some(reason::<S>(snag)?),
        None => census.stopped,
    };
    watch.traffic = Some(strata.traffic());
    census.stats.traffic = watch.traffic;
    Ok((census, route))
}

fn paced<C: Cost, R>(watch: &mut Watch<C>, crew: &mut Crew, work: impl FnOnce(&mut Pace<'_>) -> R) -> R {
    work(&mut Pace::new(watch.allowance.clone(), crew, &mut || watch.tick(usize::MAX)))
}

fn unstarted<S: Space>(reason: Reason, watch: &Watch<S::Cost>) -> Explored<S> {
    (Census { layers: Vec::new(), stopped: Some(reason), stats: watch.stats(Algorithm::Bfs, None) }, None)
}

/// Splits giving up, which is an outcome, from errors.
fn reason<S: Space>(snag: Snag) -> Result<Reason, ErrorOf<S>> {
    match snag {
        Snag::Trouble(trouble) => Halt::<S>::from(trouble).into_reason(),
        Snag::Rules(_) => Err(Error::Breach(Breach::Retrace)),
        Snag::Spill(error) => Err(Error::Spill(*error)),
        Snag::Stranger(process) => Err(Error::Stranger(process)),
    }
}
