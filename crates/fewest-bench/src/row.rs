//! What a row of the benchmark declares: two sides and their targets.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::inputs::Input;

/// One line of the table.
pub struct Row {
    pub name: &'static str,
    pub work: &'static str,
    pub ours: Side,
    pub rival: Option<Side>,
    /// Whether the two sides do the same work, and so must give the same answer.
    pub answers_agree: bool,
    /// The least cost, if it is known.
    pub cost: Option<u32>,
    /// The published numbers of states at each cost.
    pub layers: Option<&'static [u64]>,
    /// Whether it runs only when its whole name is given.
    pub is_optional: bool,
    pub targets: Vec<Target>,
}

/// One process to measure.
#[derive(Clone, Copy)]
pub struct Side {
    pub program: Program,
    pub input: Option<Input>,
}

#[derive(Clone, Copy)]
pub enum Program {
    /// The `fewest` binary with these arguments, among which `FILE` stands for the input, `SCENARIO` for
    /// the scenario beside it, and `MODELS` for this crate's folder of models.
    Cli(&'static str),
    /// A function of this crate, given the input's path. It prints its answer as `fewest --json` would.
    Code(fn(&Path) -> Result<()>),
}

/// Something that our side should achieve.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times as fast as the rival.
    Speedup(f64),
    /// At most this many times the rival's time.
    Slowdown(f64),
    /// Less than this time.
    Time(Duration),
    /// A peak of at most this many MiB.
    PeakMib(f64),
    /// A peak of at most this share of the rival's.
    PeakShare(f64),
}

impl Row {
    pub fn new(name: &'static str, work: &'static str, ours: Side) -> Self {
        Self {
            name,
            work,
            ours,
            rival: None,
            answers_agree: false,
            cost: None,
            layers: None,
            is_optional: false,
            targets: Vec::new(),
        }
    }

    /// A size that should feel instant.
    pub fn instant(name: &'static str, work: &'static str, ours: Side) -> Self {
        Self::new(name, work, ours).wants([Target::Time(Duration::from_millis(100))])
    }

    /// A size that should still be within reach.
    pub fn large(name: &'static str, work: &'static str, ours: Side) -> Self {
        Self::new(name, work, ours).wants([Target::Time(Duration::from_secs(10)), Target::PeakMib(1024.0)])
    }

    /// Compares with another way to do the same work.
    pub fn against(self, rival: Side) -> Self {
        Self { rival: Some(rival), answers_agree: true, ..self }
    }

    /// Compares with other work, whose answer differs.
    pub fn beside(self, reference: Side) -> Self {
        Self { rival: Some(reference), answers_agree: false, ..self }
    }

    pub fn costs(self, cost: u32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    pub fn has_layers(self, layers: &'static [u64]) -> Self {
        Self { layers: Some(layers), ..self }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn wants(self, targets: impl Into<Vec<Target>>) -> Self {
        Self { targets: targets.into(), ..self }
    }

    /// Our side, then the rival if there is one.
    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.ours).chain(&self.rival)
    }
}

pub fn cli(arguments: &'static str) -> Side {
    Side { program: Program::Cli(arguments), input: None }
}

pub fn code(function: fn(&Path) -> Result<()>) -> Side {
    Side { program: Program::Code(function), input: None }
}

impl Side {
    pub fn reading(self, input: Input) -> Self {
        Self { input: Some(input), ..self }
    }

    pub fn run_here(&self, input: &Path) -> Result<()> {
        match self.program {
            Program::Code(function) => function(input),
            Program::Cli(_) => bail!("this side is run by the `fewest` binary"),
        }
    }
}
