//! How a model looks: as its `draw` line has it, or else as its variables.

mod blocks;
mod board;
mod frames;
mod legend;
mod question;
mod variables;

use fewest_puzzle::look::{Ink, Look, Piece};

use self::board::Board;
use self::frames::Frames;
pub use self::question::question;
use super::state::State;
use crate::model::Model;

/// The rows of a state's drawing, or why it failed. `None` without a `draw` line.
pub fn drawing(model: &Model, words: &[u64]) -> Option<Result<Vec<String>, String>> {
    let explain = |diagnostic| format!("The drawing failed: {}", model.source.report(&diagnostic, &[]));
    Some(model.program.draw(words)?.map_err(explain))
}

pub fn look<'a, S: State>(model: &'a Model, route: &[S]) -> Option<Look<'a, S>> {
    let words = model.program.layout.words();
    let Look { stage, draw, stride, .. } = of_words(model, route.len(), &|index| route[index].words(words))?;
    Some(Look { stage, stride, ..Look::new(move |state: &S, scene| draw(state.words(words), scene)) })
}

/// It is compiled once, whatever the type of the states.
fn of_words<'a, 'r>(
    model: &'a Model,
    states: usize,
    state: &dyn Fn(usize) -> &'r [u64],
) -> Option<Look<'a, [u64]>> {
    let mut note = None;
    if model.program.views.drawing.is_some() {
        let frames = Frames::record(states, state, &|words| drawing(model, words).unwrap_or(Ok(Vec::new())));
        match frames.and_then(|frames| Board::look(frames, &model.program.views.styles)) {
            Ok(look) => return Some(look),
            Err(cause) => note = Some(cause),
        }
    }
    let top = if note.is_some() { 1.0 } else { 0.0 };
    let look = variables::look(&model.program.layout, top)?;
    Some(look.with(note.map(|note| Piece::text([0.0; 2], Ink::Plain, note))))
}
