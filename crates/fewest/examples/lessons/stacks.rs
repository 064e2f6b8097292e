//! Pancakes: every move costs 1.

use std::convert::Infallible;

use fewest::rank::Permutation;
use fewest::{Backward, Costs, Method, Search, Space};

use crate::Tally;

type Stack = [u8; 9];

const SORTED: Stack = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MIXED: Stack = [0, 2, 4, 6, 8, 1, 3, 5, 7];

struct Pancakes;

fn flip(mut stack: Stack, top: usize) -> Stack {
    stack[..top].reverse();
    stack
}

impl Space for Pancakes {
    type State = Stack;
    type Move = usize;
    type Cost = u64;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, &stack: &Stack, next: &mut impl FnMut(usize, Stack, u64)) -> Result<(), Infallible> {
        (2..=stack.len()).for_each(|top| next(top, flip(stack, top), 1));
        Ok(())
    }

    fn is_goal(&self, &stack: &Stack) -> Result<bool, Infallible> {
        Ok(stack == SORTED)
    }

    fn goals(&self) -> Option<Vec<Stack>> {
        Some(vec![SORTED])
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }
}

/// All sequences of 0 flips, then of 1, and so on.
pub fn try_every_sequence() -> Tally {
    fn sorts(stack: Stack, flips: u64, work: &mut u64) -> bool {
        *work += 1;
        if flips == 0 { stack == SORTED } else { (2..=9).any(|top| sorts(flip(stack, top), flips - 1, work)) }
    }
    let (mut answer, mut work) = (0, 0);
    while !sorts(MIXED, answer, &mut work) {
        answer += 1;
    }
    Tally { answer, work }
}

fn solve(stack: Stack, method: Method) -> Tally {
    let outcome = Search::new(&Pancakes).method(method).solve([stack]).expect("the rules are sound");
    Tally { answer: outcome.cost().expect("any stack can be sorted"), work: outcome.stats().states }
}

pub fn breadth_first() -> Tally {
    solve(MIXED, Method::Bfs)
}

pub fn from_both_ends() -> Tally {
    solve(MIXED, Method::Bidirectional)
}

fn bytes(search: Search<'_, Pancakes>) -> Tally {
    let stats = search.census([SORTED]).expect("the rules are sound").stats;
    Tally { answer: stats.peak_bytes as u64, work: stats.states }
}

pub fn bytes_when_hashed() -> Tally {
    bytes(Search::new(&Pancakes))
}

pub fn bytes_when_ranked() -> Tally {
    bytes(Search::new(&Pancakes).ranked(Permutation::new(9).expect("9! fits")))
}

fn twenty_stacks() -> impl Iterator<Item = Stack> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..20).map(move |_| (0..50).fold(SORTED, |stack, _| flip(stack, rng.u8(2..=9).into())))
}

pub fn search_from_each() -> Tally {
    let tallies = twenty_stacks().map(|stack| solve(stack, Method::Bfs));
    let (answer, work) = tallies.fold((0, 0), |sum, tally| (sum.0 + tally.answer, sum.1 + tally.work));
    Tally { answer, work }
}

pub fn search_from_the_goal() -> Tally {
    let reach = Search::new(&Pancakes).distances([SORTED]).expect("the rules are sound");
    let distances = reach.complete().expect("there are no limits");
    Tally {
        answer: twenty_stacks().filter_map(|stack| distances.get(&stack)).sum(),
        work: distances.stats().states,
    }
}
