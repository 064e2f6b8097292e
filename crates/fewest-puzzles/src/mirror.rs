//! Meeting a partner who mirrors every step.

use std::convert::Infallible;
use std::fmt::{self, Write};
use std::path::PathBuf;

use fewest::rank::MixedRadix;
use fewest::{Costs, Estimate, Fingerprint, Search, Space};

use crate::grid::board::{Board, Spot};
use crate::grid::{Direction, TextMap, manhattan};
use crate::guide::{Guide, Patience};
use crate::input::TextReader;
use crate::look::{Ink, Look, Piece, Scene};
use crate::{Puzzle, Request, Setup, Visitor};

const LANDMARKS: usize = 16;

/// Meet a partner who mirrors your steps
///
/// In the map, # is a wall, . and space are floor, S is you and M is the partner. When you step U, D, L or R,
/// the partner steps the opposite way unless a wall is there. End side by side or on one cell.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// The map, or - for standard input
    file: PathBuf,
}

impl Setup for Args {
    const NAME: &'static str = "mirror";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/mirror.txt"));

    fn load<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        visitor.visit(&TextReader::read(&self.file, |reader| {
            let map = TextMap::read(reader, b"SM", request)?;
            let (walker, partner) = (map.require_one(b'S', "start")?, map.require_one(b'M', "partner")?);
            let mut board = Board::new(map, walker, request)?;
            let is_walled_off = board.spot(partner).is_none();
            let partner = board.extend(partner, request)?;
            let guide = Guide::new(request, board.bytes(), board.distance_bytes(LANDMARKS + 1));
            Ok(Mirror { board, partner, is_walled_off, guide })
        })?)
    }
}

/// The rules. A state is the walker's spot and the partner's.
struct Mirror {
    board: Board,
    partner: Spot,
    is_walled_off: bool,
    /// The distances from each spot to the landmarks.
    guide: Guide<Vec<[u32; LANDMARKS]>>,
}

impl Mirror {
    /// Puts each landmark as far as it can be from those before it.
    fn survey(&self, patience: &Patience) -> Option<Vec<[u32; LANDMARKS]>> {
        let mut table = vec![[0; LANDMARKS]; self.board.len()];
        let mut place = self.board.len() - 1;
        for landmark in 0..LANDMARKS {
            let distances = self.board.distances([place as Spot], patience)?;
            table.iter_mut().zip(distances).for_each(|(row, distance)| row[landmark] = distance);
            place = (0..table.len()).max_by_key(|&spot| table[spot][..=landmark].iter().min())?;
        }
        Some(table)
    }
}

impl Space for Mirror {
    type State = [Spot; 2];
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(
        &self,
        &[walker, partner]: &[Spot; 2],
        next: &mut impl FnMut(Direction, [Spot; 2], u32),
    ) -> Result<(), Infallible> {
        for direction in Direction::ALL {
            if let Some(walker) = self.board.step(walker, direction) {
                let partner = self.board.step(partner, direction.opposite()).unwrap_or(partner);
                next(direction, [walker, partner], 1);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&self, &[walker, partner]: &[Spot; 2]) -> Result<bool, Infallible> {
        Ok(manhattan(self.board.cell(walker), self.board.cell(partner)) <= 1)
    }

    /// A move shortens the walk between the two by at most 2. That walk is no shorter than the difference
    /// of their distances to any landmark.
    #[inline]
    fn estimate(&self, &[walker, partner]: &[Spot; 2]) -> Estimate<u32> {
        if self.is_walled_off {
            return Estimate::Hopeless;
        }
        let mut apart = manhattan(self.board.cell(walker), self.board.cell(partner));
        if let Some(table) = self.guide.get(|patience| self.survey(patience)) {
            let pairs = table[walker as usize].iter().zip(&table[partner as usize]);
            apart = pairs.fold(apart, |apart, (&one, &other)| apart.max(one.abs_diff(other)));
        }
        Estimate::AtLeast(apart / 2)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("mirror").part(self.board.fingerprint()))
    }
}

impl Puzzle for Mirror {
    fn start(&self) -> [Spot; 2] {
        [Board::START, self.partner]
    }

    fn search(&self) -> Search<'_, Self> {
        let pairs = MixedRadix::new([self.board.len() as u64; 2]).expect("two 32-bit radices always fit");
        Search::new(self).ranked(pairs)
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, spots: &[Spot; 2], out: &mut impl Write) -> fmt::Result {
        let [(x, y), (partner_x, partner_y)] = spots.map(|spot| self.board.cell(spot));
        write!(out, "S {x},{y}  M {partner_x},{partner_y}")
    }

    fn look(&self, _: &[[Spot; 2]]) -> Option<Look<'_, [Spot; 2]>> {
        let draw = |spots: &[Spot; 2], scene: &mut Scene| {
            let [walker, partner] = spots.map(|spot| Piece::walker(self.board.cell(spot)));
            scene.add(Piece { ink: Ink::Partner, ..partner });
            scene.add(walker);
        };
        Some(self.board.look(|&[walker, _]| walker, draw))
    }

    fn input_bytes(&self) -> usize {
        self.board.bytes() + self.guide.bytes()
    }
}
