//! Cells that are joined into one rounded shape, drawn about the middle of their rectangle.

use fewest_puzzle::Cell;
use fewest_puzzle::look::{Ink, Piece};

use super::markup::{FAINT, trim};

const RADIUS: f64 = 0.14;
/// The path lies this far inside the cells. Its stroke rounds it, and leaves a gap between neighbours.
const INSET: f64 = RADIUS + 0.05;

pub fn polyomino(piece: &Piece) -> String {
    let has = |(x, y): Cell| piece.cells.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok();
    let joined_below = Vec::from_iter(piece.cells.iter().copied().filter(|&(x, y)| has((x, y + 1))));
    let path = bands(piece, &piece.cells, INSET, 1.0 - 2.0 * INSET)
        + &bands(piece, &joined_below, 1.0 - INSET, 2.0 * INSET);
    let shape = |radius: f64, attributes| {
        let width = trim(2.0 * radius);
        format!(
            r#"<path d="{path}" fill="currentColor" stroke="currentColor" stroke-width="{width}" stroke-linejoin="round" {attributes}/>"#
        )
    };
    // Near black or white, it could be lost on the floor.
    let needs_edge = matches!(piece.ink, Ink::Paint(paint) if !(0.2..0.9).contains(&paint.luma()));
    if needs_edge { shape(RADIUS, FAINT) + &shape(RADIUS - 0.03, "") } else { shape(RADIUS, "") }
}

/// The middle of a rectangle, or else of the cell that is nearest to it.
pub fn label_point(piece: &Piece) -> [f64; 2] {
    if piece.cells.len() as f64 == piece.size[0] * piece.size[1] {
        return [0.0; 2];
    }
    let middles = piece.cells.iter().map(|&cell| corner(piece, cell).map(|along| along + 0.5));
    middles.min_by(|one, other| one[0].hypot(one[1]).total_cmp(&other[0].hypot(other[1]))).unwrap_or_default()
}

/// A rectangle along each run of `cells`, which begins `below` the top of their row.
fn bands(piece: &Piece, cells: &[Cell], below: f64, height: f64) -> String {
    let band = |run: &[Cell]| {
        let [x, y] = corner(piece, run[0]);
        let [x, y, width, height] = [x + INSET, y + below, run.len() as f64 - 2.0 * INSET, height].map(trim);
        format!("M{x} {y}h{width}v{height}h-{width}z")
    };
    cells.chunk_by(|&(x, y), &next| next == (x + 1, y)).map(band).collect()
}

fn corner(piece: &Piece, (x, y): Cell) -> [f64; 2] {
    [f64::from(x) - piece.size[0] / 2.0, f64::from(y) - piece.size[1] / 2.0]
}
