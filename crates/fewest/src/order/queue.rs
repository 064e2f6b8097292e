//! Queues that give the least key first. No key may be below the last one given.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use crate::Cost;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer, Lease};

const RING: usize = 64;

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
    /// The last key given.
    floor: C,
    len: usize,
    form: Form<C>,
    lease: Lease,
}

enum Form<C> {
    /// For keys at most 1 above the floor: free moves go to the front, and the others to the back.
    Deque(VecDeque<Entry<C>>),
    Buckets(Buckets<C>),
}

/// A stack for each of the 64 whole keys from the floor up, and a heap for the rest.
struct Buckets<C> {
    ring: Vec<Buffer<Entry<C>>>,
    /// The floor's place in the ring.
    cursor: usize,
    /// Bit i is set if the stack i places past the cursor has entries.
    occupied: u64,
    far: BinaryHeap<Entry<C>>,
}

impl<C: Cost> Queue<C> {
    pub fn deque(allowance: &Allowance) -> Self {
        Self { floor: C::ZERO, len: 0, form: Form::Deque(VecDeque::new()), lease: Lease::new(allowance) }
    }

    pub fn buckets(allowance: &Allowance) -> Self {
        let ring = (0..RING).map(|_| Buffer::new(allowance)).collect();
        let form = Form::Buckets(Buckets { ring, cursor: 0, occupied: 0, far: BinaryHeap::new() });
        Self { form, ..Self::deque(allowance) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<C>) -> Result<(), Trouble> {
        match &mut self.form {
            Form::Deque(deque) => {
                if deque.len() == deque.capacity() {
                    self.lease.grow::<Entry<C>>(deque.len(), 1, |extra| deque.try_reserve_exact(extra))?;
                }
                if entry.key == self.floor { deque.push_front(entry) } else { deque.push_back(entry) }
            }
            Form::Buckets(Buckets { ring, cursor, occupied, far }) => {
                let steps =
                    if entry.key == self.floor { Some(0) } else { entry.key.whole_steps_above(self.floor) };
                if let Some(steps) = steps.filter(|&steps| steps < RING as u64) {
                    ring[(*cursor + steps as usize) % RING].push(entry)?;
                    *occupied |= 1 << steps;
                } else {
                    if far.len() == far.capacity() {
                        self.lease.grow::<Entry<C>>(far.len(), 1, |extra| far.try_reserve_exact(extra))?;
                    }
                    far.push(entry);
                }
            }
        }
        self.len += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<C>> {
        let entry = match &mut self.form {
            Form::Deque(deque) => deque.pop_front()?,
            Form::Buckets(buckets) => buckets.pop(self.floor)?,
        };
        (self.floor, self.len) = (entry.key, self.len - 1);
        Some(entry)
    }
}

impl<C: Cost> Buckets<C> {
    #[inline(always)]
    fn pop(&mut self, floor: C) -> Option<Entry<C>> {
        if self.occupied == 0 {
            return self.far.pop();
        }
        let nearest = self.occupied.trailing_zeros() as usize;
        let stack = &mut self.ring[(self.cursor + nearest) % RING];
        let (entry, steps) = if nearest > 0 && self.far.peek().is_some_and(|far| far.key < stack[0].key) {
            let entry = self.far.pop()?;
            (entry, entry.key.whole_steps_above(floor).expect("it lies between two whole keys") as usize)
        } else {
            let entry = stack.pop()?;
            self.occupied ^= u64::from(stack.is_empty()) << nearest;
            // Otherwise each stack would in time hold the room of the largest.
            if stack.is_empty() && stack.capacity() > 1 << 12 {
                stack.release();
            }
            (entry, nearest)
        };
        self.cursor = (self.cursor + steps) % RING;
        self.occupied >>= steps;
        Some(entry)
    }
}

#[test]
fn buckets_give_keys_in_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    for longest_step in [2, 60, 70, 200, 1 << 40] {
        let (mut queue, mut naive, mut floor) = (Queue::buckets(&Allowance::unlimited()), Vec::new(), 0u64);
        for _ in 0..5000 {
            if rng.bool() {
                let key = floor + rng.u64(..longest_step);
                queue.push(Entry { key, cost: 0, id: 0 }).unwrap();
                naive.push(key);
            } else {
                naive.sort_by_key(|&key| std::cmp::Reverse(key));
                let least = naive.pop();
                assert_eq!(queue.pop().map(|entry| entry.key), least);
                floor = least.unwrap_or(floor);
            }
        }
    }
}
