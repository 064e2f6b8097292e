//! Keys that their owners are known to have, and so need not be sent again.

/// The cache has 2^`BITS` slots, few enough to stay in the processor's cache.
const BITS: u32 = 15;

/// One-word keys. Each slot holds the last to come, whole, so a new key is never taken for an old one.
pub struct SentCache(Box<[u64; 1 << BITS]>);

impl SentCache {
    /// `known` fills the slots at first.
    pub fn new(known: u64) -> Self {
        Self(vec![known; 1 << BITS].try_into().expect("the length is right"))
    }

    /// Notes `key`, and says whether it was missing.
    #[inline(always)]
    fn note(&mut self, key: u64) -> bool {
        let slot = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS);
        std::mem::replace(&mut self.0[slot as usize], key) != key
    }

    /// Notes `keys`, and shows those that were missing, a few at a time.
    pub fn filter(&mut self, keys: &[u64], mut each: impl FnMut(&[u64])) {
        let mut missing = [0; 256];
        for keys in keys.chunks(missing.len()) {
            let mut len = 0;
            for &key in keys {
                missing[len % 256] = key;
                len += usize::from(self.note(key));
            }
            each(&missing[..len]);
        }
    }
}
