//! The kernel of a space whose states are packed or ranked: decode, make the moves, encode.

use std::sync::Arc;

use super::codec::Codec;
use super::expand::{Expand, Kernel};
use super::graph::Direction;
use super::rules::{Rules, Transitions};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::space::{Space, SyncSpace};

/// How many keys are decoded together for the goal test.
const DECODED: usize = 256;

/// Aligned, so that the kernels of two threads share no cache line.
#[repr(align(128))]
pub struct KeyKernel<'a, S: Space> {
    rules: Rules<'a, S>,
    codec: Arc<dyn Codec<S::State> + 'a>,
    width: usize,
    decoded: Buffer<S::State>,
    successors: Buffer<S::State>,
    transitions: Transitions<S::Cost>,
}

impl<'a, S: Space> KeyKernel<'a, S> {
    #[inline(never)]
    pub fn new(rules: &Rules<'a, S>, codec: &Arc<dyn Codec<S::State> + 'a>, budget: &Budget) -> Self {
        Self {
            rules: rules.clone(),
            codec: codec.clone(),
            width: codec.width(),
            decoded: Buffer::new(budget),
            successors: Buffer::new(budget),
            transitions: Transitions::new(budget),
        }
    }

    fn decode(&mut self, keys: &[u64]) -> Result<(), Abort> {
        self.decoded.clear();
        self.codec.decode(keys, &mut self.decoded)
    }

    /// Fills `successors` and `transitions`.
    #[inline(never)]
    fn expand(&mut self, keys: &[u64]) -> Result<(), Abort> {
        self.successors.clear();
        self.transitions.ends.clear();
        self.decode(keys)?;
        let Self { rules, decoded, successors, transitions, width, .. } = self;
        rules
            .expand(decoded, Direction::Forward, successors, transitions)
            .map_err(|abort| abort.with_key(&keys[transitions.ends.len() * *width..][..*width]))
    }

    /// After a batch failed to encode: adds the successors of its keys, up to the first that has a bad one.
    #[cold]
    fn encode_prefix(&mut self, out: &mut Buffer<u64>) {
        let mut start = 0;
        let encoded = self.transitions.ends.iter().take_while(|&&end| {
            let (known, successors) = (out.len(), &self.successors[std::mem::replace(&mut start, end)..end]);
            self.codec.append(successors, out).inspect_err(|_| out.truncate(known)).is_ok()
        });
        let encoded = encoded.count();
        self.transitions.ends.truncate(encoded);
    }
}

impl<S: Space> Expand<u64> for KeyKernel<'_, S> {
    fn width(&self) -> usize {
        self.width
    }

    fn successors(&mut self, keys: &[u64], out: &mut Buffer<u64>) -> Result<(), Abort> {
        let (expanded, known) = (self.expand(keys), out.len());
        let encoded = self.codec.append(&self.successors, out).inspect_err(|_| {
            out.truncate(known);
            self.encode_prefix(out);
        });
        encoded.and(expanded)
    }

    fn ends(&self) -> &[usize] {
        &self.transitions.ends
    }

    fn find_goals(&mut self, keys: &[u64], each: &mut dyn FnMut(usize) -> bool) -> Result<(), Abort> {
        for (keys, first) in keys.chunks(DECODED * self.width).zip((0..).step_by(DECODED)) {
            self.decode(keys)?;
            let searched = self.rules.find_goals(&self.decoded, &mut |at| each(first + at));
            if !searched.map_err(|(at, abort)| abort.with_key(&keys[at * self.width..][..self.width]))? {
                break;
            }
        }
        Ok(())
    }
}

impl<S: SyncSpace> Kernel for KeyKernel<'_, S> {
    fn fork<'a>(&self) -> Box<dyn Kernel + 'a>
    where
        Self: 'a,
    {
        Box::new(Self::new(&self.rules, &self.codec, self.decoded.budget()))
    }

    fn neighbours(&mut self, key: u64, out: &mut Vec<Option<u64>>) -> Result<(), Abort> {
        self.expand(&[key])?;
        self.codec.words(&self.successors, out);
        Ok(())
    }
}
