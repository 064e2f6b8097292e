//! Sets of the values of one cell.

use std::fmt;
use std::sync::Arc;

/// What a cell holds, counted from 0.
pub type Value = u16;

/// A set of values, as bits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Values(Bits);

/// Each set has one form, so the derived comparisons hold.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Bits {
    Word(u64),
    /// Two or more, of which the last is not zero.
    Words(Arc<Vec<u64>>),
}

impl Values {
    /// The empty set.
    pub const NONE: Self = Self(Bits::Word(0));

    /// The set of one value.
    #[inline]
    pub fn one(value: Value) -> Self {
        if value < 64 { Self(Bits::Word(1 << value)) } else { Self::from_iter([value]) }
    }

    /// The values below `count`.
    pub fn below(count: usize) -> Self {
        (0..count).map(|value| value as Value).collect()
    }

    fn from_words(mut words: Vec<u64>) -> Self {
        words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        Self(match *words {
            [] => Bits::Word(0),
            [word] => Bits::Word(word),
            _ => Bits::Words(words.into()),
        })
    }

    #[inline]
    fn words(&self) -> &[u64] {
        match &self.0 {
            Bits::Word(word) => std::slice::from_ref(word),
            Bits::Words(words) => words,
        }
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words().get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn combine(&self, other: &Self, both: impl Fn(u64, u64) -> u64) -> Self {
        match (&self.0, &other.0) {
            (&Bits::Word(one), &Bits::Word(other)) => Self(Bits::Word(both(one, other))),
            _ => {
                let words = 0..self.words().len().max(other.words().len());
                Self::from_words(words.map(|index| both(self.word(index), other.word(index))).collect())
            }
        }
    }

    /// The intersection.
    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, |one, other| one & other)
    }

    /// The union.
    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        self.combine(other, |one, other| one | other)
    }

    /// The difference.
    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }

    /// Whether `value` is a member.
    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        self.word(usize::from(value / 64)) >> (value % 64) & 1 != 0
    }

    /// Whether `other` has every member.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().enumerate().all(|(index, word)| word & !other.word(index) == 0)
    }

    /// Whether the two share a member.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).any(|(one, other)| one & other != 0)
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self.0, Bits::Word(0))
    }

    /// How many members it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn only(&self) -> Option<Value> {
        let (&last, others) = self.words().split_last()?;
        (last.is_power_of_two() && others.iter().all(|&word| word == 0)).then(|| self.end() as Value - 1)
    }

    /// One more than the greatest member.
    #[inline]
    pub fn end(&self) -> usize {
        let words = self.words();
        64 * words.len() - words[words.len() - 1].leading_zeros() as usize
    }

    /// The members, in ascending order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value> + Clone {
        let (words, mut index) = (self.words(), 0);
        let mut word = words[0];
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *words.get(index)?;
            }
            let value = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(value as Value)
        })
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let (mut first, mut words) = (0, Vec::new());
        for value in values {
            let (index, bit) = (usize::from(value / 64), 1 << (value % 64));
            if index == 0 {
                first |= bit;
            } else {
                words.resize(words.len().max(index + 1), 0);
                words[index] |= bit;
            }
        }
        let Some(word) = words.first_mut() else { return Self(Bits::Word(first)) };
        *word = first;
        Self::from_words(words)
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[test]
fn sets_agree_with_the_standard_ones() {
    use std::collections::BTreeSet;
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let [one, other] = [(); 2].map(|()| {
            let end = [3, 64, 66, 200][rng.usize(..4)];
            BTreeSet::from_iter((0..rng.usize(..5)).map(|_| rng.u16(..end)))
        });
        let of = |set: &BTreeSet<Value>| Values::from_iter(set.iter().copied());
        let (left, right) = (of(&one), of(&other));
        assert_eq!(BTreeSet::from_iter(left.iter()), one);
        assert_eq!([left.and(&right), left.or(&right)], [of(&(&one & &other)), of(&(&one | &other))]);
        assert_eq!(left.without(&right), of(&(&one - &other)));
        assert_eq!(
            [left.is_subset(&right), left.intersects(&right)],
            [one.is_subset(&other), !one.is_disjoint(&other)]
        );
        assert_eq!(left.only(), one.first().copied().filter(|_| one.len() == 1));
        assert_eq!(
            (left.len(), left.end()),
            (one.len(), one.last().map_or(0, |&last| usize::from(last) + 1))
        );
    }
}
