//! Each shape in characters.

use fewest_puzzle::Direction;
use fewest_puzzle::look::{Ink, Map, Piece, Shape};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Style};
use crate::pictures::data::{Blocks, Fill, HeatMap, Trail};
use crate::pictures::palette::LIGHT;
use crate::text::Printable;

/// Draws on a canvas. Without colour, it uses different characters in place of colours.
pub struct Pen {
    pub canvas: Canvas,
    /// The columns and the rows in a unit.
    pub scale: [f64; 2],
    pub has_colour: bool,
}

impl Pen {
    /// A pen for a map's `blocks`, which are so many `columns` wide: 1 or 2.
    pub fn for_map(blocks: Blocks, columns: u32, has_colour: bool) -> Self {
        let canvas = Canvas::new((columns * blocks.columns) as usize, blocks.rows as usize);
        Self { canvas, scale: [columns, 1].map(|each| f64::from(each) / f64::from(blocks.side)), has_colour }
    }

    /// A sample of a key, in two columns and in colour.
    pub fn sample(sample: &Piece) -> Canvas {
        let mut pen = Self { canvas: Canvas::new(2, 1), scale: [2.0, 1.0], has_colour: true };
        match sample.shape {
            Shape::Jug(_) => pen.canvas.write([0, 0], "██", foreground(sample.ink)),
            _ => pen.piece(sample),
        }
        pen.canvas
    }

    /// Without colour, the heat is in digits, which are the tenths of the greatest cost.
    pub fn ground(&mut self, map: &Map<'_>, blocks: Blocks, heat: Option<&HeatMap>) {
        let intensities = heat.map_or_else(|| vec![None; blocks.count()], |heat| heat.intensities(blocks));
        let fills = blocks.fills(map);
        // Without walls, nothing else would show where the floor is.
        let floor = if fills.iter().any(|fill| matches!(fill, Fill::Walls(1..) | Fill::Painted(_))) {
            "  "
        } else {
            "· "
        };
        for (index, (fill, intensity)) in fills.into_iter().zip(intensities).enumerate() {
            let (text, back) = match (fill, intensity) {
                (Fill::Outside, _) => continue,
                (Fill::Painted(paint), _) => {
                    let paint = &map.paints[usize::from(paint)];
                    (symbol(&paint.text), LIGHT.ink(paint.ink))
                }
                (Fill::Walls(quarters), Some(heat)) => {
                    (format!("{} ", ((heat * 10.0) as u8).min(9)), LIGHT.ground(quarters, intensity))
                }
                (Fill::Walls(quarters), None) => (
                    [floor, "░░", "▒▒", "▓▓", "██"][usize::from(quarters)].into(),
                    LIGHT.ground(quarters, None),
                ),
            };
            let (columns, text) = (blocks.columns as usize, if self.has_colour { "  " } else { &text });
            let style = Style { text: None, back: Some(back) };
            self.mark([index % columns, index / columns], text, style);
        }
    }

    /// An arrow in each cell that the trail leaves, or passes in a straight line.
    pub fn trail(&mut self, trail: &Trail) {
        for &[from, to] in trail.points.array_windows() {
            let ([x, y], [next_x, next_y]) = (self.block(from), self.block(to));
            let [across, down] = [next_x.cmp(&x), next_y.cmp(&y)].map(|order| order as isize);
            let arrows = [["↖ ", "↑ ", "↗ "], ["← ", "", "→ "], ["↙ ", "↓ ", "↘ "]];
            let arrow =
                if trail.is_dotted { "• " } else { arrows[(down + 1) as usize][(across + 1) as usize] };
            let is_straight = !trail.is_dotted && across * down == 0;
            for step in 0..if is_straight { (x.abs_diff(next_x) + y.abs_diff(next_y)) as isize } else { 1 } {
                let block = [x.wrapping_add_signed(step * across), y.wrapping_add_signed(step * down)];
                self.mark(block, arrow, foreground(trail.ink));
            }
        }
        self.mark(self.block(trail.points[trail.points.len() - 1]), "• ", foreground(trail.ink));
    }

    pub fn piece(&mut self, piece: &Piece) {
        let ([left, top], width) = (self.spot(piece.corner), self.spot(piece.size)[0]);
        let pick = |way: Direction, marks: [&'static str; 4]| marks[way as usize];
        let mark = match piece.shape {
            Shape::Nothing | Shape::Backing => return,
            Shape::Polyomino { .. } | Shape::Disc | Shape::Token => return self.cells(piece),
            Shape::Sticker => return self.sticker(piece),
            Shape::Text => return self.canvas.write([left, top], &piece.text, foreground(piece.ink)),
            Shape::Label => {
                return self.canvas.write(
                    [left, top],
                    &centred(&piece.text, width, " "),
                    foreground(piece.ink),
                );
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
        let style = if piece.ink == Ink::Faint { foreground(piece.ink) } else { filled(piece.ink) };
        self.mark(self.block(piece.centre()), mark, style);
    }

    /// Cells to the left of the canvas or above it are left out.
    fn cells(&mut self, piece: &Piece) {
        let text = match piece.ink {
            Ink::Wall if self.has_colour => "  ".into(),
            Ink::Wall => "██".into(),
            _ => symbol(&piece.text),
        };
        let middles = piece
            .cells
            .iter()
            .map(|&(x, y)| [piece.corner[0] + f64::from(x) + 0.5, piece.corner[1] + f64::from(y) + 0.5]);
        for middle in middles.filter(|middle| middle.iter().all(|&along| along > 0.0)) {
            self.mark(self.block(middle), &text, filled(piece.ink));
        }
    }

    /// In colour it is part of a character high, and two wide, so that it stands apart from its neighbours.
    fn sticker(&mut self, piece: &Piece) {
        let text = if self.has_colour { "▇▇" } else { &piece.text };
        let style = Style { text: Some(LIGHT.ink(piece.ink)), back: Some(LIGHT.ink(Ink::Wall)) };
        self.canvas.write(self.spot(piece.corner), &format!("{text:3}"), style);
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
            self.canvas.write([left + 1, y], &water.repeat(inside), foreground(piece.ink));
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
        (0..steps as u32).for_each(|step| {
            self.canvas.write(at((f64::from(step) + 0.5) / steps), dot, foreground(piece.ink))
        });
        if piece.shape == Shape::OneWayLine {
            let eighth = (piece.size[1].atan2(piece.size[0]).to_degrees() / 45.0).round().rem_euclid(8.0);
            let head = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighth as usize];
            self.canvas.write(at(1.0 - 0.9 / steps), head, foreground(piece.ink));
        }
        let [x, y] = at(0.5);
        self.canvas.write([x.saturating_sub(piece.text.width() / 2), y], &piece.text, foreground(piece.ink));
    }

    /// The column and row nearest to a point.
    fn spot(&self, point: [f64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (point[axis] * self.scale[axis]).round() as usize)
    }

    /// The column and row of the map's block that holds a point.
    fn block(&self, point: [f64; 2]) -> [usize; 2] {
        point.map(|along| (along * self.scale[1]) as usize)
    }

    /// Fills a block with text of two columns, or with as much of it as fits.
    fn mark(&mut self, [x, y]: [usize; 2], text: &str, style: Style) {
        if self.scale[0] > self.scale[1] {
            return self.canvas.write([2 * x, y], text, style);
        }
        let first = &text[..text.ceil_char_boundary(1)];
        self.canvas.write([x, y], if first.width() > 1 { "?" } else { first }, style);
    }
}

/// Ordinary text keeps the terminal's own colour, which suits its background.
pub fn foreground(ink: Ink) -> Style {
    Style { text: (ink != Ink::Plain).then(|| LIGHT.ink(ink)), back: None }
}

fn filled(ink: Ink) -> Style {
    Style { text: Some(LIGHT.text_on(ink)), back: Some(LIGHT.ink(ink)) }
}

/// The first character of `text`, in two columns.
fn symbol(text: &str) -> String {
    let first = Printable(&String::from_iter(text.chars().next())).to_string();
    match first.width() {
        1 => first + " ",
        2 => first,
        _ => "? ".into(),
    }
}

fn centred(text: &str, width: usize, filler: &str) -> String {
    let spare = width.saturating_sub(text.width());
    [&filler.repeat(spare.div_ceil(2)), text, &filler.repeat(spare / 2)].concat()
}
