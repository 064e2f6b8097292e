//! Steering a snake to a goal without biting itself.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::path::PathBuf;

use fewest::rank::Rank;
use fewest::{Costs, Estimate, Fingerprint, Search, Space};

use crate::grid::board::{Board, Spot};
use crate::grid::{Cell, Direction, Mark, TextMap};
use crate::guide::Guide;
use crate::input::{InputError, TextReader};
use crate::look::{Ink, Look, Piece, Scene, Shape};
use crate::{Puzzle, Request, Setup, Visitor};

/// The most cells in a snake, with its head.
const LONGEST: usize = 64;

/// Steer a snake to a goal without biting itself
///
/// In the map, # is a wall, . and space are floor, S is the head and G is a goal. Each cell of the body is an
/// arrow, ^ v < or >, that points to the next cell toward the head. The head moves U, D, L or R, and may not
/// enter the body, not even the tail.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The map, or - for standard input
    file: PathBuf,
}

impl Setup for Args {
    const NAME: &'static str = "snake";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/snake.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        visitor.visit(&TextReader::read(&self.file, |reader| {
            let map = TextMap::read(reader, b"SG^v<>", request)?;
            let head = map.require_one(b'S', "head")?;
            let body = trace_body(&map, head)?;
            map.require_goal(request)?;
            let board = Board::new(map, head, request)?;
            Ok(Snake {
                start: body.iter().rev().fold(0, |joints, &arrow| joints << 2 | arrow as u128),
                joints: body.len() as u32,
                is_walled_off: !board.has_goal(),
                guide: Guide::new(request, board.bytes(), board.distance_bytes(1)),
                board,
            })
        })?)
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
    head: Spot,
    /// Two bits for each arrow, the neck's lowest. They are the head's last moves.
    arrows: u128,
}

/// The rules.
struct Snake {
    board: Board,
    start: u128,
    joints: u32,
    is_walled_off: bool,
    /// The distance from each spot to the nearest goal.
    guide: Guide<Vec<u32>>,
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

    /// The walk that the head would have without its body.
    #[inline]
    fn estimate(&self, pose: &Pose) -> Estimate<u32> {
        if self.is_walled_off {
            return Estimate::Hopeless;
        }
        let distances = self.guide.get(|patience| self.board.distances(self.board.goals(), patience));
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
        let search = Search::new(self);
        let Some(rank) = self.board.rank_with_bits(2 * self.joints) else { return search };
        search.ranked(rank.map(
            |pose: &Pose| (pose.arrows as u64, [pose.head]),
            |(arrows, [head])| Pose { head, arrows: arrows.into() },
        ))
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, pose: &Pose, out: &mut impl Write) -> fmt::Result {
        let (x, y) = self.board.cell(pose.head);
        write!(out, "{x},{y} S")?;
        self.body(pose.arrows).try_for_each(|arrow| out.write_char(arrow.arrow().into()))
    }

    fn look(&self, _: &[Pose]) -> Option<Look<'_, Pose>> {
        let draw = |pose: &Pose, scene: &mut Scene| {
            let head = self.board.cell(pose.head);
            self.body(pose.arrows).fold(head, |ahead, arrow| {
                let cell = arrow.opposite().step(ahead);
                scene.add(Piece::at(cell, Shape::Body(arrow), Ink::Partner));
                cell
            });
            let facing = self.body(pose.arrows).next().unwrap_or(Direction::Right);
            scene.add(Piece { shape: Shape::Head(facing), ..Piece::walker(head) });
        };
        Some(self.board.look(|pose| pose.head, draw))
    }

    fn input_bytes(&self) -> usize {
        self.board.bytes() + self.guide.bytes()
    }
}
