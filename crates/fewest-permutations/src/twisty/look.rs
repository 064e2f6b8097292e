//! Draws a cube as a net of stickers. Of any other puzzle it draws the piece in each slot, green if it is solved.

use fewest_puzzle::look::{Ink, Look, Piece, Question, Rgb, Scene, Shape, Sheet, Tile, listed, text_width};

use super::cube::{Cube, FACES, Face};
use super::definition::{Definition, Set};
use super::layout::Pieces;

/// For each of [`FACES`]: its column and row in the net, its usual colour, and its name.
const NET: [([u8; 2], Rgb, &str); 6] = [
    ([1, 0], Rgb::hex(0xffffff), "up"),
    ([2, 1], Rgb::hex(0xdc3545), "right"),
    ([1, 1], Rgb::hex(0x2fb45a), "front"),
    ([1, 2], Rgb::hex(0xffdd33), "down"),
    ([0, 1], Rgb::hex(0xff9526), "left"),
    ([3, 1], Rgb::hex(0x2f6fdb), "back"),
];
/// Between a face's stickers and its edge.
const BORDER: f64 = 0.11;

pub fn question(definition: &Definition, quarter: bool, scramble: &str) -> Question {
    let name = match Cube::recognise(definition) {
        Some(Cube { size, .. }) => format!("The {size}×{size}×{size} cube"),
        None if definition.name.is_empty() => "A twisty puzzle".into(),
        None => definition.name.clone(),
    };
    let turns = Vec::from_iter(scramble.split([' ', ',']).filter(|turn| !turn.is_empty())).join(" ");
    let moves = listed(definition.moves.iter().filter(|(_, named)| named.solves).map(|(name, _)| name));
    Question::new(
        format!("{name}, with the moves {moves}{}.", if quarter { " in quarter turns" } else { "" }),
        if turns.is_empty() { "Solve the position.".into() } else { format!("Solve the scramble {turns}") },
    )
}

pub fn look<'a, S>(
    definition: &'a Definition,
    solved: Pieces,
    route: &[S],
    pieces: impl Fn(&S) -> Pieces + 'a,
) -> Look<'a, S> {
    match Cube::recognise(definition).filter(|cube| route.iter().all(|state| cube.can_show(&pieces(state)))) {
        Some(cube) => {
            let faces = NET.map(|(place, ..)| backing(place, cube.size));
            Look::new(move |state, scene| draw_net(&cube, &pieces(state), scene)).with(faces)
        }
        None => Look::new(move |state, scene| draw(&definition.sets, &solved, pieces(state), scene)),
    }
}

fn backing(place: [u8; 2], size: usize) -> Piece {
    let corner = place.map(|along| f64::from(along) * size as f64);
    Piece::new(Shape::Backing, Ink::Wall, corner, [size as f64; 2])
}

fn draw_net(cube: &Cube<'_>, pieces: &Pieces, scene: &mut Scene) {
    let (size, colours) = (cube.size, cube.colours(pieces));
    let side = 1.0 - 2.0 * BORDER / size as f64;
    for (&(place, ..), colours) in NET.iter().zip(colours.chunks(size * size)) {
        let [left, top] = backing(place, size).corner.map(|along| along + BORDER);
        for (index, &colour) in colours.iter().enumerate() {
            let corner = [left + (index % size) as f64 * side, top + (index / size) as f64 * side];
            scene.add(sticker(colour, corner, side));
        }
    }
}

fn sticker(colour: Option<Face>, corner: [f64; 2], side: f64) -> Piece {
    let (letter, ink, meaning) = match colour {
        Some(face) => (FACES[face], Ink::Paint(NET[face].1), NET[face].2),
        None => ("?", Ink::Faint, "any colour"),
    };
    Piece::new(Shape::Sticker, ink, corner, [side; 2]).saying(letter).meaning(meaning)
}

fn draw(sets: &[Set], solved: &Pieces, pieces: Pieces, scene: &mut Scene) {
    let name_width = sets.iter().map(|set| text_width(&set.name)).fold(0.0, f64::max);
    let widest =
        |set: &Set| text_width(&label((set.kinds[set.kinds.len() - 1].number, set.orientations - 1)));
    let tile_width = sets.iter().map(widest).fold(0.0, f64::max);
    let mut sheet = Sheet::new(scene, name_width);
    for ((set, pieces), solved) in sets.iter().zip(pieces).zip(solved) {
        let columns = Sheet::columns_for(pieces.len());
        let tiles = pieces.into_iter().zip(solved).map(|(piece, &home)| {
            let (ink, meaning) =
                if piece == home { (Ink::Good, "solved") } else { (Ink::Blank, "piece+twist, not solved") };
            Tile { text: label(piece), ink, meaning }
        });
        sheet.grid(&set.name, columns, tile_width, tiles);
    }
}

/// A state on one line, with `/` between the sets.
pub fn text(pieces: &Pieces) -> String {
    let set = |pieces: &Vec<(u64, u8)>| Vec::from_iter(pieces.iter().copied().map(label)).join(" ");
    Vec::from_iter(pieces.iter().map(set)).join(" / ")
}

fn label((number, twist): (u64, u8)) -> String {
    if twist == 0 { number.to_string() } else { format!("{number}+{twist}") }
}
