//! The states of a solution, drawn when they are asked for.

use fewest_puzzles::look::{Ink, Piece, Scene};

/// A picture shows no more of a solution than this.
pub const MOST_MOVES: usize = 4_000_000;
/// Nor more pieces than this, in all its states together.
const MOST_PIECES: usize = 20_000_000;

/// States are numbered from 0, the start, and each move by the state that it leaves.
pub struct Replay<'a> {
    /// How many moves are shown.
    pub moves: usize,
    /// Whether there are more.
    pub is_cut: bool,
    draw: &'a dyn Fn(usize, &mut Scene),
    /// Adds the name of a move to a string.
    pub name: &'a dyn Fn(usize, &mut String),
    /// What a move costs, unless every move costs 1.
    pub price: &'a dyn Fn(usize) -> Option<String>,
}

/// A state of a strip.
pub struct Frame {
    pub caption: String,
    pub pieces: Vec<Piece>,
}

/// The way that one piece goes.
pub struct Trail {
    pub ink: Ink,
    pub points: Vec<[f64; 2]>,
}

impl<'a> Replay<'a> {
    pub fn new(
        moves: usize,
        draw: &'a dyn Fn(usize, &mut Scene),
        name: &'a dyn Fn(usize, &mut String),
        price: &'a dyn Fn(usize) -> Option<String>,
    ) -> Self {
        let whole = Self { moves, is_cut: false, draw, name, price };
        let most = MOST_MOVES.min(MOST_PIECES / whole.pieces(0).len().max(1));
        Self { moves: moves.min(most), is_cut: moves > most, ..whole }
    }

    /// Draws a state over the one before it, which `scene` must hold.
    pub fn draw_next(&self, state: usize, scene: &mut Scene) {
        scene.advance();
        (self.draw)(state, scene);
    }

    pub fn pieces(&self, state: usize) -> Vec<Piece> {
        let mut scene = Scene::default();
        (state.saturating_sub(1)..=state).for_each(|state| self.draw_next(state, &mut scene));
        scene.pieces().into()
    }

    /// Every state, or an even sample of `most` with the first and the last.
    pub fn frames(&self, most: usize) -> Vec<Frame> {
        let frame = |state: usize| {
            let mut caption = if state == 0 { "start".into() } else { format!("{state}: ") };
            state.checked_sub(1).into_iter().for_each(|before| (self.name)(before, &mut caption));
            Frame { caption, pieces: self.pieces(state) }
        };
        sample(self.moves as u64, most as u64 - 1).map(|state| frame(state as usize)).collect()
    }

    /// The trails, without the points that are within `gap` of the last one kept, except at the end.
    pub fn trails(&self, gap: f64) -> Vec<Trail> {
        let start = self.pieces(0).into_iter().filter(|piece| piece.leaves_trail);
        let mut trails =
            Vec::from_iter(start.map(|piece| Trail { ink: piece.ink, points: vec![piece.centre()] }));
        let mut scene = Scene::default();
        for state in 1..=self.moves {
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

    /// What to say if only `shown` of the states are drawn.
    pub fn omission(&self, shown: usize) -> Option<String> {
        let (shown, moves) = (indicatif::HumanCount(shown as u64), indicatif::HumanCount(self.moves as u64));
        match (shown.0 <= moves.0, self.is_cut) {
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
