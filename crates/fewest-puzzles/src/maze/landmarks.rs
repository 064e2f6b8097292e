//! Lower bounds that the queries of a scenario share.
//!
//! A landmark is a cell whose distance to every other is known. By the triangle inequality, two cells are at
//! least as far apart as their distances to it differ.

use std::marker::PhantomData;

use fewest::rank::Rank;
use fewest::{Floor, prefetch};

use super::gait::Gait;
use super::squares::Squares;
use super::survey::{Scale, Survey};
use crate::Request;
use crate::grid::Cell;
use crate::guide::Patience;
use crate::pages;

const LANDMARKS: usize = 32;
/// This many are written to the rows together, since each pass over them misses the cache.
const BATCH: usize = 4;

/// A cell's distance to each landmark, in one cache line. All are zero if it cannot reach them.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub struct Row([u16; LANDMARKS]);

impl Row {
    pub fn is_reached(&self) -> bool {
        *self != Self::default()
    }
}

pub struct Landmarks<G: Gait> {
    squares: Squares,
    /// By rank.
    rows: Vec<Row>,
    scale: Scale,
    gait: PhantomData<G>,
}

impl<G: Gait> Landmarks<G> {
    pub fn bytes(floor: &Floor) -> usize {
        (Squares::covering(floor).count() as usize).saturating_mul(size_of::<Row>())
    }

    /// Picks and measures landmarks among the cells that `seed` reaches, unless cells or time run out, or
    /// they would take over half the memory. The rest is more than enough for the survey.
    ///
    /// Each is the cell with the greatest product of distances to those before it. That spreads them along
    /// the rim of the map, where they lie behind the most goals.
    pub fn place(floor: &Floor, seed: Cell, limits: &Request) -> Option<Self> {
        if Self::bytes(floor) > limits.memory / 2 {
            return None;
        }
        let (patience, squares) =
            (Patience::new(limits.time_limit, &limits.cancel), Squares::covering(floor));
        let mut survey = Survey::new::<G>(floor)?;
        let (mut rows, mut products) = (Vec::new(), pages::zeros::<f64>(survey.cells()).ok()?);
        pages::reserve(&mut rows, squares.count() as usize).ok()?;
        rows.resize(squares.count() as usize, Row::default());
        let mut batch = pages::zeros::<[u16; BATCH]>(rows.len()).ok()?;

        let mut furthest = (0.0, seed);
        survey.measure(seed, Scale::MOVES, |place, cell, moves| {
            products[place] = 1.0;
            furthest = further(furthest, (moves.into(), cell));
        });
        let fits = |scale: &&Scale| 2.0 * furthest.0 * f64::from(scale.diagonal) <= u16::MAX.into();
        let scale = *G::SCALES.iter().find(fits).unwrap_or(&Scale::MOVES);

        for index in 0..LANDMARKS {
            let (product, landmark) = std::mem::replace(&mut furthest, (0.0, seed));
            if product == 0.0 || patience.is_over() {
                return None;
            }
            survey.measure(landmark, scale, |place, cell, distance| {
                // Capping two distances can only bring them closer, so the bound still holds.
                let capped = distance.min(u16::MAX.into());
                batch[squares.place(cell)][index % BATCH] = capped as u16;
                products[place] *= f64::from(distance);
                furthest = further(furthest, (products[place], cell));
            });
            if index % BATCH == BATCH - 1 {
                rows.iter_mut()
                    .zip(&batch)
                    .for_each(|(row, distances)| row.0.as_chunks_mut().0[index / BATCH] = *distances);
            }
        }
        Some(Self { squares, rows, scale, gait: PhantomData })
    }

    #[inline(always)]
    pub fn row(&self, cell: Cell) -> &Row {
        &self.rows[self.squares.place(cell)]
    }

    /// Starts loading the rows of a cell's neighbours. A search would otherwise spend most of its time waiting for them.
    #[inline(always)]
    pub fn prefetch_around(&self, cell: Cell) {
        for step in G::STEPS {
            prefetch(&self.rows, self.squares.place(step.leads_from(cell)));
        }
    }

    /// A lower bound on the cost between two cells that are connected.
    #[inline(always)]
    pub fn bound(&self, Row(one): &Row, Row(other): &Row) -> G::Cost {
        let mut widest = 0;
        for index in 0..LANDMARKS {
            widest = widest.max(one[index].abs_diff(other[index]));
        }
        G::unscale(widest, self.scale)
    }
}

#[inline(always)]
fn further(best: (f64, Cell), other: (f64, Cell)) -> (f64, Cell) {
    if other.0 > best.0 { other } else { best }
}
