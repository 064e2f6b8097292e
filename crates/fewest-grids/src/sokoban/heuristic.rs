//! An admissible heuristic for pushes: the minimum matching of boxes to goals.

use foldhash::HashMap;

use super::freeze::FreezeDetector;
use super::level::{Cell, Level};
use super::matching::{Matching, NEVER};
use super::occupancy::Occupancy;
use super::position::Position;
use super::push_distances::PushDistances;

/// Past this many boxes, or boxes times cells, the heuristic sums each box's distance to its nearest goal.
const MOST_MATCHED: usize = 64;
const LARGEST_TABLE: usize = 1 << 19;

pub struct Heuristic<'a> {
    occupancy: Occupancy<'a>,
    freeze: FreezeDetector,
    uses_matching: bool,
    tables: Vec<PushDistances>,
    table_of: HashMap<Vec<Cell>, usize>,
    bytes: usize,
    /// There is a table for each set of frozen boxes. They are cached until they take this much.
    most_bytes: usize,
    /// The frozen boxes last time, and the index of their table.
    last: (Vec<Cell>, Option<usize>),
    matching: Matching,
    rows: Vec<u32>,
}

impl<'a> Heuristic<'a> {
    pub fn new(level: &'a Level, most_bytes: usize) -> Self {
        Self {
            occupancy: Occupancy::new(level),
            freeze: FreezeDetector::new(level),
            uses_matching: level.boxes.len() <= MOST_MATCHED
                && level.boxes.len() * level.len() <= LARGEST_TABLE,
            tables: Vec::new(),
            table_of: HashMap::default(),
            bytes: 0,
            most_bytes,
            last: (Vec::new(), None),
            matching: Matching::default(),
            rows: Vec::new(),
        }
    }

    /// `None` if the position is a deadlock. Every box must be on a live cell.
    pub fn pushes(&mut self, position: Position<&[u64]>) -> Option<u32> {
        // The matching's loops gain from vector instructions.
        fewest::tuned(
            #[inline(always)]
            || self.evaluate(position),
        )
    }

    #[inline(always)]
    fn evaluate(&mut self, position: Position<&[u64]>) -> Option<u32> {
        self.occupancy.load(position);
        let frozen = self.freeze.frozen(&self.occupancy)?;
        let frozen = if self.uses_matching { frozen } else { &[] };
        let table = match self.last.1 {
            Some(table) if self.last.0 == frozen => table,
            _ => {
                frozen.clone_into(&mut self.last.0);
                self.switch_table()
            }
        };
        let (table, frozen) = (&self.tables[table], &self.last.0);
        self.rows.clear();
        self.rows.extend(
            self.occupancy
                .boxes
                .iter()
                .filter(|cell| !frozen.contains(cell))
                .map(|&cell| table.row(cell, position.player())),
        );
        if self.uses_matching {
            return self.matching.min_cost(&table.pushes, &self.rows);
        }
        self.rows
            .iter()
            .map(|&row| {
                Some(u32::from(table.pushes[row as usize])).filter(|&pushes| pushes != u32::from(NEVER))
            })
            .sum()
    }

    #[inline(never)]
    fn switch_table(&mut self) -> usize {
        self.matching.reset();
        let known = self.table_of.get(&self.last.0).copied();
        *self.last.1.insert(known.unwrap_or_else(|| {
            if self.bytes > self.most_bytes {
                (self.tables, self.table_of, self.bytes) = Default::default();
            }
            let table = PushDistances::new(self.occupancy.level, &self.last.0, self.uses_matching);
            self.bytes += table.bytes();
            self.table_of.insert(self.last.0.clone(), self.tables.len());
            self.tables.push(table);
            self.tables.len() - 1
        }))
    }
}
