//! How many pushes a lone box needs to reach each goal.
//!
//! A box can cut the floor in parts, and the player cannot get from one to another without moving it. So a
//! row of the chart is a box's cell together with the part that the player is in.

use super::level::{Cell, Level, WALL, WAYS, opposite};
use super::matching::NEVER;

pub struct Chart {
    /// A row for each cell and side, with a column for each goal, or just one for the nearest goal.
    pub pushes: Vec<u16>,
    /// When a depth-first search of the floor first came to each cell, from 1.
    times: Vec<u16>,
    /// For a box on each cell, the parts cut off from where that search began, as spans of times. Any
    /// other part is side 0, or if there is none, the first is.
    cut_off: Vec<[(u16, u16); 3]>,
    /// The row for side 0 of each cell. Its other sides follow.
    first_rows: Vec<u32>,
}

impl Chart {
    /// `frozen` boxes count as walls, and their goals as filled.
    pub fn new(level: &Level, frozen: &[Cell], each_goal: bool) -> Self {
        let mut is_wall = vec![false; level.len()];
        frozen.iter().chain(&[WALL]).for_each(|&cell| is_wall[usize::from(cell)] = true);
        let mut chart = Self::sides(level, &is_wall);

        // For each row, the rows that one pull leads to.
        let rows = chart.first_rows[usize::from(level.last_live) + 1] as usize;
        let mut pulls = vec![[u32::MAX; 4]; rows];
        for cell in (1..=level.last_live).filter(|&cell| !is_wall[usize::from(cell)]) {
            for way in WAYS {
                let (to, beyond) = (level.around(cell)[way], level.around(level.around(cell)[way])[way]);
                if level.is_live(to) && !is_wall[usize::from(to)] && !is_wall[usize::from(beyond)] {
                    pulls[chart.row(cell, to) as usize][opposite(way)] = chart.row(to, beyond);
                }
            }
        }

        let goals: Vec<Cell> =
            level.goals.iter().copied().filter(|&goal| !is_wall[usize::from(goal)]).collect();
        let groups: Vec<&[Cell]> = if each_goal { goals.chunks(1).collect() } else { vec![&goals] };
        chart.pushes = vec![NEVER; rows * groups.len()];
        let mut queue = Vec::new();
        for (column, goals) in groups.iter().enumerate() {
            let at = |row: u32| row as usize * groups.len() + column;
            let rows_of =
                |&goal: &Cell| chart.first_rows[usize::from(goal)]..chart.first_rows[usize::from(goal) + 1];
            queue.clear();
            queue.extend(goals.iter().flat_map(rows_of));
            queue.iter().for_each(|&row| chart.pushes[at(row)] = 0);
            let mut next = 0;
            while let Some(&row) = queue.get(next) {
                for pulled in pulls[row as usize].into_iter().filter(|&pulled| pulled != u32::MAX) {
                    if chart.pushes[at(pulled)] == NEVER {
                        chart.pushes[at(pulled)] = (chart.pushes[at(row)] + 1).min(NEVER - 1);
                        queue.push(pulled);
                    }
                }
                next += 1;
            }
        }
        chart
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

    /// Finds the cells that cut the floor, by Hopcroft and Tarjan's method.
    fn sides(level: &Level, is_wall: &[bool]) -> Self {
        let (mut times, mut cut_off) = (vec![0u16; level.len()], vec![[(0, 0); 3]; level.len()]);
        let (mut parts, mut time) = (vec![0u8; level.len()], 0);
        // Each entry is a cell, the next way to try from it, and the earliest time that it leads back to.
        let mut stack: Vec<(Cell, usize, u16)> = Vec::new();
        for root in (1..level.len()).filter(|&cell| !is_wall[cell]) {
            if times[root] == 0 {
                time += 1;
                times[root] = time;
                stack.push((root as Cell, 0, time));
            }
            while let Some((cell, way, earliest)) = stack.last_mut() {
                if let Some(&next) = level.around(*cell).get(*way) {
                    *way += 1;
                    if times[usize::from(next)] != 0 {
                        *earliest = times[usize::from(next)].min(*earliest);
                    } else if !is_wall[usize::from(next)] {
                        time += 1;
                        times[usize::from(next)] = time;
                        stack.push((next, 0, time));
                    }
                    continue;
                }
                let (entered, low) = (times[usize::from(*cell)], *earliest);
                stack.pop();
                let Some((parent, _, earliest)) = stack.last_mut() else { break };
                let parent = usize::from(*parent);
                *earliest = low.min(*earliest);
                if low >= times[parent] && !(parent == root && entered == times[root] + 1) {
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
