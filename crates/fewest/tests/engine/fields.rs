//! Structs ranked and packed by their fields.

use std::collections::HashSet;

use fewest::pack::Pack;
use fewest::rank::{Permutation, Rank};
use fewest::{Breach, Error, Store, pack_fields, rank_fields};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Gear {
    Low,
    High,
    Broken,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Car {
    cell: (u8, i64),
    speed: i8,
    gear: Gear,
    riders: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Wide<T>(T, u64);

#[test]
fn every_value_has_its_own_rank_and_packing() {
    macro_rules! of_cars {
        ($make:ident) => {
            $make!(Car {
                cell: (3..5, -2..1),
                speed: -128..=127,
                gear: [Gear::High, Gear::Low],
                riders: Permutation::new(3).unwrap()
            })
        };
    }
    let (rank, pack) = (of_cars!(rank_fields).unwrap(), of_cars!(pack_fields).unwrap());
    assert_eq!((rank.count(), pack.words()), (2 * 3 * 256 * 2 * 6, 1));
    let cars: HashSet<Car> = (0..rank.count()).map(|number| rank.unrank(number)).collect();
    assert_eq!(cars.len() as u64, rank.count());
    for car in &cars {
        let mut word = [0];
        assert!((3..5).contains(&car.cell.0) && (-2..1).contains(&car.cell.1));
        assert!(pack.pack(car, &mut word) && pack.unpack(&word) == *car);
        assert_eq!(rank.rank(car).map(|number| rank.unrank(number)).as_ref(), Some(car));
    }

    let car = rank.unrank(0);
    let cells = [(2, 0), (5, 0), (3, -3), (3, 1), (3, i64::MIN), (3, i64::MAX)];
    let outside =
        cells.map(|cell| Car { cell, ..car }).into_iter().chain([Car { gear: Gear::Broken, ..car }]);
    outside.for_each(|car| assert!(rank.rank(&car).is_none() && !pack.pack(&car, &mut [0]), "{car:?}"));
}

#[test]
fn too_many_values_to_rank_can_still_be_packed() {
    assert!(rank_fields!(Wide<i64> { 0: i64::MIN..i64::MAX, 1: 0..2 }).is_err());
    assert!(pack_fields!(Wide<u8> { 0: 0..2, 1: 0..=u64::MAX }).is_err());
    let pack = pack_fields!(Wide<i64> { 0: i64::MIN..i64::MAX, 1: 0..1 << 60 }).unwrap();
    for wide in [Wide(i64::MIN, 0), Wide(-1, 7), Wide(i64::MAX - 1, (1 << 60) - 1)] {
        let mut words = [0; 2];
        assert!(pack.pack(&wide, &mut words) && pack.unpack(&words) == wide);
    }
}

#[test]
fn a_search_takes_them_and_refuses_a_value_outside() {
    let steps = |&Wide(x, y): &Wide<i8>| [Wide((x - 1).max(-9), y), Wide(x, (y + 1) % 4)];
    let search = fewest::bfs_search(steps, |_| false);
    let both = search.clone().ranked(rank_fields!(Wide<i8> { 0: -9..=9, 1: 0..4 }).unwrap());
    let both = both.packed(pack_fields!(Wide<i8> { 0: -9..=9, 1: 0..4 }).unwrap());
    for store in [Store::Packed, Store::Ranked] {
        assert_eq!(both.clone().store(store).census([Wide(9, 0)]).unwrap().total(), Some(19 * 4));
    }
    let narrow = search.ranked(rank_fields!(Wide<i8> { 0: -8..=9, 1: 0..4 }).unwrap());
    assert_eq!(narrow.census([Wide(9, 0)]).unwrap_err(), Error::Breach(Breach::Encoding));
}

#[test]
fn a_fingerprint_tells_the_order_and_the_ranges_of_the_fields() {
    use fewest::pack::Pack;

    struct Point {
        x: i8,
        y: i8,
    }
    macro_rules! fingerprints {
        ($($fields:tt)*) => {
            [
                fewest::rank_fields!(Point { $($fields)* }).unwrap().fingerprint().unwrap(),
                fewest::pack_fields!(Point { $($fields)* }).unwrap().fingerprint().unwrap(),
            ]
        };
    }
    let first = fingerprints!(x: -5..=5, y: -5..=5);
    assert_eq!(first, fingerprints!(x: -5..6, y: -5..6));
    for other in [fingerprints!(y: -5..=5, x: -5..=5), fingerprints!(x: -4..=6, y: -5..=5)] {
        assert!(first[0] != other[0] && first[1] != other[1]);
    }
}
