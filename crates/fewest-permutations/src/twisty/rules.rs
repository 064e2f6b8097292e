//! A compiled puzzle, and the search space for one of its positions.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::sync::Once;

use fewest::pack::Fields;
use fewest::rank::Rank;
use fewest::{Backward, Costs, Estimate, Fingerprint, Method, Search, Space};
use fewest_puzzle::heuristic_table::table_budget;
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{Fact, Notation, Puzzle, Reading, Request, Verb};

use super::canonical::CanonicalSequences;
use super::definition::{Definition, Position};
use super::layout::{Layout, Pieces};
use super::move_tables::{Bytes, MoveTables, state};
use super::perimeter::{Perimeter, PerimeterTree};
use super::rank::PieceRank;
use super::turns::{Turn, spellings};

/// Up to this many states, bidirectional search is quick, and unlike IDA* it is sure to end.
const FEW_STATES: u64 = 1 << 32;
/// The largest filter, in words, that is built for A*.
const ESTIMATE_WORDS: usize = 1 << 22;

/// What all positions of a puzzle share.
pub struct Rules<S: Bytes> {
    definition: Definition,
    layout: Layout,
    /// The turns that the search tries, followed for typed moves by their other spellings.
    turns: Vec<Turn>,
    searched: usize,
    quarter: bool,
    tables: MoveTables<S>,
    packing: Fields<S>,
    piece_rank: Option<PieceRank>,
    perimeter: Option<Perimeter>,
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

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The most memory that the filters will take.
    pub fn bytes(&self) -> usize {
        self.perimeter.as_ref().map_or(0, Perimeter::bytes)
    }

    fn has_illegal(&self) -> bool {
        !self.definition.illegal.is_empty()
    }

    fn count(&self) -> Option<u64> {
        self.piece_rank.as_ref()?.count()
    }

    /// With illegal states, few of the ranks may be reachable, so their count says nothing.
    fn suits_bidirectional(&self) -> bool {
        self.has_illegal() || self.count().is_some_and(|count| count <= FEW_STATES)
    }
}

pub struct Twisty<'a, S: Bytes> {
    rules: &'a Rules<S>,
    start: S,
    /// The moves that made the start, if it was given so.
    scramble: &'a str,
    is_hopeless: bool,
    /// The rank covers the states that reach the goal. Only an analysis visits any others.
    is_ranked: bool,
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

    fn pieces(&self, state: &S) -> Pieces {
        self.rules.layout.pieces(&self.rules.definition, state.as_ref())
    }

    #[inline(always)]
    fn legal_turns(&self, state: &S, turns: std::ops::Range<usize>, next: &mut impl FnMut(u16, S, u32)) {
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

impl<S: Bytes> Puzzle for Twisty<'_, S> {
    fn start(&self) -> S {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let Rules { layout, tables, packing, piece_rank, perimeter, .. } = self.rules;
        let mut search = Search::keyed(self).packed(packing.clone());
        if let Some((piece_rank, count)) =
            piece_rank.as_ref().zip(self.rules.count()).filter(|_| self.is_ranked)
        {
            search = search.ranked(Ranked { piece_rank, count, len: layout.len, state: PhantomData });
            if piece_rank.is_first_orbit_free && !self.rules.has_illegal() {
                let labels = layout.orbits[0].slots.len();
                search = search.permutation_blocks_with(labels, count / (3..=labels as u64).product::<u64>());
            }
        }
        if let Some(perimeter) = perimeter {
            search = search.tree(PerimeterTree { tables, perimeter });
        }
        if self.rules.suits_bidirectional() { search.prefer(Method::Bidirectional) } else { search }
    }

    fn write_move(&self, &turn: &u16, out: &mut impl Write) -> fmt::Result {
        out.write_str(&self.rules.turns[usize::from(turn)].name)
    }

    fn notation(&self) -> Notation {
        Notation::Words
    }

    fn useless_moves(&self, state: &S, next: &mut impl FnMut(u16, S, u32)) {
        self.legal_turns(state, self.rules.searched..self.rules.turns.len(), next);
    }

    fn write_state(&self, state: &S, out: &mut impl Write) -> fmt::Result {
        out.write_str(&super::look::text(&self.pieces(state)))
    }

    fn question(&self) -> Question {
        super::look::question(&self.rules.definition, self.rules.quarter, self.scramble)
    }

    fn look(&self, route: &[S]) -> Option<Look<'_, S>> {
        let (solved, pieces) = (self.pieces(&self.rules.tables.goal), |state: &S| self.pieces(state));
        Some(super::look::look(&self.rules.definition, solved, route, pieces))
    }

    fn reading(&self) -> Option<Reading> {
        let Definition { format, goal, .. } = &self.rules.definition;
        let (pieces, moves) = (goal.kinds.len() as u64, self.rules.searched as u64);
        Some(Reading {
            facts: vec![
                Fact::text("format", format),
                Fact::number("pieces", pieces),
                Fact::number("moves", moves),
            ],
            words: format!("{pieces} pieces and {moves} moves, powers included, as {format}"),
        })
    }

    fn title(&self) -> String {
        let Rules { definition, searched, quarter, .. } = self.rules;
        let name = if definition.name.is_empty() { "a twisty puzzle" } else { &definition.name };
        format!("{name}, with {searched} moves{}", if *quarter { " in the quarter-turn metric" } else { "" })
    }

    fn input_bytes(&self) -> usize {
        self.rules.bytes()
    }
}

struct Ranked<'a, S> {
    piece_rank: &'a PieceRank,
    count: u64,
    len: usize,
    state: PhantomData<fn() -> S>,
}

impl<S: Bytes> Rank for Ranked<'_, S> {
    type Value = S;

    fn count(&self) -> u64 {
        self.count
    }

    fn rank(&self, state: &S) -> Option<u64> {
        self.piece_rank.rank(state.as_ref())
    }

    fn unrank(&self, rank: u64) -> S {
        let mut state = S::zeros(self.len);
        self.piece_rank.unrank(rank, state.as_mut());
        state
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.piece_rank.fingerprint())
    }
}
