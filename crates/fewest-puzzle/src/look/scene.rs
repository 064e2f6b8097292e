//! The pieces of one state.

use std::mem;

use super::Piece;

/// The pieces of a state, the lowest first.
///
/// A piece is identified by its index: the page slides the third piece of one state to where the third
/// of the next is.
#[derive(Default)]
pub struct Scene {
    pieces: Vec<Piece>,
    before: Vec<Piece>,
}

impl Scene {
    /// Puts a piece on top.
    pub fn add(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    /// Adds pieces that have no identity, such as boxes, so that those that have not moved keep their indices.
    pub fn add_alike(&mut self, mut pieces: Vec<Piece>) {
        let column_order = |one: &[f64; 2], other: &[f64; 2]| one.partial_cmp(other).expect("no NaN");
        pieces.sort_by(|one, other| column_order(&one.corner, &other.corner));
        let corners = Vec::from_iter(pieces.iter().map(|piece| piece.corner));
        let (first, mut loose) = (self.pieces.len(), Vec::from_iter(pieces.into_iter().map(Some)));
        let still = Vec::from_iter((first..first + loose.len()).map(|place| {
            let corner = self.before.get(place)?.corner;
            loose[corners.binary_search_by(|other| column_order(other, &corner)).ok()?].take()
        }));
        let mut moved = loose.into_iter().flatten();
        self.pieces.extend(still.into_iter().filter_map(|piece| piece.or_else(|| moved.next())));
    }

    /// The piece of the previous state at the index that the next piece will take.
    pub fn predecessor(&self) -> Option<&Piece> {
        self.before.get(self.pieces.len())
    }

    /// The pieces added so far.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces of the state before.
    pub fn before(&self) -> &[Piece] {
        &self.before
    }

    /// Clears it for the next state.
    pub fn advance(&mut self) {
        mem::swap(&mut self.pieces, &mut self.before);
        self.pieces.clear();
    }
}

#[test]
fn alike_pieces_that_stand_still_keep_their_places() {
    let mut scene = Scene::default();
    for columns in [[1, 3, 5], [3, 5, 6]] {
        scene.advance();
        scene.add_alike(columns.map(|x| Piece::goal((x, 0))).into());
    }
    assert_eq!(Vec::from_iter(scene.pieces().iter().map(|piece| piece.corner[0])), [6.0, 3.0, 5.0]);
}
