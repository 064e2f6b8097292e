use fewest::Method;
use fewest_puzzles::jugs::Args;

use crate::compare::Twin;

fn compare(sizes: &[u64], target: u64) {
    with_twin(sizes, target, |twin, arguments| twin.compare::<Args>(arguments));
}

fn with_twin(sizes: &[u64], target: u64, test: fn(Twin<'_, Vec<u64>>, &[String])) {
    let moves = |levels: &Vec<u64>| {
        let name = |jug: usize| char::from(b'A' + jug as u8);
        let with = |changes: &[(usize, u64)]| {
            let mut levels = levels.clone();
            changes.iter().for_each(|&(jug, level)| levels[jug] = level);
            levels
        };
        let mut moves = Vec::new();
        for a in 0..sizes.len() {
            moves.push((format!("fill {}", name(a)), with(&[(a, sizes[a])])));
            moves.push((format!("empty {}", name(a)), with(&[(a, 0)])));
            for b in (0..sizes.len()).filter(|&b| b != a) {
                let poured = levels[a].min(sizes[b] - levels[b]);
                let after = with(&[(a, levels[a] - poured), (b, levels[b] + poured)]);
                moves.push((format!("pour {} into {}", name(a), name(b)), after));
            }
        }
        moves
    };
    let twin =
        Twin { start: vec![0; sizes.len()], moves: &moves, is_goal: &|levels| levels.contains(&target) };
    let arguments = sizes.iter().map(u64::to_string).chain([format!("--target={target}")]);
    test(twin, &arguments.collect::<Vec<_>>());
}

#[test]
fn a_few_jugs() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let sizes: Vec<u64> = (0..random.usize(1..=3)).map(|_| random.u64(0..=14)).collect();
        compare(&sizes, random.u64(0..=15));
    }
}

#[test]
fn more_jugs_than_an_array_holds() {
    let mut random = fastrand::Rng::with_seed(2);
    for count in 5..=8 {
        let sizes: Vec<u64> = (1..count).map(|_| random.u64(1..=2)).chain([7]).collect();
        compare(&sizes, 4);
    }
}

#[test]
fn sizes_as_large_as_a_word() {
    let fifth = u64::MAX / 5;
    compare(&[5 * fifth, 3 * fifth], 4 * fifth);
    compare(&[5 * fifth, 3 * fifth], 1);
}

/// The ranks pass 2³² and 2⁶⁴, the packing takes a second word, and the state becomes a vector after six jugs.
#[test]
fn large_jugs_near_the_goal() {
    for count in [2, 6, 7] {
        for bits in [32, 64] {
            let largest = u64::MAX >> (64 - bits + count);
            for size in [largest - 1, largest, largest + 1, u64::MAX] {
                let sizes = Vec::from_iter([size, 3].into_iter().chain([1].repeat(count - 2)));
                with_twin(&sizes, size - 3, |twin, arguments| {
                    twin.compare_near_goal::<Args>(arguments, &[Method::Bfs])
                });
            }
        }
    }
}
