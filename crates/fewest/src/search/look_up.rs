//! The cheapest path, read from a table.

use super::solve::check_ends;
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Watch};
use crate::order::{Route, conclude};
use crate::table::{Meaning, Ranking, Reader};
use crate::{Algorithm, Cost, Error, Outcome, Search, Space, SyncSpace, Table, TableError};

impl<S: SyncSpace> Search<'_, S> {
    /// Like [`solve`](Self::solve), but follows a table that [`save_table`](Self::save_table) wrote.
    ///
    /// It reads at most a piece of 4 KiB for each move that it weighs, and checks each. A table for other
    /// rules, goals or ranks is refused. A start that has no rank is unsolvable, as every state that reaches
    /// a goal had one when the table was made.
    pub fn look_up(
        &self,
        table: &Table,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Outcome<S::State, S::Move, S::Cost>, Error<S::State, S::Error>> {
        self.require_memory()?;
        let (space, starts) = (self.space, Vec::from_iter(starts));
        let watch = &mut Watch::start(&self.limits);
        let (ranking, fingerprint) = self.table_scheme()?;
        if fingerprint.to_bytes() != table.header.fingerprint || ranking.count() != table.header.ranks {
            return Err(TableError::OtherPuzzle(table.title().into()).into());
        }
        let mut follower = Follower { space, ranking, table, reader: Reader::new(table) };
        let routes = starts.iter().filter_map(|start| follower.route(start, watch).transpose());
        let found = match routes.collect::<Result<Vec<_>, _>>() {
            Ok(routes) => {
                let cheapest = routes.into_iter().min_by_key(|route| route.cost);
                cheapest.map(|route| check_ends(space, &starts, route)).transpose()
            }
            Err(Lost::Halt(halt)) => Err(halt),
            Err(Lost::Table(error)) => return Err(error.into()),
        };
        conclude(space, found, watch, (Algorithm::Table, None))
    }
}

struct Follower<'a, S: Space> {
    space: &'a S,
    ranking: &'a dyn Ranking<S::State>,
    table: &'a Table,
    reader: Reader<'a>,
}

enum Lost<S: Space> {
    Halt(Halt<S>),
    Table(TableError),
}

impl<S: Space> Follower<'_, S> {
    fn route(&mut self, start: &S::State, watch: &mut Watch<S::Cost>) -> Result<Option<Route<S>>, Lost<S>> {
        let mut entry = self.entry(start)?;
        if entry == 0 {
            return Ok(None);
        }
        if self.ranking.rank(start).is_none_or(|rank| self.ranking.unrank(rank) != *start) {
            return Err(Trouble::ENCODING.into());
        }
        let (mut states, mut cost) = (Buffer::new(&watch.allowance), S::Cost::ZERO);
        let (mut state, mut moves) = (start.clone(), Vec::new());
        for _ in 0..self.table.header.states {
            watch.states += 1;
            watch.tick(1).and_then(|()| states.push(state.clone()))?;
            if Halt::blame(&state, self.space.is_goal(&state))? {
                return Ok(Some(Route { states, cost }));
            }
            moves.clear();
            Halt::blame(&state, self.space.moves(&state, &mut |_, next, step| moves.push((next, step))))?;
            let step;
            (state, step) = moves.swap_remove(self.choose(entry, &moves)?.ok_or(TableError::Damaged)?);
            (entry, cost) = (self.entry(&state)?, cost.checked_add(step).ok_or(Trouble::OVERFLOW)?);
        }
        Err(TableError::Damaged.into())
    }

    /// Which of its moves to make from a state with this entry.
    fn choose(&mut self, entry: u64, moves: &[(S::State, S::Cost)]) -> Result<Option<usize>, TableError> {
        if self.table.header.meaning == Meaning::Moves {
            let place = entry.checked_sub(Meaning::FIRST_MOVE);
            return Ok(place.map(|place| place as usize).filter(|&place| place < moves.len()));
        }
        let nearer = (entry + 1) % 3 + 1;
        for (place, (next, _)) in moves.iter().enumerate() {
            if self.entry(next)? == nearer {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn entry(&mut self, state: &S::State) -> Result<u64, TableError> {
        self.ranking.rank(state).map_or(Ok(0), |rank| self.reader.entry(rank))
    }
}

impl<S: Space> From<Halt<S>> for Lost<S> {
    fn from(halt: Halt<S>) -> Self {
        Self::Halt(halt)
    }
}

impl<S: Space> From<Trouble> for Lost<S> {
    fn from(trouble: Trouble) -> Self {
        Self::Halt(trouble.into())
    }
}

impl<S: Space> From<TableError> for Lost<S> {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
