//! How many pushes a lone box needs to reach each goal.
//!
//! A box on an articulation point splits the floor into components, and the player cannot leave one without
//! moving the box. So a row of the table is a box's cell together with the player's component, or *side*.

use fewest::{DenseGraph, DistanceField, Limits};

use super::level::{Cell, DIRS, Level, WALL, opposite};
use super::matching::NEVER;

pub struct PushDistances {
    /// A row for each cell and side, with a column for each goal, or just one for the nearest goal.
    pub pushes: Vec<u16>,
    /// Each cell's discovery time in a depth-first search of the floor, from 1.
    times: Vec<u16>,
    /// For a box on each cell, sides 1 to 3: the subtrees that it cuts off, each as a first time and a length.
    /// Side 0 is the rest of the floor, or for a root its first subtree.
    cut_off: Vec<[(u16, u16); 3]>,
    /// The row for side 0 of each cell. Its other sides follow.
    first_rows: Vec<u32>,
}

/// For each row, the rows that one pull leads to. A pull that cannot be made leads to the row itself.
struct Pulls(Vec<[u32; 4]>);

impl DenseGraph for Pulls {
    #[inline(always)]
    fn neighbours(&self, row: u32) -> impl IntoIterator<Item = u32> {
        self.0[row as usize]
    }
}

impl PushDistances {
    /// `frozen` boxes count as walls, and their goals as filled. `each_goal` asks for a column for each goal.
    pub fn new(level: &Level, frozen: &[Cell], each_goal: bool) -> Self {
        let mut is_wall = vec![false; level.len()];
        frozen.iter().chain(&[WALL]).for_each(|&cell| is_wall[usize::from(cell)] = true);
        let mut table = Self::sides(level, &is_wall);

        let rows = table.first_rows[usize::from(level.last_live) + 1] as usize;
        let mut pulls = Pulls((0..rows as u32).map(|row| [row; 4]).collect());
        for cell in (1..=level.last_live).filter(|&cell| !is_wall[usize::from(cell)]) {
            for dir in DIRS {
                let (to, beyond) =
                    (level.neighbours(cell)[dir], level.neighbours(level.neighbours(cell)[dir])[dir]);
                if level.is_live(to) && !is_wall[usize::from(to)] && !is_wall[usize::from(beyond)] {
                    pulls.0[table.row(cell, to) as usize][opposite(dir)] = table.row(to, beyond);
                }
            }
        }

        let goals: Vec<Cell> =
            level.goals.iter().copied().filter(|&goal| !is_wall[usize::from(goal)]).collect();
        let groups: Vec<&[Cell]> = if each_goal { goals.chunks(1).collect() } else { vec![&goals] };
        table.pushes = vec![NEVER; rows * groups.len()];
        let mut field = DistanceField::new(rows).expect("a level is small");
        // A table takes milliseconds at most, so the search's own polling is enough.
        let unlimited = Limits::default();
        for (column, goals) in groups.iter().enumerate() {
            let rows_of =
                |&goal: &Cell| table.first_rows[usize::from(goal)]..table.first_rows[usize::from(goal) + 1];
            field.fill(&pulls, goals.iter().flat_map(rows_of), &unlimited).expect("there are no limits");
            for (row, &distance) in table.pushes.chunks_exact_mut(groups.len()).zip(field.labels()) {
                let capped = distance.min(u32::from(NEVER) - 1) as u16;
                row[column] = if distance == DistanceField::UNREACHED { NEVER } else { capped };
            }
        }
        table
    }

    /// The row for a box on a live cell.
    #[inline(always)]
    pub fn row(&self, cell: Cell, player: Cell) -> u32 {
        let time = self.times[usize::from(player)];
        let within = |(first, len): (u16, u16)| u32::from(time.wrapping_sub(first) < len);
        let [one, two, three] = self.cut_off[usize::from(cell)].map(within);
        self.first_rows[usize::from(cell)] + one + 2 * two + 3 * three
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pushes[..]) + self.times.len() * 18 + 200
    }

    /// Finds the articulation points of the floor, by Hopcroft and Tarjan's method.
    fn sides(level: &Level, is_wall: &[bool]) -> Self {
        let (mut times, mut cut_off) = (vec![0u16; level.len()], vec![[(0, 0); 3]; level.len()]);
        let (mut parts, mut time) = (vec![0u8; level.len()], 0);
        // Each entry is a cell, the next direction to try from it, and its low-link.
        let mut stack: Vec<(Cell, usize, u16)> = Vec::new();
        for root in (1..level.len()).filter(|&cell| !is_wall[cell]) {
            if times[root] == 0 {
                time += 1;
                times[root] = time;
                stack.push((root as Cell, 0, time));
            }
            while let Some((cell, dir, low)) = stack.last_mut() {
                if let Some(&next) = level.neighbours(*cell).get(*dir) {
                    *dir += 1;
                    if times[usize::from(next)] != 0 {
                        *low = times[usize::from(next)].min(*low);
                    } else if !is_wall[usize::from(next)] {
                        time += 1;
                        times[usize::from(next)] = time;
                        stack.push((next, 0, time));
                    }
                    continue;
                }
                let (entered, child_low) = (times[usize::from(*cell)], *low);
                stack.pop();
                let Some((parent, _, low)) = stack.last_mut() else { break };
                let parent = usize::from(*parent);
                *low = child_low.min(*low);
                if child_low >= times[parent] && !(parent == root && entered == times[root] + 1) {
                    cut_off[parent][usize::from(parts[parent])] = (entered, time + 1 - entered);
                    parts[parent] += 1;
                }
            }
        }
        let mut first_rows = vec![0];
        parts
            .iter()
            .for_each(|&parts| first_rows.push(first_rows[first_rows.len() - 1] + 1 + u32::from(parts)));
        Self { pushes: Vec::new(), times, cut_off, first_rows }
    }
}
