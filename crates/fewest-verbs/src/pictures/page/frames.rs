//! A solution as frames, each stored as its difference from the one before.

use fewest_puzzle::look::{Piece, Scene, Shape};
use foldhash::HashMap;

use crate::pictures::data::{Bounds, Key, Picture};
use crate::pictures::palette::css;
use crate::pictures::svg::sprite::sprite;
use crate::text::Printable;

/// Positions are whole hundredths of a unit, so that sums of deltas are exact. `frames.js` has the same.
const PARTS: f64 = 100.0;
/// The most text in the distinct sprites and deltas. Past it, the replay is cut short.
const MOST_BYTES: usize = 40 << 20;

/// A long solution repeats itself, so each sprite and each delta is listed once.
#[derive(serde::Serialize)]
pub struct Frames {
    sprites: Vec<String>,
    deltas: Vec<Delta>,
    /// The index of each frame's delta: the start's, then each move's.
    order: Vec<u32>,
    /// The pieces that leave trails, each with its colour.
    trails: Vec<(usize, String)>,
    /// Only every so many states are drawn.
    stride: usize,
    #[serde(skip)]
    pub key: Key,
    #[serde(skip)]
    pub bounds: Bounds,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, serde::Serialize)]
struct Delta {
    name: String,
    cost: Option<String>,
    /// For each piece that changes: its index in the scene, its sprite, and how far it goes across and down.
    changes: Vec<[i64; 4]>,
}

/// Numbers values in the order that they are first seen.
#[derive(Default)]
struct Interner<T>(HashMap<T, u32>);

impl<T: Clone + Eq + std::hash::Hash> Interner<T> {
    /// Calls `if_new` the first time.
    fn intern(&mut self, value: &T, if_new: impl FnOnce()) -> u32 {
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

impl Frames {
    pub fn record(picture: &Picture<'_>) -> Self {
        let (replay, mut bounds, mut scene) =
            (&picture.replay, Bounds::of(picture.stage, []), Scene::default());
        let mut key = Key::default();
        let (mut sprites, mut deltas) = (Interner::default(), Interner::default());
        let (mut delta, mut order, mut bytes) =
            (Delta { name: replay.start.into(), ..Delta::default() }, Vec::new(), 0);
        // The sprite and the position of each piece, as the page will have them.
        let mut shown: Vec<[i64; 3]> = Vec::new();
        for state in 0..=replay.moves {
            let (before, pieces) = if replay.is_drawn(state) {
                replay.draw_next(state, &mut scene);
                (scene.before(), scene.pieces())
            } else {
                Default::default()
            };
            shown.resize(shown.len().max(pieces.len()), [0; 3]);
            delta.changes.clear();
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
                    key.add(piece);
                    let markup = sprite(piece);
                    look = sprites.intern(&markup, || bytes += markup.len()).into();
                }
                let [new_x, new_y] = piece.centre().map(|along| (along * PARTS).round() as i64);
                shown[slot] = [look, new_x, new_y];
                delta.changes.push([slot as i64, look, new_x - x, new_y - y]);
            }
            if let Some(left) = state.checked_sub(1) {
                delta.name.clear();
                (replay.name)(left, &mut delta.name);
                delta.cost = (replay.cost)(left);
            }
            order.push(deltas.intern(&delta, || bytes += 40 + delta.name.len() + 16 * delta.changes.len()));
            if bytes > MOST_BYTES {
                break;
            }
        }
        let mut deltas: Vec<Delta> = deltas.into_list();
        deltas.iter_mut().for_each(|delta| delta.name = Printable(&delta.name).to_string());
        let start = replay.pieces(0).into_iter().enumerate();
        let trails =
            start.filter(|(_, piece)| piece.leaves_trail).map(|(slot, piece)| (slot, css(piece.ink)));
        key.add_stage(picture);
        let (sprites, stride) = (sprites.into_list(), replay.stride());
        Self { sprites, deltas, order, trails: trails.collect(), stride, key, bounds }
    }

    pub fn moves(&self) -> usize {
        self.order.len() - 1
    }
}

fn looks_alike(one: &Piece, other: &Piece) -> bool {
    (one.shape, one.ink, one.size, &one.text, &one.cells)
        == (other.shape, other.ink, other.size, &other.text, &other.cells)
}
