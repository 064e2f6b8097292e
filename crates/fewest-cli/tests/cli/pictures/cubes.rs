//! The nets of cubes, against a simulation that moves facelets numbered in the order U, R, F, D, L, B.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::run::{Saved, run, run_words};

const FACES: &str = "URFDLB";
/// The four strips of facelets round each face, and then round the slice M. A turn takes each strip to the next.
const RINGS: [(char, [[usize; 3]; 4]); 7] = [
    ('U', [[18, 19, 20], [36, 37, 38], [45, 46, 47], [9, 10, 11]]),
    ('R', [[20, 23, 26], [2, 5, 8], [51, 48, 45], [29, 32, 35]]),
    ('F', [[6, 7, 8], [9, 12, 15], [29, 28, 27], [44, 41, 38]]),
    ('D', [[24, 25, 26], [15, 16, 17], [51, 52, 53], [42, 43, 44]]),
    ('L', [[0, 3, 6], [18, 21, 24], [27, 30, 33], [53, 50, 47]]),
    ('B', [[2, 1, 0], [36, 39, 42], [33, 34, 35], [17, 14, 11]]),
    ('M', [[1, 4, 7], [19, 22, 25], [28, 31, 34], [52, 49, 46]]),
];
/// The facelets of each piece, clockwise.
const CORNERS: [usize; 24] =
    [8, 9, 20, 6, 18, 38, 0, 36, 47, 2, 45, 11, 29, 26, 15, 27, 44, 24, 35, 17, 51, 33, 53, 42];
const EDGES: [usize; 24] =
    [5, 10, 7, 19, 3, 37, 1, 46, 32, 16, 28, 25, 30, 43, 34, 52, 23, 12, 21, 41, 50, 39, 48, 14];
const CENTRES: [usize; 6] = [4, 13, 22, 31, 40, 49];

/// Where each facelet comes from after these turns.
fn facelets(turns: &str) -> Vec<usize> {
    turns.chars().fold(Vec::from_iter(0..54), |before, turn| {
        let ring = RINGS.iter().find(|ring| ring.0 == turn).unwrap().1;
        let mut cycles = Vec::from_iter((0..3).map(|along| ring.map(|strip| strip[along])));
        if let Some(face) = FACES.find(turn) {
            cycles.extend([[0, 2, 8, 6], [1, 5, 7, 3]].map(|cycle| cycle.map(|facelet| 9 * face + facelet)));
        }
        let mut after = before.clone();
        cycles.iter().for_each(|cycle| (0..4).for_each(|at| after[cycle[(at + 1) % 4]] = before[cycle[at]]));
        after
    })
}

/// A KPuzzle with its sets and slots in a random order, and twists counted from random facelets in a random sense.
fn definition(sets: &[(&[usize], usize)], turns: &str, name: fn(char) -> String, random: &mut Rng) -> Value {
    let mut puzzle = json!({"orbits": [], "defaultPattern": {}, "moves": {}});
    for (set, &(facelets_of_pieces, sides)) in sets.iter().enumerate() {
        let (set, is_mirrored) = (format!("SET{set}"), random.bool());
        let mut slots = Vec::from_iter(facelets_of_pieces.chunks(sides).map(<[usize]>::to_vec));
        random.shuffle(&mut slots);
        slots.iter_mut().for_each(|slot| slot.rotate_left(random.usize(..sides)));
        slots.iter_mut().filter(|_| is_mirrored).for_each(|slot| slot.reverse());
        let orbits = puzzle["orbits"].as_array_mut().unwrap();
        let orbit = json!({"orbitName": set, "numPieces": slots.len(), "numOrientations": sides});
        orbits.insert(random.usize(..=orbits.len()), orbit);
        let twists = Vec::from_iter(slots.iter().map(|_| random.usize(..sides)));
        puzzle["defaultPattern"][&set] =
            json!({"pieces": Vec::from_iter(0..slots.len()), "orientation": twists});
        for turn in turns.chars() {
            let from = facelets(&turn.to_string());
            let (sources, twists): (Vec<_>, Vec<_>) = (slots.iter())
                .map(|slot| {
                    let source = slots.iter().position(|source| source.contains(&from[slot[0]])).unwrap();
                    (source, slot.iter().position(|&facelet| from[facelet] == slots[source][0]).unwrap())
                })
                .unzip();
            puzzle["moves"][name(turn)][&set] = json!({"permutation": sources, "orientationDelta": twists});
        }
    }
    puzzle
}

/// The lines that `--show` draws for the start.
fn start(definition: &str, scramble: &str, first_move: &str, columns: usize) -> Vec<String> {
    let file = Saved::new(definition);
    let reply =
        run_words(&["check", "twisty", &file.path, "--scramble", scramble, "--moves", first_move, "--show"]);
    let lines = reply.out.lines().skip_while(|line| !line.starts_with("start")).skip(1);
    lines.map(|line| line.chars().take(columns).filter(|&letter| letter != ' ').collect()).collect()
}

/// The lines of the net after `turns`, without spaces.
fn net(turns: &str, size: usize) -> Vec<String> {
    let (facelets, offsets) = (facelets(turns), if size == 2 { &[0, 2][..] } else { &[0, 1, 2] });
    let line = |faces: &str, row: usize| {
        let first = |face| 9 * FACES.find(face).unwrap() + 3 * row;
        let places = faces.chars().flat_map(|face| offsets.iter().map(move |column| first(face) + column));
        places.map(|place| &FACES[facelets[place] / 9..][..1]).collect()
    };
    ["U", "LFRB", "D"]
        .into_iter()
        .flat_map(|faces| offsets.iter().map(move |&row| line(faces, row)))
        .collect()
}

#[test]
fn a_net_has_the_facelets_whatever_the_conventions() {
    let mut random = Rng::with_seed(1);
    let (corners, edges, centres) = ((&CORNERS[..], 3), (&EDGES[..], 2), (&CENTRES[..], 1));
    let cubes = [
        (2, &[(&CORNERS[..21], 3)][..], "URF"),
        (2, &[corners], "URFDLB"),
        (3, &[corners, edges], "UR"),
        (3, &[corners, edges], "URFDLB"),
        (3, &[corners, edges, centres], "URFDLBM"),
    ];
    for &(size, sets, turns) in cubes.iter().cycle().take(15) {
        let puzzle = definition(sets, turns, String::from, &mut random).to_string();
        let scramble = Vec::from_iter((0..15).map(|_| &turns[random.usize(..turns.len())..][..1]));
        assert_eq!(
            start(&puzzle, &scramble.join(" "), "U", 12 * size),
            net(&scramble.concat(), size),
            "{puzzle}"
        );
    }
}

#[test]
fn a_cube_is_known_by_its_moves_and_not_their_names() {
    // The first is taken to be U, and the next that touches it R.
    let name = |turn| format!("turn_{}", char::from(b'a' + FACES.find(turn).unwrap() as u8));
    let puzzle = definition(&[(&CORNERS, 3), (&EDGES, 2)], FACES, name, &mut Rng::with_seed(2));
    let scramble = Vec::from_iter("RUFLBDRF".chars().map(name)).join(" ");
    assert_eq!(start(&puzzle.to_string(), &scramble, "turn_a", 36), net("RUFLBDRF", 3));
}

#[test]
fn a_sticker_that_the_goal_ignores_has_no_colour() {
    let sample = run("example twisty").out.replace("1 2 3 4 5 6 7", "1 1 2 3 1 1 4");
    assert_eq!(start(&sample, "U", "U", 24), ["UU", "UU", "????????", "LLFFRRBB", "DD", "DD"]);
}

#[test]
fn what_only_resembles_a_cube_is_drawn_as_pieces() {
    let sample = run("example twisty").out;
    assert_eq!(start(&sample, "R U F", "U", 24), net("RUF", 2));
    for (line, changed) in [("1 2 2 1 0 0 0", "1 2 0 0 0 0 0"), ("2 6 3 4 1 5 7", "6 5 3 4 2 1 7")] {
        assert!(start(&sample.replace(line, changed), "R", "U", 24)[0].starts_with("CORNERS"), "{changed}");
    }
}
