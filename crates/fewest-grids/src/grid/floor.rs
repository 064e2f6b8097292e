//! Making and measuring a [`Floor`], which has a bit for each cell.

use fewest::Floor;
use fewest_puzzle::input::InputError;

pub fn count_ones(bits: &[u8]) -> u64 {
    let (words, rest) = bits.as_chunks();
    let words =
        words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
    words.map(|word| u64::from(word.count_ones())).sum()
}

/// A [`Floor`] has a word for each 8 × 8 cells, and a border.
pub fn floor_bytes(width: u64, height: u64) -> usize {
    ((width.div_ceil(8) + 1) * (height.div_ceil(8) + 2) * 8) as usize
}

/// The [`floor_bytes`] of a floor that exists.
pub fn bytes_of(floor: &Floor) -> usize {
    floor_bytes(floor.width().into(), floor.height().into())
}

/// A floor with no cell open.
pub fn closed_floor(width: u32, height: u32) -> Result<Floor, InputError> {
    Floor::new(width, height).map_err(|_| InputError::out_of_memory())
}

/// Eight bytes that are 0 or 1, as the bits of one. The first is the lowest.
#[inline(always)]
pub fn gather_bits(bytes: [u8; 8]) -> u8 {
    /// Multiplying by it moves the low bit of byte i to bit 56 + i.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    (u64::from_le_bytes(bytes).wrapping_mul(GATHER) >> 56) as u8
}
