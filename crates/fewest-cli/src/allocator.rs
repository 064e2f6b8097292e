//! Keeps the memory that the process holds close to what it uses.

/// Makes the GNU allocator return large blocks to the system. Left alone, it keeps blocks of up to 32 MiB once one
/// has been freed, and a second search then takes the process well past `--memory`.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (parameter, bytes) in [(libc::M_MMAP_THRESHOLD, 2 << 20), (libc::M_TRIM_THRESHOLD, 8 << 20)] {
        // SAFETY: it only sets a number in the allocator.
        unsafe { libc::mallopt(parameter, bytes) };
    }
}

/// Makes the GNU allocator return the small blocks that reading has freed, which a search's large ones cannot reuse.
pub fn return_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}
