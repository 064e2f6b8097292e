use clap::Parser;
use fewest::{Estimate, Method, Store};
use fewest_puzzle::input::InputError;
use fewest_puzzle::{
    Answer, DynPuzzle, LoadError, Query, Request, SearchErrorKind, SearchOptions, Setup, Visitor,
};
use fewest_puzzles::multiple::Args;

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
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let (request, context) = (Request::default(), &self.context);
        assert_eq!(
            puzzle.empty_path(&Request::default()).estimate() == Estimate::Hopeless,
            self.want.is_none(),
            "{context}"
        );
        for store in [Some(Store::Packed), Some(Store::Ranked), None] {
            for threads in [1, 3] {
                let options = SearchOptions { store, threads, ..SearchOptions::new(&request) };
                let number = match puzzle.answer(Query::Solve, options).unwrap().0 {
                    Answer::Solved(solution) => Some(String::from_iter(
                        (0..solution.path.moves()).map(|index| solution.path.move_name(index)),
                    )),
                    _ => None,
                };
                assert_eq!(number, self.want, "{context}");
            }
        }
        for method in [Method::Bidirectional, Method::AStar, Method::IdaStar] {
            let request = Request { method, ..Request::default() };
            let error = puzzle.answer(Query::Solve, SearchOptions::new(&request)).err();
            assert_eq!(error.map(|error| error.kind), Some(SearchErrorKind::UnfitMethod));
        }
        Ok(())
    }

    fn warn(&mut self, warning: InputError) {
        panic!("{warning}");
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

/// The ranks pass 2³², and ten times a remainder nears 2⁶⁴.
#[test]
fn huge_numbers_near_the_goal() {
    for (number, digit) in
        [(3_333_333_333, 9), (4_444_444_444, 8), (333_333_333_333_333_333, 9), (999_999_999_999_999_999, 9)]
    {
        let moves = |before: &Option<u128>| {
            vec![(digit.to_string(), Some((before.unwrap_or(0) * 10 + digit) % number))]
        };
        Twin { start: None, moves: &moves, is_goal: &|&remainder| remainder == Some(0) }
            .compare_near_goal::<Args>(&[number.to_string(), format!("--digits={digit}")], &[Method::Bfs]);
    }
}
