//! The plain rules, a step at a time and with nothing left out. A census and a check use them.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::{Costs, Fingerprint, Search, Space};

use super::Metric;
use super::level::{Cell, Level, WALL, WAYS, Way};
use super::position::{Position, Wide, Words};
use crate::Puzzle;
use crate::grid::Direction;
use crate::look::Look;

pub struct Steps<'a> {
    pub level: &'a Level,
    pub metric: Metric,
    pub input_bytes: usize,
}

/// A step's name in LURD: lower case if it walks, and upper case if it pushes.
pub fn letter(way: Way, pushes: bool) -> char {
    let letter = Direction::ALL[way].letter();
    if pushes { letter } else { letter.to_ascii_lowercase() }
}

impl Space for Steps<'_> {
    type State = Position;
    type Move = char;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        if self.metric == Metric::Moves { Costs::Unit } else { Costs::ZeroOrOne }
    }

    fn moves(
        &self,
        position: &Position,
        next: &mut impl FnMut(char, Position, u32),
    ) -> Result<(), Infallible> {
        for way in WAYS {
            let ahead = self.level.around(position.player())[way];
            let beyond = self.level.around(ahead)[way];
            if ahead != WALL && !position.has_box(ahead) {
                next(
                    letter(way, false),
                    position.clone().with_player(ahead),
                    (self.metric == Metric::Moves).into(),
                );
            } else if beyond != WALL && !position.has_box(beyond) {
                next(letter(way, true), position.after(ahead, beyond, ahead), 1);
            }
        }
        Ok(())
    }

    fn is_goal(&self, position: &Position) -> Result<bool, Infallible> {
        Ok(self.level.goals.iter().all(|&goal| position.has_box(goal)))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(
            Fingerprint::new("sokoban by steps").part(self.level.fingerprint()).numbers([self.metric as u64]),
        )
    }
}

impl Puzzle for Steps<'_> {
    fn start(&self) -> Position {
        Position::new(self.level.player, &self.level.boxes, (self.level.len() - 1) as Cell)
    }

    fn search(&self) -> Search<'_, Self> {
        Wide::search(self, &self.start())
    }

    fn write_move(&self, &letter: &char, out: &mut impl Write) -> fmt::Result {
        out.write_char(letter)
    }

    fn write_state(&self, position: &Position, out: &mut impl Write) -> fmt::Result {
        position.write(self.level, out)
    }

    fn look(&self, _: &[Position]) -> Option<Look<'_, Position>> {
        Some(super::look::look(self.level))
    }

    fn input_bytes(&self) -> usize {
        self.input_bytes + self.level.bytes()
    }
}
