//! What must work without a clock or threads. `.ci/wasm` runs it on `wasm32-unknown-unknown`.

use std::time::Duration;

use fewest::rank::BitField;
use fewest::{Method, Reason, Searcher, Store};

const SIZE: u64 = 1 << 17;

fn doubles(&n: &u64) -> [u64; 2] {
    [2 * n % SIZE, (2 * n + 1) % SIZE]
}

fn tolls(n: &u64) -> [(u64, u32); 2] {
    doubles(n).map(|next| (next, 3))
}

fn is_last(&n: &u64) -> bool {
    n == SIZE - 1
}

#[test]
fn the_one_liners_run() {
    assert_eq!(fewest::bfs(0, doubles, is_last).cost(), Some(17));
    assert_eq!(fewest::astar(0, tolls, |_| 0, is_last).cost(), Some(51));
    assert_eq!(fewest::reach(0, tolls).count() as u64, SIZE);
    let mut searcher = Searcher::new().time_limit(Duration::from_secs(3600));
    assert_eq!(searcher.census(0, doubles).total(), Some(SIZE));
}

#[test]
fn every_store_runs_though_threads_and_a_time_limit_are_asked_for() {
    for store in [Store::Hashed, Store::Packed, Store::Ranked] {
        let (rank, hour) = (BitField::new(17).unwrap(), Duration::from_secs(3600));
        let unit = fewest::bfs_search(doubles, is_last).ranked(rank).store(store).threads(2).time_limit(hour);
        assert_eq!(unit.solve([0]).unwrap().cost(), Some(17));
        assert_eq!(unit.solve_all([0]).unwrap().count(), Some(&1.into()));
        assert_eq!(unit.analyse([0]).unwrap().complete().unwrap().states, SIZE);
        assert_eq!(unit.state_limit(1000).census([0]).unwrap().stopped, Some(Reason::StateLimit));

        let guided = fewest::astar_search(tolls, |_| 0, is_last).ranked(rank).store(store).threads(2);
        for method in [Method::Bfs, Method::AStar, Method::IdaStar] {
            assert_eq!(guided.clone().method(method).solve([0]).unwrap().cost(), Some(51));
        }
    }
}

#[cfg(target_family = "wasm")]
#[test]
fn files_are_refused() {
    use fewest::{Backward, Costs, Error, Fingerprint, Search, Space, Table, TableError};

    struct Still;

    impl Space for Still {
        type State = u64;
        type Move = ();
        type Cost = u32;
        type Error = ();

        fn costs(&self) -> Costs {
            Costs::Unit
        }

        fn moves(&self, _: &u64, _: &mut impl FnMut((), u64, u32)) -> Result<(), ()> {
            Ok(())
        }

        fn is_goal(&self, _: &u64) -> Result<bool, ()> {
            Ok(true)
        }

        fn goals(&self) -> Option<Vec<u64>> {
            Some(vec![0])
        }

        fn backward(&self) -> Backward {
            Backward::Reversible
        }

        fn fingerprint(&self) -> Option<Fingerprint> {
            Some(Fingerprint::new("still"))
        }
    }

    let search = Search::new(&Still).ranked(BitField::new(1).unwrap());
    assert!(matches!(search.save_table("still.table", ""), Err(Error::Table(TableError::Io { .. }))));
    assert!(Table::open("still.table").is_err());
    assert!(matches!(search.spill("still").census([0]), Err(Error::Spill(_))));
}
