//! Scratch space for rules that are called through a shared reference.

use std::sync::{Mutex, PoisonError};

/// Lends each concurrent caller a workspace of its own, and keeps it for reuse.
pub struct Pool<T> {
    /// It stays locked while it is lent, which halves the locking on one thread.
    first: Mutex<Option<Box<T>>>,
    others: Mutex<Vec<Box<T>>>,
}

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self { first: Mutex::default(), others: Mutex::default() }
    }

    #[inline]
    pub fn lend<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let others = || self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let mut first = self.first.try_lock().ok();
        let lent = first.as_mut().map_or_else(|| others().pop(), |first| first.take());
        let mut lent = lent.unwrap_or_else(|| Box::new(make()));
        let result = work(&mut lent);
        match &mut first {
            Some(first) => **first = Some(lent),
            None => others().push(lent),
        }
        result
    }
}
