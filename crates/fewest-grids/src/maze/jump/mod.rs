//! Jump point search, for the many queries of a scenario.
//!
//! Some shortest walk between any two cells bends only at the corners of walls, which are the jump points. So a search
//! need only jump between those that are in sight of each other. The jumps are found once for all queries, which gives the
//! subgoal graph of Uras, Koenig and Hernández (2013).

mod scan;
mod search;

use fewest::{Floor, Limits};
use fewest_puzzle::{Request, pages};
use foldhash::HashMap;

use self::scan::Scanner;
use self::search::JumpSpace;
use super::connectivity::Connectivity;
use crate::grid::Cell;
use crate::grid::landmarks::{self, Selection};

pub const LANDMARKS: usize = 16;
/// The memory for each jump point, without its jumps. A hash table may be half empty.
const POINT_BYTES: usize = 2 * size_of::<(Cell, u32)>() + 2 * size_of::<Cell>() + size_of::<usize>();
/// Whole numbers up to this are exact as floats, and so are their sums.
const FARTHEST: f64 = (1u64 << 52) as f64;

/// Lengths are kept as floats, which have vector instructions for their maximum on every processor.
type Row = landmarks::Row<f64, LANDMARKS>;

pub struct JumpGraph<'a> {
    scanner: Scanner<'a>,
    /// The lengths of one step along a line and of one across a square, in the units of the maze's costs.
    straight: u64,
    diagonal: u64,
    /// The jump points. Those that are near each other have nearby numbers.
    cells: Vec<Cell>,
    numbers: HashMap<Cell, u32>,
    /// Where the jumps of each begin, and where the last one's end.
    firsts: Vec<usize>,
    jumps: Vec<u32>,
    /// Empty until they are added.
    landmarks: Vec<Row>,
    bytes: usize,
}

impl<'a> JumpGraph<'a> {
    /// `None` if a limit is reached, or if it would take over half the memory.
    pub fn new<C: Connectivity>(floor: &'a Floor, request: &Request) -> Option<Self> {
        let [straight, diagonal] = [0, 1].map(|rows| C::open_distance(1, rows).into() as u64);
        request.limits().scope(|| Self::build(floor, straight, diagonal, request.memory / 2))
    }

    fn build(floor: &'a Floor, straight: u64, diagonal: u64, room: usize) -> Option<Self> {
        let (mut cells, mut bytes) =
            (Vec::new(), Some(Scanner::bytes(floor)).filter(|&bytes| bytes <= room)?);
        let scanner = Scanner::new(floor, diagonal < 2 * straight, |cell| {
            bytes += POINT_BYTES;
            (bytes <= room).then(|| cells.push(cell))
        })?;
        cells.sort_by_cached_key(|&cell| morton_code(cell));
        let numbers = HashMap::from_iter(cells.iter().copied().zip(0..));
        let (limits, mut firsts, mut jumps) = (Limits::current(), vec![0], Vec::new());
        for some in cells.chunks(64) {
            for &cell in some {
                scanner.scan(cell, |to| jumps.push(numbers[&to]));
                firsts.push(jumps.len());
            }
            limits.check().ok().filter(|()| bytes + 2 * size_of_val(&*jumps) <= room)?;
        }
        jumps.shrink_to_fit();
        bytes += size_of_val(&*jumps);
        Some(Self {
            scanner,
            straight,
            diagonal,
            cells,
            numbers,
            firsts,
            jumps,
            landmarks: Vec::new(),
            bytes,
        })
    }

    pub fn points(&self) -> usize {
        self.cells.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes + size_of_val(&*self.landmarks)
    }

    /// Chooses landmarks among the jump points that `seed` reaches. There are none if those are too few, if a limit is
    /// reached, or if the graph would then take over half the memory. The other half is enough to find them.
    pub fn add_landmarks(&mut self, seed: Cell, request: &Request) {
        let (limits, room) = (request.limits(), request.memory / 2);
        let space = JumpSpace::without_ends(self);
        let measure = |from: u32, distances: &mut [f64]| {
            let search = space.search().within(&limits).memory_limit(room);
            let reach = search.distances([from]).ok()?.complete()?;
            distances.fill(0.0);
            reach.iter().for_each(|(point, length)| distances[point as usize] = FARTHEST.min(length as f64));
            Some(())
        };
        let rows = || {
            let mut distances = pages::zeros(self.points()).ok()?;
            measure(*self.links(seed).first()?, &mut distances)?;
            let farthest = (0..).zip(distances).max_by(|(_, one), (_, other)| one.total_cmp(other))?.0;
            Row::table(self.points(), farthest, Selection::GreatestProduct, &measure)
        };
        let fits = self.bytes + self.points() * Row::BUILD_BYTES <= room;
        self.landmarks = fits.then(rows).flatten().unwrap_or_default();
    }

    /// The jump points by which a shortest walk can begin or end at `cell`, in rising order.
    fn links(&self, cell: Cell) -> Vec<u32> {
        if self.scanner.is_jump_point(cell) {
            return vec![self.numbers[&cell]];
        }
        let mut links = Vec::new();
        self.scanner.scan(cell, |to| links.push(self.numbers[&to]));
        links.sort_unstable();
        links
    }

    /// The length of the way between two cells, if there were no walls.
    #[inline(always)]
    fn length(&self, one: Cell, other: Cell) -> u64 {
        let (columns, rows) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
        // It cannot overflow, since a map has at most 2³¹ cells.
        u64::from(columns.abs_diff(rows)) * self.straight + u64::from(columns.min(rows)) * self.diagonal
    }

    /// The distances to the landmarks from a cell with these links, if it reaches them.
    fn row_of(&self, cell: Cell, links: &[u32]) -> Option<Row> {
        let through = |&link: &u32| {
            let row = self.landmarks.get(link as usize).filter(|row| row.is_reached())?;
            let length = self.length(cell, self.cells[link as usize]) as f64;
            Some(row.0.map(|distance| distance + length))
        };
        let mut least = links.first().and_then(through).map(|_| [FARTHEST; LANDMARKS])?;
        for row in links.iter().filter_map(through) {
            least
                .iter_mut()
                .zip(row)
                .for_each(|(least, other)| *least = if other < *least { other } else { *least });
        }
        Some(landmarks::Row(least))
    }
}

/// The bits of the column and the row, interleaved.
fn morton_code((x, y): Cell) -> u64 {
    let masks = [
        0x0000_FFFF_0000_FFFF,
        0x00FF_00FF_00FF_00FF,
        0x0F0F_0F0F_0F0F_0F0F,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    let spread = |bits: u32| {
        masks
            .iter()
            .zip([16, 8, 4, 2, 1])
            .fold(u64::from(bits), |bits, (mask, by)| (bits | bits << by) & mask)
    };
    spread(x) | spread(y) << 1
}
