//! Hints to the processor and the operating system. None of them changes a result.

/// The least bytes that gain from huge pages.
const WORTHWHILE: usize = 4 << 20;

/// Starts loading `items[at]` into the cache. `at` may be out of range.
#[inline(always)]
pub fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever the address, and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// Whether the processor has AVX2 and the bit instructions that came with it. Kernels ask for each state, so
/// the four answers are cached as one.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn has_avx2() -> bool {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::Relaxed;

    static FOUND: AtomicBool = AtomicBool::new(false);
    #[cold]
    fn detect() -> bool {
        use std::arch::is_x86_feature_detected as has;
        let found = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
        found.then(|| FOUND.store(true, Relaxed)).is_some()
    }
    FOUND.load(Relaxed) || detect()
}

/// Runs `work`, compiled for newer instructions if the processor has them.
///
/// Only code inlined into `work` gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    match Avx2::detect() {
        Some(avx2) => avx2.run(work),
        None => portable(work),
    }
}

/// Like [`tuned`], for an expression that calls a user's generic function with a closure of its own.
///
/// The expression is written out twice. So each copy instantiates that function anew and is its only caller,
/// and the compiler inlines it whatever its size.
macro_rules! tuned_inlining {
    ($work:expr) => {
        match $crate::cpu::Avx2::detect() {
            Some(avx2) => avx2.run(
                #[inline(always)]
                || $work,
            ),
            None => $crate::cpu::portable(
                #[inline(always)]
                || $work,
            ),
        }
    };
}
pub(crate) use tuned_inlining;

/// Proof that the processor has AVX2 and the bit instructions that came with it.
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return has_avx2().then_some(Self(()));
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` is made only once `has_avx2` has found each of these features.
            unsafe { with_avx2(work) }
        }
        #[cfg(not(target_arch = "x86_64"))]
        work()
    }
}

/// Runs `work` with the baseline instructions. On x86-64 it is kept apart, so that its pages are not loaded
/// where it is not run.
#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
pub fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// A large capacity for items of `item` bytes, raised until its allocation is a whole number of huge pages.
///
/// Linux aligns only such mappings. It breaks up the huge pages of any other when `realloc` moves it.
pub fn fill_huge_pages(item: usize, capacity: usize) -> usize {
    const HUGE_PAGE: usize = 2 << 20;
    /// Room for the allocator's own header.
    const HEADER: usize = 64;
    let bytes = capacity.checked_mul(item).filter(|&bytes| bytes >= WORTHWHILE);
    let filled = bytes.and_then(|bytes| bytes.checked_add(HEADER)?.checked_next_multiple_of(HUGE_PAGE));
    filled.map_or(capacity, |bytes| (bytes - HEADER) / item)
}

/// Asks for huge pages behind a large vector, which saves page faults and TLB misses.
pub fn prefer_huge_pages<T>(items: &Vec<T>) {
    #[cfg(all(target_os = "linux", not(miri)))]
    {
        let bytes = items.capacity() * size_of::<T>();
        if bytes >= WORTHWHILE {
            // Whole pages are named, since splitting the mapping would make `realloc` copy it.
            // SAFETY: `sysconf` only reads a setting, and this advice changes no page's contents or access.
            unsafe {
                let lead = items.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
                let start = items.as_ptr().wrapping_byte_sub(lead);
                libc::madvise(start.cast_mut().cast(), lead + bytes, libc::MADV_HUGEPAGE);
            }
        }
    }
    let _ = items;
}
