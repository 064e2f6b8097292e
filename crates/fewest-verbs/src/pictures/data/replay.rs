//! The states of a solution, drawn when they are asked for.

use fewest_puzzle::look::{Ink, Look, Piece, Scene};

use crate::text::thousands;

/// A picture shows no more of a solution than this.
pub const MOST_MOVES: usize = 4_000_000;
/// The most pieces in all its states together.
const MOST_PIECES: usize = 20_000_000;

/// States are numbered from 0, the start, and each move by the state that it leaves.
pub struct Replay<'a> {
    /// How many moves are shown.
    pub moves: usize,
    /// Whether there are more.
    pub is_cut: bool,
    /// The caption of the first state.
    pub start: &'static str,
    look: &'a Look<'a, usize>,
    /// Adds the name of a move to a string.
    pub name: &'a dyn Fn(usize, &mut String),
    /// What a move costs, unless every move costs 1.
    pub cost: &'a dyn Fn(usize) -> Option<String>,
}

/// A state of a strip.
pub struct Panel {
    pub caption: String,
    pub pieces: Vec<Piece>,
}

/// The track of one piece.
pub struct Trail {
    pub ink: Ink,
    pub points: Vec<[f64; 2]>,
    /// Whether the way between its points is unknown.
    pub is_dotted: bool,
}

impl<'a> Replay<'a> {
    pub fn new(
        moves: usize,
        look: &'a Look<'a, usize>,
        name: &'a dyn Fn(usize, &mut String),
        cost: &'a dyn Fn(usize) -> Option<String>,
    ) -> Self {
        let whole = Self { moves, is_cut: false, start: "start", look, name, cost };
        let most = (MOST_MOVES / look.stride).min(MOST_PIECES / whole.pieces(0).len().max(1)) * look.stride;
        Self { moves: moves.min(most), is_cut: moves > most, ..whole }
    }

    /// Only every so many states are drawn, and the last.
    pub fn stride(&self) -> usize {
        self.look.stride
    }

    pub fn is_drawn(&self, state: usize) -> bool {
        state.is_multiple_of(self.stride()) || state == self.moves
    }

    /// Draws a state over the one drawn before it, which `scene` must hold.
    pub fn draw_next(&self, state: usize, scene: &mut Scene) {
        scene.advance();
        (self.look.draw)(&state, scene);
    }

    pub fn pieces(&self, state: usize) -> Vec<Piece> {
        let mut scene = Scene::default();
        let before = state.checked_sub(1).map(|before| before - before % self.stride());
        before.into_iter().chain([state]).for_each(|state| self.draw_next(state, &mut scene));
        scene.pieces().into()
    }

    /// Every state that is drawn, or an even sample of `most` with the first and the last.
    pub fn panels(&self, most: usize) -> Vec<Panel> {
        let panel = |state: usize| {
            let mut caption = if state == 0 { self.start.into() } else { format!("{state}: ") };
            state.checked_sub(1).into_iter().for_each(|before| (self.name)(before, &mut caption));
            Panel { caption, pieces: self.pieces(state) }
        };
        let strides = sample(self.moves.div_ceil(self.stride()) as u64, most as u64 - 1);
        strides.map(|strides| panel(self.moves.min(strides as usize * self.stride()))).collect()
    }

    /// The trails, without the points that are within `gap` of the last one kept, except at the end.
    pub fn trails(&self, gap: f64) -> Vec<Trail> {
        let start = self.pieces(0).into_iter().filter(|piece| piece.leaves_trail);
        let mut trails = Vec::from_iter(start.map(|piece| Trail {
            ink: piece.ink,
            points: vec![piece.centre()],
            is_dotted: self.stride() > 1,
        }));
        let mut scene = Scene::default();
        for state in (1..=self.moves).filter(|&state| self.is_drawn(state)) {
            self.draw_next(state, &mut scene);
            for (trail, piece) in
                trails.iter_mut().zip(scene.pieces().iter().filter(|piece| piece.leaves_trail))
            {
                let ([x, y], [last_x, last_y]) = (piece.centre(), trail.points[trail.points.len() - 1]);
                let moved = (x - last_x).abs().max((y - last_y).abs());
                if moved > gap || (moved > 0.0 && state == self.moves) {
                    trail.points.push([x, y]);
                }
            }
        }
        trails
    }

    /// A note for when only `shown` of the states are drawn.
    pub fn omission(&self, shown: usize) -> Option<String> {
        let is_sample = shown <= self.moves;
        let [shown, moves] = [shown, self.moves].map(|number| thousands(number as u64));
        match (is_sample, self.is_cut) {
            (false, false) if self.stride() > 1 => Some(format!(
                "The drawing is large, so the route has a dot every {} moves",
                thousands(self.stride() as u64)
            )),
            (false, false) => None,
            (false, true) => Some(format!("Only the first {moves} moves are drawn")),
            (true, false) => Some(format!("{shown} of the states, evenly spaced")),
            (true, true) => Some(format!("{shown} states, evenly spaced over the first {moves} moves")),
        }
    }
}

/// `0..=last`, or if that has more than `gaps` gaps, an even sample of it with both ends.
pub fn sample(last: u64, gaps: u64) -> impl Iterator<Item = u64> {
    let gaps = gaps.min(last);
    (0..=gaps).map(move |index| index * last / gaps.max(1))
}
