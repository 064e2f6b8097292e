//! Vectors that fail instead of aborting. Keeping a budget would take much of a small search's time.

use crate::cpu;
use crate::outcome::Reason;

/// Makes room for `capacity` items in all.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), Reason> {
    if items.capacity() < capacity {
        let extra = cpu::fill_huge_pages(size_of::<T>(), capacity) - items.len();
        items.try_reserve_exact(extra).map_err(|_| Reason::Memory)?;
        cpu::prefer_huge_pages(items);
    }
    Ok(())
}

/// It fails before the items outnumber 32-bit ids.
#[inline(always)]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Reason> {
    #[cold]
    #[inline(never)]
    fn grow<T>(items: &mut Vec<T>) -> Result<(), Reason> {
        let factor = if items.len() < 1 << 14 { 4 } else { 2 };
        let capacity = items.len().saturating_mul(factor).max(64);
        if items.len() < 1 << 31 { reserve(items, capacity.min(1 << 31)) } else { Err(Reason::Memory) }
    }
    if items.len() == items.capacity() {
        grow(items)?;
    }
    items.push(item);
    Ok(())
}

pub fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
