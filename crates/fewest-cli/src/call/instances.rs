//! A visitor that is a closure.

use std::ops::Range;

use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynPuzzle, Fact, LoadError, LoadOne, Request, Visitor};

use super::Event;

/// Takes the labels of an instance, and the puzzle or its fault.
pub type Each<'a> =
    &'a mut dyn FnMut(&[Fact<'_>], Result<&dyn DynPuzzle, InputError>) -> Result<(), LoadError>;

pub struct Instances<'a> {
    pub request: &'a Request,
    pub only_one: bool,
    /// How many more to pass over.
    pub skip: usize,
    pub each: Each<'a>,
    pub listener: &'a dyn Fn(Event),
}

impl Instances<'_> {
    fn take(
        &mut self,
        labels: &[Fact<'_>],
        puzzle: Result<&dyn DynPuzzle, InputError>,
    ) -> Result<(), LoadError> {
        let Some(skip) = self.skip.checked_sub(1) else { return (self.each)(labels, puzzle) };
        self.skip = skip;
        Ok(())
    }
}

impl Visitor for Instances<'_> {
    fn announce(&mut self, instances: usize) -> Result<(), LoadError> {
        let cause = format!("there are {instances} puzzles here: choose one, or take `each`");
        if self.only_one && instances != 1 { Err(InputError::new(cause).into()) } else { Ok(()) }
    }

    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.visit_labelled(&[], puzzle)
    }

    fn visit_labelled(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        self.take(labels, Ok(puzzle))
    }

    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
        self.take(labels, Err(fault))
    }

    /// It takes them one at a time, but does not load those that it passes over.
    fn in_parallel(
        &mut self,
        indices: Range<usize>,
        _: usize,
        load: LoadOne<'_>,
    ) -> Option<Result<(), LoadError>> {
        let skipped = self.skip.min(indices.len());
        self.skip -= skipped;
        Some(indices.skip(skipped).try_for_each(|index| load(index, self.request, self)))
    }

    fn warn(&mut self, warning: InputError) {
        (self.listener)(Event::Warning(warning));
    }
}
