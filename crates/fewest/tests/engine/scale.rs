//! Searches on disk and on a cluster, against the same searches in memory.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use fastrand::Rng;
use fewest::rank::BitField;
use fewest::{Cancel, Cluster, Costs, Error, Reason, Search, SpillError, Store, SyncSpace, pack};
use tempfile::tempdir;

use crate::blocks::{ascending, dialled};
use crate::spaces::{Doubling, Graph, layers};

/// A process that is a thread.
pub struct Member {
    process: usize,
    senders: Vec<Sender<Vec<u64>>>,
    receivers: Mutex<Vec<Receiver<Vec<u64>>>>,
}

impl Cluster for Member {
    fn process(&self) -> usize {
        self.process
    }

    fn processes(&self) -> usize {
        self.senders.len()
    }

    fn send(&self, messages: Vec<Vec<u64>>) {
        self.senders.iter().zip(messages).for_each(|(sender, message)| drop(sender.send(message)));
    }

    fn receive(&self) -> Option<Vec<Vec<u64>>> {
        self.receivers.lock().unwrap().iter().map(|receiver| receiver.recv().ok()).collect()
    }
}

pub fn on_cluster<T: Send>(count: usize, run: impl Fn(&Member) -> T + Sync) -> Vec<T> {
    let mut members = Vec::from_iter((0..count).map(|process| Member {
        process,
        senders: Vec::new(),
        receivers: Mutex::default(),
    }));
    for (from, to) in (0..count * count).map(|pair| (pair / count, pair % count)) {
        let (sender, receiver) = channel();
        members[from].senders.push(sender);
        members[to].receivers.get_mut().unwrap().push(receiver);
    }
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(members.into_iter().map(|member| scope.spawn(|| run(&{ member }))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// Holds a census and a path to those in memory, on disk within `memory` and on `processes`.
fn check<S>(
    space: &S,
    search: impl Fn(&S) -> Search<S> + Sync,
    starts: &[S::State],
    memory: usize,
    processes: usize,
) where
    S: SyncSpace<Cost = u32, State: std::fmt::Debug, Error: std::fmt::Debug>,
{
    let answers = |census: Search<S>, solve: Search<S>| {
        let (census, outcome) =
            (census.census(starts.to_vec()).unwrap(), solve.solve(starts.to_vec()).unwrap());
        (census.stopped, layers(&census), outcome.cost(), matches!(outcome, fewest::Outcome::Stopped { .. }))
    };
    let want = answers(search(space), search(space).method(fewest::Method::Bfs));
    let folder = tempdir().unwrap();
    let spilled = |name| search(space).memory_limit(memory).spill(folder.path().join(name));
    for _ in ["searched", "recalled"] {
        assert_eq!(answers(spilled("census"), spilled("solve")), want);
    }
    on_cluster(processes, |member| {
        assert_eq!(answers(search(space).cluster(member), search(space).cluster(member)), want)
    });
}

#[test]
fn every_kind_of_key_on_random_graphs() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let graph = Graph::random(rng, 700, [900, 2500][seed as usize / 12], &[1], seed % 2 == 0);
        let (starts, kind) = ([rng.u32(..700), rng.u32(..700)], 1 + seed as usize / 2 % 6);
        check(&graph, |graph| graph.searches().swap_remove(kind), &starts, 1 << 16, 1 + seed as usize % 3);
    }
}

#[test]
fn the_first_path_in_move_order_is_the_same() {
    for seed in 0..10 {
        let graph = Graph::random(&mut Rng::with_seed(seed), 200, 900, &[1], seed % 2 == 0);
        let (search, folder) = (|| graph.searches().swap_remove(5).in_move_order(), tempdir().unwrap());
        let path = |search: Search<Graph>| search.solve([3, 1]).unwrap().into_path();
        assert_eq!(path(search().spill(folder.path())), path(search()));
        on_cluster(2, |member| {
            assert_eq!(path(graph.searches().swap_remove(5).in_move_order().cluster(member)), path(search()))
        });
    }
}

fn doubling(modulus: u64) -> Doubling {
    Doubling { modulus, costs: Costs::Unit, goal: Some(modulus - 9) }
}

fn ranked(space: &Doubling) -> Search<'_, Doubling> {
    Search::new(space).ranked(BitField::new(space.modulus.ilog2() + 1).unwrap())
}

/// The keys lie far apart, and use the highest bit.
fn packed(space: &Doubling) -> Search<'_, Doubling> {
    Search::new(space).packed(pack::word(|n: &u64| n.reverse_bits(), u64::reverse_bits))
}

#[test]
fn little_memory_makes_many_runs_and_partitions() {
    let space = doubling(300_007);
    check(&space, packed, &[0], 12_000, 2);
    check(&space, ranked, &[0], 12_000, 3);
    check(&space, |space| packed(space).threads(3), &[0], 1 << 24, 2);
}

#[test]
fn blocks_go_in_partitions_and_in_shares() {
    for seed in 0..10 {
        let labels = 5 + seed as usize % 5;
        let (space, memory) = (dialled(&mut Rng::with_seed(seed), labels, 3, 5), 150_000);
        check(
            &space,
            |space| Search::new(space).permutation_blocks_with(labels, 3).store(Store::Blocks).threads(2),
            &[ascending(labels)],
            memory,
            1 + seed as usize % 4,
        );
    }
}

fn names(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

/// A census whose rules call it off at a number, and so in a known layer.
fn interrupt(folder: &Path, at: u64) {
    let (space, cancel) = (doubling(100_003), Cancel::new());
    let unpack = |n: u64| {
        (n == at).then(|| cancel.cancel());
        n
    };
    let search = Search::new(&space).packed(pack::word(|&n: &u64| n, unpack)).cancel(cancel.clone());
    assert_eq!(search.spill(folder).census([0]).unwrap().stopped, Some(Reason::Cancelled));
}

fn resume(folder: &Path) -> Result<Option<usize>, SpillError> {
    let space = doubling(100_003);
    let search = Search::new(&space).packed(pack::word(|&n: &u64| n, |n| n));
    match search.clone().spill(folder).census([0]) {
        Ok(census) => {
            assert_eq!(layers(&census), layers(&search.census([0]).unwrap()));
            Ok(census.stats.traffic.unwrap().resumed_from)
        }
        Err(Error::Spill(error)) => Err(error),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_search_goes_on_from_its_last_layer_whatever_was_half_written() {
    let folder = tempdir().unwrap();
    let (folder, journal) = (folder.path(), folder.path().join("fewest.journal"));
    fs::write(&journal, "FEW").unwrap();
    interrupt(folder, 4000);
    assert_eq!(names(folder), ["10.layer", "10.seen", "fewest.journal"]);
    ["11.layer", "11.seen", "0.scratch", "9.layer"]
        .iter()
        .for_each(|name| fs::write(folder.join(name), "half").unwrap());
    fs::write(&journal, [fs::read(&journal).unwrap(), vec![1; 43]].concat()).unwrap();
    assert_eq!(resume(folder), Ok(Some(11)));
    assert_eq!((resume(folder), names(folder)), (Ok(Some(17)), vec!["fewest.journal".into()]));
}

#[test]
fn files_that_systems_leave_are_passed_over() {
    let (folder, strays) = (tempdir().unwrap(), [".DS_Store", "._10.layer", "._fewest.journal", "thumbs.db"]);
    strays.iter().for_each(|name| fs::write(folder.path().join(name), "theirs").unwrap());
    interrupt(folder.path(), 4000);
    assert_eq!(resume(folder.path()), Ok(Some(11)));
    assert_eq!(names(folder.path()), [&strays[..3], &["fewest.journal"], &strays[3..]].concat());
}

/// Many are committed together, and a path's are more than are synced one by one.
#[test]
fn thin_layers_are_all_kept_at_a_stop() {
    let space = Ring(3000);
    for wants_path in [false, true] {
        let folder = tempdir().unwrap();
        let search = Search::new(&space).packed(pack::word(|&n: &u64| n, |n| n)).spill(folder.path());
        let run = |search: Search<Ring>| match wants_path {
            true => search.solve([0]).map(|found| (found.cost(), *found.stats())),
            false => {
                search.census([0]).map(|all| (all.total().map(|_| all.layers.len() as u32 - 1), all.stats))
            }
        };
        assert_eq!(run(search.clone().cost_limit(1000)).unwrap().0, None);
        let kept = names(folder.path()).len();
        assert!(if wants_path { kept > 1000 } else { kept == 3 }, "{kept}");
        let (cost, stats) = run(search).unwrap();
        assert!(cost == Some(1500) && stats.traffic.unwrap().resumed_from > Some(1000));
    }
}

/// The goal is opposite 0.
struct Ring(u64);

impl fewest::Space for Ring {
    type State = u64;
    type Move = ();
    type Cost = u32;
    type Error = std::convert::Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &at: &u64, next: &mut impl FnMut((), u64, u32)) -> Result<(), Self::Error> {
        [1, self.0 - 1].into_iter().for_each(|step| next((), (at + step) % self.0, 1));
        Ok(())
    }

    fn is_goal(&self, &at: &u64) -> Result<bool, Self::Error> {
        Ok(at == self.0 / 2)
    }

    fn backward(&self) -> fewest::Backward {
        fewest::Backward::Reversible
    }

    fn fingerprint(&self) -> Option<fewest::Fingerprint> {
        Some(fewest::Fingerprint::new("ring").numbers([self.0]))
    }
}

#[test]
fn damage_is_named_and_loses_nothing() {
    let folder = tempdir().unwrap();
    interrupt(folder.path(), 4000);
    for name in names(folder.path()) {
        let (path, whole) = (folder.path().join(&name), fs::read(folder.path().join(&name)).unwrap());
        let is_journal = name == "fewest.journal";
        let flipped = |at: usize| {
            Vec::from_iter(whole.iter().enumerate().map(|(place, byte)| byte ^ u8::from(place == at)))
        };
        for damaged in [flipped(0), flipped(13), flipped(whole.len() / 2), whole[..20].into(), Vec::new()] {
            fs::write(&path, damaged).unwrap();
            let want = if is_journal { SpillError::DamagedJournal } else { SpillError::Damaged };
            assert_eq!(resume(folder.path()), Err(want(path.clone())));
        }
        fs::write(&path, whole).unwrap();
    }
    assert_eq!(resume(folder.path()), Ok(Some(11)));

    let folder = tempdir().unwrap();
    interrupt(folder.path(), 4000);
    fs::remove_file(folder.path().join("10.seen")).unwrap();
    assert_eq!(resume(folder.path()), Ok(Some(0)));
}

#[test]
fn a_folder_that_is_not_this_searchs_is_left_alone() {
    let (folder, space) = (tempdir().unwrap(), doubling(101));
    let folder = folder.path();
    for name in ["notes.txt", "0.layer"] {
        fs::write(folder.join(name), "mine").unwrap();
        assert_eq!(
            (resume(folder), names(folder)),
            (Err(SpillError::Foreign(folder.join(name))), vec![name.into()])
        );
        fs::remove_file(folder.join(name)).unwrap();
    }
    interrupt(folder, 100);
    let (before, other) = (names(folder), Error::Spill(SpillError::OtherSearch(folder.into())));
    assert_eq!(packed(&space).spill(folder).census([0]).unwrap_err(), other);
    assert_eq!(packed(&doubling(100_003)).spill(folder).census([1]).unwrap_err(), other);
    assert_eq!(packed(&doubling(100_003)).spill(folder).solve([0]).unwrap_err(), other);
    let journal = fs::File::open(folder.join("fewest.journal")).unwrap();
    journal.lock().unwrap();
    assert_eq!((resume(folder), names(folder)), (Err(SpillError::InUse(folder.into())), before));
}

#[test]
fn what_cannot_leave_memory_says_why() {
    let (folder, space, weighted) =
        (tempdir().unwrap(), doubling(101), Doubling { costs: Costs::Any, ..doubling(101) });
    let errors = [
        Search::new(&space).spill(folder.path()).census([0]).err(),
        packed(&weighted).spill(folder.path()).census([0]).err(),
        packed(&space).spill(folder.path()).solve_all([0]).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::InMemoryOnly(_)))), "{errors:?}");
    assert!(names(folder.path()).is_empty());
}

#[test]
fn processes_stop_together() {
    let (space, other) = (doubling(1_000_003), doubling(101));
    let starved = on_cluster(3, |member| {
        let memory = if member.process == 1 { 500_000 } else { usize::MAX };
        let census = packed(&space).memory_limit(memory).cluster(member).census([0]).unwrap();
        (census.stopped, layers(&census))
    });
    assert!(
        starved.iter().all(|each| *each == starved[0] && each.0 == Some(Reason::Memory) && each.1.len() > 5)
    );

    let strangers =
        on_cluster(2, |member| packed([&space, &other][member.process]).cluster(member).census([0]).err());
    assert_eq!(strangers, [Some(Error::Stranger(1)), Some(Error::Stranger(0))]);

    let left = on_cluster(2, |member| {
        (member.process == 0).then(|| packed(&space).cluster(member).census([0]).unwrap().stopped)
    });
    assert_eq!(left[0], Some(Some(Reason::Peer)));
}

#[test]
fn the_limits_on_cost_and_states_hold_beyond_one_memory() {
    let space = Doubling { modulus: 100_003, costs: Costs::Unit, goal: Some(2000) };
    fn check<'a>(search: &dyn Fn() -> Search<'a, Doubling>) {
        let census = search().cost_limit(9).census([0]).unwrap();
        assert_eq!((census.layers.len(), census.stopped), (10, Some(Reason::CostLimit)));
        assert_eq!(search().cost_limit(16).census([0]).unwrap().total(), Some(100_003));
        assert_eq!(
            [9, 10].map(|limit| search().cost_limit(limit).solve([0]).unwrap().cost()),
            [None, Some(10)]
        );
        assert_eq!(search().state_limit(500).census([0]).unwrap().stopped, Some(Reason::StateLimit));
    }
    let (packed, folder) = (Search::new(&space).packed(pack::word(|&n: &u64| n, |n| n)), tempdir().unwrap());
    check(&|| packed.clone().spill(folder.path().join(names(folder.path()).len().to_string())));
    on_cluster(2, |member| {
        check(&|| Search::new(&space).packed(pack::word(|&n: &u64| n, |n| n)).cluster(member))
    });
}
