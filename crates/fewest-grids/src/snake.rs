//! Steering a snake to a goal without biting itself.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::pack::Pack;
use fewest::rank::Rank;
use fewest::{Costs, Estimate, Fingerprint, Search, Space};
use fewest_puzzle::heuristic_table::HeuristicTable;
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Ink, Look, Piece, Question, Scene, Shape};
use fewest_puzzle::{LoadError, Puzzle, Reading, Request, Setup, Visitor};

use crate::grid::board::{Board, CellId};
use crate::grid::{Cell, Direction, MapFile, Mark, TextMap};

/// The most cells in a snake, with its head.
const LONGEST: usize = 64;

/// Steer a snake to a goal without biting itself
///
/// In the map, # is a wall, . and space are floor, S is the head and G is a goal. Each cell of the body is an
/// arrow, ^ v < or >, that points to the next cell toward the head. The head moves U, D, L or R, and may not
/// enter the body, not even the tail.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
}

impl Setup for Args {
    const NAME: &'static str = "snake";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/snake.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let puzzle = self.map.read(b"SG^v<>", request, visitor, |map| {
            let head = map.require_one(b'S', "head")?;
            let body = trace_body(&map, head)?;
            map.require_goal(request)?;
            let board = Board::new(map, head, request)?;
            Ok(Snake {
                start: body.iter().rev().fold(0, |joints, &arrow| joints << 2 | arrow as u128),
                joints: body.len() as u32,
                is_walled_off: !board.has_goal(),
                to_goal: HeuristicTable::new(request, board.bytes(), board.distance_bytes(1)),
                board,
            })
        })?;
        visitor.visit(&puzzle)
    }
}

/// The arrows of the body, from the neck to the tail.
fn trace_body(map: &TextMap, head: Cell) -> Result<Vec<Direction>, InputError> {
    let arrow = |mark: &Mark| Some((mark.cell, Direction::of_arrow(mark.symbol)?));
    let mut loose: Vec<(Cell, Direction)> = map.marks.iter().filter_map(arrow).take(LONGEST).collect();
    if let Some(&(cell, _)) = loose.get(LONGEST - 1) {
        return Err(map.error_at(cell, &format!("is one too many: a snake has at most {LONGEST} cells")));
    }
    let (mut body, mut last) = (Vec::new(), head);
    while let Some(&(stray, _)) = loose.first() {
        let mut behind = loose.extract_if(.., move |&mut (cell, arrow)| arrow.step(cell) == last);
        match (behind.next(), behind.next()) {
            (Some((cell, arrow)), None) => {
                body.push(arrow);
                last = cell;
            }
            (_, Some((fork, _))) => {
                return Err(
                    map.error_at(fork, "points to the same cell as another arrow: a snake cannot fork")
                );
            }
            (None, None) => return Err(map.error_at(stray, "does not lead to the head, S")),
        }
    }
    Ok(body)
}

/// Where a snake lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pose {
    head: CellId,
    /// Two bits for each arrow, the neck's lowest. They are the head's last moves.
    arrows: u128,
}

/// The rules.
struct Snake {
    board: Board,
    start: u128,
    joints: u32,
    is_walled_off: bool,
    /// The distance from each cell to the nearest goal.
    to_goal: HeuristicTable<Vec<u32>>,
}

impl Snake {
    /// The arrows from the neck to the tail.
    #[inline(always)]
    fn body(&self, mut arrows: u128) -> impl Iterator<Item = Direction> {
        (0..self.joints).map(move |_| {
            let arrow = Direction::ALL[arrows as usize & 3];
            arrows >>= 2;
            arrow
        })
    }
}

impl Space for Snake {
    type State = Pose;
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, pose: &Pose, next: &mut impl FnMut(Direction, Pose, u32)) -> Result<(), Infallible> {
        // Each step as a change of x + 256 y. No snake is long enough for two cells to get one number.
        const SHIFTS: [i32; 4] = [-256, 256, -1, 1];
        let (mut offset, mut bites) = (0, [false; 4]);
        for arrow in self.body(pose.arrows) {
            offset -= SHIFTS[arrow as usize];
            bites = std::array::from_fn(|way| bites[way] | (offset == SHIFTS[way]));
        }
        let kept = (1 << (2 * self.joints)) - 1;
        for direction in Direction::ALL {
            if let Some(head) = self.board.step(pose.head, direction).filter(|_| !bites[direction as usize]) {
                next(direction, Pose { head, arrows: (pose.arrows << 2 | direction as u128) & kept }, 1);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, pose: &Pose) -> Result<bool, Infallible> {
        Ok(self.board.is_goal(pose.head))
    }

    /// The head's distance to a goal, ignoring the body.
    #[inline]
    fn estimate(&self, pose: &Pose) -> Estimate<u32> {
        if self.is_walled_off {
            return Estimate::Hopeless;
        }
        let distances = self.to_goal.get(|limits| self.board.distances(self.board.goals(), limits));
        Estimate::AtLeast(distances.map_or(0, |distances| distances[pose.head as usize]))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("snake").part(self.board.fingerprint()).numbers([self.joints.into()]))
    }
}

impl Puzzle for Snake {
    fn start(&self) -> Pose {
        Pose { head: Board::START, arrows: self.start }
    }

    fn search(&self) -> Search<'_, Self> {
        let (search, bits) = (Search::keyed(self), 2 * self.joints);
        match self.board.rank_with_bits(bits) {
            Some(rank) => search.ranked(rank.map(
                |pose: &Pose| (pose.arrows as u64, [pose.head]),
                |(arrows, [head])| Pose { head, arrows: arrows.into() },
            )),
            None => search.packed(self.board.pack_with_bits(bits).map(
                |pose: &Pose| [pose.arrows as u64, (pose.arrows >> 64) as u64, pose.head.into()],
                |[low, high, head]| Pose {
                    head: head as CellId,
                    arrows: u128::from(high) << 64 | u128::from(low),
                },
            )),
        }
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, pose: &Pose, out: &mut impl Write) -> fmt::Result {
        let (x, y) = self.board.cell(pose.head);
        write!(out, "{x},{y} S")?;
        self.body(pose.arrows).try_for_each(|arrow| out.write_char(arrow.arrow().into()))
    }

    fn question(&self) -> Question {
        self.board.question(format!(
            "Steer a snake of length {} to a goal, without biting itself.",
            self.joints + 1
        ))
    }

    fn look(&self, _: &[Pose]) -> Option<Look<'_, Pose>> {
        let draw = |pose: &Pose, scene: &mut Scene| {
            let head = self.board.cell(pose.head);
            self.body(pose.arrows).fold(head, |ahead, arrow| {
                let cell = arrow.opposite().step(ahead);
                scene.add(Piece::at(cell, Shape::Body(arrow), Ink::Partner).meaning("body"));
                cell
            });
            let facing = self.body(pose.arrows).next().unwrap_or(Direction::Right);
            scene.add(Piece { shape: Shape::Head(facing), ..Piece::walker(head).meaning("head") });
        };
        Some(self.board.look(|pose| pose.head, draw))
    }

    fn reading(&self) -> Option<Reading> {
        self.board.map.summary.reading()
    }

    fn input_bytes(&self) -> usize {
        self.board.bytes() + self.to_goal.bytes()
    }
}
