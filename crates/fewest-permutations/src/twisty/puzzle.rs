//! The stores and the tree that a position is searched with, and how it is written.

use std::fmt::{self, Write};
use std::marker::PhantomData;

use fewest::rank::Rank;
use fewest::{Fingerprint, Method, Search};
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{Fact, Notation, Puzzle, Reading};

use super::definition::Definition;
use super::layout::Pieces;
use super::move_tables::Bytes;
use super::perimeter::PerimeterTree;
use super::rank::PieceRank;
use super::rules::{Rules, Twisty};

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
        let Rules { tables, searched, turns, .. } = self.rules;
        // A power that counts as several quarter turns must be legal after each.
        let is_passable = |after: &S, quarters: u32| {
            let repeated = |turn| {
                (0..quarters).try_fold(state.clone(), |at, _| {
                    Some(tables.turned(&at, turn)).filter(|at| tables.is_legal(at))
                })
            };
            quarters == 1
                || !self.rules.has_illegal()
                || (0..*searched).any(|turn| repeated(turn).as_ref() == Some(after))
        };
        self.legal_turns(state, *searched..turns.len(), &mut |turn, after, cost| {
            if is_passable(&after, cost) {
                next(turn, after, cost);
            }
        });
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

impl<S: Bytes> Twisty<'_, S> {
    fn pieces(&self, state: &S) -> Pieces {
        self.rules.layout.pieces(&self.rules.definition, state.as_ref())
    }
}

/// A [`PieceRank`] that has a count, for states of the type `S`.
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
