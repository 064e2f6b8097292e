//! Each shape in SVG, drawn about its middle. The page shows the same markup.

use fewest_puzzle::Direction;
use fewest_puzzle::look::{Ink, Piece, Shape, text_width};

use super::markup::{Anchor, FAINT, PLAIN, placed, rect, stroke, text, trim};
use super::polyomino::{label_point, polyomino};
use crate::pictures::palette::{colour, colour_on};

/// The height of a font, in units.
const TEXT_SIZE: f64 = 0.52;
/// An outline in the page's colour, so that a piece shows on any background.
const HALO: &str = r#"class="paper""#;
/// A thin outline, so that a white piece shows on a white page.
const EDGE: &str = r##"stroke="#667085" stroke-width=".025""##;

/// The piece where it stands. A mark is enlarged by `zoom` about its middle.
pub fn in_place(piece: &Piece, zoom: f64) -> String {
    placed(piece.centre(), if is_mark(piece) { zoom } else { 1.0 }, &sprite(piece))
}

/// Whether a piece is enlarged on a large map, so that it can be found. Others may fill every cell, and would overlap.
fn is_mark(piece: &Piece) -> bool {
    matches!(piece.shape, Shape::Goal | Shape::Coin | Shape::Token) || piece.leaves_trail
}

pub fn sprite(piece: &Piece) -> String {
    let (ink, [width, height]) = (colour(piece.ink), piece.size);
    let (left, top, on_ink) = (-width / 2.0, -height / 2.0, colour_on(piece.ink));
    let label = |colour: &str| fitted(piece, 0.0, colour);
    let turned = |way: Direction, content: String| {
        format!(r#"<g transform="rotate({})">{content}</g>"#, [270, 90, 180, 0][way as usize])
    };
    let inset =
        |gap: f64, radius| rect([left + gap, top + gap], [width - 2.0 * gap, height - 2.0 * gap], radius, "");
    let body = match piece.shape {
        Shape::Nothing => String::new(),
        Shape::Text => text([left, 0.0], TEXT_SIZE, Anchor::Start, &ink, &piece.text),
        Shape::Label => label(&ink),
        Shape::Tile | Shape::Block => inset(0.04, 0.16) + &label(&on_ink),
        Shape::Line | Shape::OneWayLine => line(piece),
        Shape::Jug(hundredths) => jug(piece, hundredths),
        Shape::Pancake(burnt) => {
            let crust = burnt.map_or(String::new(), |side| {
                let y = if side == Direction::Up { -0.36 } else { 0.36 };
                stroke(
                    &format!("M{} {y}H{}", trim(left + 0.3), trim(-left - 0.3)),
                    0.2,
                    r##"color="#6b3410""##,
                )
            });
            inset(0.05, 0.42) + &crust + &label(&on_ink)
        }
        // A little larger, so that it is seen when the two share a cell.
        Shape::Walker if piece.ink == Ink::Partner => disc(0.0, 0.0, 0.46, ""),
        Shape::Walker => disc(0.0, 0.0, 0.39, HALO) + &disc(0.0, 0.0, 0.32, ""),
        Shape::Facing(way) => {
            let nose = stroke("M-.06-.16L.12 0L-.06 .16", 0.1, HALO);
            disc(0.0, 0.0, 0.43, HALO) + &disc(0.0, 0.0, 0.37, "") + &turned(way, nose)
        }
        Shape::Head(way) => {
            let eye =
                |y| disc(0.14, y, 0.11, r##"color="#fff""##) + &disc(0.17, y, 0.055, r##"color="#000""##);
            disc(0.0, 0.0, 0.42, "") + &turned(way, eye(-0.16) + &eye(0.16))
        }
        Shape::Body(way) => turned(way, stroke("M0 0H1", 0.62, "")),
        Shape::Crate => {
            inset(0.08, 0.1)
                + &stroke(
                    "M-.28-.28H.28V.28H-.28ZL.28 .28M.28-.28L-.28 .28",
                    0.06,
                    r##"color="#000" opacity=".35""##,
                )
        }
        Shape::Coin => {
            let mark = text([0.0; 2], 0.42, Anchor::Middle, &on_ink, "$");
            disc(0.0, 0.0, 0.34, r##"color="#a9740a""##) + &disc(0.0, 0.0, 0.29, "") + &mark
        }
        Shape::Goal => {
            stroke("M-.36 0a.36 .36 0 1 0 .72 0a.36 .36 0 1 0-.72 0", 0.12, "") + &disc(0.0, 0.0, 0.13, "")
        }
        Shape::Arrow(way) => {
            let arrow =
                |attributes| turned(way, stroke("M-.22 0H.22M.04-.18L.22 0L.04 .18", 0.07, attributes));
            if piece.ink == Ink::Faint { arrow("") } else { disc(0.0, 0.0, 0.36, "") + &arrow(&on_ink) }
        }
        Shape::Rubble => stroke("M-.3-.3L.3 .3M.3-.3L-.3 .3", 0.13, ""),
        Shape::Polyomino { is_lettered } => {
            let letter = if is_lettered { &*piece.text } else { "" };
            polyomino(piece) + &text(label_point(piece), TEXT_SIZE, Anchor::Middle, &on_ink, letter)
        }
        Shape::Disc => disc(0.0, 0.0, 0.42, EDGE),
        Shape::Token => disc(0.0, 0.0, 0.48, HALO) + &disc(0.0, 0.0, 0.42, "") + &label(&on_ink),
        Shape::Sticker => rect([left + 0.04, top + 0.04], [width - 0.08, height - 0.08], 0.12, EDGE),
        Shape::Backing => inset(0.04, 0.18),
    };
    // The page enlarges marks by this attribute.
    format!("<g {ink}{}>{body}</g>", if is_mark(piece) { r#" data-mark="""# } else { "" })
}

/// The piece's text at the height `y`, smaller if it would not fit across.
fn fitted(piece: &Piece, y: f64, colour: &str) -> String {
    let size = TEXT_SIZE * (piece.size[0] / (text_width(&piece.text) + 0.15)).min(1.0);
    text([0.0, y], size, Anchor::Middle, colour, &piece.text)
}

fn disc(x: f64, y: f64, radius: f64, attributes: &str) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="currentColor" {attributes}/>"#)
}

fn jug(piece: &Piece, hundredths: u8) -> String {
    let [right, bottom] = [piece.size[0] / 2.0 - 0.2, piece.size[1] / 2.0 - 0.06].map(trim);
    let depth = 2.0 * bottom * f64::from(hundredths) / 100.0;
    let water = rect([-right, bottom - depth], [2.0 * right, depth], 0.0, r#"opacity=".6""#);
    let (left, top) = (-right, -bottom);
    let glass = stroke(&format!("M{left} {top}V{bottom}H{right}V{top}"), 0.1, FAINT);
    water + &glass + &fitted(piece, bottom - 0.55, PLAIN)
}

fn line(piece: &Piece) -> String {
    let [x, y] = piece.size.map(|side| trim(side / 2.0));
    let mut path = format!("M{} {}L{x} {y}", -x, -y);
    if piece.shape == Shape::OneWayLine {
        for turn in [-0.45, 0.45] {
            let (sin, cos) = (y.atan2(x) + turn).sin_cos();
            path += &format!("M{x} {y}l{} {}", trim(-0.35 * cos), trim(-0.35 * sin));
        }
    }
    let mut line = if piece.ink == Ink::Faint {
        stroke(&path, 0.05, r#"opacity=".6""#)
    } else {
        stroke(&path, 0.13, "")
    };
    if !piece.text.is_empty() {
        let width = 0.8 * text_width(&piece.text) + 0.2;
        line += &rect([-width / 2.0, -0.27], [width, 0.54], 0.15, HALO);
        line += &text([0.0; 2], 0.8 * TEXT_SIZE, Anchor::Middle, &colour(piece.ink), &piece.text);
    }
    line
}
