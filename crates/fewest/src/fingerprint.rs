//! Identity for rules and rank schemes.

use std::fmt;

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// A 128-bit digest that tells one set of rules from another.
///
/// It is the same on every platform and in every release, so it may be stored or sent beside data that
/// only makes sense for those rules. It catches mix-ups, not forgery.
///
/// ```
/// use fewest::Fingerprint;
///
/// let jugs = |sizes: [u64; 2]| Fingerprint::new("jugs").numbers(sizes);
/// assert_ne!(jugs([9, 4]), jugs([4, 9]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Starts from the name of a kind of thing. Change the name when its meaning changes.
    pub fn new(kind: &str) -> Self {
        Self(xxh3_128(kind.as_bytes()))
    }

    /// Adds a run of bytes.
    pub fn bytes(self, bytes: &[u8]) -> Self {
        self.extended(b'b', |digest| digest.update(bytes))
    }

    /// Adds a list of numbers.
    pub fn numbers(self, numbers: impl IntoIterator<Item = u64>) -> Self {
        self.extended(b'n', |digest| numbers.into_iter().for_each(|n| digest.update(&n.to_le_bytes())))
    }

    /// Adds the fingerprint of a part.
    pub fn part(self, part: Self) -> Self {
        self.extended(b'p', |digest| digest.update(&part.to_bytes()))
    }

    /// The digest, least significant byte first.
    pub fn to_bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }

    fn extended(self, tag: u8, add: impl FnOnce(&mut Xxh3)) -> Self {
        let mut digest = Xxh3::new();
        digest.update(&self.to_bytes());
        digest.update(&[tag]);
        add(&mut digest);
        Self(digest.digest128())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
