//! From the user's arguments to instances.

use std::io;
use std::ops::Range;

use crate::erased::DynPuzzle;
use crate::fact::Fact;
use crate::input::InputError;
use crate::request::Request;

/// The arguments of one kind of puzzle. The type's doc comment is its help.
pub trait Setup {
    /// The word that follows the verb.
    const NAME: &'static str;
    /// Arguments for the help. A file among them is `-`, fed with the sample.
    const EXAMPLE: &'static str;
    /// Arguments for the help of the `census` verb, if those do not suit it.
    const CENSUS_EXAMPLE: &'static str = Self::EXAMPLE;
    /// Arguments for the help of the `table` verb, if the puzzle has tables.
    const TABLE_EXAMPLE: Option<&'static str> = None;
    /// A sample input: the puzzle's file, or a batch.
    const SAMPLE: Option<&'static str> = None;
    /// Further samples, each with a name that no puzzle has.
    const MORE_SAMPLES: &'static [(&'static str, &'static str)] = &[];
    /// Arguments that read a sample from standard input.
    const SAMPLE_ARGUMENTS: &'static str = Self::EXAMPLE;

    /// Reads the input, and hands each instance to `visitor` in order.
    ///
    /// An instance is only lent, so many can share one map, and its type may depend on the input's size.
    fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError>;
}

/// Receives the instances.
///
/// An input with one instance needs only [`visit`](Self::visit). A collection calls
/// [`announce`](Self::announce), and then, through `visit_each`, [`visit_labelled`](Self::visit_labelled) or
/// [`reject`](Self::reject) for each.
pub trait Visitor {
    /// Takes the next instance.
    fn visit(&mut self, puzzle: &dyn DynPuzzle) -> Result<(), LoadError>;

    /// Takes the number of instances that will follow, bad ones included. Without this call there is one.
    fn announce(&mut self, instances: usize) -> Result<(), LoadError> {
        let _ = instances;
        Ok(())
    }

    /// After [`announce`](Self::announce), may be given the labels of each instance to come, to align the rows.
    fn preview(&mut self, labels: &[Fact<'_>]) {
        let _ = labels;
    }

    /// Takes the next instance, with labels that tell it from the others.
    fn visit_labelled(&mut self, labels: &[Fact<'_>], puzzle: &dyn DynPuzzle) -> Result<(), LoadError> {
        let _ = labels;
        self.visit(puzzle)
    }

    /// Takes the fault of a bad instance, in its place. Among several, the run goes on.
    fn reject(&mut self, labels: &[Fact<'_>], fault: InputError) -> Result<(), LoadError> {
        let _ = labels;
        Err(fault.into())
    }

    /// Does what `visit_each` does, on several threads. With `None` it leaves that to be done one at a time.
    fn in_parallel(
        &mut self,
        indices: Range<usize>,
        shared_bytes: usize,
        load: LoadOne<'_>,
    ) -> Option<Result<(), LoadError>> {
        let _ = (indices, shared_bytes, load);
        None
    }

    /// Takes a warning about the input, which was read all the same.
    fn warn(&mut self, warning: InputError);
}

/// Hands over the instance with this index, or its fault, within the request's memory. It may be asked again.
pub type LoadOne<'a> = &'a (dyn Fn(usize, &Request, &mut dyn Visitor) -> Result<(), LoadError> + Sync);

impl dyn Visitor + '_ {
    /// Takes the instances with these `indices`, perhaps side by side. `shared_bytes` of the
    /// [`input_bytes`](DynPuzzle::input_bytes) of each are held only once.
    pub fn visit_each(
        &mut self,
        mut indices: Range<usize>,
        request: &Request,
        shared_bytes: usize,
        load: LoadOne<'_>,
    ) -> Result<(), LoadError> {
        let done = self.in_parallel(indices.clone(), shared_bytes, load);
        done.unwrap_or_else(|| indices.try_for_each(|index| load(index, request, self)))
    }
}

/// Why loading ended before the last instance.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The input is bad.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The visitor could not write a result.
    #[error("cannot write the result: {0}")]
    Output(#[from] io::Error),
    /// The visitor wants no more instances.
    #[error("interrupted")]
    Interrupted,
}

/// For callers whose visitor fails only on bad input.
impl From<LoadError> for InputError {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Input(fault) => fault,
            other => Self::new(other.to_string()),
        }
    }
}
