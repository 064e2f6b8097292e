//! One level: its floor as a graph of cells, with the boxes, the goals and the player.

use fewest::Fingerprint;
use fewest_puzzle::Reading;
use fewest_puzzle::input::InputError;

use crate::grid::Direction;

/// A floor cell, numbered from 1.
pub type Cell = u16;
/// Stands for every wall. All its neighbours are walls too.
pub const WALL: Cell = 0;

/// The most rows, and the most columns.
pub const LONGEST_SIDE: usize = 255;

/// Expanding one position takes time and memory in proportion to this product, and limits are checked only between positions.
const MOST_BOXES_TIMES_CELLS: usize = 1 << 25;

/// An index into [`Direction::ALL`].
pub type Dir = usize;
pub const DIRS: [Dir; 4] = [0, 1, 2, 3];

#[inline(always)]
pub fn opposite(dir: Dir) -> Dir {
    dir ^ 1
}

/// A row of a level, in the characters `# @+$*.`, and the line it is on.
pub struct Row {
    pub line: u64,
    pub squares: Vec<u8>,
}

/// Only the cells that the player could reach if there were no boxes are kept. The rest is decoration.
pub struct Level {
    neighbours: Vec<[Cell; 4]>,
    pulls: Vec<[(Cell, Cell); 4]>,
    /// The column and row of each cell.
    pub places: Vec<(u8, u8)>,
    /// The cells up to this one are those that a lone box can cross on its way from a box's start to a goal.
    pub last_live: Cell,
    is_goal: Vec<bool>,
    is_start: Vec<bool>,
    pub goals: Vec<Cell>,
    pub boxes: Vec<Cell>,
    pub player: Cell,
    /// How its collection was read.
    pub reading: Option<Reading>,
}

impl Level {
    pub fn fingerprint(&self) -> Fingerprint {
        let lists = [self.neighbours.as_flattened(), &self.goals, &self.boxes];
        lists.into_iter().fold(Fingerprint::new("level"), |whole, cells| {
            whole.numbers(cells.iter().map(|&cell| cell.into()))
        })
    }

    /// `rows` must not be empty, nor pass [`LONGEST_SIDE`] either way.
    pub fn new(rows: &[Row], needs_goals: bool) -> Result<Self, InputError> {
        let square = |(x, y): (u8, u8)| {
            *rows.get(usize::from(y)).and_then(|row| row.squares.get(usize::from(x))).unwrap_or(&b'#')
        };
        let width = rows.iter().map(|row| row.squares.len()).max().unwrap_or(0);
        let index = |(x, y): (u8, u8)| usize::from(y) * width + usize::from(x);
        let beside = |(x, y): (u8, u8), dir: Dir| {
            let (x, y) = Direction::ALL[dir].step((x.into(), y.into()));
            Some((x.try_into().ok()?, y.try_into().ok()?)).filter(|&place| square(place) != b'#')
        };
        let flood_fill = |mut places: Vec<(u8, u8)>, allowed: &dyn Fn((u8, u8), Dir) -> bool| {
            let (mut met, mut next) = (vec![false; width * rows.len()], 0);
            places.iter().for_each(|&place| met[index(place)] = true);
            while let Some(&place) = places.get(next) {
                let onward =
                    DIRS.into_iter().filter_map(|dir| beside(place, dir).filter(|&to| allowed(to, dir)));
                places.extend(onward.filter(|&to| !std::mem::replace(&mut met[index(to)], true)));
                next += 1;
            }
            (places, met)
        };

        let player = find_player(rows)?;
        let (floor, _) = flood_fill(vec![player], &|_, _| true);
        let marked = |floor: &[(u8, u8)], marks: &[u8]| {
            floor.iter().copied().filter(|&place| marks.contains(&square(place))).collect::<Vec<_>>()
        };
        // A box can be pulled away from a goal wherever the player can stand beyond it.
        let (live, is_live) = flood_fill(marked(&floor, b".*+"), &|to, dir| beside(to, dir).is_some());
        let (_, is_visited) = flood_fill(marked(&floor, b"$*"), &|to, dir| {
            is_live[index(to)]
                && beside(to, opposite(dir)).and_then(|from| beside(from, opposite(dir))).is_some()
        });
        // Nearest to the goals first: trying pushes in this order takes one box to its goal before the next one moves.
        let is_useful = |place: &(u8, u8)| is_live[index(*place)] && is_visited[index(*place)];
        let useful: Vec<_> = live.into_iter().filter(is_useful).collect();
        let dead = floor.into_iter().filter(|place| !is_useful(place));
        let floor: Vec<_> = useful.iter().copied().chain(dead).collect();

        let mut numbers = vec![WALL; is_live.len()];
        floor.iter().zip(1..=Cell::MAX).for_each(|(&place, cell)| numbers[index(place)] = cell);
        let cells =
            |marks| marked(&floor, marks).into_iter().map(|place| numbers[index(place)]).collect::<Vec<_>>();
        let (boxes, goals) = (cells(b"$*"), cells(b".*+"));
        let refuse = |cause: String| Err(InputError::new(cause).at_line(rows[0].line));
        let (box_count, goal_count, cell_count) = (boxes.len(), goals.len(), floor.len());
        if needs_goals && box_count != goal_count {
            return refuse(format!(
                "boxes and goals must be equal in number, but the player can get to {box_count} and {goal_count}"
            ));
        } else if box_count * cell_count > MOST_BOXES_TIMES_CELLS {
            return refuse(format!(
                "{box_count} boxes on {cell_count} cells are too many: their product may be at most {MOST_BOXES_TIMES_CELLS}"
            ));
        }
        let around =
            |&place: &(u8, u8)| DIRS.map(|dir| beside(place, dir).map_or(WALL, |to| numbers[index(to)]));
        let flags = |cells: &[Cell]| {
            let mut flags = vec![false; floor.len() + 1];
            cells.iter().for_each(|&cell| flags[usize::from(cell)] = true);
            flags
        };
        let neighbours = Vec::from_iter([[WALL; 4]].into_iter().chain(floor.iter().map(around)));
        let pull = |to: Cell, dir: Dir| {
            (to, if usize::from(to) <= useful.len() { neighbours[usize::from(to)][dir] } else { WALL })
        };
        Ok(Self {
            pulls: neighbours.iter().map(|around| DIRS.map(|dir| pull(around[dir], dir))).collect(),
            neighbours,
            places: [(0, 0)].into_iter().chain(floor.iter().copied()).collect(),
            last_live: useful.len() as Cell,
            player: numbers[index(player)],
            is_goal: flags(&goals),
            is_start: flags(&boxes),
            goals,
            boxes,
            reading: None,
        })
    }

    /// The length of a table with an entry for each cell and for [`WALL`].
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    #[inline(always)]
    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.neighbours[usize::from(cell)]
    }

    /// For each direction, where a pull takes the box on `cell`, and the player. That is a wall if the box's cell
    /// would not be live.
    #[inline(always)]
    pub fn pulls(&self, cell: Cell) -> &[(Cell, Cell); 4] {
        &self.pulls[usize::from(cell)]
    }

    #[inline(always)]
    pub fn is_live(&self, cell: Cell) -> bool {
        cell.wrapping_sub(1) < self.last_live
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.is_goal[usize::from(cell)]
    }

    pub fn last_cell(&self) -> Cell {
        (self.len() - 1) as Cell
    }

    /// The last cell that is live, or has a box or a goal. If it is not live, the level is unsolvable.
    pub fn last_used(&self) -> Cell {
        self.boxes.iter().chain(&self.goals).fold(self.last_live, |last, &cell| last.max(cell))
    }

    /// Whether a box starts there.
    #[inline(always)]
    pub fn is_start(&self, cell: Cell) -> bool {
        self.is_start[usize::from(cell)]
    }

    pub fn bytes(&self) -> usize {
        self.len() * 28 + self.boxes.len() * 4
    }
}

fn find_player(rows: &[Row]) -> Result<(u8, u8), InputError> {
    let mut players = rows.iter().zip(0..=u8::MAX).flat_map(|(row, y)| {
        let marked = row.squares.iter().enumerate().filter(|(_, square)| b"@+".contains(square));
        marked.map(move |(x, _)| ((x as u8, y), row.line))
    });
    match (players.next(), players.next()) {
        (Some((place, _)), None) => Ok(place),
        (None, _) => {
            Err(InputError::new("the level has no player: mark one with @, or + on a goal")
                .at_line(rows[0].line))
        }
        (_, Some((_, line))) => {
            Err(InputError::new("the level has a second player; is a blank line missing between two levels?")
                .at_line(line))
        }
    }
}
