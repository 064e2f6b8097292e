//! The stickers of a cube in space, and how its layers turn them.

/// An index into [`FACES`].
pub type Face = usize;
/// In the usual order of a string of facelets.
pub const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

/// The middle of a sticker, with x to the right, y up and z to the front. Faces lie at ±3, and layers at -2, 0 and 2.
pub type Point = [i8; 3];

/// For each face, seen as in the net: the ways out of the cube, to the right, and down.
const AXES: [[Point; 3]; 6] = [
    [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
    [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
    [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
];

/// A turn of some of the layers that are parallel to a face.
#[derive(Clone, Copy)]
pub struct LayerTurn {
    pub face: Face,
    /// A bit for each layer, the face's own in the lowest.
    pub layers: u8,
    /// Clockwise, seen from that face.
    pub quarters: u8,
}

impl LayerTurn {
    /// Every turn of any layers.
    pub fn all() -> impl Iterator<Item = Self> {
        let of = |face, layers| (1..4).map(move |quarters| Self { face, layers, quarters });
        (0..3).flat_map(move |face| (1..8).flat_map(move |layers| of(face, layers)))
    }

    pub fn apply(self, point: Point) -> Point {
        let [out, right, down] = AXES[self.face].map(|axis| dot(axis, point));
        if self.layers >> (1 - out.clamp(-2, 2) / 2) & 1 == 0 {
            return point;
        }
        let (right, down) = (0..self.quarters).fold((right, down), |(right, down), _| (-down, right));
        at(self.face, [out, right, down])
    }
}

/// The stickers of the cube with `size` on a side, face by face and then row by row.
pub fn stickers(size: usize) -> Vec<Point> {
    let offsets: &[i8] = if size == 2 { &[-2, 2] } else { &[-2, 0, 2] };
    let row = |face, down| offsets.iter().map(move |&right| at(face, [3, right, down]));
    (0..6).flat_map(|face| offsets.iter().flat_map(move |&down| row(face, down))).collect()
}

pub fn face_of(sticker: Point) -> Face {
    AXES.iter().position(|[out, ..]| dot(*out, sticker) == 3).expect("a sticker is on a face")
}

/// The middle of the piece that a sticker is on.
pub fn cubie(sticker: Point) -> Point {
    sticker.map(|along| along.clamp(-2, 2))
}

/// Each piece that has `count` stickers, with those in every order.
pub fn placements(count: usize) -> Vec<Vec<Point>> {
    let all = stickers(3);
    let has_count = |sticker: &&Point| sticker.iter().filter(|&&along| along != 0).count() == count;
    let mut placements = Vec::from_iter(all.iter().filter(has_count).map(|&first| vec![first]));
    for _ in 1..count {
        let longer = placements.iter().flat_map(|so_far| {
            let fits = |next: &&Point| cubie(**next) == cubie(so_far[0]) && !so_far.contains(next);
            all.iter().filter(fits).map(|&next| [&so_far[..], &[next]].concat())
        });
        placements = longer.collect();
    }
    placements
}

fn at(face: Face, along: Point) -> Point {
    [0, 1, 2].map(|axis| dot(AXES[face].map(|way| way[axis]), along))
}

fn dot(one: Point, other: Point) -> i8 {
    (0..3).map(|axis| one[axis] * other[axis]).sum()
}
