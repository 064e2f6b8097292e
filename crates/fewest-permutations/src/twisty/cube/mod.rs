//! Recognises the 2×2×2 and 3×3×3 cubes by what their moves do, and gives the colour of each sticker.
//!
//! The names of the moves only choose which way up the cube is held.

mod embedding;
mod geometry;

use self::embedding::{Embedding, Pairing};
pub use self::geometry::{FACES, Face};
use self::geometry::{LayerTurn, face_of, stickers};
use super::definition::{Definition, Set};
use super::layout::Pieces;
use super::transformation::Transformation;

/// Two faces that touch move this many corners. Fewer could belong to any puzzle.
const FEWEST_CORNERS: usize = 6;

pub struct Cube<'a> {
    /// The stickers along a side.
    pub size: usize,
    definition: &'a Definition,
    /// One for each set.
    embeddings: Vec<Embedding>,
}

impl<'a> Cube<'a> {
    pub fn recognise(definition: &'a Definition) -> Option<Self> {
        let counts: Vec<usize> = definition.sets.iter().map(stickers_on_piece).collect::<Option<_>>()?;
        let mut order = Vec::from_iter(0..counts.len());
        order.sort_by_key(|&set| 3 - counts[set]);
        let size = match Vec::from_iter(order.iter().map(|&set| counts[set]))[..] {
            [3] => 2,
            [3, 2] | [3, 2, 1] => 3,
            _ => return None,
        };
        let embed = |&set: &usize| Embedding::new(definition.sets[set].slots.clone(), counts[set]);
        let mut embeddings = Vec::from_iter(order.iter().map(embed));
        // Corners and edges are placed by the turns of faces, and centres by the other turns.
        let (outer, centres) = embeddings.split_at_mut(size - 1);
        let turns = face_turns(definition, outer);
        if turns.len() > FACES.len() || !assign(&turns, &mut Vec::new(), outer) {
            return None;
        }
        if outer[0].places.iter().filter(|place| !place.is_empty()).count() < FEWEST_CORNERS {
            return None;
        }
        if let [centres] = centres {
            let pairings = definition.moves.values().filter_map(|named| {
                let mut pairings = LayerTurn::all().map(|turn| (&named.transformation, turn));
                pairings.find(|&pairing| outer.iter().all(|embedding| embedding.agrees(pairing)))
            });
            centres.fit(&Vec::from_iter(pairings)).then_some(())?;
        }
        embeddings.sort_by_key(|embedding| embedding.slots.start);
        Some(Self { size, definition, embeddings })
    }

    /// A slot that no turn moves has no known place, so it can be drawn only while it is solved.
    pub fn can_show(&self, pieces: &Pieces) -> bool {
        let Definition { sets, goal, .. } = self.definition;
        sets.iter().zip(&self.embeddings).zip(pieces).all(|((set, embedding), pieces)| {
            set.slots.clone().zip(&embedding.places).zip(pieces).all(|((slot, place), &piece)| {
                !place.is_empty()
                    || piece == (set.kinds[usize::from(goal.kinds[slot])].number, goal.twists[slot])
            })
        })
    }

    /// The face that each sticker belongs on, face by face and row by row. `None` where the goal does not say.
    pub fn colours(&self, pieces: &Pieces) -> Vec<Option<Face>> {
        let stickers = stickers(self.size);
        let mut colours = Vec::from_iter(stickers.iter().map(|&sticker| Some(face_of(sticker))));
        for ((set, embedding), pieces) in self.definition.sets.iter().zip(&self.embeddings).zip(pieces) {
            for (place, &piece) in embedding.places.iter().zip(pieces) {
                for (side, sticker) in place.iter().enumerate() {
                    let index =
                        stickers.iter().position(|other| other == sticker).expect("it is on the cube");
                    colours[index] = self.colour(set, embedding, piece, side);
                }
            }
        }
        colours
    }

    /// The colour on one `side` of a slot, if it is the same for all the pieces and twists that are not told apart.
    fn colour(
        &self,
        set: &Set,
        embedding: &Embedding,
        (number, twist): (u64, u8),
        side: usize,
    ) -> Option<Face> {
        let (goal, kind) = (&self.definition.goal, set.kind_of(number)?);
        let period = usize::from(set.kinds[usize::from(kind)].orientations);
        let homes = set.slots.clone().zip(&embedding.places).filter(|&(slot, _)| goal.kinds[slot] == kind);
        let mut faces = homes.flat_map(|(slot, place)| {
            let first = (side + usize::from(goal.twists[slot]) + period - usize::from(twist)) % period;
            place.iter().skip(first).step_by(period).map(|&sticker| face_of(sticker))
        });
        faces.next().filter(|&first| faces.all(|face| face == first))
    }
}

/// 3 for what may be corners, 2 for edges, and 1 for centres. A net cannot show the twist of a centre.
fn stickers_on_piece(set: &Set) -> Option<usize> {
    match (set.slots.len(), set.orientations) {
        (..=8, 3) => Some(3),
        (..=12, 2) => Some(2),
        (6, _) if set.kinds.iter().all(|kind| kind.orientations == 1) => Some(1),
        _ => None,
    }
}

/// The moves that cycle four pieces of each set, one for each four corners. Each has the face of its name, if any.
fn face_turns<'a>(definition: &'a Definition, sets: &[Embedding]) -> Vec<(&'a Transformation, Option<Face>)> {
    let mut turns = Vec::from_iter(definition.moves.iter().filter_map(|(name, named)| {
        let (turn, face) = (&named.transformation, FACES.iter().position(|face| face == name));
        let cycles_four = turn.order() == 4 && sets.iter().all(|set| set.moved(turn).len() == 4);
        (cycles_four && (named.solves || face.is_some())).then_some((turn, face))
    }));
    turns.sort_by_key(|(_, face)| face.is_none());
    let mut seen = foldhash::HashSet::default();
    turns.retain(|(turn, _)| seen.insert(sets[0].moved(turn)));
    turns
}

/// Gives the rest of the `turns` a face and a direction each, by backtracking. On success the `sets` are placed.
fn assign<'a>(
    turns: &[(&'a Transformation, Option<Face>)],
    pairings: &mut Vec<Pairing<'a>>,
    sets: &mut [Embedding],
) -> bool {
    let Some(&(transformation, named)) = turns.get(pairings.len()) else { return true };
    let mut faces =
        Vec::from_iter((0..FACES.len()).filter(|&face| pairings.iter().all(|(_, turn)| turn.face != face)));
    faces.sort_by_key(|&face| Some(face) != named);
    let choices =
        [1, 3].map(|quarters| faces.iter().map(move |&face| LayerTurn { face, layers: 1, quarters }));
    // By symmetry, the first turn may be any one.
    for turn in choices.into_iter().flatten().take(if pairings.is_empty() { 1 } else { usize::MAX }) {
        pairings.push((transformation, turn));
        if sets.iter_mut().all(|set| set.fit(pairings)) && assign(turns, pairings, sets) {
            return true;
        }
        pairings.pop();
    }
    false
}
