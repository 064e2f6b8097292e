//! A lower bound on the pushes still needed.

use foldhash::HashMap;

use super::chart::Chart;
use super::freeze::Freezer;
use super::level::{Cell, Level};
use super::matching::{Matching, NEVER};
use super::position::{Position, Words};
use super::room::Room;

/// Past this many boxes, or boxes times cells, each box just heads for its nearest goal.
const MOST_MATCHED: usize = 64;
const LARGEST_CHART: usize = 1 << 19;

pub struct Bound<'a> {
    room: Room<'a>,
    freezer: Freezer,
    matches: bool,
    charts: Vec<Chart>,
    chart_of: HashMap<Vec<Cell>, usize>,
    bytes: usize,
    /// Charts for sets of frozen boxes are kept until they take this much, and then made again as needed.
    most_bytes: usize,
    /// The frozen boxes last time, and their chart.
    last: (Vec<Cell>, Option<usize>),
    matching: Matching,
    rows: Vec<u32>,
}

impl<'a> Bound<'a> {
    pub fn new(level: &'a Level, most_bytes: usize) -> Self {
        Self {
            room: Room::new(level),
            freezer: Freezer::new(level),
            matches: level.boxes.len() <= MOST_MATCHED && level.boxes.len() * level.len() <= LARGEST_CHART,
            charts: Vec::new(),
            chart_of: HashMap::default(),
            bytes: 0,
            most_bytes,
            last: (Vec::new(), None),
            matching: Matching::default(),
            rows: Vec::new(),
        }
    }

    /// `None` if the position is lost. Every box must be on a live cell.
    #[inline(always)]
    pub fn pushes(&mut self, position: &Position<impl Words>) -> Option<u32> {
        self.room.arrange(position);
        let frozen = self.freezer.frozen(&self.room)?;
        let frozen = if self.matches { frozen } else { &[] };
        let chart = match self.last.1 {
            Some(chart) if self.last.0 == frozen => chart,
            _ => {
                frozen.clone_into(&mut self.last.0);
                self.change_chart()
            }
        };
        let (chart, frozen) = (&self.charts[chart], &self.last.0);
        self.rows.clear();
        self.rows.extend(
            self.room
                .boxes
                .iter()
                .filter(|cell| !frozen.contains(cell))
                .map(|&cell| chart.row(cell, position.player())),
        );
        if self.matches {
            return self.matching.least(&chart.pushes, &self.rows);
        }
        self.rows
            .iter()
            .map(|&row| {
                Some(u32::from(chart.pushes[row as usize])).filter(|&pushes| pushes != u32::from(NEVER))
            })
            .sum()
    }

    #[inline(never)]
    fn change_chart(&mut self) -> usize {
        self.matching.forget();
        let known = self.chart_of.get(&self.last.0).copied();
        *self.last.1.insert(known.unwrap_or_else(|| {
            if self.bytes > self.most_bytes {
                (self.charts, self.chart_of, self.bytes) = Default::default();
            }
            let chart = Chart::new(self.room.level, &self.last.0, self.matches);
            self.bytes += chart.bytes();
            self.chart_of.insert(self.last.0.clone(), self.charts.len());
            self.charts.push(chart);
            self.charts.len() - 1
        }))
    }
}
