//! Ranks the permutations of a multiset.

use smallvec::SmallVec;

/// The permutations of a multiset, called rows here, ranked in lexicographic order.
#[derive(Clone, Debug)]
pub struct Multiset {
    copies: SmallVec<[u32; 16]>,
    len: u64,
    count: u64,
}

impl Multiset {
    /// `None` if there are more than 2⁶⁴ − 1 rows.
    pub fn new(copies: impl IntoIterator<Item = u32>) -> Option<Self> {
        let (copies, mut len, mut count) = (SmallVec::from_iter(copies), 0, 1u64);
        for copy in copies.iter().flat_map(|&copies: &u32| 1..=copies) {
            len += 1;
            count = (u128::from(count) * u128::from(len) / u128::from(copy)).try_into().ok()?;
        }
        Some(Self { copies, len, count })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// `None` unless `kinds` is one of the rows.
    pub fn rank(&self, kinds: impl IntoIterator<Item = usize>) -> Option<u64> {
        let (mut rest, mut rank) = (self.clone(), 0);
        for kind in kinds {
            rest.copies.get(kind).filter(|&&copies| copies > 0)?;
            rank += rest.rows_led_by(rest.copies[..kind].iter().sum());
            rest.take(kind);
        }
        (rest.len == 0).then_some(rank)
    }

    pub fn unrank(&self, mut rank: u64) -> impl Iterator<Item = usize> {
        let mut rest = self.clone();
        (0..self.len).map(move |_| {
            let mut kind = 0;
            while let Some(beyond) = rank.checked_sub(rest.rows_led_by(rest.copies[kind])) {
                (rank, kind) = (beyond, kind + 1);
            }
            rest.take(kind);
            kind
        })
    }

    /// How many rows begin with any of `things` given items: count × things / len, without overflow.
    fn rows_led_by(&self, things: u32) -> u64 {
        self.count / self.len * u64::from(things) + self.count % self.len * u64::from(things) / self.len
    }

    fn take(&mut self, kind: usize) {
        self.count = self.rows_led_by(self.copies[kind]);
        self.copies[kind] -= 1;
        self.len -= 1;
    }
}

#[test]
fn rows_are_numbered_in_dictionary_order() {
    let multiset = Multiset::new([2, 1, 3]).unwrap();
    let rows = Vec::from_iter((0..multiset.count()).map(|rank| Vec::from_iter(multiset.unrank(rank))));
    assert_eq!((rows.len(), &rows[0][..]), (60, &[0, 0, 1, 2, 2, 2][..]));
    assert!(rows.is_sorted_by(|one, next| one < next));
    assert!((0..).zip(rows).all(|(rank, row)| multiset.rank(row) == Some(rank)));
    assert_eq!([multiset.rank([0, 0, 0, 2, 2, 2]), multiset.rank([0, 0, 1])], [None; 2]);

    let widest = Multiset::new([33, 34]).unwrap();
    assert_eq!(widest.rank(widest.unrank(widest.count() - 1)), Some(14_226_520_737_620_288_369));
    assert!(Multiset::new([34, 34]).is_none());
}
