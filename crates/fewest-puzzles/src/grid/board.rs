//! The open cells that a piece can reach, numbered without gaps.

use fewest::Fingerprint;
use fewest::rank::{BitField, MixedRadix, Rank};

use super::{Cell, Direction, TextMap};
use crate::Request;
use crate::guide::Patience;
use crate::input::InputError;
use crate::look::{Look, Map, Piece, Scene, Telling};

/// The number of an open cell.
pub type Spot = u32;

/// The distance to a spot that cannot be reached. A distance may be added to it without overflow.
pub const FAR: u32 = u32::MAX / 2;
/// Few enough that a tour of 30 stops is shorter than [`FAR`].
const MOST_SPOTS: usize = 1 << 26;
const WALL: Spot = Spot::MAX;
const SPOT_BYTES: usize = size_of::<(Cell, [Spot; 4])>() + size_of::<bool>();

/// A map for puzzles whose state is more than a cell, where every wall left out shrinks the rank.
pub struct Board {
    /// It has the walls, and what they shut out, for pictures.
    pub map: TextMap,
    /// For each cell of the map, row by row: its spot plus 1, or 0.
    numbers: Vec<u32>,
    cells: Vec<Cell>,
    /// In the order of [`Direction::ALL`].
    neighbours: Vec<[Spot; 4]>,
    is_goal: Vec<bool>,
}

impl Board {
    /// Where the walk that numbers the cells begins.
    pub const START: Spot = 0;

    /// Numbers the cells that can be reached from `start`, nearest first. Those marked `G` are goals.
    pub fn new(map: TextMap, start: Cell, request: &Request) -> Result<Self, InputError> {
        let area = map.floor.width() as usize * map.floor.height() as usize;
        request.afford(map.bytes() + area * size_of::<u32>())?;
        let numbers = bytemuck::try_zeroed_vec(area).map_err(|()| InputError::out_of_memory())?;
        let mut board = Self { map, numbers, cells: Vec::new(), neighbours: Vec::new(), is_goal: Vec::new() };
        board.extend(start, request)?;
        for cell in board.map.cells_of(b'G') {
            if let Some(goal) = board.spot(cell) {
                board.is_goal[goal as usize] = true;
            }
        }
        Ok(board)
    }

    /// Adds the cells that can be reached from `start`, if they are new, and returns its spot.
    pub fn extend(&mut self, start: Cell, request: &Request) -> Result<Spot, InputError> {
        let first = self.number(start);
        while let Some(&cell) = self.cells.get(self.neighbours.len()) {
            let room = self.cells.try_reserve(4).and_then(|()| self.neighbours.try_reserve(1));
            room.map_err(|_| InputError::out_of_memory())?;
            let around = Direction::ALL.map(|direction| direction.step(cell));
            let around =
                around.map(|next| if self.map.floor.is_open(next) { self.number(next) } else { WALL });
            self.neighbours.push(around);
            request.afford(self.bytes())?;
            if self.len() > MOST_SPOTS {
                return Err(InputError::new(format!("more than {MOST_SPOTS} cells can be reached")));
            }
        }
        self.is_goal.resize(self.len(), false);
        Ok(first)
    }

    fn number(&mut self, cell: Cell) -> Spot {
        self.spot(cell).unwrap_or_else(|| {
            let index = self.index(cell);
            self.cells.push(cell);
            self.numbers[index] = self.len() as u32;
            self.numbers[index] - 1
        })
    }

    fn index(&self, (x, y): Cell) -> usize {
        y as usize * self.map.floor.width() as usize + x as usize
    }

    /// How many spots there are.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The spot of a cell of the map, if it can be reached.
    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.numbers[self.index(cell)].checked_sub(1)
    }

    /// Where a spot is on the map.
    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot as usize]
    }

    /// The next spot in a direction, unless a wall is there.
    #[inline(always)]
    pub fn step(&self, spot: Spot, direction: Direction) -> Option<Spot> {
        Some(self.neighbours[spot as usize][direction as usize]).filter(|&next| next != WALL)
    }

    /// Whether a spot is marked `G`.
    #[inline]
    pub fn is_goal(&self, spot: Spot) -> bool {
        self.is_goal[spot as usize]
    }

    /// Whether any spot is marked `G`.
    pub fn has_goal(&self) -> bool {
        self.is_goal.contains(&true)
    }

    /// The spots marked `G`.
    pub fn goals(&self) -> impl Iterator<Item = Spot> {
        (0..self.len() as Spot).filter(|&spot| self.is_goal(spot))
    }

    /// The steps from each spot to the nearest of `sources`, or [`FAR`].
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Spot>,
        patience: &Patience,
    ) -> Option<Vec<u32>> {
        let (mut distances, mut queue) = (vec![FAR; self.len()], Vec::with_capacity(self.len()));
        queue.extend(sources);
        queue.iter().for_each(|&source| distances[source as usize] = 0);
        let mut done = 0;
        while let Some(&spot) = queue.get(done) {
            patience.check(done)?;
            for next in self.neighbours[spot as usize] {
                if next != WALL && distances[next as usize] == FAR {
                    distances[next as usize] = distances[spot as usize] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        Some(distances)
    }

    /// The memory that this many results of [`distances`](Self::distances) take, with its queue.
    pub fn distance_bytes(&self, tables: usize) -> usize {
        (tables + 1) * self.len() * size_of::<u32>()
    }

    /// Ranks a spot together with a word of `bits` bits, if that fits in 64.
    pub fn rank_with_bits(&self, bits: u32) -> Option<impl Rank<Value = (u64, [Spot; 1])> + use<>> {
        BitField::new(bits).ok()?.and(MixedRadix::new([self.len() as u64]).ok()?).ok()
    }

    /// The map with its goals, under the pieces that `draw` adds. `spot` says where a state is.
    pub fn look<'a, State: 'a>(
        &'a self,
        spot: fn(&State) -> Spot,
        draw: impl Fn(&State, &mut Scene) + 'a,
    ) -> Look<'a, State> {
        Look::new(draw)
            .on(Map::of(&self.map.floor), move |state| self.cell(spot(state)))
            .with(self.map.cells_of(b'G').map(Piece::goal))
            .told_by(Telling::RouteAndStrip)
    }

    /// Identifies the spots, how they join and which are goals.
    pub fn fingerprint(&self) -> Fingerprint {
        let neighbours = self.neighbours.as_flattened().iter().map(|&spot| spot.into());
        Fingerprint::new("board").numbers(neighbours).numbers(self.goals().map(u64::from))
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.map.bytes() + size_of_val(&self.numbers[..]) + self.len() * SPOT_BYTES
    }
}
