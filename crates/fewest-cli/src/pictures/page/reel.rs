//! A solution as the changes that each move makes to the pieces.

use fewest_puzzles::look::{Piece, Scene, Shape};
use foldhash::HashMap;

use crate::pictures::palette::class;
use crate::pictures::story::{Bounds, Story};
use crate::pictures::svg::sprite::sprite;
use crate::report::Printable;

/// Places are whole numbers of these parts of a unit, so that adding up changes is exact. `reel.js` agrees.
const PARTS: f64 = 100.0;
/// The most text in the distinct sprites and steps. Past it, the replay is cut short.
const MOST_BYTES: usize = 40 << 20;

/// A long solution repeats itself, so each sprite and each step is listed once.
#[derive(serde::Serialize)]
pub struct Reel {
    sprites: Vec<String>,
    steps: Vec<Step>,
    /// The step that sets out the start, and then that of each move.
    order: Vec<u32>,
    /// The pieces that leave trails, each with its colour.
    trails: Vec<(usize, &'static str)>,
    #[serde(skip)]
    pub bounds: Bounds,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, serde::Serialize)]
struct Step {
    name: String,
    price: Option<String>,
    /// For each piece that changes: its place in the scene, its sprite, and how far it goes across and down.
    changes: Vec<[i64; 4]>,
}

/// Numbers values in the order that they are first seen.
#[derive(Default)]
struct Numbered<T>(HashMap<T, u32>);

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    /// Calls `if_new` the first time.
    fn number(&mut self, value: &T, if_new: impl FnOnce()) -> u32 {
        self.0.get(value).copied().unwrap_or_else(|| {
            if_new();
            let number = self.0.len() as u32;
            self.0.insert(value.clone(), number);
            number
        })
    }

    fn into_list(self) -> Vec<T> {
        let mut entries = Vec::from_iter(self.0);
        entries.sort_unstable_by_key(|&(_, number)| number);
        entries.into_iter().map(|(value, _)| value).collect()
    }
}

impl Reel {
    pub fn record(story: &Story<'_>) -> Self {
        let (replay, mut bounds, mut scene) = (&story.replay, story.bounds([]), Scene::default());
        let (mut sprites, mut steps) = (Numbered::default(), Numbered::default());
        let (mut step, mut order, mut bytes) = (Step::default(), Vec::new(), 0);
        // The sprite and the place of each piece, as the page will have them.
        let mut shown: Vec<[i64; 3]> = Vec::new();
        for state in 0..=replay.moves {
            replay.draw_next(state, &mut scene);
            let (before, pieces) = (scene.before(), scene.pieces());
            shown.resize(shown.len().max(pieces.len()), [0; 3]);
            step.changes.clear();
            for slot in
                (0..pieces.len().max(before.len())).filter(|&slot| pieces.get(slot) != before.get(slot))
            {
                let gone;
                let piece = if let Some(piece) = pieces.get(slot) {
                    piece
                } else {
                    gone = Piece { shape: Shape::Nothing, ..before[slot].clone() };
                    &gone
                };
                bounds.cover(piece);
                let [mut look, x, y] = shown[slot];
                if before.get(slot).is_none_or(|before| !looks_alike(before, piece)) {
                    let markup = sprite(piece);
                    look = sprites.number(&markup, || bytes += markup.len()).into();
                }
                let [new_x, new_y] = piece.centre().map(|along| (along * PARTS).round() as i64);
                shown[slot] = [look, new_x, new_y];
                step.changes.push([slot as i64, look, new_x - x, new_y - y]);
            }
            if let Some(left) = state.checked_sub(1) {
                step.name.clear();
                (replay.name)(left, &mut step.name);
                step.price = (replay.price)(left);
            }
            order.push(steps.number(&step, || bytes += 40 + step.name.len() + 16 * step.changes.len()));
            if bytes > MOST_BYTES {
                break;
            }
        }
        let mut steps: Vec<Step> = steps.into_list();
        steps.iter_mut().for_each(|step| step.name = Printable(&step.name).to_string());
        let start = replay.pieces(0).into_iter().enumerate();
        let trails =
            start.filter(|(_, piece)| piece.leaves_trail).map(|(slot, piece)| (slot, class(piece.ink)));
        Self { sprites: sprites.into_list(), steps, order, trails: trails.collect(), bounds }
    }

    pub fn moves(&self) -> usize {
        self.order.len() - 1
    }
}

fn looks_alike(one: &Piece, other: &Piece) -> bool {
    (one.shape, one.ink, one.size, &one.text) == (other.shape, other.ink, other.size, &other.text)
}
