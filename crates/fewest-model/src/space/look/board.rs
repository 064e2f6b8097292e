//! Parts the drawings of a route into the ground, the pieces that never change, and those that do.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fewest_puzzle::Cell;
use fewest_puzzle::look::{Ground, Look, MOST_FIXTURES, MOST_PAINTS, Map, Presentation, Scene};
use foldhash::{HashMap, HashSet};

use super::blocks::{Cells, add_following, blocks};
use super::frames::{BEYOND, Frames, TOO_LARGE};
use super::legend::{Legend, WALKER, WALL, is_floor};
use crate::program::Style;

/// Past this many cells of pieces that never change, those of the commonest characters are painted on the ground.
const MOST_STILL_CELLS: usize = 2500;
/// On a larger drawing than this, letters are hard to read.
const LONGEST_LEGIBLE_SIDE: u32 = 100;
const MOST_TOKENS: usize = 100;

/// What is needed to draw a state.
pub struct Board<'a> {
    frames: Frames,
    legend: Legend<'a>,
    /// The cells of the first drawing that may be part of a piece that changes.
    loose: Cells,
    has_walker: bool,
}

impl<'a> Board<'a> {
    pub fn look(frames: Frames, styles: &'a BTreeMap<char, Style>) -> Result<Look<'a, [u64]>, String> {
        // The characters that each changing cell ever has.
        let mut changing = HashMap::<Cell, HashSet<char>>::default();
        for &(cell, character) in frames.changes.values().flatten() {
            changing
                .entry(cell)
                .or_insert_with(|| HashSet::from_iter([frames.first(cell)]))
                .insert(character);
        }
        let moving = HashSet::from_iter(changing.values().flatten().copied());
        let mut still = BTreeMap::<char, usize>::new();
        for cell in frames.cells().filter(|cell| !changing.contains_key(cell)) {
            *still.entry(frames.first(cell)).or_default() += 1;
        }
        // Without walls to give it a shape, the dots are the board, and the spaces round them are left blank.
        let occurs = |character| still.contains_key(&character) || moving.contains(&character);
        let are_spaces_blank = occurs('.') && !occurs(WALL);
        let is_coloured = |ground: &char| styles.get(ground).is_some_and(|style| style.colour.is_some());
        let painted = Vec::from_iter(
            [WALL, '.', ' '].into_iter().filter(is_coloured).chain(commonest(still)).take(MOST_PAINTS),
        );
        let (mut ground, mut fixed, mut loose) = (Vec::new(), Cells::new(), Cells::new());
        for cell @ (x, y) in frames.cells() {
            let (first, ever) = (frames.first(cell), changing.get(&cell));
            let has = |character| ever.map_or(first == character, |ever| ever.contains(&character));
            let under = match first {
                _ if ever.is_none() && (first == WALL || painted.contains(&first)) => first,
                _ => ['.', BEYOND, ' '].into_iter().find(|&floor| has(floor)).unwrap_or('.'),
            };
            ground.push(match painted.iter().position(|&character| character == under) {
                Some(paint) => Ground::Painted(paint as u8),
                None if under == WALL => Ground::Wall,
                None if under == BEYOND || under == ' ' && are_spaces_blank => Ground::Outside,
                None => Ground::Floor,
            });
            if !is_floor(first) && first != under {
                let may_move = moving.contains(&first) || first == WALKER;
                if may_move { &mut loose } else { &mut fixed }.insert((y, x), first);
            }
            if fixed.len() + loose.len() > MOST_FIXTURES {
                return Err(TOO_LARGE.into());
            }
        }

        let [width, height] = frames.size;
        let is_small_print = width.max(height) > LONGEST_LEGIBLE_SIDE;
        let legend = Legend {
            styles,
            is_small_print,
            has_tokens: is_small_print && fixed.len() + loose.len() <= MOST_TOKENS,
        };
        let paints = painted.iter().map(|&character| legend.paint(character)).collect();
        let map = Map::from_fn(width, height, move |(x, y)| ground[y as usize * width as usize + x as usize]);
        let (fixtures, stride) = (blocks(fixed, &legend), frames.stride);
        let has_walker = has_walker(&frames, &loose);
        let board = Self { frames, legend, loose, has_walker };
        let mut look = Look::new(move |state, scene| board.draw(state, scene)).with(fixtures);
        (look.stage.map, look.stride) = (Some(Map { paints, ..map }), stride);
        Ok(look.presented_as(if has_walker { Presentation::RouteAndStrip } else { Presentation::Strip }))
    }

    fn draw(&self, state: &[u64], scene: &mut Scene) {
        let mut cells = self.loose.clone();
        let changes = self.frames.changes.get(state).into_iter().flatten();
        cells.extend(changes.map(|&((x, y), character)| ((y, x), character)));
        cells.retain(|&(y, x), &mut character| {
            let is_walker = self.has_walker && character == WALKER;
            if is_walker {
                scene.add(self.legend.walker((x, y)));
            }
            !is_walker && !is_floor(character)
        });
        add_following(scene, blocks(cells, &self.legend));
    }
}

/// The characters to paint, given how many cells of each never change.
fn commonest(still: BTreeMap<char, usize>) -> Vec<char> {
    let mut counts =
        Vec::from_iter(still.into_iter().filter(|&(character, _)| !is_floor(character) && character != WALL));
    counts.sort_by_key(|&(_, cells)| Reverse(cells));
    let mut rest: usize = counts.iter().map(|&(_, cells)| cells).sum();
    let commonest = counts.into_iter().map_while(|(character, cells)| {
        let are_too_many = rest > MOST_STILL_CELLS;
        rest -= cells;
        are_too_many.then_some(character)
    });
    commonest.collect()
}

/// Whether every drawing has just one walker.
fn has_walker(frames: &Frames, loose: &Cells) -> bool {
    let at_first = loose.values().filter(|&&character| character == WALKER).count();
    frames.changes.values().all(|changes| {
        let left = changes.iter().filter(|&&(cell, _)| frames.first(cell) == WALKER).count();
        at_first + changes.iter().filter(|&&(_, character)| character == WALKER).count() == left + 1
    })
}
