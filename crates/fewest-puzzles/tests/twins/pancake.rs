use fewest_permutations::pancake::Args;

use crate::compare::{EVERY_METHOD, Twin};

fn flips(stack: &[u64]) -> Vec<(String, Vec<u64>)> {
    let flip = |count| {
        let mut stack = stack.to_vec();
        stack[..count].reverse();
        (format!("flip {count}"), stack)
    };
    (2..=stack.len()).map(flip).collect()
}

fn twin(stack: &[u64]) -> (Twin<'static, Vec<u64>>, [String; 1]) {
    let twin =
        Twin { start: stack.to_vec(), moves: &|stack| flips(stack), is_goal: &|stack| stack.is_sorted() };
    (twin, [stack.iter().map(|size| format!("{size},")).collect()])
}

fn compare(stack: &[u64]) {
    let (twin, arguments) = twin(stack);
    twin.compare::<Args>(&arguments);
}

#[test]
fn sizes_that_skip() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut sizes: Vec<u64> = (0..20).collect();
        random.shuffle(&mut sizes);
        compare(&sizes[..random.usize(1..=7)]);
    }
}

#[test]
fn sizes_that_repeat() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let largest = random.u64(1..=4);
        compare(&(0..random.usize(2..=8)).map(|_| random.u64(1..=largest)).collect::<Vec<_>>());
    }
}

#[test]
fn tall_stacks_of_few_sizes() {
    let mut random = fastrand::Rng::with_seed(3);
    for len in [15, 16, 17, 63, 64, 65] {
        let mut stack = vec![5; len];
        (stack[0], stack[1]) = (1, 9);
        random.shuffle(&mut stack);
        compare(&stack);
    }
}

/// From a sorted stack, flips of rising depth, three or more apart, each open one gap.
#[test]
fn tall_stacks_take_a_flip_for_each_gap() {
    for len in [16, 17, 20, 21, 30, 31, 62, 63, 64, 65, 254, 255, 300] {
        let mut stack: Vec<u64> = (1..=len as u64).collect();
        let depths = [3, 7, len - 4, len];
        depths.iter().for_each(|&depth| stack[..depth].reverse());
        let (twin, arguments) = twin(&stack);
        twin.compare_cost::<Args>(&arguments, depths.len());
    }
}

fn burnt_flips(stack: &[i64]) -> Vec<(String, Vec<i64>)> {
    let flip = |count| {
        let turned = stack[..count].iter().rev().map(|size: &i64| -size);
        (format!("flip {count}"), turned.chain(stack[count..].iter().copied()).collect())
    };
    (1..=stack.len()).map(flip).collect()
}

fn burnt_twin(stack: &[i64]) -> (Twin<'static, Vec<i64>>, [String; 2]) {
    let twin = Twin {
        start: stack.to_vec(),
        moves: &|stack| burnt_flips(stack),
        is_goal: &|stack| stack.is_sorted() && stack[0] > 0,
    };
    (twin, [stack.iter().map(|size| format!("{size},")).collect(), "--burnt".into()])
}

#[test]
fn burnt_stacks() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..60 {
        let mut stack = Vec::from_iter(
            (1..=random.i64(1..=5)).map(|size| if round % 2 == 0 { size } else { random.i64(1..=3) }),
        );
        random.shuffle(&mut stack);
        stack.iter_mut().filter(|_| random.bool()).for_each(|size| *size = -*size);
        let (twin, arguments) = burnt_twin(&stack);
        twin.compare::<Args>(&arguments);
    }
}

/// The sizes lie on both sides of each change in how a stack is held.
#[test]
fn tall_burnt_stacks_take_a_flip_for_each_gap() {
    for len in [8, 9, 15, 16, 31, 32, 33, 127, 128] {
        let sorted = Vec::from_iter(1..=len as i64);
        let stack = [1, 3, len - 2, len]
            .into_iter()
            .fold(sorted, |stack, depth| burnt_flips(&stack).swap_remove(depth - 1).1);
        let (twin, arguments) = burnt_twin(&stack);
        twin.compare_cost::<Args>(&arguments, 4);
    }
}

/// The heights lie on both sides of each change of state type, packing, rank, blocks or tree, burnt or not.
#[test]
fn every_height_by_every_method() {
    let mut random = fastrand::Rng::with_seed(5);
    for len in (2..=22).chain([30, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 254, 255, 256, 257]) {
        let one_pair = |size: i64| size.max(2);
        let three_sizes = |size: i64| 2 + i64::from(size == len) - i64::from(size == 1);
        for size in [&|size| size, &one_pair, &three_sizes] as [&dyn Fn(i64) -> i64; 3] {
            let mut plain = Vec::from_iter((1..=len).map(|at| size(at) as u64));
            let mut burnt = Vec::from_iter((1..=len).map(size));
            for _ in 0..if len <= 33 { 2 } else { 1 } {
                plain = random.choice(flips(&plain)).unwrap().1;
                burnt = random.choice(burnt_flips(&burnt)).unwrap().1;
            }
            let (twin, arguments) = twin(&plain);
            twin.compare_near_goal::<Args>(&arguments, &EVERY_METHOD);
            let (twin, arguments) = burnt_twin(&burnt);
            twin.compare_near_goal::<Args>(&arguments, &EVERY_METHOD);
        }
    }
}
