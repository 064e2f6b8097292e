//! The open cells that a piece can reach, numbered without gaps.

use fewest::pack::Fields;
use fewest::rank::{BitField, MixedRadix, Rank};
use fewest::{DenseGraph, DistanceField, Fingerprint, Limits};
use fewest_puzzle::Request;
use fewest_puzzle::input::InputError;
use fewest_puzzle::look::{Look, Map, Piece, Presentation, Question, Scene};

use super::{Cell, Direction, TextMap};

/// The number of an open cell.
pub type CellId = u32;

/// Few enough that the length of a tour of all the tabled coins fits in 31 bits.
const MOST_IDS: usize = 1 << 26;
const WALL: CellId = CellId::MAX;
const CELL_BYTES: usize = size_of::<(Cell, [CellId; 4])>() + size_of::<bool>();

/// A map for puzzles whose state is more than a cell. Leaving the walls unnumbered makes their ranks denser.
pub struct Board {
    /// The whole map, unreachable cells included, for pictures.
    pub map: TextMap,
    /// For each cell of the map, row by row: its id plus 1, or 0.
    numbers: Vec<u32>,
    cells: Vec<Cell>,
    /// In the order of [`Direction::ALL`].
    neighbours: Vec<[CellId; 4]>,
    is_goal: Vec<bool>,
}

impl Board {
    /// The `start` given to [`new`](Self::new).
    pub const START: CellId = 0;

    /// Numbers the cells that can be reached from `start`, nearest first. Those marked `G` are goals.
    pub fn new(map: TextMap, start: Cell, request: &Request) -> Result<Self, InputError> {
        let area = map.floor.width() as usize * map.floor.height() as usize;
        request.afford(map.bytes() + area * size_of::<u32>())?;
        let numbers = bytemuck::try_zeroed_vec(area).map_err(|()| InputError::out_of_memory())?;
        let mut board = Self { map, numbers, cells: Vec::new(), neighbours: Vec::new(), is_goal: Vec::new() };
        board.extend(start, request)?;
        for cell in board.map.cells_of(b'G') {
            if let Some(goal) = board.id_of(cell) {
                board.is_goal[goal as usize] = true;
            }
        }
        Ok(board)
    }

    /// Adds the cells that can be reached from `start`, if they are new, and returns its id.
    pub fn extend(&mut self, start: Cell, request: &Request) -> Result<CellId, InputError> {
        let first = self.number(start);
        while let Some(&cell) = self.cells.get(self.neighbours.len()) {
            let reserved = self.cells.try_reserve(4).and_then(|()| self.neighbours.try_reserve(1));
            reserved.map_err(|_| InputError::out_of_memory())?;
            let around = Direction::ALL.map(|direction| direction.step(cell));
            let around =
                around.map(|next| if self.map.floor.is_open(next) { self.number(next) } else { WALL });
            self.neighbours.push(around);
            request.afford(self.bytes())?;
            if self.len() > MOST_IDS {
                return Err(InputError::new(format!("more than {MOST_IDS} cells can be reached")));
            }
        }
        self.is_goal.resize(self.len(), false);
        Ok(first)
    }

    fn number(&mut self, cell: Cell) -> CellId {
        self.id_of(cell).unwrap_or_else(|| {
            let index = self.index(cell);
            self.cells.push(cell);
            self.numbers[index] = self.len() as u32;
            self.numbers[index] - 1
        })
    }

    fn index(&self, (x, y): Cell) -> usize {
        y as usize * self.map.floor.width() as usize + x as usize
    }

    /// How many cells are numbered.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The id of a cell of the map, if it can be reached.
    pub fn id_of(&self, cell: Cell) -> Option<CellId> {
        self.numbers[self.index(cell)].checked_sub(1)
    }

    /// Where a numbered cell is on the map.
    #[inline]
    pub fn cell(&self, id: CellId) -> Cell {
        self.cells[id as usize]
    }

    /// The next cell in a direction, unless a wall is there.
    #[inline(always)]
    pub fn step(&self, id: CellId, direction: Direction) -> Option<CellId> {
        Some(self.neighbours[id as usize][direction as usize]).filter(|&next| next != WALL)
    }

    /// Whether a cell is marked `G`.
    #[inline]
    pub fn is_goal(&self, id: CellId) -> bool {
        self.is_goal[id as usize]
    }

    /// Whether any numbered cell is marked `G`.
    pub fn has_goal(&self) -> bool {
        self.is_goal.contains(&true)
    }

    /// The numbered cells marked `G`.
    pub fn goals(&self) -> impl Iterator<Item = CellId> {
        (0..self.len() as CellId).filter(|&id| self.is_goal(id))
    }

    /// The steps from each cell to the nearest of `sources`. `None` if a limit is reached.
    pub fn distances(&self, sources: impl IntoIterator<Item = CellId>, limits: &Limits) -> Option<Vec<u32>> {
        let mut field = DistanceField::new(self.len()).ok()?;
        field.fill(self, sources, limits).ok()?;
        Some(field.into_labels())
    }

    /// The memory that this many results of [`distances`](Self::distances) take, while the last is computed.
    pub fn distance_bytes(&self, tables: usize) -> usize {
        self.len() * ((tables - 1) * size_of::<u32>() + DistanceField::BYTES_PER_NODE)
    }

    /// Ranks a word of `bits` bits together with a cell, if that fits in 64.
    pub fn rank_with_bits(&self, bits: u32) -> Option<impl Rank<Value = (u64, [CellId; 1])> + use<>> {
        BitField::new(bits).ok()?.and(MixedRadix::new([self.len() as u64]).ok()?).ok()
    }

    /// Packs the low and high words of up to 128 `bits`, and a cell. It serves where there is no rank.
    pub fn pack_with_bits(&self, bits: u32) -> Fields<[u64; 3]> {
        let largest = !u128::MAX.unbounded_shl(bits);
        Fields::new([largest as u64, (largest >> 64) as u64, self.len() as u64 - 1])
            .expect("a digit of 64 bits holds any value")
    }

    /// The map's size, with a `goal` in words.
    pub fn question(&self, goal: impl Into<String>) -> Question {
        Question::new(format!("A map of {} × {}.", self.map.floor.width(), self.map.floor.height()), goal)
    }

    /// The map with its goals, under the pieces that `draw` adds. `position` says where a state is.
    pub fn look<'a, State: 'a>(
        &'a self,
        position: fn(&State) -> CellId,
        draw: impl Fn(&State, &mut Scene) + 'a,
    ) -> Look<'a, State> {
        Look::new(draw)
            .on(Map::of(&self.map.floor), move |state| self.cell(position(state)))
            .with(self.map.cells_of(b'G').map(Piece::goal))
            .presented_as(Presentation::RouteAndStrip)
    }

    /// Identifies the cells, how they join and which are goals.
    pub fn fingerprint(&self) -> Fingerprint {
        let neighbours = self.neighbours.as_flattened().iter().map(|&id| id.into());
        Fingerprint::new("board").numbers(neighbours).numbers(self.goals().map(u64::from))
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.map.bytes() + size_of_val(&self.numbers[..]) + self.len() * CELL_BYTES
    }
}

impl DenseGraph for Board {
    #[inline(always)]
    fn neighbours(&self, node: CellId) -> impl IntoIterator<Item = CellId> {
        self.neighbours[node as usize].map(|next| std::hint::select_unpredictable(next == WALL, node, next))
    }
}
