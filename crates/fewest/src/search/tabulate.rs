//! One search from the goals, saved as a table.

use std::path::Path;

use super::Layers;
use crate::error::{ErrorOf, Halt, Trouble};
use crate::limits::Watch;
use crate::order::{self, Front, Heading, Sweep};
use crate::store::{Numbering, Records, mark};
use crate::table::{Draft, Entries, Header, Meaning, Ranking};
use crate::{
    Backward, Census, Costs, Error, Fingerprint, Layer, Search, Space, Store, SyncSpace, TableError,
};

/// How many states are ranked together.
const BATCH: usize = 1024;

/// The layers, and the entries unless the search gave up.
type Tabulated<S> = Result<(Census<<S as Space>::Cost>, Option<Entries>), ErrorOf<S>>;

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Searches once from the goals, and saves the way from every state for [`look_up`](Self::look_up).
    /// It returns how many states lie at each cost from the goals.
    ///
    /// It needs a [rank](Self::ranked), [`Space::goals`], [`Space::backward`], and fingerprints of the rules
    /// and the rank. Where moves cost 1 and are [`Reversible`](Backward::Reversible), the search is a census
    /// and the table takes two bits for each rank. Otherwise the search is as [`distances`](Self::distances),
    /// the count must be below 2³², and a rank takes 4 bits, or up to 32 if states have over 14 moves.
    ///
    /// `path` gets a whole table or is left as it was: a search that gives up writes nothing, and says so in
    /// [`Census::stopped`]. The first 200 bytes of `title` are kept, to say what the table is for.
    pub fn save_table(
        &self,
        path: impl AsRef<Path>,
        title: &str,
    ) -> Result<Census<S::Cost>, Error<S::State, S::Error>> {
        self.require_memory()?;
        let (ranking, fingerprint) = self.table_scheme()?;
        let goals = self.space.goals().ok_or(TableError::Needs("a list of the goals"))?;
        let meaning = match (self.space.backward(), self.space.costs()) {
            (Backward::Unknown, _) => {
                return Err(TableError::Needs("moves that can be followed backwards").into());
            }
            (Backward::Reversible, Costs::Unit) => Meaning::Marks,
            _ => Meaning::Moves,
        };
        // A path that cannot be written is found before the search, which leaves no file if it is killed.
        let draft = || Draft::beside(path.as_ref()).map_err(TableError::from);
        draft()?;
        let (census, entries) = match meaning {
            Meaning::Marks => self.mark_depths(ranking, goals),
            Meaning::Moves => self.choose_moves(ranking, &goals),
        }?;
        if let (Some(states), Some(entries)) = (census.total(), entries) {
            let (fingerprint, ranks) = (fingerprint.to_bytes(), ranking.count());
            let header =
                Header { meaning, bits: entries.bits, fingerprint, ranks, states, title: title.into() };
            draft()?.finish(&header, &entries).map_err(TableError::from)?;
        }
        Ok(census)
    }

    /// The rank that indexes a table, and the fingerprint that names it.
    pub(super) fn table_scheme(&self) -> Result<(&(dyn Ranking<S::State> + 'a), Fingerprint), TableError> {
        let ranking =
            self.ranking.as_deref().ok_or(TableError::Needs("states that can be numbered in 64 bits"))?;
        let rules = self.space.fingerprint().ok_or(TableError::Needs("a fingerprint of the rules"))?;
        let rank = ranking.fingerprint().ok_or(TableError::Needs("a fingerprint of the rank"))?;
        Ok((ranking, Fingerprint::new("table").part(rules).part(rank)))
    }

    fn mark_depths(&self, ranking: &dyn Ranking<S::State>, goals: Vec<S::State>) -> Tabulated<S> {
        let Layers { mut walk, mut watch, .. } = self.layers(goals)?;
        let allowance = watch.allowance.clone();
        let mut entries = watch.without_probe(|| Entries::new(ranking.count(), 2, &allowance));
        let mut depths = 0..;
        let census = walk.census(&mut watch, &mut |layer, watch| {
            let entry = depths.next().map_or(0, mark).into();
            set_layer(layer, ranking, (entries.as_mut().map_err(|trouble| *trouble)?, entry), watch)
        })?;
        Ok((census, entries.ok()))
    }

    fn choose_moves(&self, mut ranking: &dyn Ranking<S::State>, goals: &[S::State]) -> Tabulated<S> {
        let (space, watch) = (self.space, &mut Watch::start(&self.limits));
        let kind = (self.sweeping_algorithm()?, Some(Store::Ranked));
        let mut front = Front::new(space, Heading::Backward, &watch.allowance);
        let fits = if ranking.count() < u32::MAX.into() { Ok(()) } else { Err(Trouble::MEMORY) };
        let (planted, mut entries) = (fits.and_then(|()| front.plant(space, &mut ranking, goals)), None);
        let advance = |watch: &mut Watch<S::Cost>| {
            planted?;
            let Some(cost) = front.top.map(|top| top.key) else {
                front.require_complete()?;
                entries = Some(next_moves(space, ranking, &front.records, watch)?);
                return Ok(None);
            };
            let before = watch.states;
            while let Some(top) = front.top.filter(|top| top.key == cost) {
                watch.raise_bound(cost);
                watch.states += 1;
                watch.tick(1)?;
                let state = ranking.state(top.id);
                front.expand::<true, _>(space, &mut ranking, (top, &state), |_| true, |_, _| {})?;
            }
            Ok(Some(Layer { cost, states: watch.states - before }))
        };
        Ok((order::census(watch, advance, kind)?, entries))
    }
}

/// Gives each state of a layer the same entry.
fn set_layer<S: Space>(
    layer: &dyn Sweep<S>,
    ranking: &dyn Ranking<S::State>,
    (entries, entry): (&mut Entries, u64),
    watch: &mut Watch<S::Cost>,
) -> Result<(), Trouble> {
    let (mut states, mut ranks, mut result) = (Vec::new(), [0; BATCH], Ok(()));
    let mut flush = |states: &mut Vec<S::State>| {
        let ranks = &mut ranks[..states.len()];
        result = result.and_then(|()| {
            ranking.ranks(states, ranks).ok_or(Trouble::ENCODING)?;
            entries.set_all(ranks, entry);
            watch.tick(ranks.len())
        });
        states.clear();
    };
    layer.visit(&mut |state| {
        states.push(state.clone());
        if states.len() == BATCH {
            flush(&mut states);
        }
    });
    flush(&mut states);
    result
}

/// For each state, the cheapest move to the one it was reached from, in the fewest bits that hold them all.
fn next_moves<S: Space>(
    space: &S,
    ranking: &dyn Ranking<S::State>,
    records: &Records<S::Cost>,
    watch: &mut Watch<S::Cost>,
) -> Result<Entries, Halt<S>> {
    'widths: for &bits in Meaning::Moves.widths() {
        let mut entries = Entries::new(ranking.count(), bits, &watch.allowance)?;
        for (id, _) in records.iter() {
            watch.tick(1)?;
            let entry = match records.lineage(id).nth(1) {
                Some(parent) => {
                    Meaning::FIRST_MOVE + cheapest_move(space, &ranking.state(id), &ranking.state(parent))?
                }
                None => Meaning::GOAL,
            };
            if entry >> bits != 0 {
                continue 'widths;
            }
            entries.set(id.into(), entry);
        }
        return Ok(entries);
    }
    Err(Trouble::MEMORY.into())
}

/// Its place among the moves of `from`.
fn cheapest_move<S: Space>(space: &S, from: &S::State, to: &S::State) -> Result<u64, Halt<S>> {
    let (mut place, mut best) = (0, None);
    let moved = space.moves(from, &mut |_, next, cost| {
        if next == *to && best.is_none_or(|(_, least)| cost < least) {
            best = Some((place, cost));
        }
        place += 1;
    });
    Halt::blame(from, moved)?;
    Ok(best.ok_or(Trouble::RETRACE)?.0)
}
