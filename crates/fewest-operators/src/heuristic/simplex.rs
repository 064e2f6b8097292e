//! A dense simplex method for small linear programs. Its work is counted, and its caller checks the result exactly.

use crate::effort::{Effort, Exhausted};

const EPSILON: f64 = 1e-9;

/// The `x ≥ 0` that maximizes `objective · x`, where each row is coefficients and then a limit that is not
/// negative. The program must be bounded.
pub fn maximize(
    mut rows: Vec<Vec<f64>>,
    objective: &[f64],
    effort: &mut Effort,
) -> Result<Vec<f64>, Exhausted> {
    let (width, height) = (objective.len(), rows.len());
    // Slightly different limits keep the method from cycling. A last column has the true ones.
    for (at, row) in rows.iter_mut().enumerate() {
        row.push(row[width]);
        row[width] += 1e-7 * (1.0 + (at as f64 * 0.618).fract());
    }
    rows.push(objective.iter().map(|gain| -gain).chain([0.0; 2]).collect());
    // The variable of each column and of each row. Those from `width` on are slack.
    let (mut columns, mut basis) = (Vec::from_iter(0..width), Vec::from_iter(width..width + height));
    while let Some(column) =
        least((0..width).filter(|&column| rows[height][column] < -EPSILON), |column| rows[height][column])
    {
        let limiting = (0..height).filter(|&row| rows[row][column] > EPSILON);
        let Some(row) = least(limiting, |row| rows[row][width] / rows[row][column]) else { break };
        let mut pivot = std::mem::take(&mut rows[row]);
        let scale = std::mem::replace(&mut pivot[column], 1.0);
        pivot.iter_mut().for_each(|entry| *entry /= scale);
        effort.spend(height / 2)?;
        for other in
            rows.iter_mut().filter(|other| other.get(column).is_some_and(|entry| entry.abs() > EPSILON))
        {
            effort.spend(1 + width / 24)?;
            let factor = std::mem::take(&mut other[column]);
            other.iter_mut().zip(&pivot).for_each(|(entry, by)| *entry -= factor * by);
        }
        rows[row] = pivot;
        std::mem::swap(&mut columns[column], &mut basis[row]);
    }
    let mut solution = vec![0.0; width];
    basis
        .iter()
        .zip(&rows)
        .filter(|&(&variable, _)| variable < width)
        .for_each(|(&variable, row)| solution[variable] = row[width + 1]);
    Ok(solution)
}

fn least(places: impl Iterator<Item = usize>, key: impl Fn(usize) -> f64) -> Option<usize> {
    places.min_by(|&one, &other| key(one).total_cmp(&key(other)))
}

#[test]
fn it_finds_the_best_corner() {
    let rows = vec![vec![1.0, 0.0, 4.0], vec![0.0, 2.0, 12.0], vec![3.0, 2.0, 18.0]];
    let best = maximize(rows, &[3.0, 5.0], &mut Effort::new(1000, &fewest::Limits::default())).unwrap();
    assert!((best[0] - 2.0).abs() < 1e-9 && (best[1] - 6.0).abs() < 1e-9, "{best:?}");
}
