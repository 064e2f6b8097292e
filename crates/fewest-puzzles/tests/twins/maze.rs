use std::io::Write;

use fewest_grids::maze::Args;

use crate::compare::Twin;

fn compare(text: &str) {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let at =
        |&(x, y): &(i64, i64)| *rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&b'#');
    let moves = |&(x, y): &(i64, i64)| {
        let steps = [("U", (x, y - 1)), ("D", (x, y + 1)), ("L", (x - 1, y)), ("R", (x + 1, y))];
        steps
            .into_iter()
            .filter(|(_, cell)| at(cell) != b'#')
            .map(|(name, cell)| (name.into(), cell))
            .collect()
    };
    let start = text.lines().zip(0..).find_map(|(row, y)| Some((row.find('S')? as i64, y))).unwrap();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let twin = Twin { start, moves: &moves, is_goal: &|cell| at(cell) == b'G' };
    twin.compare::<Args>(&[file.path().display().to_string()]);
}

fn random_map(random: &mut fastrand::Rng, widths: &[usize], goals: usize) -> String {
    let mut cells: Vec<char> =
        (0..widths.iter().sum()).map(|_| ['#', '.', '.', '.', ' '][random.usize(..5)]).collect();
    cells.iter_mut().take(goals + 1).for_each(|cell| *cell = 'G');
    cells[0] = 'S';
    random.shuffle(&mut cells);
    let mut cells = cells.into_iter();
    widths.iter().map(|&width| cells.by_ref().take(width).chain(['\n']).collect::<String>()).collect()
}

#[test]
fn maps_of_every_shape() {
    let mut random = fastrand::Rng::with_seed(1);
    let sides = [1, 2, 7, 8, 9, 63, 64, 65, 128, 130];
    for (width, height) in sides.into_iter().flat_map(|width| [1, 2, 8, 17, 65].map(|height| (width, height)))
    {
        if width * height > 1 {
            compare(&random_map(&mut random, &vec![width; height], 1));
        }
    }
}

#[test]
fn ragged_maps_with_many_goals() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let widths: Vec<usize> = (0..random.usize(1..20)).map(|_| random.usize(2..80)).collect();
        let goals = random.usize(1..30);
        compare(&random_map(&mut random, &widths, goals));
    }
}

#[test]
fn no_step_wraps_round_a_row_or_crosses_an_empty_one() {
    for width in [4, 8, 64] {
        let (floor, walls) = (".".repeat(width - 2), "#".repeat(width - 1));
        compare(&format!("#{floor}S\nG{walls}\n"));
        compare(&format!("#{floor}G\nS{walls}\n"));
    }
    compare("S.\n\n.G\n");
}
