//! Drawing a result after its puzzle is gone, without searching for it again.

use fewest_puzzle::input::InputError;
use fewest_puzzle::{Answer, DynCensus, DynCost, DynPuzzle, LoadError};

use super::describe::{DrawOptions, Extent, Render, draw};
use crate::check::path_of;
use crate::report;
use crate::script::Script;
use crate::search::SearchResult;

/// All that a picture needs of a result, but for its moves.
pub struct Sketch {
    headline: String,
    kind: Kind,
}

enum Kind {
    Solved,
    Census(Layers),
    /// With the number of dead ends.
    Analysis(Layers, u64),
    Other,
}

struct Layers(Vec<(DynCost, u64)>);

impl Sketch {
    /// Keeps that much of `result`.
    pub fn of(result: &SearchResult<'_>) -> Self {
        let kind = match &result.answer {
            Answer::Solved(_) => Kind::Solved,
            Answer::Census { layers, .. } => Kind::Census(Layers(layers.iter().collect())),
            Answer::Analysis(found) => Kind::Analysis(Layers(found.to_go.iter().collect()), found.dead_ends),
            _ => Kind::Other,
        };
        Self { headline: report::headline(result), kind }
    }

    /// Draws the result, given its puzzle loaded anew, and the `moves` to the goal or to the hardest state.
    pub fn draw(
        &self,
        puzzle: &dyn DynPuzzle,
        moves: &Script,
        options: DrawOptions<'_>,
        render: Render<'_>,
    ) -> Result<(), InputError> {
        // The costs of a census are in the puzzle's own moves.
        let single = puzzle.in_single_moves().filter(|_| !matches!(self.kind, Kind::Census(_)));
        let puzzle = single.as_deref().unwrap_or(puzzle);
        let (path, cost) = path_of(puzzle, options.request, moves, matches!(self.kind, Kind::Solved))?;
        let (path, extent) = match &self.kind {
            Kind::Solved => (path, cost.map_or(Extent::Whole, Extent::UpTo)),
            Kind::Census(layers) => (path, Extent::Census(layers)),
            Kind::Analysis(layers, dead_ends) => (path.branch(), Extent::ToGo(layers, *dead_ends)),
            Kind::Other => (path, Extent::Whole),
        };
        let drawn = options
            .request
            .limits()
            .scope(|| draw(self.headline.clone(), puzzle, &*path, extent, options, render));
        Ok(drawn.map_err(LoadError::from)?)
    }
}

impl DynCensus for Layers {
    fn depth(&self) -> usize {
        self.0.len()
    }

    fn layer(&self, index: usize) -> (DynCost, u64) {
        self.0[index]
    }
}
