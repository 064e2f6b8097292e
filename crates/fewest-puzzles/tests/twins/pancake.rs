use fewest_puzzles::pancake::Args;

use crate::compare::Twin;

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
    for len in [16, 17, 20, 21, 64, 65, 300] {
        let mut stack: Vec<u64> = (1..=len as u64).collect();
        let depths = [3, 7, len - 4, len];
        depths.iter().for_each(|&depth| stack[..depth].reverse());
        let (twin, arguments) = twin(&stack);
        twin.compare_cost::<Args>(&arguments, depths.len());
    }
}
