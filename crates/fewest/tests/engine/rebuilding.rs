//! A search that has proved the least cost goes on to give its path.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fewest::rank::{BitField, Rank};
use fewest::{Backward, Costs, Estimate, Limits, Method, Search, Space, Store};

const DEPTH: u32 = 11;
const GOAL: u32 = (2 << DEPTH) - 100;

/// A binary tree whose root is 1. A search expands no state twice until it rebuilds its path, unless it checks
/// that moves can be undone. One-sided search does that only before it has met the goal.
struct Watched {
    costs: Costs,
    backward: Backward,
    expanded: Mutex<HashSet<u32>>,
    has_met_goal: AtomicBool,
    is_proved: AtomicBool,
    /// How long the first call of the rebuilding takes.
    delay: Duration,
}

impl Watched {
    fn note(&self, n: u32) {
        let is_checking = self.backward == Backward::Reversible && !self.has_met_goal.load(Relaxed);
        if !self.expanded.lock().unwrap().insert(n) && !is_checking && !self.is_proved.swap(true, Relaxed) {
            std::thread::sleep(self.delay);
            assert_eq!(Limits::current().check(), Ok(()));
        }
    }
}

impl Space for Watched {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.costs
    }

    fn moves(&self, &n: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), Infallible> {
        self.note(n);
        (2 * n..2 * n + 2).filter(|_| n < 1 << DEPTH).for_each(|child| next((), child, 1));
        if self.backward != Backward::Unknown && n > 1 {
            next((), n / 2, 1);
        }
        Ok(())
    }

    fn is_goal(&self, &n: &u32) -> Result<bool, Infallible> {
        self.has_met_goal.fetch_or(n == GOAL, Relaxed);
        Ok(n == GOAL)
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![GOAL])
    }

    fn backward(&self) -> Backward {
        self.backward
    }

    fn predecessors(&self, n: &u32, previous: &mut impl FnMut(u32, u32)) -> Result<(), Infallible> {
        self.moves(n, &mut |(), n, cost| previous(n, cost))
    }

    fn estimate(&self, _: &u32) -> Estimate<u32> {
        Estimate::AtLeast(0)
    }
}

type Setup = for<'a> fn(Search<'a, Watched>) -> Search<'a, Watched>;

const SETUPS: [(Backward, Setup); 7] = [
    (Backward::Unknown, |search| search.method(Method::Bfs)),
    (Backward::Unknown, |search| search.in_move_order()),
    (Backward::Unknown, |search| search.method(Method::AStar)),
    (Backward::Unknown, |search| search.method(Method::Bfs).canonical(|&n| n)),
    (Backward::Reversible, |search| search.method(Method::Bfs)),
    (Backward::Predecessors, |search| search.method(Method::Bidirectional)),
    (Backward::Predecessors, |search| search.method(Method::Bidirectional).canonical(|&n| n)),
];

/// For each kind of search, tries `limit` with 0, 1, 2 and so on, until the rebuilding begins. It must then finish.
fn first_to_rebuild_finishes(
    delay: fn(u32) -> Duration,
    limit: for<'a> fn(Search<'a, Watched>, u32) -> Search<'a, Watched>,
) {
    for (at, (backward, setup)) in SETUPS.into_iter().enumerate() {
        for costs in [Costs::Unit, Costs::Any] {
            for store in [Store::Hashed, Store::Packed, Store::Ranked] {
                for step in 0.. {
                    let (expanded, has_met_goal, is_proved) = Default::default();
                    let space =
                        Watched { costs, backward, expanded, has_met_goal, is_proved, delay: delay(step) };
                    let rank = BitField::new(DEPTH + 1).unwrap();
                    let search = Search::new(&space).ranked(rank.map(|&n: &u32| n.into(), |n| n as u32));
                    let outcome = limit(setup(search.store(store)), step).solve([1]).unwrap();
                    if space.is_proved.load(Relaxed) {
                        assert_eq!(outcome.cost(), Some(DEPTH), "{at} {costs:?} {outcome:?}");
                        break;
                    }
                }
            }
        }
    }
}

#[test]
fn the_time_limit_does_not_stop_it() {
    fn time(step: u32) -> Duration {
        Duration::from_millis(1 << step)
    }
    first_to_rebuild_finishes(time, |search, step| search.time_limit(time(step)));
}

#[test]
fn the_memory_that_proved_the_cost_is_enough() {
    first_to_rebuild_finishes(
        |_| Duration::ZERO,
        |search, step| search.memory_limit((1000.0 * 1.05f64.powi(step as i32)) as usize),
    );
}
