//! A space that is borrowed or owned.

use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::Arc;

/// A `&'a S` that may keep its own space alive. An enum would put a branch in every kernel.
pub struct SpaceRef<'a, S> {
    space: NonNull<S>,
    owner: Option<Arc<dyn Send + Sync + 'a>>,
    borrow: PhantomData<&'a S>,
}

// SAFETY: it gives out only `&S`, and its owner can be shared and dropped on any thread.
unsafe impl<S: Sync> Send for SpaceRef<'_, S> {}
// SAFETY: as for `Send`.
unsafe impl<S: Sync> Sync for SpaceRef<'_, S> {}

impl<'a, S> SpaceRef<'a, S> {
    pub fn borrowed(space: &'a S) -> Self {
        Self { space: space.into(), owner: None, borrow: PhantomData }
    }

    pub fn owned(space: S) -> Self
    where
        S: Send + Sync + 'a,
    {
        let owner = Arc::new(space);
        Self { space: NonNull::from(&*owner), owner: Some(owner), borrow: PhantomData }
    }
}

impl<S> Clone for SpaceRef<'_, S> {
    fn clone(&self) -> Self {
        Self { owner: self.owner.clone(), ..*self }
    }
}

impl<S> Deref for SpaceRef<'_, S> {
    type Target = S;

    #[inline(always)]
    fn deref(&self) -> &S {
        // SAFETY: the space is borrowed for the lifetime in this type, or else `owner` holds it and never changes it.
        unsafe { self.space.as_ref() }
    }
}
