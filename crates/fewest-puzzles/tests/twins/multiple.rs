use clap::Parser;
use fewest::{Error, Estimate, Method, Store};
use fewest_puzzles::input::InputError;
use fewest_puzzles::multiple::Args;
use fewest_puzzles::{Puzzle, Request, Setup, Visitor};

use crate::compare::Twin;

/// The textbook search: a queue, and each remainder's parent. The number itself stands for the start.
fn smallest(number: usize, digits: &[usize]) -> Option<String> {
    let (mut queue, mut parents, mut next) = (vec![number], vec![None; number + 1], 0);
    while parents[0].is_none() {
        let before = *queue.get(next)?;
        next += 1;
        for &digit in digits.iter().filter(|&&digit| digit > 0 || before != number) {
            let after = (before * 10 + digit) % number;
            if parents[after].is_none() {
                parents[after] = Some((before, digit));
                queue.push(after);
            }
        }
    }
    let steps = std::iter::successors(parents[0], |&(before, _)| parents[before]);
    Some(Vec::from_iter(steps).iter().rev().map(|(_, digit)| digit.to_string()).collect())
}

fn arguments(number: usize, digits: &[usize]) -> [String; 2] {
    [number.to_string(), format!("--digits={}", String::from_iter(digits.iter().rev().map(usize::to_string)))]
}

/// Holds each store, on one thread and on three, to the textbook's number.
struct EveryWay {
    want: Option<String>,
    context: String,
}

impl Visitor for EveryWay {
    type Error = InputError;

    fn visit<P: Puzzle>(&mut self, puzzle: &P) -> Result<(), InputError> {
        let (start, context) = (|| [puzzle.start()], &self.context);
        assert_eq!(puzzle.estimate(&puzzle.start()) == Estimate::Hopeless, self.want.is_none(), "{context}");
        let stores = [Store::Hashed, Store::Packed, Store::Ranked].map(|store| puzzle.search().store(store));
        for search in stores.into_iter().chain([puzzle.search()]) {
            for threads in [1, 3] {
                let path = search.clone().threads(threads).solve(start()).ok().unwrap().into_path();
                let number = path.map(|path| {
                    let mut number = String::new();
                    path.moves.iter().for_each(|digit| puzzle.write_move(digit, &mut number).unwrap());
                    number
                });
                assert_eq!(number, self.want, "{context}");
            }
        }
        for method in [Method::Bidirectional, Method::AStar, Method::IdaStar] {
            assert!(matches!(puzzle.search().method(method).solve(start()), Err(Error::UnfitMethod { .. })));
        }
        Ok(())
    }

    fn warn(&mut self, doubt: InputError) {
        panic!("{doubt}");
    }
}

fn compare_number(number: usize, digits: &[usize]) {
    #[derive(Parser)]
    #[command(no_binary_name = true)]
    struct Command {
        #[command(flatten)]
        multiple: Args,
    }
    let mut visitor = EveryWay { want: smallest(number, digits), context: format!("{number} {digits:?}") };
    Command::parse_from(arguments(number, digits)).multiple.load(&Request::default(), &mut visitor).unwrap();
}

fn random_digits(random: &mut fastrand::Rng) -> Vec<usize> {
    let mut digits = Vec::from_iter((0..random.usize(1..=4)).map(|_| random.usize(0..10)));
    digits.sort_unstable();
    digits.dedup();
    digits
}

#[test]
fn small_numbers_in_every_respect() {
    let mut random = fastrand::Rng::with_seed(1);
    for number in 1..300 {
        let digits = random_digits(&mut random);
        let moves = |before: &Option<usize>| {
            let allowed = digits.iter().filter(|&&digit| digit > 0 || before.is_some());
            allowed
                .map(|digit| (digit.to_string(), Some((before.unwrap_or(0) * 10 + digit) % number)))
                .collect()
        };
        let twin = Twin { start: None, moves: &moves, is_goal: &|&remainder| remainder == Some(0) };
        twin.compare::<Args>(&arguments(number, &digits));
        compare_number(number, &digits);
    }
}

#[test]
fn twos_and_fives_are_judged_without_a_search() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..600 {
        let power = if random.bool() { 2usize.pow(random.u32(0..10)) } else { 5usize.pow(random.u32(0..5)) };
        compare_number(power * random.usize(1..8), &random_digits(&mut random));
    }
}

#[test]
fn large_numbers_whose_layers_are_bitmaps() {
    for (number, digits) in [(999_999, &[0, 1][..]), (1_234_567, &[0, 1]), (2_999_997, &[2, 5, 7])] {
        compare_number(number, digits);
    }
}
