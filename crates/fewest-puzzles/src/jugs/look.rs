//! Draws the jugs in rows, each with a height in proportion to its size.

use fewest_puzzle::look::{Ink, Look, Piece, Scene, Shape, text_width};

use super::name::Name;

const TALLEST: f64 = 6.0;

struct Drawing<'a> {
    sizes: &'a [u64],
    target: Option<u64>,
    largest: u64,
    width: f64,
}

/// `levels` says how much each jug holds in a state.
pub fn look<'a, L>(
    sizes: &'a [u64],
    target: Option<u64>,
    levels: impl Fn(&L) -> Vec<u64> + 'a,
) -> Look<'a, L> {
    let largest = sizes.iter().copied().fold(1, u64::max);
    let width = text_width(&format!("{}:{largest}", Name(sizes.len() - 1))).ceil().max(2.0);
    let drawing = Drawing { sizes, target, largest, width };
    let labels = drawing.labels();
    Look::new(move |state, scene| drawing.draw(&levels(state), scene)).with(labels)
}

impl Drawing<'_> {
    /// A jug's bottom left corner.
    fn foot(&self, jug: usize) -> [f64; 2] {
        let per_row = (2 * self.sizes.len().isqrt()).max(8);
        let (column, row) = ((jug % per_row) as f64, (jug / per_row) as f64);
        [column * (self.width + 1.0 / 3.0), row * (TALLEST + 2.0) + TALLEST]
    }

    fn labels(&self) -> Vec<Piece> {
        let label = |(jug, size)| {
            Piece::new(Shape::Label, Ink::Faint, self.foot(jug), [self.width, 1.0])
                .saying(format!("{}:{size}", Name(jug)))
        };
        self.sizes.iter().enumerate().map(label).collect()
    }

    fn draw(&self, levels: &[u64], scene: &mut Scene) {
        for (jug, (&size, &held)) in self.sizes.iter().zip(levels).enumerate() {
            let [x, y] = self.foot(jug);
            let height = (TALLEST * size as f64 / self.largest as f64).max(1.5);
            let shape = Shape::Jug((u128::from(held) * 100).div_ceil(size.max(1).into()) as u8);
            let (ink, meaning) =
                if Some(held) == self.target { (Ink::Good, "the target") } else { (Ink::Water, "water") };
            let jug = Piece::new(shape, ink, [x, y - height], [self.width, height]);
            scene.add(jug.saying(held.to_string()).meaning(meaning));
        }
    }
}
