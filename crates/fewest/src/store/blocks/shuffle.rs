//! A fixed rearrangement of the 120 bits of a block.

pub const STATES: usize = 120;

pub struct Shuffle {
    /// Bit i of the result is bit `sources[i]` of the block.
    pub sources: [u8; STATES],
    way: Way,
}

enum Way {
    Identity,
    /// What each value of each byte adds to the result.
    Tables(Box<[[u128; 256]]>),
    /// For each bit of the result, its source's byte and a mask for it there.
    #[cfg(target_arch = "x86_64")]
    Avx2(Box<[[u8; 128]; 2]>),
    /// The same.
    #[cfg(target_arch = "x86_64")]
    Avx512(Box<[[u8; 128]; 2]>),
}

impl Shuffle {
    pub fn new(sources: [u8; STATES]) -> Self {
        if sources.is_sorted() {
            return Self { sources, way: Way::Identity };
        }
        Self::vectorised(sources).next().unwrap_or_else(|| Self::portable(sources))
    }

    /// The ways that this processor has, fastest first.
    #[cfg(target_arch = "x86_64")]
    fn vectorised(sources: [u8; STATES]) -> impl Iterator<Item = Self> {
        // The eight bits that no state uses stay where they are.
        let source = |bit: usize| sources.get(bit).copied().unwrap_or(bit as u8);
        let bytes = std::array::from_fn(|bit| source(bit) / 8);
        let picks = Box::new([bytes, std::array::from_fn(|bit| 1 << (source(bit) % 8))]);
        let ways = [
            is_x86_feature_detected!("avx512bw").then(|| Way::Avx512(picks.clone())),
            crate::cpu::has_avx2().then_some(Way::Avx2(picks)),
        ];
        ways.into_iter().flatten().map(move |way| Self { sources, way })
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn vectorised(_: [u8; STATES]) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    fn portable(sources: [u8; STATES]) -> Self {
        let mut tables = vec![[0; 256]; STATES / 8];
        for (bit, &source) in sources.iter().enumerate() {
            for (value, entry) in tables[usize::from(source / 8)].iter_mut().enumerate() {
                *entry |= (value as u128 >> (source % 8) & 1) << bit;
            }
        }
        Self { sources, way: Way::Tables(tables.into()) }
    }

    #[inline(always)]
    pub fn is_identity(&self) -> bool {
        matches!(self.way, Way::Identity)
    }

    /// Adds each of `blocks`, shuffled, to its counterpart in `sums`.
    #[inline(always)]
    pub fn add(&self, blocks: &[u128], sums: &mut [u128]) {
        match &self.way {
            Way::Identity => unite(blocks, sums),
            Way::Tables(tables) => {
                for (sum, block) in sums.iter_mut().zip(blocks).filter(|&(_, &block)| block != 0) {
                    tables
                        .iter()
                        .zip(block.to_le_bytes())
                        .for_each(|(table, byte)| *sum |= table[usize::from(byte)]);
                }
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `vectorised` takes this way only after finding AVX2.
            Way::Avx2(picks) => unsafe { add_with_avx2(picks, blocks, sums) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `vectorised` takes this way only after finding AVX-512BW.
            Way::Avx512(picks) => unsafe { add_with_avx512(picks, blocks, sums) },
        }
    }
}

/// As words, since the compiler makes poor vectors of 128-bit numbers.
#[inline(always)]
fn unite(blocks: &[u128], sums: &mut [u128]) {
    let (words, sums): (&[u64], &mut [u64]) = (bytemuck::cast_slice(blocks), bytemuck::cast_slice_mut(sums));
    sums.iter_mut().zip(words).for_each(|(sum, word)| *sum |= word);
}

/// Spreads the source bits over 128 bytes, tests each, and gathers the answers 32 at a time.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn add_with_avx2(picks: &[[u8; 128]; 2], blocks: &[u128], sums: &mut [u128]) {
    use std::arch::x86_64::*;

    let [bytes, masks]: [[__m256i; 4]; 2] = bytemuck::cast(*picks);
    for (sum, &block) in sums.iter_mut().zip(blocks) {
        let block = _mm256_broadcastsi128_si256(bytemuck::cast(block));
        let quarter = |at: usize| {
            let picked = _mm256_and_si256(_mm256_shuffle_epi8(block, bytes[at]), masks[at]);
            u128::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(picked, masks[at])) as u32) << (32 * at)
        };
        *sum |= quarter(0) | quarter(1) | quarter(2) | quarter(3);
    }
}

/// The same, 64 at a time.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn add_with_avx512(picks: &[[u8; 128]; 2], blocks: &[u128], sums: &mut [u128]) {
    use std::arch::x86_64::*;

    let [bytes, masks]: [[__m512i; 2]; 2] = bytemuck::cast(*picks);
    // The answers go through memory, which spares the one port that shuffles, tests and moves them to vectors.
    let mut shuffled = [0; 32];
    for (blocks, sums) in blocks.chunks(shuffled.len()).zip(sums.chunks_mut(shuffled.len())) {
        for (out, &block) in shuffled.iter_mut().zip(blocks) {
            let block = _mm512_broadcast_i32x4(bytemuck::cast(block));
            let half = |at: usize| _mm512_test_epi8_mask(_mm512_shuffle_epi8(block, bytes[at]), masks[at]);
            *out = u128::from(half(0)) | u128::from(half(1)) << 64;
        }
        unite(&shuffled[..blocks.len()], sums);
    }
}

#[test]
fn every_way_moves_each_bit_to_its_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sources = std::array::from_fn(|bit| bit as u8);
    for _ in 0..20 {
        let blocks: Vec<u128> = (0..50).map(|_| rng.u128(..) >> 8).chain([0]).collect();
        let naive = |block: u128| (0..STATES).map(|bit| (block >> sources[bit] & 1) << bit).sum::<u128>();
        for shuffle in Shuffle::vectorised(sources).chain([Shuffle::new(sources), Shuffle::portable(sources)])
        {
            let mut sums = vec![1; blocks.len()];
            shuffle.add(&blocks, &mut sums);
            assert_eq!(sums, blocks.iter().map(|&block| naive(block) | 1).collect::<Vec<_>>());
        }
        rng.shuffle(&mut sources);
    }
}
