//! Queues that give the least key first. No key may be below the last one given.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use crate::Cost;
use crate::error::Trouble;
use crate::limits::{Allowance, Lease};

/// A state that waits to be expanded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry<C> {
    /// The cost, plus the estimate in A*.
    pub key: C,
    pub cost: C,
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
    form: Form<C>,
    lease: Lease,
}

enum Form<C> {
    /// For keys at most 1 above the last one given: free moves go to the front, and the others to the back.
    Deque {
        deque: VecDeque<Entry<C>>,
        floor: C,
    },
    Wheels(Wheels<C>),
    /// For keys that are not whole numbers of 64 bits.
    Heap(BinaryHeap<Entry<C>>),
}

/// A radix heap in base 64. A key waits on the wheel of the highest digit in which it differs from the floor,
/// in the slot for that digit. So each slot of the first wheel is a stack of equal keys, and no entry is
/// moved more often than there are wheels.
struct Wheels<C> {
    len: usize,
    floor: u64,
    wheels: Vec<Wheel<C>>,
    /// The room in all the slots.
    capacity: usize,
}

struct Wheel<C> {
    /// A bit for each slot that has entries.
    occupied: u64,
    slots: [Vec<Entry<C>>; 64],
}

impl<C: Cost> Queue<C> {
    pub fn deque(allowance: &Allowance) -> Self {
        Self { form: Form::Deque { deque: VecDeque::new(), floor: C::ZERO }, lease: Lease::new(allowance) }
    }

    pub fn buckets(allowance: &Allowance) -> Self {
        Self {
            form: Form::Wheels(Wheels { len: 0, floor: 0, wheels: Vec::new(), capacity: 0 }),
            ..Self::deque(allowance)
        }
    }

    pub fn len(&self) -> usize {
        match &self.form {
            Form::Deque { deque, .. } => deque.len(),
            Form::Wheels(wheels) => wheels.len,
            Form::Heap(heap) => heap.len(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>) -> Result<(), Trouble> {
        match (&mut self.form, entry.key.sort_key()) {
            (Form::Deque { deque, floor }, _) => {
                if deque.len() == deque.capacity() {
                    self.lease.grow::<Entry<C>>(deque.len(), 1, |extra| deque.try_reserve_exact(extra))?;
                }
                if entry.key == *floor {
                    deque.push_front(entry)
                } else {
                    deque.push_back(entry)
                }
                Ok(())
            }
            (Form::Wheels(wheels), Some(key)) => {
                wheels.len += 1;
                wheels.push(key, entry, &mut self.lease)
            }
            _ => self.push_on_heap(entry.key, entry.cost, entry.id),
        }
    }

    #[inline(never)]
    fn push_on_heap(&mut self, key: C, cost: C, id: u32) -> Result<(), Trouble> {
        if let Form::Wheels(wheels) = &mut self.form {
            let mut entries = Vec::new();
            self.lease.cover::<Entry<C>>(wheels.capacity + wheels.len)?;
            entries.try_reserve_exact(wheels.len).map_err(|_| Trouble::MEMORY)?;
            entries.extend(wheels.wheels.iter().flat_map(|wheel| wheel.slots.iter().flatten()));
            self.form = Form::Heap(entries.into());
        }
        if let Form::Heap(heap) = &mut self.form {
            if heap.len() == heap.capacity() {
                self.lease.grow::<Entry<C>>(heap.len(), 1, |extra| heap.try_reserve_exact(extra))?;
            }
            heap.push(Entry { key, cost, id });
        }
        Ok(())
    }

    /// Takes the least entry, if there is one, and shows its fields. Returned whole, it would be copied in one
    /// piece, which must wait for the several stores that have just queued it.
    #[inline(always)]
    pub fn pop(&mut self, take: impl FnOnce(C, C, u32)) -> Result<(), Trouble> {
        let (key, cost, id) = match &mut self.form {
            Form::Deque { deque, floor } => {
                let Some(Entry { key, cost, id }) = deque.pop_front() else { return Ok(()) };
                *floor = key;
                (key, cost, id)
            }
            Form::Wheels(wheels) => {
                if wheels.len > 0 && wheels.wheels[0].occupied == 0 {
                    wheels.turn(&mut self.lease)?;
                }
                let Some(Entry { key, cost, id }) = wheels.pop() else { return Ok(()) };
                (key, cost, id)
            }
            Form::Heap(heap) => {
                let Some(Entry { key, cost, id }) = heap.pop() else { return Ok(()) };
                (key, cost, id)
            }
        };
        take(key, cost, id);
        Ok(())
    }
}

impl<C: Cost> Wheels<C> {
    #[inline(always)]
    fn push(&mut self, key: u64, entry: Entry<C>, lease: &mut Lease) -> Result<(), Trouble> {
        let level = ((key ^ self.floor) | 1).ilog2() as usize / 6;
        let slot = (key >> (6 * level)) as usize % 64;
        if self.wheels.get(level).is_none_or(|wheel| wheel.slots[slot].len() == wheel.slots[slot].capacity())
        {
            self.make_room(level, slot, lease)?;
        }
        let wheel = &mut self.wheels[level];
        wheel.slots[slot].push(entry);
        wheel.occupied |= 1 << slot;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, level: usize, slot: usize, lease: &mut Lease) -> Result<(), Trouble> {
        let wheels = self.wheels.len().max(level + 1);
        self.wheels.resize_with(wheels, || Wheel { occupied: 0, slots: [const { Vec::new() }; 64] });
        let entries = &mut self.wheels[level].slots[slot];
        let extra = entries.len().max(16);
        self.capacity += extra;
        lease.cover::<Entry<C>>(self.capacity)?;
        entries.try_reserve_exact(extra).map_err(|_| Trouble::MEMORY)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C>> {
        self.len = self.len.checked_sub(1)?;
        let wheel = &mut self.wheels[0];
        let slot = wheel.occupied.trailing_zeros() as usize % 64;
        let entry = wheel.slots[slot].pop();
        if wheel.slots[slot].is_empty() {
            wheel.occupied ^= 1 << slot;
            self.shrink(0, slot);
        }
        entry
    }

    /// Raises the floor to the least key, and deals its slot out among the lower wheels.
    #[inline(never)]
    fn turn(&mut self, lease: &mut Lease) -> Result<(), Trouble> {
        let key = |entry: &Entry<C>| entry.key.sort_key().unwrap_or(u64::MAX);
        let Some(level) = self.wheels.iter().position(|wheel| wheel.occupied != 0) else { return Ok(()) };
        let wheel = &mut self.wheels[level];
        let slot = wheel.occupied.trailing_zeros() as usize;
        wheel.occupied ^= 1 << slot;
        let mut entries = std::mem::take(&mut wheel.slots[slot]);
        self.floor = entries.iter().map(key).min().unwrap_or(self.floor);
        entries.drain(..).try_for_each(|entry| self.push(key(&entry), entry, lease))?;
        self.wheels[level].slots[slot] = entries;
        self.shrink(level, slot);
        Ok(())
    }

    /// Frees a large empty slot. Otherwise each would in time hold the room of the largest.
    #[inline(always)]
    fn shrink(&mut self, level: usize, slot: usize) {
        let entries = &mut self.wheels[level].slots[slot];
        if entries.capacity() > 1 << 12 {
            self.capacity -= std::mem::take(entries).capacity();
        }
    }
}

#[test]
fn buckets_give_keys_in_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for longest_step in [2, 60, 70, 200, 5000, 1 << 40, 1 << 62] {
        let (mut queue, mut naive, mut floor) = (Queue::buckets(&Allowance::unlimited()), Vec::new(), 0u128);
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
