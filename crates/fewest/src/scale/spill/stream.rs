//! Sorted keys as a sparse bitmap: a few bytes for a lone key, and nine for 64 that lie together.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::chunks::{ChunkReader, ChunkWriter};
use super::folder::{Bounds, Folder, Name};
use crate::error::Abort;
use crate::store::blocks::ones;

/// A tag below `MASK` is one key: its low six bits are the key's bit, and the top two pick a step of 1, 2 or 4 bytes.
/// In `MASK` and `FAR`, the low four bits are the step's length. A mask, or a bit's number, follows the step.
const MASK: u8 = 0xC0;
const FAR: u8 = 0xD0;
/// The upper words change: how many stay, and then the others.
const UPPER: u8 = 0xE0;

/// How to read an item without a branch, since lone keys and masks come in no pattern.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Shape {
    /// Which bits after the tag are the step.
    step: u32,
    /// All ones if it has a mask.
    mask: u64,
    /// That of a lone key.
    bit: u64,
    mask_at: u8,
    /// Zero if the tag is a rare one.
    len: u8,
}

static SHAPES: [Shape; 256] = {
    let (mut shapes, mut tag) = ([Shape { step: 0, mask: 0, bit: 0, mask_at: 0, len: 0 }; 256], 0);
    while tag <= MASK + 4 {
        let (step_len, mask, bit) =
            if tag < MASK { (1 << (tag >> 6), 0, 1 << (tag % 64)) } else { (tag & 15, u64::MAX, 0) };
        let (step, mask_at) = (((1u64 << (8 * step_len)) - 1) as u32, 1 + step_len);
        shapes[tag as usize] = Shape { step, mask, bit, mask_at, len: mask_at + (mask & 8) as u8 };
        tag += 1;
    }
    shapes
};

/// The keys that differ only in their last six bits.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// All but the last word of the keys.
    pub upper: &'a [u64],
    /// The last, over 64.
    pub index: u64,
    pub bits: u64,
}

impl<'a> Item<'a> {
    #[inline(always)]
    pub fn of(key: &'a [u64]) -> Self {
        let (&last, upper) = key.split_last().expect("a key has a word");
        Self { upper, index: last / 64, bits: 1 << (last % 64) }
    }

    #[inline(always)]
    pub fn place(self, other: Item<'_>) -> Ordering {
        let upper = if self.upper.is_empty() { Ordering::Equal } else { self.upper.cmp(other.upper) };
        upper.then(self.index.cmp(&other.index))
    }
}

/// Gathers sorted keys, which may repeat, into words.
#[inline(always)]
pub fn each_item<'a>(
    keys: impl Iterator<Item = &'a [u64]>,
    mut each: impl FnMut(Item<'_>) -> Result<(), Abort>,
) -> Result<(), Abort> {
    let mut words = keys.map(Item::of);
    let Some(mut held) = words.next() else { return Ok(()) };
    for word in words {
        if word.place(held).is_eq() {
            held.bits |= word.bits
        } else {
            each(std::mem::replace(&mut held, word))?
        }
    }
    each(held)
}

pub struct Writer<'a> {
    pub chunks: ChunkWriter<'a>,
    upper: Vec<u64>,
    /// A step counts the words passed over since this one.
    next_index: u64,
}

impl<'a> Writer<'a> {
    pub fn create(folder: &'a Folder, name: Name, width: usize) -> Result<Self, Abort> {
        Ok(Self { chunks: ChunkWriter::create(folder, name)?, upper: vec![0; width - 1], next_index: 0 })
    }

    /// Words must come in rising order, each with some bits.
    #[inline(always)]
    pub fn push(&mut self, Item { upper, index, bits }: Item<'_>) -> Result<(), Abort> {
        if !upper.is_empty() && upper != self.upper {
            self.change_upper(upper);
        }
        let (step, bit, bytes) =
            (index - self.next_index, bits.trailing_zeros() as u8, &mut self.chunks.bytes);
        self.next_index = index + 1;
        if bits.is_power_of_two() && step >> 32 == 0 {
            let class = u8::from(step >> 8 != 0) + u8::from(step >> 16 != 0);
            put(bytes, step << 8 | u64::from(class << 6 | bit), 1 + (1 << class));
        } else {
            let (tag, rest, rest_len) =
                if bits.is_power_of_two() { (FAR, bit.into(), 1) } else { (MASK, bits, 8) };
            bytes.push(tag | len_of(step));
            put(bytes, step, len_of(step));
            put(bytes, rest, rest_len);
        }
        self.chunks.pause()
    }

    /// Like [`push`](Self::push) for each word of a bitmap, whose first has the index `first`. It counts their bits.
    #[inline(always)]
    pub fn push_bitmap(&mut self, bitmap: &[u64], first: u64) -> Result<u64, Abort> {
        let (mut count, mut items) = (0, [0; 1024 + 16]);
        for (first, words) in (first..).step_by(64).zip(bitmap.chunks(64)) {
            // A mask of the words that have bits saves a branch on each.
            let mut left = 0;
            for (at, &word) in words.iter().enumerate() {
                left |= u64::from(word != 0) << at;
                count += u64::from(word.count_ones());
            }
            let mut places = ones(left.into());
            let Some(mut last) = places.next() else { continue };
            self.push(Item { upper: &[], index: first + u64::from(last), bits: words[last as usize] })?;
            // The other steps take at most a byte.
            let mut len = 0;
            for at in places {
                let (step, bits) = ((at - std::mem::replace(&mut last, at) - 1) as u8, words[at as usize]);
                let (has_step, item) = (u8::from(step != 0), &mut items[len % 1024..][..16]);
                let (lone, several) =
                    ((bits.trailing_zeros() as u8, 2, 2), (MASK | has_step, 1 + has_step, 9 + has_step));
                let (tag, mask_at, item_len) = select_unpredictable(bits.is_power_of_two(), lone, several);
                item[..2].copy_from_slice(&[tag, step]);
                item[usize::from(mask_at % 4)..][..8].copy_from_slice(&bits.to_le_bytes());
                len += usize::from(item_len);
            }
            self.next_index = first + u64::from(last) + 1;
            self.chunks.add_whole(&items[..len])?;
        }
        Ok(count)
    }

    fn change_upper(&mut self, upper: &[u64]) {
        let same = upper.iter().zip(&self.upper).take_while(|(new, old)| new == old).count();
        let step = upper[same] - self.upper[same];
        self.chunks.bytes.push(UPPER);
        for &number in [same as u64, step].iter().chain(&upper[same + 1..]) {
            self.chunks.bytes.push(len_of(number));
            put(&mut self.chunks.bytes, number, len_of(number));
        }
        self.upper.copy_from_slice(upper);
        self.next_index = 0;
    }
}

#[inline(always)]
fn len_of(number: u64) -> u8 {
    8 - number.leading_zeros() as u8 / 8
}

/// Adds the lowest `len` bytes. Writing all eight first takes no branch.
#[inline(always)]
fn put(bytes: &mut Vec<u8>, number: u64, len: u8) {
    let end = bytes.len() + usize::from(len);
    bytes.extend_from_slice(&number.to_le_bytes());
    bytes.truncate(end);
}

/// A reader that is at one word.
pub struct Cursor<'a> {
    chunks: ChunkReader<'a>,
    bounds: Bounds,
    at: usize,
    len: usize,
    upper: Vec<u64>,
    next_index: u64,
    /// Zero at the end.
    bits: u64,
}

impl<'a> Cursor<'a> {
    pub fn open(folder: &'a Folder, name: Name, width: usize) -> Result<Self, Abort> {
        let chunks = ChunkReader::open(folder, name, 9 * width + 32)?;
        let mut cursor = Self {
            chunks,
            bounds: folder.bounds,
            at: 0,
            len: 0,
            upper: vec![0; width - 1],
            next_index: 0,
            bits: 0,
        };
        cursor.advance().map(|()| cursor)
    }

    #[inline(always)]
    pub fn word(&self) -> Option<Item<'_>> {
        (self.bits != 0).then(|| Item {
            upper: &self.upper,
            index: self.next_index.wrapping_sub(1),
            bits: self.bits,
        })
    }

    #[inline(always)]
    pub fn is_before(&self, other: Item<'_>) -> bool {
        self.word().is_some_and(|word| word.place(other).is_lt())
    }

    /// Its bits, if it is at the same word as `other`.
    #[inline(always)]
    pub fn bits_at(&self, other: Item<'_>) -> u64 {
        self.word().filter(|word| word.place(other).is_eq()).map_or(0, |word| word.bits)
    }

    /// It must not be at the end.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<(), Abort> {
        if self.at >= self.len {
            (self.at, self.len, self.bits) = (0, self.chunks.next_chunk()?, 0);
            if self.len == 0 {
                return Ok(());
            }
        }
        self.decode().ok_or_else(|| self.chunks.damaged())
    }

    #[inline(always)]
    fn decode(&mut self) -> Option<()> {
        let mut tag = self.take(1)? as u8;
        if tag == UPPER {
            self.change_upper()?;
            tag = self.take(1)? as u8;
        }
        let step = self.take(if tag < MASK { 1 << (tag >> 6) } else { tag & 15 })?;
        let index = self.next_index.checked_add(step).filter(|&index| index <= self.bounds.last / 64)?;
        self.next_index = index + 1;
        self.bits = match tag {
            ..MASK => 1 << (tag % 64),
            MASK..FAR => self.take(8)?,
            _ => 1 << (self.take(1)? % 64),
        };
        // A checksum can be forged, and these keys index arrays.
        let highest = index << 6 | u64::from(self.bits.checked_ilog2()?);
        (highest <= self.bounds.last && self.bits & (index % 2 * self.bounds.unused) == 0).then_some(())
    }

    #[inline(never)]
    fn change_upper(&mut self) -> Option<()> {
        let number = |this: &mut Self| this.take(1).and_then(|len| this.take(len as u8));
        let (same, step) = (number(self)? as usize, number(self)?);
        self.upper[same] = self.upper.get(same)?.checked_add(step).filter(|_| step > 0)?;
        for at in same + 1..self.upper.len() {
            self.upper[at] = number(self)?;
        }
        self.next_index = 0;
        Some(())
    }

    #[inline(always)]
    fn take(&mut self, len: u8) -> Option<u64> {
        let word = u64::from_le_bytes(*self.chunks.bytes.get(self.at..)?.first_chunk()?);
        self.at += usize::from(len);
        Some(word & !u64::MAX.unbounded_shl(8 * u32::from(len)))
    }

    /// Shows the index and the bits of each word, and stays at the first for which `each` returns `false`. Keys must
    /// have one word. It checks only their indices.
    #[inline(always)]
    pub fn scan(&mut self, mut each: impl FnMut(u64, u64) -> bool) -> Result<(), Abort> {
        while self.bits != 0 {
            let (mut at, mut index, mut bits) = (self.at, self.next_index - 1, self.bits);
            let (bytes, last) = (&self.chunks.bytes[..self.len], self.bounds.last / 64);
            let is_stopped = loop {
                if !each(index, bits) {
                    break true;
                }
                let Some(item) = bytes.get(at..at + 16) else { break false };
                let number = |at: usize| u64::from_le_bytes(*item[at..].first_chunk().expect("it has room"));
                let Shape { step, mask, bit, mask_at, len } = SHAPES[usize::from(item[0])];
                let next = index + 1 + (number(1) & u64::from(step));
                if len == 0 || next > last {
                    break false;
                }
                (at, index, bits) =
                    (at + usize::from(len), next, number(usize::from(mask_at % 8)) & mask | bit);
            };
            (self.at, self.next_index, self.bits) = (at, index + 1, bits);
            if is_stopped {
                break;
            }
            self.advance()?;
        }
        Ok(())
    }

    /// Shows each key, until `each` returns `false`.
    #[inline(always)]
    pub fn each_key(mut self, mut each: impl FnMut(&[u64]) -> Result<bool, Abort>) -> Result<(), Abort> {
        let mut key = vec![0; self.upper.len() + 1];
        while let Some(Item { upper, index, mut bits }) = self.word() {
            key.iter_mut().zip(upper).for_each(|(word, &upper)| *word = upper);
            while bits != 0 {
                key[upper.len()] = index << 6 | u64::from(bits.trailing_zeros());
                if !each(&key)? {
                    return Ok(());
                }
                bits &= bits - 1;
            }
            self.advance()?;
        }
        Ok(())
    }
}

#[test]
fn both_readers_give_what_was_written() {
    let (path, rng) = (tempfile::tempdir().unwrap(), &mut fastrand::Rng::with_seed(1));
    let folder =
        Folder::open(path.path(), crate::Fingerprint::new(""), Bounds { last: u64::MAX, unused: 0 }).unwrap();
    let (mut writer, mut index) = (Writer::create(&folder, Name::Layer(0), 1).unwrap(), 0);
    let mut words = Vec::from_iter((0..50_000).map(|_| {
        index += 1 + (rng.u64(..1 << 40) >> rng.u32(..48));
        (index, if rng.bool() { 1 << rng.u32(..64) } else { rng.u64(1..) })
    }));
    words.iter().for_each(|&(index, bits)| writer.push(Item { upper: &[], index, bits }).unwrap());
    let bitmap =
        Vec::from_iter((0..50_000).map(|at| (0..at / 5000).fold(rng.u64(..), |bits, _| bits & rng.u64(..))));
    let count = bitmap.iter().map(|bits| u64::from(bits.count_ones())).sum();
    assert_eq!(writer.push_bitmap(&bitmap, index + 5).ok(), Some(count));
    words.extend((index + 5..).zip(bitmap).filter(|&(_, bits)| bits != 0));
    writer.chunks.finish().unwrap();

    let (mut cursor, mut read) = (Cursor::open(&folder, Name::Layer(0), 1).unwrap(), Vec::new());
    while let Some(Item { index, bits, .. }) = cursor.word() {
        read.push((index, bits));
        cursor.advance().unwrap();
        let end = read.len() + rng.usize(..2000);
        cursor.scan(|index, bits| (read.len() < end).then(|| read.push((index, bits))).is_some()).unwrap();
    }
    assert!(read == words);
}
