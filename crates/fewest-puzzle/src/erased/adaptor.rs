//! Makes every [`Puzzle`] a [`DynPuzzle`].
//!
//! This file, `path.rs` and `query.rs` are compiled once for each puzzle type, so they only forward calls.

use fewest::{Costs, Layers, Reason, Space, Step};

use super::options::{Query, SearchError, SearchOptions};
use super::path::{TypedPath, written};
use super::query::{configured, starts};
use super::state::DynState;
use super::traits::{Answer, DynLayers, DynPath, DynPuzzle, Work};
use crate::cell::Cell;
use crate::cost::DynCost;
use crate::look::{Place, Question};
use crate::notation::Notation;
use crate::puzzle::Puzzle;
use crate::reading::Reading;
use crate::request::Request;

impl<P: Puzzle> DynPuzzle for P {
    fn answer<'a>(
        &'a self,
        query: Query<'_>,
        options: SearchOptions<'a>,
    ) -> Result<(Answer<'a>, Work), SearchError> {
        Puzzle::answer(self, query, options)
    }

    fn layers<'a>(&'a self, options: SearchOptions<'a>, with_cells: bool) -> Option<Box<dyn DynLayers + 'a>> {
        let start = starts(self, options.request);
        let place = with_cells.then(|| self.look(&start)?.place).flatten();
        let layers = configured(self, options).layers(start).ok()?;
        Some(Box::new(TypedLayers { layers, place, is_complete: false, stopped: None }))
    }

    fn starts(&self, request: &Request) -> Vec<DynState> {
        starts(self, request).into_iter().map(DynState::new).collect()
    }

    fn path_from(&self, state: &DynState) -> Box<dyn DynPath + '_> {
        TypedPath::at(self, state.typed())
    }

    fn in_single_moves(&self) -> Option<Box<dyn DynPuzzle + '_>> {
        Puzzle::in_single_moves(self)
    }

    fn costs(&self) -> Costs {
        Space::costs(self)
    }

    fn holds_cost(&self, cost: DynCost) -> bool {
        cost.typed::<P::Cost>().is_some()
    }

    fn write_cost(&self, cost: DynCost, out: &mut String) {
        written(Puzzle::write_cost(self, cost.typed().expect("the cost is this puzzle's"), out));
    }

    fn notation(&self) -> Notation {
        Puzzle::notation(self)
    }

    fn has_destinations(&self) -> bool {
        self.destinations().is_some()
    }

    fn reading(&self) -> Option<Reading> {
        Puzzle::reading(self)
    }

    fn count_refusal(&self) -> Option<&'static str> {
        Puzzle::count_refusal(self)
    }

    fn state_heading(&self) -> Option<String> {
        Puzzle::state_heading(self)
    }

    fn question(&self) -> Question {
        Puzzle::question(self)
    }

    fn title(&self) -> String {
        Puzzle::title(self)
    }

    fn input_bytes(&self) -> usize {
        Puzzle::input_bytes(self)
    }
}

struct TypedLayers<'a, P: Puzzle> {
    layers: Layers<'a, P>,
    place: Option<Place<'a, P::State>>,
    is_complete: bool,
    stopped: Option<Reason>,
}

impl<P: Puzzle> DynLayers for TypedLayers<'_, P> {
    fn next_layer(&mut self) -> Option<(DynCost, u64)> {
        match self.layers.step() {
            Ok(Step::Layer(layer)) => return Some((DynCost::new(layer.cost), layer.states)),
            Ok(Step::Done) => self.is_complete = true,
            Ok(Step::Stopped(reason)) => self.stopped = Some(reason),
            Err(_) => {}
        }
        None
    }

    fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn stopped(&self) -> Option<Reason> {
        self.stopped
    }

    fn for_each_cell(&self, each: &mut dyn FnMut(Cell)) {
        if let Some(place) = &self.place {
            self.layers.for_each_state(|state| each(place(state)));
        }
    }
}
