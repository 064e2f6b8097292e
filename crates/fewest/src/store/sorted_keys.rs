//! Sets of keys of one width, sorted and kept end to end.

use crate::error::Abort;
use crate::limits::Buffer;

/// Sorts `keys` and drops the repeats.
pub fn sort(keys: &mut Buffer<u64>, width: usize) -> Result<(), Abort> {
    if keys.len() <= width {
        return Ok(());
    }
    if width == 1 {
        keys.sort_unstable();
    } else {
        let (mut order, mut sorted) = (Buffer::new(keys.budget()), Buffer::new(keys.budget()));
        order.extend(keys.chunks_exact(width))?;
        order.sort_unstable();
        order.iter().try_for_each(|key| sorted.extend_from_slice(key))?;
        drop(order);
        *keys = sorted;
    }
    let mut kept = width;
    for at in (width..keys.len()).step_by(width) {
        if keys[at..at + width] != keys[kept - width..kept] {
            keys.copy_within(at..at + width, kept);
            kept += width;
        }
    }
    keys.truncate(kept);
    Ok(())
}

/// `keys` in order, outside any budget.
pub fn in_order(keys: &[u64], width: usize) -> Vec<&[u64]> {
    let mut order = Vec::from_iter(keys.chunks_exact(width));
    order.sort_unstable();
    order
}

#[inline]
pub fn contains(sorted: &[u64], key: &[u64]) -> bool {
    if let [word] = key {
        return sorted.binary_search(word).is_ok();
    }
    let (mut low, mut high) = (0, sorted.len() / key.len());
    while low < high {
        let middle = low.midpoint(high);
        match sorted[middle * key.len()..][..key.len()].cmp(key) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Equal => return true,
            std::cmp::Ordering::Greater => high = middle,
        }
    }
    false
}

#[test]
fn it_agrees_with_a_tree_set() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(1), crate::limits::Budget::unlimited());
    for (width, len) in (1..4).flat_map(|width| [0, 1, 2, 3, 40].map(|len| (width, len))) {
        let mut keys = Buffer::new(&budget);
        keys.extend((0..len * width).map(|_| rng.u64(..4))).unwrap();
        let naive = std::collections::BTreeSet::from_iter(keys.chunks(width).map(Vec::from));
        sort(&mut keys, width).unwrap();
        assert_eq!(keys[..], Vec::from_iter(naive.iter().flatten().copied()));
        for key in (0..50).map(|_| Vec::from_iter((0..width).map(|_| rng.u64(..4)))) {
            assert_eq!(contains(&keys, &key), naive.contains(&key));
        }
    }
}
