//! Tables against the plain distances, and files that must not be trusted.

use std::fs;

use fastrand::Rng;
use fewest::rank::{BitField, Rank};
use fewest::{Backward, Breach, Cancel, Error, Outcome, Reason, Search, Table, TableError};
use tempfile::NamedTempFile;

use crate::spaces::{Graph, layers, tally};

fn search(graph: &Graph) -> Search<'_, Graph> {
    let bits = BitField::new(graph.leaving.len().ilog2() + 1).unwrap();
    Search::new(graph).ranked(bits.map(|&vertex: &u32| vertex.into(), |rank| rank as u32))
}

fn saved(graph: &Graph) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    assert_eq!(search(graph).save_table(&file, "a graph").unwrap().stopped, None);
    file
}

fn line(len: u32) -> Graph {
    let edges = (1..len).flat_map(|to| [(to - 1, to, 1), (to, to - 1, 1)]);
    Graph { backward: Backward::Reversible, ..Graph::new(&Vec::from_iter(edges), 0) }
}

#[test]
fn every_state_gets_its_least_cost() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let costs = [&[1][..], &[0, 1], &[0, 2, 7, 300]][seed as usize % 3];
        // With many moves from a state, the entries must widen.
        let (size, edges) = [(30, 35), (30, 70), (8, 200), (3, 1000)][seed as usize / 6 % 4];
        let (graph, file) =
            (Graph::random(rng, size, edges, costs, seed % 2 == 0), NamedTempFile::new().unwrap());
        let census = search(&graph).save_table(&file, "").unwrap();
        let least = |starts: &[u32]| {
            let distances = graph.naive_distances(starts);
            graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min()
        };
        assert_eq!(layers(&census), tally((0..size).filter_map(|start| least(&[start]))));

        let table = Table::open(&file).unwrap();
        for starts in (0..size).map(|start| [start, if start % 3 == 0 { rng.u32(..size) } else { start }]) {
            let outcome = search(&graph).look_up(&table, starts).unwrap();
            assert_eq!(outcome.cost(), least(&starts));
            match outcome {
                Outcome::Solved { path, .. } => graph.check_path(&path, &starts),
                other => assert!(matches!(other, Outcome::Unsolvable { .. })),
            }
        }
    }
}

#[test]
fn moves_that_can_be_undone_take_two_bits_a_rank() {
    assert_eq!(fs::read(saved(&line(60_000))).unwrap().len(), 256 + 65_536 / 4 + 4 * 8);
}

#[test]
fn any_damage_on_the_way_is_refused() {
    let (graph, copy) = (line(60_000), NamedTempFile::new().unwrap());
    let whole = fs::read(saved(&graph)).unwrap();
    let cost = |bytes: &[u8], start| {
        fs::write(&copy, bytes).unwrap();
        search(&graph).look_up(&Table::open(&copy)?, [start]).map(|outcome| outcome.cost())
    };
    let refusal = |bytes: &[u8]| match cost(bytes, 59_999) {
        Err(Error::Table(error)) => error,
        other => panic!("{other:?}"),
    };
    assert_eq!(cost(&whole, 59_999), Ok(Some(59_999)));
    for at in (0..256).chain((256..whole.len()).step_by(997)).chain([whole.len() - 1]) {
        let mut damaged = whole.clone();
        damaged[at] ^= 1;
        assert_eq!(refusal(&damaged), if at < 8 { TableError::NotATable } else { TableError::Damaged });
        if at > 5000 {
            assert_eq!(cost(&damaged, 9), Ok(Some(9)), "only the first piece is read");
        }
    }
    for len in [8, 255, 256, 5000, whole.len() - 1] {
        assert_eq!(refusal(&whole[..len]), TableError::CutShort);
    }
    assert_eq!(refusal(&[]), TableError::NotATable);
    assert_eq!(refusal(&[&whole[..], &[0]].concat()), TableError::Damaged);
    let mut shifted = whole.clone();
    shifted.copy_within(256..256 + 4104, 256 + 3 * 4104);
    assert_eq!(refusal(&shifted), TableError::Damaged);
}

#[test]
fn another_goal_is_refused() {
    let (table, other) = (Table::open(saved(&line(9))).unwrap(), Graph { goals: vec![1], ..line(9) });
    let refusal = search(&other).look_up(&table, [1]).unwrap_err();
    assert_eq!(refusal, Error::Table(TableError::OtherPuzzle("a graph".into())));
}

#[test]
fn a_search_that_fails_leaves_the_folder_as_it_was() {
    let (graph, folder, cancel) = (line(9), tempfile::tempdir().unwrap(), Cancel::new());
    let path = folder.path().join("line.table");
    fs::write(&path, "old").unwrap();
    cancel.cancel();
    assert_eq!(search(&graph).cancel(cancel).save_table(&path, "").unwrap().stopped, Some(Reason::Cancelled));
    let one_way = Graph { backward: Backward::Unknown, ..line(9) };
    for search in [Search::new(&graph), search(&one_way)] {
        assert!(matches!(search.save_table(&path, ""), Err(Error::Table(TableError::Needs(_)))));
    }
    for path in [folder.path(), &path.join("below")] {
        assert!(matches!(search(&graph).save_table(path, ""), Err(Error::Table(TableError::Io { .. }))));
    }
    assert_eq!((fs::read_dir(&folder).unwrap().count(), fs::read(&path).unwrap()), (1, b"old".into()));
}

#[test]
fn a_start_that_its_rank_takes_for_another_is_not_called_unsolvable() {
    let (graph, folder) = (Graph::new(&[(0, 1, 1u32), (1, 2, 1)], 2), tempfile::tempdir().unwrap());
    let rank = BitField::new(2).unwrap().map(|&vertex: &u32| (vertex % 4).into(), |rank| rank as u32);
    let (search, path) = (Search::new(&graph).ranked(rank), folder.path().join("table"));
    assert_eq!(search.save_table(&path, "").unwrap().total(), Some(3));
    let looked_up = search.look_up(&Table::open(&path).unwrap(), [5]);
    assert_eq!(looked_up.unwrap_err(), Error::Breach(Breach::Encoding));
}
