//! A maze without loops, where a wall follower takes every wrong turn on its side.

use fastrand::Rng;

/// Digs depth first between the cells with even coordinates. `side` is at least 3.
pub fn draw(side: usize, rng: &mut Rng) -> Vec<u8> {
    let at = |(x, y): (usize, usize)| y * (side + 1) + x;
    let mut text = format!("{}\n", "#".repeat(side)).repeat(side).into_bytes();
    let mut trail = vec![(0usize, 0usize)];
    text[0] = b'S';
    while let Some(&(x, y)) = trail.last() {
        let mut ways = [(x.wrapping_sub(2), y), (x + 2, y), (x, y.wrapping_sub(2)), (x, y + 2)];
        rng.shuffle(&mut ways);
        match ways.into_iter().find(|&(x, y)| x < side && y < side && text[at((x, y))] == b'#') {
            Some(next) => {
                (text[at(next)], text[at((x, y)).midpoint(at(next))]) = (b'.', b'.');
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    let last = (side - 1) / 2 * 2;
    text[at((last, last))] = b'G';
    text
}
