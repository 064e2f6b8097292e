//! States with their type erased.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A state of some puzzle. Only that puzzle can [begin a path](crate::DynPuzzle::path_from) there.
#[derive(Clone)]
pub struct DynState(Arc<dyn State>);

trait State: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;

    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<S: Any + Eq + Hash + Send + Sync> State for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl DynState {
    pub(super) fn new(state: impl Any + Eq + Hash + Send + Sync) -> Self {
        Self(Arc::new(state))
    }

    pub(super) fn typed<S: Any + Clone>(&self) -> S {
        (&*self.0 as &dyn Any).downcast_ref::<S>().expect("the state is this puzzle's").clone()
    }
}

impl PartialEq for DynState {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for DynState {}

impl Hash for DynState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).feed(hasher);
    }
}

impl fmt::Debug for DynState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DynState")
    }
}
