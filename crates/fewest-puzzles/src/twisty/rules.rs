//! A puzzle made ready for searches, and one position of it.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::sync::Once;

use fewest::pack::Fields;
use fewest::rank::Rank;
use fewest::{Backward, Costs, Estimate, Fingerprint, Method, Search, Space};

use super::definition::{Definition, Position, Set};
use super::layout::Layout;
use super::machine::{Bytes, Machine, state};
use super::numbering::Numbering;
use super::perimeter::{Approach, Perimeter};
use super::sequences::Sequences;
use super::turns::{Turn, spellings};
use crate::guide::{Patience, room};
use crate::input::InputError;
use crate::look::Look;
use crate::{Notation, Puzzle, Request, Verb};

/// Up to this many states, bidirectional search is quick, and unlike IDA* it is sure to end.
const FEW_STATES: u64 = 1 << 32;
/// The largest filter, in words, that is built for A*.
const ESTIMATE_WORDS: usize = 1 << 22;

/// What all positions of a puzzle share.
pub struct Rules<S: Bytes> {
    definition: Definition,
    layout: Layout,
    /// Those that the search tries, and then for `check` the other spellings.
    turns: Vec<Turn>,
    searched: usize,
    quarter: bool,
    machine: Machine<S>,
    packing: Fields<S>,
    numbering: Option<Numbering>,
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
        if request.verb == Verb::Check {
            turns.extend(spellings(&definition, quarter, &turns));
        }
        let machine = Machine::<S>::new(&definition, &layout, &turns, searched);
        let numbering = (request.verb != Verb::Check)
            .then(|| Numbering::new(&definition, &layout, &turns, machine.goal.as_ref()))
            .flatten();
        let mut largest = vec![0; layout.len];
        for set in &definition.sets {
            for &(label, twist) in &layout.bytes[set.slots.clone()] {
                largest[label] = set.kinds.len() as u64 - 1;
                twist.into_iter().for_each(|twist| largest[twist] = u64::from(set.orientations) - 1);
            }
        }
        let packing = Fields::new(largest)?;
        let mut rules = Self {
            definition,
            layout,
            turns,
            searched,
            quarter,
            machine,
            packing,
            numbering,
            perimeter: None,
        };
        let deepens = matches!(request.method, Method::AStar | Method::IdaStar)
            || request.counts
            || !rules.suits_meeting();
        if request.verb == Verb::Solve {
            let sequences = Sequences::new(&rules.definition.identity, &rules.turns, rules.has_illegal());
            rules.perimeter = Some(Perimeter::new(sequences, if deepens { room(request, 0) } else { 0 }));
        }
        Ok(rules)
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    fn has_illegal(&self) -> bool {
        !self.definition.illegal.is_empty()
    }

    fn count(&self) -> Option<u64> {
        self.numbering.as_ref()?.count()
    }

    /// Illegal states may leave few of the ranks within reach.
    fn suits_meeting(&self) -> bool {
        self.has_illegal() || self.count().is_some_and(|count| count <= FEW_STATES)
    }
}

pub struct Twisty<'a, S: Bytes> {
    rules: &'a Rules<S>,
    start: S,
    is_hopeless: bool,
    patience: Patience,
    /// Whether a search will ask for the estimate of more than the start.
    needs_estimates: bool,
    builds_filters: Once,
}

impl<'a, S: Bytes> Twisty<'a, S> {
    pub fn new(rules: &'a Rules<S>, position: &Position, request: &Request) -> Self {
        let (start, goal): (S, _) = (state(&rules.layout, position), &rules.machine.goal);
        let may_be_solved = rules.layout.keeps_orbits(start.as_ref(), goal.as_ref())
            && rules.numbering.as_ref().is_none_or(|numbering| numbering.admits(start.as_ref()))
            && (rules.searched > 0 && rules.machine.is_legal(goal) || start == *goal);
        Self {
            rules,
            start,
            is_hopeless: !may_be_solved,
            patience: Patience::new(request.time_limit, &request.cancel),
            needs_estimates: request.counts || request.method == Method::AStar,
            builds_filters: Once::new(),
        }
    }

    /// For each set, the number in the file and the twist of the piece in each slot.
    fn pieces(&self, state: &S) -> Vec<Vec<(u64, u8)>> {
        let (Rules { definition, layout, .. }, state) = (self.rules, state.as_ref());
        let pieces = |(set, kinds): (&Set, &Vec<u8>)| {
            let number = |label: u8| set.kinds[usize::from(kinds[usize::from(label)])].number;
            let bytes = layout.bytes[set.slots.clone()].iter();
            bytes
                .map(|&(label, twist)| (number(state[label]), twist.map_or(0, |twist| state[twist])))
                .collect()
        };
        definition.sets.iter().zip(&layout.kinds).map(pieces).collect()
    }

    #[inline(always)]
    fn legal_turns(&self, state: &S, turns: std::ops::Range<usize>, next: &mut impl FnMut(u16, S, u32)) {
        for turn in turns {
            let after = self.rules.machine.turned(state, turn);
            if self.rules.machine.is_legal(&after) {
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
        Ok(*state == self.rules.machine.goal)
    }

    fn goals(&self) -> Option<Vec<S>> {
        Some(vec![self.rules.machine.goal.clone()])
    }

    /// A move may leave an illegal state, but none comes back to it.
    fn backward(&self) -> Backward {
        if self.rules.has_illegal() { Backward::Predecessors } else { Backward::Reversible }
    }

    fn predecessors(&self, state: &S, previous: &mut impl FnMut(S, u32)) -> Result<(), Infallible> {
        if self.rules.machine.is_legal(state) {
            (0..self.rules.searched).for_each(|turn| previous(self.rules.machine.turned(state, turn), 1));
        }
        Ok(())
    }

    fn estimate(&self, state: &S) -> Estimate<u32> {
        let Some(perimeter) = self.rules.perimeter.as_ref().filter(|_| !self.is_hopeless) else {
            return if self.is_hopeless { Estimate::Hopeless } else { Estimate::Unknown };
        };
        if !self.needs_estimates || !self.rules.machine.is_legal(state) {
            return Estimate::AtLeast(0);
        }
        let machine = &self.rules.machine;
        self.builds_filters
            .call_once(|| perimeter.reach(machine, usize::MAX - 1, ESTIMATE_WORDS, &self.patience));
        Estimate::AtLeast(perimeter.bound(state).unwrap_or(0))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.rules.machine.fingerprint)
    }
}

impl<S: Bytes> Puzzle for Twisty<'_, S> {
    fn start(&self) -> S {
        self.start.clone()
    }

    fn search(&self) -> Search<'_, Self> {
        let Rules { layout, machine, packing, numbering, perimeter, .. } = self.rules;
        let mut search = Search::new(self).packed(packing.clone());
        if let Some((numbering, count)) = numbering.as_ref().zip(self.rules.count()) {
            search = search.ranked(Ranked { numbering, count, len: layout.len, state: PhantomData });
            if numbering.is_first_orbit_free && !self.rules.has_illegal() {
                let labels = layout.orbits[0].slots.len();
                search = search.permutation_blocks_with(labels, count / (3..=labels as u64).product::<u64>());
            }
        }
        if let Some(perimeter) = perimeter {
            search = search.tree(Approach { machine, perimeter, patience: &self.patience });
        }
        if self.rules.suits_meeting() { search.prefer(Method::Bidirectional) } else { search }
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

    /// Each set's pieces by their numbers in the file, with `+` and the twist of any that has one.
    fn write_state(&self, state: &S, out: &mut impl Write) -> fmt::Result {
        for (at, pieces) in self.pieces(state).into_iter().enumerate() {
            for (slot, (number, twist)) in pieces.into_iter().enumerate() {
                let before = if slot > 0 {
                    " "
                } else if at > 0 {
                    " / "
                } else {
                    ""
                };
                if twist == 0 {
                    write!(out, "{before}{number}")
                } else {
                    write!(out, "{before}{number}+{twist}")
                }?;
            }
        }
        Ok(())
    }

    fn look(&self, _: &[S]) -> Option<Look<'_, S>> {
        let solved = self.pieces(&self.rules.machine.goal);
        Some(super::look::look(&self.rules.definition.sets, solved, |state| self.pieces(state)))
    }

    fn title(&self) -> String {
        let Rules { definition, searched, quarter, .. } = self.rules;
        let name = if definition.name.is_empty() { "a twisty puzzle" } else { &definition.name };
        format!("{name}, with {searched} moves{}", if *quarter { " in the quarter-turn metric" } else { "" })
    }

    fn input_bytes(&self) -> usize {
        self.rules.perimeter.as_ref().map_or(0, Perimeter::bytes)
    }
}

struct Ranked<'a, S> {
    numbering: &'a Numbering,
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
        self.numbering.rank(state.as_ref())
    }

    fn unrank(&self, rank: u64) -> S {
        let mut state = S::zeros(self.len);
        self.numbering.unrank(rank, state.as_mut());
        state
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.numbering.fingerprint())
    }
}
