//! Large arrays on huge pages. Writes all over them would otherwise wait on the TLB.

use bytemuck::Zeroable;
use fewest::prefer_huge_pages;

use crate::input::InputError;

/// `len` zeros, or an error if the memory is not to be had.
pub fn zeros<T: Zeroable>(len: usize) -> Result<Vec<T>, InputError> {
    bytemuck::try_zeroed_vec(len).inspect(prefer_huge_pages).map_err(|()| InputError::out_of_memory())
}

/// Makes room for `extra` more items, or fails if the memory is not to be had.
pub fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), InputError> {
    if items.capacity() - items.len() < extra {
        items.try_reserve(extra).map_err(|_| InputError::out_of_memory())?;
        prefer_huge_pages(items);
    }
    Ok(())
}
