//! Numbers Python's objects. Two are the same if a `dict` would take them to be.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// A table with linear probing, at most half full. Unlike a library's, it can prefetch.
#[derive(Default)]
pub struct Ids {
    slots: Vec<Slot>,
    objects: Vec<Py<PyAny>>,
}

/// A hash and an id. It is vacant if the hash is 0.
type Slot = [u32; 2];

/// An object whose slot is being loaded.
pub struct Hashed<'py>(Bound<'py, PyAny>, u32);

impl Ids {
    pub fn object<'py>(&self, py: Python<'py>, id: u32) -> &Bound<'py, PyAny> {
        self.objects[id as usize].bind(py)
    }

    pub fn hash<'py>(&self, object: Bound<'py, PyAny>) -> PyResult<Hashed<'py>> {
        // Python hashes a small integer to itself.
        let hash = (((object.hash()? as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32).max(1);
        fewest::prefetch(&self.slots, self.home(hash));
        Ok(Hashed(object, hash))
    }

    /// A new object gets the next id.
    pub fn id(&mut self, Hashed(object, hash): Hashed<'_>) -> PyResult<u32> {
        if 2 * self.objects.len() >= self.slots.len() {
            self.grow().ok_or_else(out_of_memory)?;
        }
        let mut at = self.home(hash);
        while let [known @ 1..=u32::MAX, id] = self.slots[at] {
            if known == hash
                && let known = &self.objects[id as usize]
                && (object.is(known) || object.eq(known)?)
            {
                return Ok(id);
            }
            at = self.after(at);
        }
        self.slots[at] = [hash, self.objects.len() as u32];
        self.objects.push(object.unbind());
        Ok(self.slots[at][1])
    }

    fn grow(&mut self) -> Option<()> {
        let len = u32::try_from((2 * self.slots.len()).max(16)).ok()? as usize;
        self.objects.try_reserve_exact(len / 2 - self.objects.len()).ok()?;
        let old = std::mem::replace(&mut self.slots, fewest_puzzle::pages::zeros(len).ok()?);
        for slot in old.into_iter().filter(|&[hash, _]| hash != 0) {
            let mut at = self.home(slot[0]);
            while self.slots[at][0] != 0 {
                at = self.after(at);
            }
            self.slots[at] = slot;
        }
        Some(())
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    fn after(&self, at: usize) -> usize {
        (at + 1) & (self.slots.len() - 1)
    }
}

pub fn out_of_memory() -> PyErr {
    PyMemoryError::new_err("the search's states do not fit in memory")
}
