//! Cheapest paths, read from a table.

use super::run::Run;
use super::task::Task;
use crate::algorithm::retrace;
use crate::cost::Cost;
use crate::error::{Abort, TableError};
use crate::kernel::Kernel;
use crate::limits::{Buffer, Monitor};
use crate::outcome::Algorithm;
use crate::table::{Meaning, Reader, Table};

impl<'a, C: Cost> Run<'a, C> {
    /// The backend whose ranks index the table, and the ranks of a path from each start that reaches a goal.
    #[inline(never)]
    pub fn look_up(
        &mut self,
        task: &dyn Task<'a, C>,
        table: &Table,
    ) -> Result<(usize, Vec<Buffer<u64>>), Abort> {
        self.monitor.algorithm = Algorithm::Table;
        let scheme = self.table_scheme(task)?;
        if scheme.fingerprint.to_bytes() != table.header.fingerprint || scheme.count != table.header.ranks {
            return Err(TableError::OtherPuzzle(table.title().into()).into());
        }
        let ((mut kernel, ranks), mut reader, mut paths) =
            (task.ranks(scheme.backend)?, Reader::new(table), Vec::new());
        for (start, rank) in ranks.into_iter().enumerate().filter_map(|(start, rank)| Some((start, rank?))) {
            if reader.entry(rank)? == 0 {
                continue;
            } else if !task.keeps_start(scheme.backend, start) {
                return Err(Abort::ENCODING);
            }
            paths.push(follow(&mut *kernel, (table, &mut reader), rank, &mut self.monitor)?);
        }
        Ok((scheme.backend, paths))
    }
}

/// The ranks from `rank` to a goal.
fn follow(
    kernel: &mut dyn Kernel,
    (table, reader): (&Table, &mut Reader),
    mut rank: u64,
    monitor: &mut Monitor,
) -> Result<Buffer<u64>, Abort> {
    let (mut path, mut neighbours) = (Buffer::new(&monitor.budget), Vec::new());
    for _ in 0..table.header.states {
        monitor.states += 1;
        monitor.tick(1).and_then(|()| path.push(rank))?;
        if kernel.first_goal(&[rank])?.is_some() {
            return Ok(path);
        }
        kernel.neighbours(rank, &mut neighbours)?;
        let entry = reader.entry(rank)?;
        let next =
            match table.header.meaning {
                Meaning::Marks => retrace::nearer_neighbour(&neighbours, entry as u8, &mut |rank| {
                    Ok(reader.entry(rank)? as u8)
                })?,
                Meaning::Moves => entry
                    .checked_sub(Meaning::FIRST_MOVE)
                    .and_then(|place| *neighbours.get(place as usize)?),
            };
        rank = next.ok_or(TableError::Damaged)?;
    }
    Err(TableError::Damaged.into())
}
