//! Ranks and packings give each value back, and refuse what they cannot hold.

use std::fmt::Debug;

use fastrand::Rng;
use fewest::Fingerprint;
use fewest::pack::{Fields, Pack};
use fewest::rank::{BitField, Combination, List, MixedRadix, Permutation, Rank};

/// Checks all of a small rank, and the ends and a sample of a large one.
#[track_caller]
fn check<R: Rank<Value: Debug>>(rank: R, count: u64, is_valid: impl Fn(&R::Value) -> bool) {
    assert_eq!(rank.count(), count);
    let mut rng = Rng::with_seed(count);
    for number in (0..count.min(6000)).chain([count - 1]).chain((0..500).map(|_| rng.u64(..count))) {
        let value = rank.unrank(number);
        assert!(is_valid(&value), "{value:?}");
        assert_eq!(rank.rank(&value), Some(number), "{value:?}");
    }
    let numbers: [u64; 32] = std::array::from_fn(|at| if at == 0 { count - 1 } else { rng.u64(..count) });
    assert_eq!(rank.rank_array(&numbers.map(|number| rank.unrank(number))), Some(numbers));
}

#[test]
fn permutations() {
    for n in 0..=20 {
        let is_order = |row: &[u8]| (0..n as u8).all(|label| row[..n].contains(&label));
        check(Permutation::<Vec<u8>>::new(n).unwrap(), (1..=n as u64).product(), |row| is_order(row));
        check(Permutation::<[u8; 20]>::new(n).unwrap(), (1..=n as u64).product(), |row| is_order(row));
        if n <= 16 {
            check(Permutation::<[u8; 16]>::new(n).unwrap(), (1..=n as u64).product(), |row| is_order(row));
        }
    }
    let rank = Permutation::<[u8; 3]>::new(3).unwrap();
    assert_eq!(
        [[0, 1, 2], [0, 1, 1], [0, 1, 3], [0, 1, 66]].map(|row| rank.rank(&row)),
        [Some(0), None, None, None]
    );
    let wide = Permutation::<[u16; 3]>::new(3).unwrap();
    for bad in [[0, 1, 1], [0, 1, 3], [0, 1, 130], [0, 1, 258]] {
        assert_eq!((wide.rank(&bad), wide.rank_array(&[[2, 1, 0], bad])), (None, None));
    }
    assert!(Permutation::<Vec<u8>>::new(21).is_err() && Permutation::<[u8; 3]>::new(4).is_err());
}

#[test]
fn combinations() {
    for (n, k, count) in
        [(0, 0, 1), (5, 0, 1), (5, 5, 1), (7, 3, 35), (52, 5, 2_598_960), (66, 33, 7_219_428_434_016_265_740)]
    {
        let ascends =
            |row: &Vec<u8>| row.is_sorted_by(|a, b| a < b) && row.iter().all(|&place| usize::from(place) < n);
        check(Combination::new(n, k).unwrap(), count, ascends);
    }
    let rank = Combination::<[u8; 2]>::new(4, 2).unwrap();
    assert_eq!([[1, 1], [2, 1], [0, 4]].map(|row| rank.rank(&row)), [None; 3]);
    assert!(Combination::<Vec<u8>>::new(70, 35).is_err() && Combination::<Vec<u8>>::new(2, 3).is_err());
}

#[test]
fn radices_fields_lists_and_their_pairs() {
    let radices = [3, 1, 1000, 7];
    let mixed = || MixedRadix::<[u16; 4]>::new(radices).unwrap();
    check(mixed(), 21_000, |row| row.iter().zip(radices).all(|(&digit, radix)| u64::from(digit) < radix));
    check(BitField::new(63).unwrap(), 1 << 63, |_| true);
    check(List::new("abca".chars()).unwrap().and(mixed()).unwrap(), 63_000, |(letter, _)| {
        "abc".contains(*letter)
    });

    assert_eq!(mixed().rank(&[0, 1, 0, 0]), None);
    assert!(
        MixedRadix::<Vec<u64>>::new([1 << 32, 1 << 32]).is_err()
            && MixedRadix::<[u8; 1]>::new([257]).is_err()
    );
    assert!(BitField::new(64).is_err() && BitField::new(63).unwrap().and(BitField::new(1).unwrap()).is_err());
}

#[test]
fn packed_fields() {
    let mut rng = Rng::with_seed(1);
    for len in 0..40 {
        let largest: Vec<u64> = (0..len).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
        let fields = Fields::<Vec<u64>>::new(largest.clone()).unwrap();
        for row in [largest.iter().map(|&largest| rng.u64(..=largest)).collect(), largest] {
            let mut words = vec![0; fields.words()];
            assert!(fields.pack(&row, &mut words));
            assert_eq!(fields.unpack(&words), row);
        }
    }
    assert!(!Fields::<[u8; 1]>::new([3]).unwrap().pack(&[4], &mut [0]));
}

#[test]
fn fingerprints_tell_layouts_apart() {
    let of = |radices: [u64; 2]| MixedRadix::<[u8; 2]>::new(radices).unwrap().fingerprint().unwrap();
    assert_ne!(of([2, 3]), of([3, 2]));
    let start = Fingerprint::new("test");
    assert_ne!(start.bytes(b"ab").bytes(b"c"), start.bytes(b"a").bytes(b"bc"));
}

#[test]
fn a_vector_of_another_length_has_no_rank_or_packing() {
    for (row, fits) in
        [(vec![], false), (vec![0u8, 1], false), (vec![0, 1, 2], true), (vec![0, 1, 2, 9], false)]
    {
        let accepted = [
            Permutation::new(3).unwrap().rank(&row).is_some(),
            Permutation::new(3).unwrap().rank_array(&[vec![2, 1, 0], row.clone()]).is_some(),
            Combination::new(5, 3).unwrap().rank(&row).is_some(),
            MixedRadix::new([3; 3]).unwrap().rank(&row).is_some(),
            Fields::new([3; 3]).unwrap().pack(&row, &mut [0]),
        ];
        assert_eq!(accepted, [fits; 5], "{row:?}");
    }
}

#[test]
fn a_list_ranks_alike_in_any_order() {
    for listed in ["abc", "cab", "bcbca"] {
        let list = List::new(listed.chars()).unwrap();
        assert_eq!(['a', 'b', 'c', 'd'].map(|letter| list.rank(&letter)), [Some(0), Some(1), Some(2), None]);
    }
}
