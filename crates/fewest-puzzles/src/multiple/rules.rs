//! Writing a number a digit at a time, and remembering only its remainder.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::rank::{MixedRadix, Rank};
use fewest::{Costs, Estimate, Fingerprint, Search, Space};
use fewest_puzzle::look::{Ink, Look, Piece, Question, Shape, listed, text_width};
use fewest_puzzle::{Notation, Puzzle};

use super::suffix::has_multiple;

/// The rules. A state is the remainder of the digits so far, or the number itself before the first.
pub struct Multiple<'a> {
    number: u64,
    /// In rising order, so that the first shortest path spells the smallest multiple.
    digits: &'a [u8],
    exists: bool,
}

impl<'a> Multiple<'a> {
    pub fn new(number: u64, digits: &'a [u8]) -> Self {
        Self { number, digits, exists: has_multiple(number, digits) }
    }
}

impl Space for Multiple<'_> {
    type State = u64;
    type Move = u8;
    type Cost = u64;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, &remainder: &u64, next: &mut impl FnMut(u8, u64, u64)) -> Result<(), Infallible> {
        let shifted = remainder * 10 % self.number;
        let bars_zero = remainder == self.number && self.digits[0] == 0;
        for &digit in &self.digits[usize::from(bars_zero)..] {
            let sum = shifted + u64::from(digit);
            // Nearly always it is reduced already, which saves a division for each digit.
            next(digit, if sum < self.number { sum } else { sum % self.number }, 1);
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, &remainder: &u64) -> Result<bool, Infallible> {
        Ok(remainder == 0)
    }

    fn estimate(&self, _: &u64) -> Estimate<u64> {
        if self.exists { Estimate::Unknown } else { Estimate::Hopeless }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("multiple").numbers([self.number]).bytes(self.digits))
    }
}

impl Puzzle for Multiple<'_> {
    fn start(&self) -> u64 {
        self.number
    }

    fn search(&self) -> Search<'_, Self> {
        let states = MixedRadix::<[u64; 1]>::new([self.number + 1]).expect("one radix always fits");
        Search::keyed(self).ranked(states.map(|&state: &u64| [state], |[state]| state)).in_move_order()
    }

    fn write_move(&self, digit: &u8, out: &mut impl Write) -> fmt::Result {
        out.write_char(char::from(b'0' + digit))
    }

    fn notation(&self) -> Notation {
        Notation::Digits
    }

    fn write_state(&self, &state: &u64, out: &mut impl Write) -> fmt::Result {
        if state == self.number { out.write_str("the start") } else { write!(out, "remainder {state}") }
    }

    fn question(&self) -> Question {
        let given = format!("Numbers written with only {}, modulo {}.", listed(self.digits), self.number);
        Question::new(given, format!("Find the smallest multiple of {}.", self.number))
    }

    fn look(&self, _: &[u64]) -> Option<Look<'_, u64>> {
        let label = format!("mod {}", self.number);
        let size = [text_width(&label).ceil().max(3.0), 1.0];
        let look = Look::new(move |&state: &u64, scene| {
            let remainder = if state == self.number { String::new() } else { state.to_string() };
            let (ink, meaning) =
                if state == 0 { (Ink::Good, "a multiple") } else { (Ink::Blank, "the remainder") };
            scene.add(Piece::new(Shape::Tile, ink, [0.0; 2], size).saying(remainder).meaning(meaning));
        });
        Some(look.with([Piece::new(Shape::Label, Ink::Faint, [0.0, 1.0], size).saying(label)]))
    }
}
