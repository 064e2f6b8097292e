//! What a move, or a sequence of moves, does to every slot.

use std::sync::Arc;

use fewest_puzzle::gcd;

/// Slot i receives what was in slot `from[i]`, turned by `twists[i]`. The slots of all sets are in one row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transformation {
    pub from: Vec<u16>,
    pub twists: Vec<u8>,
    /// How many orientations each slot has.
    orientations: Arc<[u8]>,
}

impl Transformation {
    pub fn identity(orientations: Arc<[u8]>) -> Self {
        let slots = orientations.len();
        Self { from: Vec::from_iter(0..slots as u16), twists: vec![0; slots], orientations }
    }

    /// The identity of the same puzzle.
    fn same_identity(&self) -> Self {
        Self::identity(self.orientations.clone())
    }

    pub fn then(&self, next: &Self) -> Self {
        let mut both = next.clone();
        for ((from, twist), orientations) in
            both.from.iter_mut().zip(&mut both.twists).zip(&*self.orientations)
        {
            let through = usize::from(*from);
            (*from, *twist) = (self.from[through], (self.twists[through] + *twist) % orientations);
        }
        both
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (slot, (&from, orientations)) in self.from.iter().zip(&*self.orientations).enumerate() {
            inverse.from[usize::from(from)] = slot as u16;
            inverse.twists[usize::from(from)] = (orientations - self.twists[slot]) % orientations;
        }
        inverse
    }

    pub fn power(&self, amount: i64) -> Self {
        let (mut power, mut square) =
            (self.same_identity(), if amount < 0 { self.inverse() } else { self.clone() });
        let mut rest = amount.unsigned_abs();
        while rest > 0 {
            if rest % 2 == 1 {
                power = power.then(&square);
            }
            (square, rest) = (square.then(&square), rest / 2);
        }
        power
    }

    /// The order of this group element, or `u64::MAX` on overflow.
    pub fn order(&self) -> u64 {
        let (mut met, mut order) = (vec![false; self.from.len()], 1u64);
        for first in 0..met.len() {
            let (mut slot, mut len, mut twist) = (first, 0, 0);
            while !std::mem::replace(&mut met[slot], true) {
                (slot, len, twist) = (self.from[slot].into(), len + 1, twist + u64::from(self.twists[slot]));
            }
            let orientations = self.orientations[first].into();
            let period = len.max(1) * (orientations / gcd(orientations, twist));
            let Some(common) = order.checked_mul(period / gcd(order, period)) else { return u64::MAX };
            order = common;
        }
        order
    }
}
