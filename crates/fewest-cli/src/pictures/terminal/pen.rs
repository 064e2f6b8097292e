//! Each shape in characters.

use fewest_puzzles::grid::Direction;
use fewest_puzzles::look::{Ink, Map, Piece, Shape};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Style};
use crate::pictures::palette::LIGHT;
use crate::pictures::story::{Blocks, Heat, Trail};

/// Draws on a canvas. Without colour, characters say what colours would.
pub struct Pen {
    pub canvas: Canvas,
    /// The columns and the rows in a unit.
    pub scale: [f64; 2],
    pub has_colour: bool,
}

impl Pen {
    /// Without colour, the heat is in digits, which are the tenths of the greatest cost.
    pub fn ground(&mut self, map: &Map<'_>, blocks: Blocks, heat: Option<&Heat>) {
        let warmths = heat.map_or_else(|| vec![None; blocks.count()], |heat| heat.warmths(blocks));
        for (index, (patch, warmth)) in blocks.patches(map).into_iter().zip(warmths).enumerate() {
            let Some(quarters) = patch else { continue };
            let text = match warmth {
                _ if self.has_colour => "  ".into(),
                Some(warmth) => format!("{} ", ((warmth * 10.0) as u8).min(9)),
                None => ["  ", "░░", "▒▒", "▓▓", "██"][usize::from(quarters)].into(),
            };
            let columns = blocks.columns as usize;
            let style = Style { text: None, back: Some(LIGHT.ground(quarters, warmth)) };
            self.canvas.write([index % columns * 2, index / columns], &text, style);
        }
    }

    /// An arrow in each cell that the trail leaves.
    pub fn trail(&mut self, trail: &Trail) {
        for &[from, to] in trail.points.array_windows() {
            let ([x, y], [next_x, next_y]) = (self.cell(from), self.cell(to));
            let arrows = [["↖ ", "↑ ", "↗ "], ["← ", "", "→ "], ["↙ ", "↓ ", "↘ "]];
            let arrow = arrows[(next_y.cmp(&y) as i8 + 1) as usize][(next_x.cmp(&x) as i8 + 1) as usize];
            self.canvas.write([x, y], arrow, written(trail.ink));
        }
        self.canvas.write(self.cell(trail.points[trail.points.len() - 1]), "• ", written(trail.ink));
    }

    pub fn piece(&mut self, piece: &Piece) {
        let ([left, top], width) = (self.spot(piece.corner), self.spot(piece.size)[0]);
        let pick = |way: Direction, marks: [&'static str; 4]| marks[way as usize];
        let mark = match piece.shape {
            Shape::Nothing => return,
            Shape::Text => return self.canvas.write([left, top], &piece.text, written(piece.ink)),
            Shape::Label => {
                return self.canvas.write([left, top], &centred(&piece.text, width, " "), written(piece.ink));
            }
            Shape::Tile | Shape::Block => return self.tile(piece),
            Shape::Pancake(burnt) => {
                let crust = burnt
                    .map_or(if self.has_colour { " " } else { "=" }, |side| pick(side, ["▀", "▄", "", ""]));
                return self.canvas.write(
                    [left, top],
                    &centred(&piece.text, width, crust),
                    filled(piece.ink),
                );
            }
            Shape::Jug(hundredths) => return self.jug(piece, hundredths),
            Shape::Line | Shape::OneWayLine => return self.line(piece),
            Shape::Walker if piece.ink == Ink::Partner => "M ",
            Shape::Walker | Shape::Head(_) => "@ ",
            Shape::Facing(way) => pick(way, ["▲ ", "▼ ", "◀ ", "▶ "]),
            Shape::Body(_) => "o ",
            Shape::Crate if piece.ink == Ink::Good => "{}",
            Shape::Crate => "[]",
            Shape::Coin => "$ ",
            Shape::Goal => "G ",
            Shape::Arrow(way) => pick(way, ["^ ", "v ", "< ", "> "]),
            Shape::Rubble => "XX",
        };
        let style = if piece.ink == Ink::Faint { written(piece.ink) } else { filled(piece.ink) };
        self.canvas.write(self.cell(piece.centre()), mark, style);
    }

    fn tile(&mut self, piece: &Piece) {
        let (corner, width) = (self.spot(piece.corner), self.spot(piece.size)[0]);
        let [open, close] = match piece.ink {
            _ if piece.shape == Shape::Block => ["", ""],
            _ if self.has_colour => [" ", " "],
            Ink::Gold | Ink::Route => ["*", "*"],
            Ink::Good => ["{", "}"],
            _ => ["[", "]"],
        };
        let text = centred(&piece.text, width.saturating_sub(2 * open.len()), " ");
        self.canvas.write(corner, &format!("{open}{text}{close}"), filled(piece.ink));
    }

    /// The lowest row is the jug's base, with the amount on it.
    fn jug(&mut self, piece: &Piece, hundredths: u8) {
        let ([left, top], inside) = (self.spot(piece.corner), self.spot(piece.size)[0] - 2);
        let base = self.spot([0.0, piece.corner[1] + piece.size[1]])[1] - 1;
        let top = top.min(base - 1);
        let eighths = (8 * (base - top) * usize::from(hundredths)).div_ceil(100);
        for (y, below) in (top..base).rev().zip(0..) {
            let water =
                [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][eighths.saturating_sub(8 * below).min(8)];
            self.canvas.write([left, y], &format!("│{:inside$}│", ""), Style::default());
            self.canvas.write([left + 1, y], &water.repeat(inside), written(piece.ink));
        }
        self.canvas.write(
            [left, base],
            &format!("└{}┘", centred(&piece.text, inside, "─")),
            Style::default(),
        );
    }

    fn line(&mut self, piece: &Piece) {
        let [across, down] = [0, 1].map(|axis| piece.size[axis] * self.scale[axis]);
        let (steps, scale) = (across.abs().max(down.abs()).ceil().max(1.0), self.scale);
        let at = |share: f64| {
            [0, 1].map(|axis| ((piece.corner[axis] + piece.size[axis] * share) * scale[axis]) as usize)
        };
        let dot = if piece.ink == Ink::Faint { "·" } else { "•" };
        (0..steps as u32)
            .for_each(|step| self.canvas.write(at((f64::from(step) + 0.5) / steps), dot, written(piece.ink)));
        if piece.shape == Shape::OneWayLine {
            let eighth = (piece.size[1].atan2(piece.size[0]).to_degrees() / 45.0).round().rem_euclid(8.0);
            let head = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighth as usize];
            self.canvas.write(at(1.0 - 0.9 / steps), head, written(piece.ink));
        }
        let [x, y] = at(0.5);
        self.canvas.write([x.saturating_sub(piece.text.width() / 2), y], &piece.text, written(piece.ink));
    }

    /// The column and row nearest to a point.
    fn spot(&self, point: [f64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (point[axis] * self.scale[axis]).round() as usize)
    }

    /// The first of the two columns of the map's block that holds a point, and its row.
    fn cell(&self, [x, y]: [f64; 2]) -> [usize; 2] {
        [(x * self.scale[1]) as usize * 2, (y * self.scale[1]) as usize]
    }
}

/// Ordinary text keeps the terminal's own colour, which suits its background.
pub fn written(ink: Ink) -> Style {
    Style { text: (ink != Ink::Plain).then(|| LIGHT.ink(ink)), back: None }
}

fn filled(ink: Ink) -> Style {
    Style { text: Some(LIGHT.text_on(ink)), back: Some(LIGHT.ink(ink)) }
}

fn centred(text: &str, width: usize, filler: &str) -> String {
    let spare = width.saturating_sub(text.width());
    [&filler.repeat(spare.div_ceil(2)), text, &filler.repeat(spare / 2)].concat()
}
