//! A compiled puzzle, and the search space for one of its positions.

use std::convert::Infallible;
use std::sync::Once;

use fewest::pack::Fields;
use fewest::{Backward, Costs, Estimate, Fingerprint, Method, Space};
use fewest_puzzle::heuristic_table::table_budget;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Request, Verb};

use super::canonical::CanonicalSequences;
use super::definition::{Definition, Position};
use super::layout::Layout;
use super::move_tables::{Bytes, MoveTables, state};
use super::perimeter::Perimeter;
use super::rank::PieceRank;
use super::turns::{Turn, spellings};

/// Up to this many states, bidirectional search is quick, and unlike IDA* it is sure to end.
const FEW_STATES: u64 = 1 << 32;
/// The largest filter, in words, that is built for A*.
const ESTIMATE_WORDS: usize = 1 << 22;

/// What all positions of a puzzle share.
pub struct Rules<S: Bytes> {
    pub definition: Definition,
    pub layout: Layout,
    /// The turns that the search tries, followed for typed moves by their other spellings.
    pub turns: Vec<Turn>,
    pub searched: usize,
    pub quarter: bool,
    pub tables: MoveTables<S>,
    pub packing: Fields<S>,
    pub piece_rank: Option<PieceRank>,
    pub perimeter: Option<Perimeter>,
}

impl<S: Bytes> Rules<S> {
    pub fn new(
        definition: Definition,
        layout: Layout,
        mut turns: Vec<Turn>,
        quarter: bool,
        request: &Request,
    ) -> Result<Self, InputError> {
        let searched = turns.len();
        if request.replays() {
            turns.extend(spellings(&definition, quarter, &turns));
        }
        let tables = MoveTables::<S>::new(&definition, &layout, &turns, searched);
        let piece_rank = (request.verb != Verb::Check)
            .then(|| PieceRank::new(&definition, &layout, &turns[..searched], tables.goal.as_ref()))
            .flatten();
        let packing = Fields::new(layout.largest(&definition))?;
        let mut rules = Self {
            definition,
            layout,
            turns,
            searched,
            quarter,
            tables,
            packing,
            piece_rank,
            perimeter: None,
        };
        let uses_filters = matches!(request.method, Method::AStar | Method::IdaStar)
            || request.counts
            || !rules.suits_bidirectional();
        if request.verb == Verb::Solve {
            let sequences = CanonicalSequences::new(
                &rules.definition.identity,
                &rules.turns[..searched],
                rules.has_illegal(),
            );
            rules.perimeter =
                Some(Perimeter::new(sequences, if uses_filters { table_budget(request, 0) } else { 0 }));
        }
        Ok(rules)
    }

    /// The most memory that the filters will take.
    pub fn bytes(&self) -> usize {
        self.perimeter.as_ref().map_or(0, Perimeter::bytes)
    }

    pub fn has_illegal(&self) -> bool {
        !self.definition.illegal.is_empty()
    }

    pub fn count(&self) -> Option<u64> {
        self.piece_rank.as_ref()?.count()
    }

    /// With illegal states, few of the ranks may be reachable, so their count says nothing.
    pub fn suits_bidirectional(&self) -> bool {
        self.has_illegal() || self.count().is_some_and(|count| count <= FEW_STATES)
    }
}

pub struct Twisty<'a, S: Bytes> {
    pub rules: &'a Rules<S>,
    pub start: S,
    /// The moves that made the start, if it was given so.
    pub scramble: &'a str,
    is_hopeless: bool,
    /// The rank covers the states that reach the goal. Only an analysis visits any others.
    pub is_ranked: bool,
    /// Whether a search will ask for the estimate of more than the start.
    needs_estimates: bool,
    builds_filters: Once,
}

impl<'a, S: Bytes> Twisty<'a, S> {
    pub fn new(rules: &'a Rules<S>, position: &Position, scramble: &'a str, request: &Request) -> Self {
        let (start, goal): (S, _) = (state(&rules.layout, position), &rules.tables.goal);
        let may_be_solved = rules.layout.keeps_orbits(start.as_ref(), goal.as_ref())
            && rules.piece_rank.as_ref().is_none_or(|piece_rank| piece_rank.admits(start.as_ref()))
            && (rules.searched > 0 && rules.tables.is_legal(goal) || start == *goal);
        Self {
            rules,
            start,
            scramble,
            is_hopeless: !may_be_solved,
            is_ranked: may_be_solved || request.verb != Verb::Analyse,
            needs_estimates: request.counts || request.method == Method::AStar,
            builds_filters: Once::new(),
        }
    }

    #[inline(always)]
    pub fn legal_turns(&self, state: &S, turns: std::ops::Range<usize>, next: &mut impl FnMut(u16, S, u32)) {
        for turn in turns {
            let after = self.rules.tables.turned(state, turn);
            if self.rules.tables.is_legal(&after) {
                next(turn as u16, after, self.rules.turns[turn].cost);
            }
        }
    }
}

impl<S: Bytes> Space for Twisty<'_, S> {
    type State = S;
    /// Its place among the turns.
    type Move = u16;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, state: &S, next: &mut impl FnMut(u16, S, u32)) -> Result<(), Infallible> {
        self.legal_turns(state, 0..self.rules.searched, next);
        Ok(())
    }

    #[inline]
    fn is_goal(&self, state: &S) -> Result<bool, Infallible> {
        Ok(*state == self.rules.tables.goal)
    }

    fn goals(&self) -> Option<Vec<S>> {
        Some(vec![self.rules.tables.goal.clone()])
    }

    /// A move may leave an illegal state, but none comes back to it.
    fn backward(&self) -> Backward {
        if self.rules.has_illegal() { Backward::Predecessors } else { Backward::Reversible }
    }

    fn predecessors(&self, state: &S, previous: &mut impl FnMut(S, u32)) -> Result<(), Infallible> {
        if self.rules.tables.is_legal(state) {
            (0..self.rules.searched).for_each(|turn| previous(self.rules.tables.turned(state, turn), 1));
        }
        Ok(())
    }

    fn estimate(&self, state: &S) -> Estimate<u32> {
        let Some(perimeter) = self.rules.perimeter.as_ref().filter(|_| !self.is_hopeless) else {
            return if self.is_hopeless { Estimate::Hopeless } else { Estimate::Unknown };
        };
        if !self.needs_estimates || !self.rules.tables.is_legal(state) {
            return Estimate::AtLeast(0);
        }
        let tables = &self.rules.tables;
        self.builds_filters.call_once(|| perimeter.build_out_to(tables, &self.start, ESTIMATE_WORDS));
        Estimate::AtLeast(perimeter.bound(state).unwrap_or(0))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.rules.tables.fingerprint)
    }
}
