use fewest_permutations::sliding::Args;

use crate::compare::{EVERY_METHOD, Twin};

fn slides(board: &[usize], width: usize) -> Vec<(String, Vec<usize>)> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let ways = [
        ("U", blank.checked_sub(width)),
        ("D", Some(blank + width).filter(|&cell| cell < board.len())),
        ("L", blank.checked_sub(1).filter(|_| blank % width > 0)),
        ("R", Some(blank + 1).filter(|cell| cell % width > 0)),
    ];
    let slide = |(name, cell): (&str, Option<usize>)| {
        let mut board = board.to_vec();
        board.swap(blank, cell?);
        Some((name.into(), board))
    };
    ways.into_iter().filter_map(slide).collect()
}

fn with_twin(
    start: &[usize],
    goal: &[usize],
    width: usize,
    test: impl FnOnce(Twin<'_, Vec<usize>>, &[String]),
) {
    let text = |board: &[usize]| {
        String::from_iter(board.chunks(width).map(|row| format!("{row:?}/").replace(['[', ']'], " ")))
    };
    let twin =
        Twin { start: start.to_vec(), moves: &|board| slides(board, width), is_goal: &|board| board == goal };
    test(twin, &[text(start), "--goal".into(), text(goal)]);
}

#[test]
fn any_board_to_any_other() {
    let mut random = fastrand::Rng::with_seed(1);
    let shapes = [(1, 1), (3, 1), (1, 4), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4)];
    for (width, height) in shapes.into_iter().cycle().take(64).chain([(3, 3); 2]) {
        let [mut start, mut goal] = [(); 2].map(|()| Vec::from_iter(0..width * height));
        random.shuffle(&mut start);
        random.shuffle(&mut goal);
        with_twin(&start, &goal, width, |twin, arguments| twin.compare::<Args>(arguments));
    }
}

/// A walk of the blank that never meets itself moves each tile one cell, so no way back is shorter.
#[test]
fn large_boards_retrace_a_walk() {
    for (width, height) in [(4, 4), (17, 1), (5, 4), (5, 5), (13, 2), (6, 6), (20, 20)] {
        let goal = Vec::from_iter(0..width * height);
        let walk =
            "R".repeat(width - 1) + &"D".repeat(height - 1) + &"L".repeat((width - 1) * (height - 1).min(1));
        let step = |board: Vec<usize>, way: char| {
            slides(&board, width).into_iter().find(|(name, _)| name.starts_with(way)).unwrap().1
        };
        let start = walk.chars().fold(goal.clone(), step);
        with_twin(&start, &goal, width, |twin, arguments| twin.compare_cost::<Args>(arguments, walk.len()));
    }
}

/// The packing and the state type change after 16 cells, the rank ends after 20 and the databases after 25.
/// A label needs a second byte after 257.
#[test]
fn every_shape_by_every_method() {
    let mut random = fastrand::Rng::with_seed(2);
    let small = (1..=27).flat_map(|width| (1..=27 / width).map(move |height| (width, height)));
    for (width, height) in small.chain([(8, 4), (11, 3), (16, 16), (257, 1), (2, 129)]) {
        let mut goal = Vec::from_iter(0..width * height);
        random.shuffle(&mut goal);
        let start = (0..5).fold(goal.clone(), |board, _| {
            random.choice(slides(&board, width)).map_or(board, |(_, after)| after)
        });
        with_twin(&start, &goal, width, |twin, arguments| {
            twin.compare_near_goal::<Args>(arguments, &EVERY_METHOD)
        });
    }
}
