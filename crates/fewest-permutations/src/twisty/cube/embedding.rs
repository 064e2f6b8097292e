//! Where the slots of a set lie on a cube, such that its moves are turns of layers.

use std::ops::Range;

use super::geometry::{LayerTurn, Point, cubie, placements};
use crate::twisty::transformation::Transformation;

/// A move, and the turn that it is taken to be.
pub type Pairing<'a> = (&'a Transformation, LayerTurn);

/// The slots of the corners, the edges or the centres.
pub struct Embedding {
    pub slots: Range<usize>,
    /// For each slot, its stickers in the order that a twist moves them. It is empty for a slot that has no place.
    pub places: Vec<Vec<Point>>,
    /// Every place that a slot may have.
    candidates: Vec<Vec<Point>>,
}

impl Embedding {
    /// For pieces that have so many `stickers`. No slot has a place yet.
    pub fn new(slots: Range<usize>, stickers: usize) -> Self {
        Self { places: vec![Vec::new(); slots.len()], slots, candidates: placements(stickers) }
    }

    /// The slots whose pieces `transformation` replaces, counted from the set's first.
    pub fn moved(&self, transformation: &Transformation) -> Vec<usize> {
        let is_moved = |&slot: &usize| self.source(transformation, slot) != slot;
        (0..self.places.len()).filter(is_moved).collect()
    }

    /// Places each slot that is moved, so that all the `pairings` hold. Gives whether that is possible.
    ///
    /// One slot's place fixes those of its whole orbit. Where several fit, they all give the same picture.
    pub fn fit(&mut self, pairings: &[Pairing<'_>]) -> bool {
        self.places.iter_mut().for_each(Vec::clear);
        for slot in Vec::from_iter(pairings.iter().flat_map(|(transformation, _)| self.moved(transformation)))
        {
            if self.places[slot].is_empty() {
                let found = self.candidates.iter().find_map(|place| self.spread(slot, place, pairings));
                let Some(places) = found else { return false };
                self.places = places;
            }
        }
        true
    }

    /// Whether a move is that turn on every slot that has a place.
    pub fn agrees(&self, pairing: Pairing<'_>) -> bool {
        (0..self.places.len()).all(|slot| {
            self.places[slot].is_empty() || self.image(&self.places, pairing, slot) == self.places[slot]
        })
    }

    fn source(&self, transformation: &Transformation, slot: usize) -> usize {
        usize::from(transformation.from[self.slots.start + slot]) - self.slots.start
    }

    /// The place of `slot`, as it follows from that of the slot that the move fills it from.
    fn image(&self, places: &[Vec<Point>], (transformation, turn): Pairing<'_>, slot: usize) -> Vec<Point> {
        let source = &places[self.source(transformation, slot)];
        let mut place = Vec::from_iter(source.iter().map(|&sticker| turn.apply(sticker)));
        place.rotate_right(usize::from(transformation.twists[self.slots.start + slot]) % source.len().max(1));
        place
    }

    /// The places so far, with those that follow if `first` is at `place`; or `None` if they conflict.
    fn spread(&self, first: usize, place: &[Point], pairings: &[Pairing<'_>]) -> Option<Vec<Vec<Point>>> {
        let (mut places, mut pending) = (self.places.clone(), vec![(first, place.to_vec())]);
        while let Some((slot, place)) = pending.pop() {
            if places[slot] == place {
                continue;
            }
            let is_taken = places.iter().flatten().any(|&sticker| cubie(sticker) == cubie(place[0]));
            if is_taken || !places[slot].is_empty() {
                return None;
            }
            places[slot] = place;
            for &pairing in pairings {
                let target = (0..places.len()).find(|&target| self.source(pairing.0, target) == slot)?;
                pending.push((target, self.image(&places, pairing, target)));
            }
        }
        Some(places)
    }
}
