//! A visitor that is a closure.

use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynPuzzle, Fact, LoadError, Visitor};

use super::Event;

/// Takes the labels of an instance, and the puzzle or its fault.
pub type Each<'a> =
    &'a mut dyn FnMut(&[Fact<'_>], Result<&dyn DynPuzzle, InputError>) -> Result<(), LoadError>;

pub struct Instances<'a> {
    pub only_one: bool,
    pub each: Each<'a>,
    pub listener: &'a dyn Fn(Event),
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
        (self.each)(labels, Ok(puzzle))
    }

    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
        (self.each)(labels, Err(fault))
    }

    fn warn(&mut self, warning: InputError) {
        (self.listener)(Event::Warning(warning));
    }
}
