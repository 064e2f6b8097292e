//! Large arrays on huge pages. Sorting edges writes all over them, and would otherwise wait on the TLB.

use bytemuck::Zeroable;

use crate::input::InputError;

pub fn zeros<T: Zeroable>(len: usize) -> Result<Vec<T>, InputError> {
    bytemuck::try_zeroed_vec(len).inspect(prefer_huge_pages).map_err(|()| InputError::out_of_memory())
}

pub fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<(), InputError> {
    if items.capacity() - items.len() < extra {
        items.try_reserve(extra).map_err(|_| InputError::out_of_memory())?;
        prefer_huge_pages(items);
    }
    Ok(())
}

fn prefer_huge_pages<T>(items: &Vec<T>) {
    let (start, bytes) = (items.as_ptr(), items.capacity() * size_of::<T>());
    if bytes >= 4 << 20 {
        #[cfg(target_os = "linux")]
        // SAFETY: the advice covers only pages that the vector lies on, and leaves their contents alone.
        unsafe {
            let lead = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.wrapping_byte_sub(lead).cast_mut().cast(), lead + bytes, libc::MADV_HUGEPAGE);
        }
        let _ = start;
    }
}
