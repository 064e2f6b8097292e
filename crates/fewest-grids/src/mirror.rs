//! Meeting a partner who mirrors every step.

use std::convert::Infallible;
use std::fmt::{self, Write};

use fewest::rank::MixedRadix;
use fewest::{Costs, DistanceField, Estimate, Fingerprint, Limits, Search, Space};
use fewest_puzzle::heuristic_table::HeuristicTable;
use fewest_puzzle::look::{Ink, Look, Piece, Question, Scene};
use fewest_puzzle::{LoadError, Puzzle, Reading, Request, Setup, Visitor};

use crate::grid::board::{Board, CellId};
use crate::grid::landmarks::{self, Selection};
use crate::grid::{Direction, MapFile, manhattan};

type Row = landmarks::Row<u32, 16>;

/// Meet a partner who mirrors your steps
///
/// In the map, # is a wall, . and space are floor, S is you and M is the partner. When you step U, D, L or R,
/// the partner steps the opposite way unless a wall is there. End side by side or on one cell.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
}

impl Setup for Args {
    const NAME: &'static str = "mirror";
    const EXAMPLE: &'static str = "-";
    const SAMPLE: Option<&'static str> = Some(include_str!("../samples/mirror.txt"));

    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let puzzle = self.map.read(b"SM", request, visitor, |map| {
            let (walker, partner) = (map.require_one(b'S', "start")?, map.require_one(b'M', "partner")?);
            let mut board = Board::new(map, walker, request)?;
            let is_walled_off = board.id_of(partner).is_none();
            let partner = board.extend(partner, request)?;
            let landmarks = HeuristicTable::new(
                request,
                board.bytes(),
                board.len() * (Row::BUILD_BYTES + DistanceField::BYTES_PER_NODE),
            );
            Ok(Mirror { board, partner, is_walled_off, landmarks })
        })?;
        visitor.visit(&puzzle)
    }
}

/// The rules. A state is the walker's cell and the partner's.
struct Mirror {
    board: Board,
    partner: CellId,
    is_walled_off: bool,
    /// The distances from each cell to the landmarks.
    landmarks: HeuristicTable<Vec<Row>>,
}

impl Mirror {
    /// The first landmark is the last cell numbered, which is the farthest from the start.
    fn build_landmarks(&self, limits: &Limits) -> Option<Vec<Row>> {
        let cells = self.board.len();
        let mut field = DistanceField::new(cells).ok()?;
        Row::table(cells, cells as CellId - 1, Selection::Farthest, |from, distances| {
            field.fill(&self.board, [from], limits).ok()?;
            let reached = |&label: &u32| if label == DistanceField::UNREACHED { 0 } else { label };
            distances.iter_mut().zip(field.labels()).for_each(|(distance, label)| *distance = reached(label));
            Some(())
        })
    }
}

impl Space for Mirror {
    type State = [CellId; 2];
    type Move = Direction;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(
        &self,
        &[walker, partner]: &[CellId; 2],
        next: &mut impl FnMut(Direction, [CellId; 2], u32),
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
    fn is_goal(&self, &[walker, partner]: &[CellId; 2]) -> Result<bool, Infallible> {
        Ok(manhattan(self.board.cell(walker), self.board.cell(partner)) <= 1)
    }

    /// A move shortens the walk between the two by at most 2. That walk is no shorter than the difference
    /// of their distances to any landmark.
    #[inline]
    fn estimate(&self, &[walker, partner]: &[CellId; 2]) -> Estimate<u32> {
        if self.is_walled_off {
            return Estimate::Hopeless;
        }
        let mut apart = manhattan(self.board.cell(walker), self.board.cell(partner));
        if let Some(rows) = self.landmarks.get(|limits| self.build_landmarks(limits)) {
            apart = apart.max(rows[walker as usize].lower_bound(&rows[partner as usize]));
        }
        Estimate::AtLeast(apart / 2)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("mirror").part(self.board.fingerprint()))
    }
}

impl Puzzle for Mirror {
    fn start(&self) -> [CellId; 2] {
        [Board::START, self.partner]
    }

    fn search(&self) -> Search<'_, Self> {
        let pairs = MixedRadix::new([self.board.len() as u64; 2]).expect("two 32-bit radices always fit");
        Search::keyed(self).ranked(pairs)
    }

    fn write_move(&self, direction: &Direction, out: &mut impl Write) -> fmt::Result {
        out.write_char(direction.letter())
    }

    fn write_state(&self, ids: &[CellId; 2], out: &mut impl Write) -> fmt::Result {
        let [(x, y), (partner_x, partner_y)] = ids.map(|id| self.board.cell(id));
        write!(out, "S {x},{y}  M {partner_x},{partner_y}")
    }

    fn question(&self) -> Question {
        self.board.question("Meet the partner, who takes the opposite of each step.")
    }

    fn look(&self, _: &[[CellId; 2]]) -> Option<Look<'_, [CellId; 2]>> {
        let draw = |ids: &[CellId; 2], scene: &mut Scene| {
            let [walker, partner] = ids.map(|id| Piece::walker(self.board.cell(id)));
            scene.add(Piece { ink: Ink::Partner, ..partner.meaning("partner") });
            scene.add(walker);
        };
        Some(self.board.look(|&[walker, _]| walker, draw))
    }

    fn reading(&self) -> Option<Reading> {
        self.board.map.summary.reading()
    }

    fn input_bytes(&self) -> usize {
        self.board.bytes() + self.landmarks.bytes()
    }
}
