//! The partition of the tiles into patterns, and the symmetry that gives a second lookup.

use std::cmp::Reverse;

use super::board::Shape;

/// The tiles' goal cells in compact groups of `size`, since nearby tiles interact most. The last group may be
/// smaller, and lies next to the blank's goal cell, where they interact least.
pub fn partition(shape: Shape, blank: usize, size: usize) -> Vec<Vec<usize>> {
    let mut free = Vec::from_iter((0..shape.cells()).filter(|&cell| cell != blank));
    let spread = |one, other| {
        let (one, other) = (shape.column_and_row(one), shape.column_and_row(other));
        one.0.abs_diff(other.0).pow(2) + one.1.abs_diff(other.1).pow(2)
    };
    let mut groups = Vec::new();
    while !free.is_empty() {
        let mut group = Vec::new();
        while group.len() < size && !free.is_empty() {
            free.sort_by_key(|&cell| {
                let spreads = group.iter().map(|&member| spread(member, cell));
                (Reverse(spreads.sum::<usize>()), spread(blank, cell), Reverse(cell))
            });
            group.extend(free.pop());
        }
        groups.push(group);
    }
    groups
}

/// The image of each cell under a reflection that fixes the blank's goal cell, or the identity if there is no
/// such reflection. A reflected board is as far from the goal as the board itself.
pub fn reflection(shape: Shape, blank: usize) -> Vec<usize> {
    let Shape { width, height } = shape;
    let reflect = |(transposes, across, down): (bool, bool, bool)| {
        Vec::from_iter((0..shape.cells()).map(|cell| {
            let (x, y) = shape.column_and_row(cell);
            let (x, y) = (if across { width - 1 - x } else { x }, if down { height - 1 - y } else { y });
            if transposes { x * width + y } else { y * width + x }
        }))
    };
    let ways = [(true, false, false), (true, true, true), (false, true, false), (false, false, true)];
    let mut reflections =
        ways.into_iter().filter(|&(transposes, ..)| !transposes || width == height).map(reflect);
    reflections.find(|cells| cells[blank] == blank).unwrap_or_else(|| reflect((false, false, false)))
}

#[test]
fn the_fifteen_puzzle_falls_into_two_blocks_and_a_row() {
    let mut groups = partition(Shape { width: 4, height: 4 }, 0, 6);
    groups.iter_mut().for_each(|group| group.sort_unstable());
    assert_eq!(groups, [&[6, 7, 10, 11, 14, 15][..], &[4, 5, 8, 9, 12, 13], &[1, 2, 3]]);
}
