//! The plain rules, a step at a time and without pruning. Every verb that follows the player uses them.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::{Costs, Fingerprint, Search, Space};
use fewest_puzzle::look::{Look, Question};
use fewest_puzzle::{
    Answer, Fact, Puzzle, Query, Reading, Request, SearchError, SearchErrorKind, SearchOptions, Solution,
    Work, query,
};

use super::Metric;
use super::level::{DIRS, Dir, Level, Row, WALL};
use super::position::{Packing, Position};
use super::solver::{push_puzzle, searches_pushes};
use crate::grid::Direction;

pub const NO_COUNT: &str = "the search passes over solutions that are no better than others";

pub struct StepSpace<'a> {
    pub level: &'a Level,
    pub metric: Metric,
    pub input_bytes: usize,
}

/// A step's name in LURD: lower case if it walks, and upper case if it pushes.
pub fn letter(dir: Dir, pushes: bool) -> char {
    let letter = Direction::ALL[dir].letter();
    if pushes { letter } else { letter.to_ascii_lowercase() }
}

impl Space for StepSpace<'_> {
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
        for dir in DIRS {
            let ahead = self.level.neighbours(position.player())[dir];
            let beyond = self.level.neighbours(ahead)[dir];
            if ahead != WALL && !position.has_box(ahead) {
                next(
                    letter(dir, false),
                    position.clone().with_player(ahead),
                    (self.metric == Metric::Moves).into(),
                );
            } else if beyond != WALL && !position.has_box(beyond) {
                next(letter(dir, true), position.after(ahead, beyond, ahead), 1);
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

impl Puzzle for StepSpace<'_> {
    fn start(&self) -> Position {
        Position::new(self.level.player, &self.level.boxes, self.level.last_cell())
    }

    fn search(&self) -> Search<'_, Self> {
        Search::keyed(self).packed(Packing::up_to(self.level.last_cell()))
    }

    /// Solves by pushes, which is far quicker, and gives the path in steps.
    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        if !searches_pushes(options.request, self.metric) {
            return query::answer(self, query, options);
        }
        let start = query::starts(self, options.request).remove(0);
        let level = &Level::new(&self.rows(&start), true)
            .map_err(|fault| SearchError { kind: SearchErrorKind::Other, fault })?;
        let request = &Request { start: None, ..options.request.clone() };
        let held = Puzzle::input_bytes(self);
        let pushes = push_puzzle(level, self.metric, request, held);
        let (answer, work) = pushes.answer(query, SearchOptions { request, ..options })?;
        let answer = match answer {
            Answer::Solved(Solution { path, .. }) => {
                Answer::Solved(self.solution(start, path.spell().into_iter().flatten().collect()))
            }
            Answer::Stopped { reason, lower_bound } => Answer::Stopped { reason, lower_bound },
            Answer::Unsolvable => Answer::Unsolvable,
            _ => unreachable!("the verb is solve"),
        };
        Ok((answer, work))
    }

    fn count_refusal(&self) -> Option<&'static str> {
        Some(NO_COUNT)
    }

    fn write_move(&self, &letter: &char, out: &mut impl Write) -> fmt::Result {
        out.write_char(letter)
    }

    fn write_state(&self, position: &Position, out: &mut impl Write) -> fmt::Result {
        position.write(self.level, out)
    }

    fn question(&self) -> Question {
        let boxes = self.level.boxes.len();
        let fewest = if self.metric == Metric::Moves { "moves" } else { "pushes" };
        Question::new(
            format!("A level with {boxes} {}.", if boxes == 1 { "box" } else { "boxes" }),
            format!("Push each box onto a goal, in the fewest {fewest}."),
        )
    }

    fn look(&self, _: &[Position]) -> Option<Look<'_, Position>> {
        Some(super::look::look(self.level))
    }

    fn reading(&self) -> Option<Reading> {
        self.level.reading.clone()
    }

    fn input_bytes(&self) -> usize {
        self.input_bytes + self.level.bytes()
    }
}

impl StepSpace<'_> {
    /// The level with the player and the boxes of `position`.
    fn rows(&self, position: &Position) -> Vec<Row> {
        let mut rows = Vec::<Row>::new();
        for (&(x, y), cell) in self.level.places[1..].iter().zip(1..=self.level.last_cell()) {
            let (x, y) = (usize::from(x), usize::from(y));
            rows.resize_with(rows.len().max(y + 1), || Row { line: 0, squares: Vec::new() });
            let squares = &mut rows[y].squares;
            squares.resize(squares.len().max(x + 1), b'#');
            let marks = match (cell == position.player(), position.has_box(cell)) {
                (true, _) => b"@+",
                (_, true) => b"$*",
                _ => b" .",
            };
            squares[x] = marks[usize::from(self.level.is_goal(cell))];
        }
        rows
    }

    fn solution(&self, start: Position, letters: Vec<char>) -> Solution<'_> {
        let (mut states, mut total) = (vec![start], 0);
        for (index, &wanted) in letters.iter().enumerate() {
            let Ok(()) = self.moves(&states[index].clone(), &mut |letter, after, cost| {
                if letter == wanted {
                    states.push(after);
                    total += cost;
                }
            });
        }
        let pushes = letters.iter().filter(|letter| letter.is_uppercase()).count();
        Solution {
            facts: vec![Fact::number("pushes", pushes as u64)],
            ..query::solution(self, states, letters, total)
        }
    }
}
