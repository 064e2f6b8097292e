//! Joins cells into blocks, and follows each block from one state to the next.

use std::collections::BTreeMap;

use fewest_puzzle::look::{Ink, Piece, Scene, Shape};
use fewest_puzzle::{Cell, Direction};
use foldhash::HashMap;

use super::legend::Legend;

/// If more pieces of one kind than this move at once, they are not followed.
const MOST_SLIDING: usize = 100;

/// The characters of pieces, by row and then column.
pub type Cells = BTreeMap<(u32, u32), char>;

/// Pieces of one kind look alike, wherever they are.
type Kind<'a> = (Ink, Shape, &'a str, &'a [Cell]);

/// A piece for each group of touching cells with the same character.
pub fn blocks(mut cells: Cells, legend: &Legend<'_>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(((y, x), character)) = cells.pop_first() {
        let (mut block, mut next) = (vec![(x, y)], 0);
        while let Some(&cell) = block.get(next).filter(|_| !legend.is_apart(character)) {
            for (x, y) in Direction::ALL.map(|direction| direction.step(cell)) {
                if cells.get(&(y, x)) == Some(&character) {
                    cells.remove(&(y, x));
                    block.push((x, y));
                }
            }
            next += 1;
        }
        block.sort_unstable_by_key(|&(x, y)| (y, x));
        pieces.push(legend.piece(character, block));
    }
    pieces
}

/// Adds `pieces` as the last of a scene, each at the index of the piece of the state before that it seems to be.
///
/// A piece that stands still is itself. If as many of a kind leave their places as arrive at new ones, they slide,
/// each from the nearest. Any others vanish or appear.
pub fn add_following(scene: &mut Scene, pieces: Vec<Piece>) {
    let before = scene.before().get(scene.pieces().len()..).unwrap_or_default();
    let mut free = (0..).filter(|&slot| before.get(slot).is_none_or(|piece| piece.shape == Shape::Nothing));
    let slots = origins(before, &pieces).into_iter().filter_map(|origin| origin.or_else(|| free.next()));
    let mut placed = BTreeMap::from_iter(slots.zip(pieces));
    let count = placed.last_key_value().map_or(0, |(slot, _)| slot + 1);
    for slot in 0..count {
        scene.add(placed.remove(&slot).unwrap_or_else(|| Piece::at((0, 0), Shape::Nothing, Ink::Plain)));
    }
}

/// For each of `pieces`, its index in `before`.
fn origins(before: &[Piece], pieces: &[Piece]) -> Vec<Option<usize>> {
    let place = |piece| (kind(piece), piece.corner.map(f64::to_bits));
    let mut unclaimed = HashMap::from_iter(before.iter().map(place).zip(0..));
    let mut origins = Vec::from_iter(pieces.iter().map(|piece| unclaimed.remove(&place(piece))));
    let mut movers = HashMap::<Kind<'_>, [Vec<usize>; 2]>::default();
    unclaimed.into_iter().for_each(|((kind, _), slot)| movers.entry(kind).or_default()[0].push(slot));
    for index in (0..pieces.len()).filter(|&index| origins[index].is_none()) {
        movers.entry(kind(&pieces[index])).or_default()[1].push(index);
    }
    for [mut left, arrived] in movers.into_values() {
        if left.len() == arrived.len() && left.len() <= MOST_SLIDING {
            for index in arrived {
                let [x, y] = pieces[index].corner;
                let gap =
                    |slot: usize| (before[slot].corner[0] - x).abs() + (before[slot].corner[1] - y).abs();
                origins[index] = left.iter().copied().min_by_key(|&slot| (gap(slot) as u64, slot));
                left.retain(|&slot| Some(slot) != origins[index]);
            }
        }
    }
    origins
}

fn kind(piece: &Piece) -> Kind<'_> {
    let letter = if piece.shape == (Shape::Polyomino { is_lettered: false }) { "" } else { &piece.text };
    (piece.ink, piece.shape, letter, &piece.cells)
}
