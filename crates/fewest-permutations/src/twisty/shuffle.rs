//! A fixed shuffle of 64 bytes, with AVX2 where there is any.

pub struct ByteShuffle {
    /// Byte i of the result is byte `from[i]`.
    from: [u8; 64],
    /// If the processor has AVX2: for each quarter of the source, which of its bytes go where. The high bit
    /// is set for the bytes that come from another quarter.
    #[cfg(target_arch = "x86_64")]
    picks: Option<[[u8; 64]; 4]>,
}

impl ByteShuffle {
    pub fn new(from: [u8; 64]) -> Self {
        Self {
            from,
            #[cfg(target_arch = "x86_64")]
            picks: std::arch::is_x86_feature_detected!("avx2").then(|| {
                [0, 1, 2, 3]
                    .map(|quarter| from.map(|from| if from / 16 == quarter { from % 16 } else { 0x80 }))
            }),
        }
    }

    #[inline(always)]
    pub fn apply(&self, bytes: &[u8; 64]) -> [u8; 64] {
        #[cfg(target_arch = "x86_64")]
        if let Some(picks) = &self.picks {
            // SAFETY: `new` makes the picks only after finding AVX2.
            return unsafe { apply_with_avx2(picks, bytes) };
        }
        self.apply_portably(bytes)
    }

    #[inline(never)]
    fn apply_portably(&self, bytes: &[u8; 64]) -> [u8; 64] {
        self.from.map(|from| bytes[usize::from(from) % 64])
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn apply_with_avx2(picks: &[[u8; 64]; 4], bytes: &[u8; 64]) -> [u8; 64] {
    use std::arch::x86_64::*;

    let (quarters, mut halves): ([__m128i; 4], _) = (bytemuck::cast(*bytes), [_mm256_setzero_si256(); 2]);
    for (quarter, picks) in quarters.into_iter().zip(picks) {
        let picks: [__m256i; 2] = bytemuck::cast(*picks);
        for (half, picks) in halves.iter_mut().zip(picks) {
            *half = _mm256_or_si256(*half, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarter), picks));
        }
    }
    bytemuck::cast(halves)
}

#[test]
fn both_ways_take_each_byte_from_its_source() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let [from, bytes]: [[u8; 64]; 2] = [63, 255].map(|most| std::array::from_fn(|_| random.u8(..=most)));
        let (shuffle, want) =
            (ByteShuffle::new(from), std::array::from_fn(|at| bytes[usize::from(from[at])]));
        assert_eq!([shuffle.apply(&bytes), shuffle.apply_portably(&bytes)], [want; 2]);
    }
}
