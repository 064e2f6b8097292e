//! Random Sokoban levels.

use fastrand::Rng;

/// Eight by eight cells inside a wall, a fifth of them walls. Four boxes are pulled off their goals at random.
pub fn draw(rng: &mut Rng) -> Vec<u8> {
    const STRIDE: usize = 11;
    loop {
        let mut text = b"##########\n".repeat(10);
        let inside = (1..9).flat_map(|y| (1..9).map(move |x| y * STRIDE + x));
        let mut floor: Vec<usize> = inside.filter(|_| rng.u8(..5) > 0).collect();
        rng.shuffle(&mut floor);
        let (mut player, goals, mut boxes) = (floor[4], &floor[..4], floor[..4].to_vec());
        for _ in 0..2000 {
            let step = [1, -1, STRIDE as isize, -(STRIDE as isize)][rng.usize(..4)];
            let (ahead, behind) = (player.wrapping_add_signed(step), player.wrapping_add_signed(-step));
            if floor.contains(&ahead) && !boxes.contains(&ahead) {
                boxes.iter_mut().filter(|cell| **cell == behind).for_each(|cell| *cell = player);
                player = ahead;
            }
        }
        if boxes.iter().any(|cell| goals.contains(cell)) {
            continue;
        }
        floor.iter().for_each(|&cell| text[cell] = if goals.contains(&cell) { b'.' } else { b' ' });
        boxes.iter().for_each(|&cell| text[cell] = b'$');
        text[player] = if goals.contains(&player) { b'+' } else { b'@' };
        text.push(b'\n');
        return text;
    }
}
