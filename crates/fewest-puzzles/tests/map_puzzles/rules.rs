//! The twins, and the maps they are tried on.

use fastrand::Rng;
use fewest::Method::{self, AStar, Bidirectional, IdaStar};
use fewest_grids::{arrows, breach, coins, mirror, snake};
use fewest_puzzle::Setup;

use crate::compare::Twin;
use crate::picture::{Cell, Picture, STEPS};

const ALL: &[Method] = &[AStar, IdaStar, Bidirectional];
const FORWARD_ONLY: &[Method] = &[AStar, IdaStar];

fn compare_breach(picture: &Picture) {
    let priced = |(name, _, cell)| (name, cell, u32::from(picture.at(cell) == '#'));
    let moves = &|&cell: &Cell| picture.steps(cell).map(priced).collect();
    let is_goal = &|&cell: &Cell| picture.at(cell) == 'G';
    Twin { picture, start: picture.find('S')[0], moves, is_goal, methods: ALL }.compare::<breach::Args>();
}

fn compare_arrows(picture: &Picture) {
    let moves = &|&cell: &Cell| {
        picture
            .steps(cell)
            .map(|(name, arrow, next)| (name, next, u32::from(picture.at(cell) != arrow)))
            .collect()
    };
    let is_goal = &|&(x, y): &Cell| (x + 1, y + 1) == picture.size();
    Twin { picture, start: (0, 0), moves, is_goal, methods: ALL }.compare::<arrows::Args>();
}

fn compare_mirror(picture: &Picture) {
    let moves = &|&(walker, partner): &(Cell, Cell)| {
        let mirror = |(name, next): (char, Cell)| {
            let away = (partner.0 + walker.0 - next.0, partner.1 + walker.1 - next.1);
            (name, (next, if picture.at(away) == '#' { partner } else { away }), 1)
        };
        picture.walks(walker).map(mirror).collect()
    };
    let is_goal = &|&(one, other): &(Cell, Cell)| (one.0 - other.0).abs() + (one.1 - other.1).abs() <= 1;
    let start = (picture.find('S')[0], picture.find('M')[0]);
    Twin { picture, start, moves, is_goal, methods: FORWARD_ONLY }.compare::<mirror::Args>();
}

fn compare_coins(picture: &Picture) {
    let moves = &|(cell, left): &(Cell, Vec<Cell>)| {
        let without = |taken| left.iter().copied().filter(|&coin| coin != taken).collect();
        picture.walks(*cell).map(|(name, next)| (name, (next, without(next)), 1)).collect()
    };
    let is_goal = &|(cell, left): &(Cell, Vec<Cell>)| left.is_empty() && picture.at(*cell) == 'G';
    let start = (picture.find('S')[0], picture.find('$'));
    Twin { picture, start, moves, is_goal, methods: FORWARD_ONLY }.compare::<coins::Args>();
}

fn behind((x, y): Cell) -> [(char, Cell); 4] {
    STEPS.map(|(_, arrow, (dx, dy))| (arrow, (x - dx, y - dy)))
}

pub fn compare_snake(picture: &Picture) {
    let follower =
        |&cell: &Cell| Some(behind(cell).into_iter().find(|&(arrow, from)| picture.at(from) == arrow)?.1);
    let start = std::iter::successors(Some(picture.find('S')[0]), follower).collect();
    let moves = &|body: &Vec<Cell>| {
        let free = picture.walks(body[0]).filter(|(_, head)| !body.contains(head));
        free.map(|(name, head)| (name, [&[head], &body[..body.len() - 1]].concat(), 1)).collect()
    };
    let is_goal = &|body: &Vec<Cell>| picture.at(body[0]) == 'G';
    Twin { picture, start, moves, is_goal, methods: FORWARD_ONLY }.compare::<snake::Args>();
}

/// From open fields to maps that are mostly wall.
fn random_map(rng: &mut Rng, side: usize, marks: &str) -> Picture {
    let ground = rng.choice([".", "#.......", "#.. ", "##...", "##."]).unwrap();
    let size = (rng.usize(3..=side), rng.usize(3..=side));
    Picture::random(rng, size, ground, marks)
}

fn sample<A: Setup + clap::Args>() -> Picture {
    Picture::of(A::SAMPLE.unwrap())
}

#[test]
fn breach() {
    compare_breach(&sample::<breach::Args>());
    for text in ["S#G", "S\n#\nG", "S##.\n#\n###.\n###G", "S.\n\n.G"] {
        compare_breach(&Picture::of(text));
    }
    let rng = &mut Rng::with_seed(1);
    (0..100).for_each(|round| compare_breach(&random_map(rng, 20, ["SG", "SGGG"][round % 2])));
}

#[test]
fn arrows() {
    compare_arrows(&sample::<arrows::Args>());
    let rng = &mut Rng::with_seed(2);
    for size in (1..13).flat_map(|width| (1..13).map(move |height| (width, height))) {
        compare_arrows(&Picture::random(rng, size, "^v<>", ""));
    }
}

#[test]
fn mirror() {
    compare_mirror(&sample::<mirror::Args>());
    let rng = &mut Rng::with_seed(3);
    (0..100).for_each(|_| compare_mirror(&random_map(rng, 9, "SM")));
}

#[test]
fn coins() {
    compare_coins(&sample::<coins::Args>());
    let rng = &mut Rng::with_seed(4);
    for round in 0..100 {
        compare_coins(&random_map(rng, 8, &(["SG", "SGG"][round % 2].to_owned() + &"$".repeat(round % 7))));
    }
}

#[test]
fn more_coins_than_the_table_covers() {
    let rng = &mut Rng::with_seed(5);
    for coins in [21, 64] {
        compare_coins(&Picture::random(rng, (70, 1), ".", &format!("SG{}", "$".repeat(coins))));
    }
}

#[test]
fn snake() {
    compare_snake(&sample::<snake::Args>());
    let rng = &mut Rng::with_seed(6);
    for round in 0..150 {
        let mut picture = random_map(rng, 6, ["SG", "SGG"][round % 2]);
        let mut tail = picture.find('S')[0];
        for _ in 0..round % 9 {
            let free: Vec<_> =
                behind(tail).into_iter().filter(|&(_, cell)| picture.at(cell) == '.').collect();
            if let Some((arrow, cell)) = rng.choice(free) {
                (picture.0[cell.1 as usize][cell.0 as usize], tail) = (arrow, cell);
            }
        }
        compare_snake(&picture);
    }
}

#[test]
fn long_snakes_need_a_loop_longer_than_themselves() {
    for length in [16, 30, 32, 34, 64] {
        for side in [length / 2 - 1, length / 2] {
            let (body, floor, walls) = (">".repeat(length - 1), ".".repeat(side), "#".repeat(length + 1));
            let island = "#".repeat(side - 2);
            let text = format!("G{body}S{floor}\n{walls}.{island}.\n{walls}{floor}");
            compare_snake(&Picture::of(&text));
        }
    }
}
