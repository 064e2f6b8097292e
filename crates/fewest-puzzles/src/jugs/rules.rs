//! Filling, emptying and pouring.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::hash::Hash;

use fewest::pack::Fields;
use fewest::rank::MixedRadix;
use fewest::{Costs, Digits, Estimate, Fingerprint, Search, Space};
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Question, listed};
use fewest_puzzle::{Notation, Puzzle, gcd};

use super::look::look;
use super::name::Name;

/// The rules. A state is a row `L` of how much each jug holds.
pub struct Jugs<L> {
    sizes: Vec<u64>,
    target: Option<u64>,
    measurable: bool,
    packing: Fields<L>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Fill(u16),
    Empty(u16),
    Pour { from: u16, into: u16 },
}

impl<L: Digits> Jugs<L> {
    pub fn new(sizes: &[u64], target: Option<u64>) -> Result<Self, InputError> {
        // Every move keeps each level a multiple of the sizes' common divisor.
        let unit = sizes.iter().copied().fold(0, gcd);
        let fits = |target| sizes.iter().any(|&size| size >= target);
        let measurable = target.is_some_and(|target| target.is_multiple_of(unit) && fits(target));
        Ok(Self { sizes: sizes.into(), target, measurable, packing: Fields::new(sizes.iter().copied())? })
    }

    fn levels(&self, levels: &L) -> Vec<u64> {
        (0..self.sizes.len()).map(|jug| levels.digit(jug)).collect()
    }
}

/// One right-aligned cell for each jug.
fn columns(sizes: &[u64], cell: &dyn Fn(usize) -> String) -> String {
    let name_width = Name(sizes.len().saturating_sub(1)).len();
    let cells = sizes.iter().enumerate().map(|(jug, size)| {
        let width = name_width.max(size.checked_ilog10().unwrap_or(0) as usize + 1);
        format!("{:>width$}", cell(jug))
    });
    Vec::from_iter(cells).join("  ")
}

impl<L: Digits + Clone + Eq + Hash> Space for Jugs<L> {
    type State = L;
    type Move = Action;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, levels: &L, next: &mut impl FnMut(Action, L, u32)) -> Result<(), Infallible> {
        let with = |jug, level| {
            let mut levels = levels.clone();
            levels.set_digit(jug, level);
            levels
        };
        for (from, &size) in self.sizes.iter().enumerate() {
            let held = levels.digit(from);
            if held < size {
                next(Action::Fill(from as u16), with(from, size), 1);
            }
            if held == 0 {
                continue;
            }
            next(Action::Empty(from as u16), with(from, 0), 1);
            for (into, &size) in self.sizes.iter().enumerate() {
                let poured = held.min(size - levels.digit(into));
                if into != from && poured > 0 {
                    let mut after = with(from, held - poured);
                    after.set_digit(into, levels.digit(into) + poured);
                    next(Action::Pour { from: from as u16, into: into as u16 }, after, 1);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, levels: &L) -> Result<bool, Infallible> {
        Ok((0..self.sizes.len()).any(|jug| Some(levels.digit(jug)) == self.target))
    }

    fn estimate(&self, _: &L) -> Estimate<u32> {
        if self.measurable || self.target.is_none() { Estimate::Unknown } else { Estimate::Hopeless }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("jugs").numbers(self.sizes.iter().copied()).numbers(self.target))
    }
}

impl<L: Digits + Clone + Eq + Hash + Send + Sync + 'static> Puzzle for Jugs<L> {
    fn start(&self) -> L {
        L::zeros(self.sizes.len())
    }

    fn search(&self) -> Search<'_, Self> {
        let search = Search::keyed(self).packed(self.packing.clone());
        let radices: Option<Vec<u64>> = self.sizes.iter().map(|size| size.checked_add(1)).collect();
        match radices.and_then(|radices| MixedRadix::new(radices).ok()) {
            Some(rank) => search.ranked(rank),
            None => search,
        }
    }

    fn write_move(&self, &action: &Action, out: &mut impl Write) -> fmt::Result {
        match action {
            Action::Fill(jug) => write!(out, "fill {}", Name(jug.into())),
            Action::Empty(jug) => write!(out, "empty {}", Name(jug.into())),
            Action::Pour { from, into } => {
                write!(out, "pour {} into {}", Name(from.into()), Name(into.into()))
            }
        }
    }

    fn useless_moves(&self, levels: &L, next: &mut impl FnMut(Action, L, u32)) {
        let is_full = |jug: u16| levels.digit(jug.into()) == self.sizes[usize::from(jug)];
        let jugs = 0..self.sizes.len() as u16;
        for from in jugs.clone() {
            let is_empty = levels.digit(from.into()) == 0;
            let pours = jugs.clone().filter(|&into| into != from && (is_empty || is_full(into)));
            let actions = pours.map(|into| Action::Pour { from, into });
            let actions = actions.chain(is_full(from).then_some(Action::Fill(from)));
            actions
                .chain(is_empty.then_some(Action::Empty(from)))
                .for_each(|action| next(action, levels.clone(), 1));
        }
    }

    fn notation(&self) -> Notation {
        Notation::Phrases
    }

    fn write_state(&self, levels: &L, out: &mut impl Write) -> fmt::Result {
        out.write_str(&columns(&self.sizes, &|jug| levels.digit(jug).to_string()))
    }

    fn state_heading(&self) -> Option<String> {
        Some(columns(&self.sizes, &|jug| Name(jug).to_string()))
    }

    fn question(&self) -> Question {
        let jugs = if self.sizes.len() == 1 { "A jug" } else { "Jugs" };
        let goal = self.target.map_or(String::new(), |target| format!("Measure {target}."));
        Question::new(format!("{jugs} of {}.", listed(&self.sizes)), goal)
    }

    fn look(&self, _: &[L]) -> Option<Look<'_, L>> {
        Some(look(&self.sizes, self.target, |levels| self.levels(levels)))
    }
}
