//! Scratch space for rules that are called through a shared reference.

use std::sync::{Mutex, PoisonError};

/// Lends each concurrent caller a workspace of its own, and keeps it for reuse.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    #[inline]
    pub fn lend<R>(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = idle().pop();
        let mut lent = lent.unwrap_or_else(|| Box::new(make()));
        let result = work(&mut lent);
        idle().push(lent);
        result
    }
}
