//! Queues that give the least key first. No key may be below the last one given.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::{Budget, Buffer, Reservation};

/// A state that waits to be expanded. The cost and the id are apart, or [`Queue::pop`] would load them as one.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Entry<C> {
    pub cost: C,
    /// The cost, plus the heuristic in A*.
    pub key: C,
    pub id: u32,
}

/// The greatest comes first from a heap: the least key, and of equal keys the furthest along.
impl<C: Ord> Ord for Entry<C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key).then_with(|| self.cost.cmp(&other.cost))
    }
}

impl<C: Ord> PartialOrd for Entry<C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct Queue<C> {
    kind: Kind<C>,
    reservation: Reservation,
}

enum Kind<C> {
    /// For keys at most 1 above the last one given: free moves go to the front, and the others to the back. The
    /// two ends are two stacks, so that choosing one takes no branch.
    Deque {
        ends: [Vec<Entry<C>>; 2],
        floor: C,
    },
    RadixHeap(RadixHeap<C>),
    /// For keys that are not whole numbers of 64 bits.
    BinaryHeap(BinaryHeap<Entry<C>>),
}

/// A radix heap in base 64. A key waits on the level of the highest digit in which it differs from the floor,
/// in the slot for that digit. So each slot of the first level is a stack of equal keys, and no entry is
/// moved more often than there are levels.
struct RadixHeap<C> {
    len: usize,
    floor: u64,
    /// The slot of the last key given, on the first level.
    last: usize,
    levels: Vec<Level<C>>,
    /// The room in all the slots.
    capacity: usize,
}

struct Level<C> {
    /// A bit for each slot that has entries.
    occupied: u64,
    slots: [Vec<Entry<C>>; 64],
}

impl<C: Cost> Queue<C> {
    pub fn deque(budget: &Budget) -> Self {
        Self {
            kind: Kind::Deque { ends: [Vec::new(), Vec::new()], floor: C::ZERO },
            reservation: Reservation::new(budget),
        }
    }

    pub fn buckets(budget: &Budget) -> Self {
        Self {
            kind: Kind::RadixHeap(RadixHeap { len: 0, floor: 0, last: 0, levels: Vec::new(), capacity: 0 }),
            ..Self::deque(budget)
        }
    }

    pub fn len(&self) -> usize {
        match &self.kind {
            Kind::Deque { ends: [front, back], .. } => front.len() + back.len(),
            Kind::RadixHeap(heap) => heap.len,
            Kind::BinaryHeap(heap) => heap.len(),
        }
    }

    /// How many entries are known to have the last key given.
    #[inline(always)]
    pub fn ties(&self) -> usize {
        match &self.kind {
            Kind::Deque { ends: [front, _], .. } => front.len(),
            Kind::RadixHeap(heap) => heap.levels.first().map_or(0, |level| level.slots[heap.last % 64].len()),
            Kind::BinaryHeap(_) => 0,
        }
    }

    /// Moves at most `most` of the [`ties`](Self::ties) to `batch`, in the order of [`pop`](Self::pop).
    pub fn pop_ties(&mut self, most: usize, batch: &mut Buffer<Entry<C>>) -> Result<(), Abort> {
        let count = self.ties().min(most);
        let mut take = |stack: &mut Vec<_>| batch.extend(stack.drain(stack.len() - count..).rev());
        match &mut self.kind {
            Kind::Deque { ends: [front, _], .. } => take(front),
            Kind::RadixHeap(heap) if count > 0 => {
                take(&mut heap.levels[0].slots[heap.last % 64]).map(|()| heap.note_taken(count))
            }
            _ => Ok(()),
        }
    }

    /// Moves at most `most` of the least entries to `batch`, in no order. Lesser keys may still be pushed.
    pub fn pop_least(&mut self, most: usize, batch: &mut Buffer<Entry<C>>) -> Result<(), Abort> {
        let (Kind::RadixHeap(heap), full) = (&mut self.kind, batch.len() + most) else { return Ok(()) };
        while let Some((level, slot)) = heap.least_slot() {
            let buckets = &mut heap.levels[level];
            if batch.len() + buckets.slots[slot].len() > full {
                break;
            }
            heap.len -= buckets.slots[slot].len();
            buckets.occupied ^= 1 << slot;
            batch.extend(buckets.slots[slot].drain(..))?;
            heap.shrink(level, slot);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>) -> Result<(), Abort> {
        match (&mut self.kind, entry.key.sort_key()) {
            (Kind::Deque { ends, floor }, _) => {
                let end = usize::from(entry.key != *floor);
                if ends[end].len() == ends[end].capacity() {
                    grow_end(ends, end, &mut self.reservation)?;
                }
                ends[end].push(entry);
                Ok(())
            }
            (Kind::RadixHeap(heap), Some(key)) => {
                heap.len += 1;
                heap.push(key, entry, &mut self.reservation)
            }
            _ => self.push_on_heap(entry.key, entry.cost, entry.id),
        }
    }

    #[inline(never)]
    fn push_on_heap(&mut self, key: C, cost: C, id: u32) -> Result<(), Abort> {
        if let Kind::RadixHeap(heap) = &mut self.kind {
            let mut entries = Vec::new();
            self.reservation.cover::<Entry<C>>(heap.capacity + heap.len)?;
            entries.try_reserve_exact(heap.len).map_err(|_| Abort::MEMORY)?;
            entries.extend(heap.levels.iter().flat_map(|level| level.slots.iter().flatten()));
            self.kind = Kind::BinaryHeap(entries.into());
        }
        if let Kind::BinaryHeap(heap) = &mut self.kind {
            if heap.len() == heap.capacity() {
                self.reservation.grow::<Entry<C>>(heap.len(), 1, |extra| heap.try_reserve_exact(extra))?;
            }
            heap.push(Entry { key, cost, id });
        }
        Ok(())
    }

    /// Takes the least entry, if there is one, and shows its fields. Copying it whole would be one wide load of
    /// what narrow stores have just written, which defeats store forwarding.
    #[inline(always)]
    pub fn pop(&mut self, take: impl FnOnce(C, C, u32)) -> Result<(), Abort> {
        let (key, cost, id) = match &mut self.kind {
            Kind::Deque { ends: [front, back], floor } => {
                if front.is_empty() {
                    std::mem::swap(front, back);
                    front.reverse();
                }
                let Some(Entry { key, cost, id }) = front.pop() else { return Ok(()) };
                *floor = key;
                (key, cost, id)
            }
            Kind::RadixHeap(heap) => {
                if heap.len > 0 && heap.levels[0].occupied == 0 {
                    heap.refill(&mut self.reservation)?;
                }
                let Some(Entry { key, cost, id }) = heap.pop() else { return Ok(()) };
                (key, cost, id)
            }
            Kind::BinaryHeap(heap) => {
                let Some(Entry { key, cost, id }) = heap.pop() else { return Ok(()) };
                (key, cost, id)
            }
        };
        take(key, cost, id);
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn grow_end<C>(
    ends: &mut [Vec<Entry<C>>; 2],
    end: usize,
    reservation: &mut Reservation,
) -> Result<(), Abort> {
    let extra = (ends[end].len() / 2).max(16);
    reservation.cover::<Entry<C>>(ends[0].capacity() + ends[1].capacity() + extra)?;
    ends[end].try_reserve_exact(extra).map_err(|_| Abort::MEMORY)
}

impl<C: Cost> RadixHeap<C> {
    #[inline(always)]
    fn push(&mut self, key: u64, entry: Entry<C>, reservation: &mut Reservation) -> Result<(), Abort> {
        let level = ((key ^ self.floor) | 1).ilog2() as usize / 6;
        let slot = (key >> (6 * level)) as usize % 64;
        if self
            .levels
            .get(level)
            .is_none_or(|buckets| buckets.slots[slot].len() == buckets.slots[slot].capacity())
        {
            self.make_room(level, slot, reservation)?;
        }
        let buckets = &mut self.levels[level];
        buckets.slots[slot].push(entry);
        buckets.occupied |= 1 << slot;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, level: usize, slot: usize, reservation: &mut Reservation) -> Result<(), Abort> {
        let levels = self.levels.len().max(level + 1);
        self.levels.resize_with(levels, || Level { occupied: 0, slots: [const { Vec::new() }; 64] });
        let entries = &mut self.levels[level].slots[slot];
        let extra = entries.len().max(16);
        self.capacity += extra;
        reservation.cover::<Entry<C>>(self.capacity)?;
        entries.try_reserve_exact(extra).map_err(|_| Abort::MEMORY)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C>> {
        let buckets = self.levels.first_mut()?;
        self.last = buckets.occupied.trailing_zeros() as usize;
        let entry = buckets.slots[self.last % 64].pop()?;
        self.note_taken(1);
        Some(entry)
    }

    /// Notes that `count` entries have left the slot of the last key.
    #[inline(always)]
    fn note_taken(&mut self, count: usize) {
        let (buckets, slot) = (&mut self.levels[0], self.last % 64);
        self.len -= count;
        buckets.occupied ^= u64::from(buckets.slots[slot].is_empty()) << slot;
        self.shrink(0, slot);
    }

    /// The level and the slot that have the least key.
    #[inline(always)]
    fn least_slot(&self) -> Option<(usize, usize)> {
        let level = self.levels.iter().position(|level| level.occupied != 0)?;
        Some((level, self.levels[level].occupied.trailing_zeros() as usize))
    }

    /// Raises the floor to the least key, and spreads its slot over the lower levels.
    #[inline(never)]
    fn refill(&mut self, reservation: &mut Reservation) -> Result<(), Abort> {
        let key = |entry: &Entry<C>| entry.key.sort_key().unwrap_or(u64::MAX);
        let Some((level, slot)) = self.least_slot() else { return Ok(()) };
        let buckets = &mut self.levels[level];
        buckets.occupied ^= 1 << slot;
        let mut entries = std::mem::take(&mut buckets.slots[slot]);
        self.floor = entries.iter().map(key).min().unwrap_or(self.floor);
        entries.drain(..).try_for_each(|entry| self.push(key(&entry), entry, reservation))?;
        self.levels[level].slots[slot] = entries;
        self.shrink(level, slot);
        Ok(())
    }

    /// Frees a large empty slot. Otherwise each would in time hold the room of the largest.
    #[inline(always)]
    fn shrink(&mut self, level: usize, slot: usize) {
        let entries = &mut self.levels[level].slots[slot];
        if (entries.capacity() > 1 << 12) & entries.is_empty() {
            self.capacity -= std::mem::take(entries).capacity();
        }
    }
}

#[test]
fn buckets_give_keys_in_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for longest_step in [2, 60, 70, 200, 5000, 1 << 40, 1 << 62] {
        let (mut queue, mut naive, mut floor) = (Queue::buckets(&Budget::unlimited()), Vec::new(), 0u128);
        for _ in 0..5000 {
            if rng.bool() {
                let key = floor + rng.u128(..longest_step);
                queue.push(Entry { key, cost: 0, id: 0 }).unwrap();
                naive.push(key);
            } else {
                naive.sort_by_key(|&key| std::cmp::Reverse(key));
                let least = naive.pop();
                let mut given = None;
                queue.pop(|key, _, _| given = Some(key)).unwrap();
                assert_eq!((given, queue.len()), (least, naive.len()));
                floor = least.unwrap_or(floor);
            }
        }
    }
}
