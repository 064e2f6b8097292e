//! The still picture: a heading, then the route, the strip and the chart, where there are any.

mod chart;
mod document;
mod ground;
pub mod markup;
mod polyomino;
pub mod sprite;

use fewest_puzzle::look::Piece;
use unicode_width::UnicodeWidthStr;

pub use self::chart::chart;
use self::document::{CHARACTER, Document, GAP, MARGIN, NOTE_SIZE, WIDTH};
use self::markup::{Anchor, FAINT, PLAIN, Xml, placed, stroke, text, trim};
use super::data::{Bounds, Chart, Key, Panel, Picture, Subject, Trail};
use super::palette::{LIGHT, colour};
use crate::text::clipped;

pub const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

/// On a larger map than this, pieces are enlarged so that they can be found. `stage.js` has the same.
const CELLS_AT_FULL_SIZE: f64 = 50.0;
/// A strip has fewer maps across, down to two, to keep their cells this large.
const SMALLEST_CELL: f64 = 11.0;

/// A still drawing.
pub fn svg(title: &str, picture: &Picture<'_>) -> String {
    let mut document = Document { body: String::new(), height: MARGIN };
    document.line(title, 14.0, FAINT);
    document.paragraph(&picture.question, 14.0, PLAIN);
    document.line(&picture.headline, 20.0, PLAIN);
    let panels = if picture.has_strip() { picture.panels() } else { Vec::new() };
    let start = if picture.has_overview() { picture.replay.pieces(0) } else { Vec::new() };
    if picture.has_overview() {
        document.overview(picture, &start);
    }
    if picture.has_overview() || picture.has_strip() {
        document.key(&Key::of(picture, start.iter().chain(panels.iter().flat_map(|panel| &panel.pieces))));
    }
    if picture.has_strip() {
        document.strip(picture, &panels);
    }
    if let Some(chart) = &picture.chart {
        document.chart(chart, if picture.subject == Subject::Path { 130.0 } else { 280.0 });
    }
    let (width, height) = (WIDTH + 2.0 * MARGIN, (document.height + MARGIN).ceil());
    let (title, classes, paper, body) = (Xml(title), LIGHT.classes(), LIGHT.paper, document.body);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}">
<title>{title}</title>
<style>{classes}</style>
<rect width="{width}" height="{height}" fill="{paper}"/>
{body}</svg>
"#
    )
}

impl Document {
    fn overview(&mut self, picture: &Picture<'_>, start: &[Piece]) {
        let (bounds, map) = (Bounds::of(picture.stage, start), picture.stage.map.as_ref());
        let unit = (WIDTH / bounds.longest_side()).min(if map.is_some() { 60.0 } else { 32.0 });
        let zoom = zoom(picture, bounds);
        let mut drawing = map.map_or(String::new(), |map| ground::ground(map, picture.heat.as_ref()));
        drawing.extend(
            picture.replay.trails(bounds.longest_side() / WIDTH).iter().map(|trail| route(trail, zoom)),
        );
        drawing.extend(picture.stage.fixtures.iter().chain(start).map(|piece| sprite::in_place(piece, zoom)));
        self.height += GAP;
        if picture.subject == Subject::Analysis {
            self.line(picture.replay.start, NOTE_SIZE, PLAIN);
        }
        self.add(&placed([0.0; 2], unit, &drawing), bounds.height * unit);
        picture.heat.iter().for_each(|heat| self.heat_key(heat));
        picture.replay.omission(usize::MAX).iter().for_each(|note| self.note(note));
    }

    fn strip(&mut self, picture: &Picture<'_>, panels: &[Panel]) {
        let bounds @ Bounds { width, height } =
            Bounds::of(picture.stage, panels.iter().flat_map(|panel| &panel.pieces));
        let (map, zoom) = (picture.stage.map.as_ref(), zoom(picture, bounds));
        let unit = match map {
            Some(_) => {
                let four_across = ((WIDTH - 3.0 * GAP) / 4.0 / width).min(240.0 / height);
                let two_across = (WIDTH - GAP) / 2.0 / bounds.longest_side();
                four_across.max(two_across.min(SMALLEST_CELL))
            }
            None => (WIDTH / width).min(480.0 / height),
        };
        let unit = unit.min(if height > 12.0 { 18.0 } else { 26.0 });
        let captions = Vec::from_iter(panels.iter().map(|panel| clipped(&panel.caption, 36)));
        let caption_width = captions.iter().map(|caption| caption.width()).max().unwrap_or(0) as f64;
        let pitch = (width * unit).max(caption_width * 0.9 * CHARACTER * NOTE_SIZE) + GAP;
        let across = (((WIDTH + GAP) / pitch + 1e-6) as usize).max(1);

        let draw =
            |pieces: &[Piece]| String::from_iter(pieces.iter().map(|piece| sprite::in_place(piece, zoom)));
        let stage =
            map.map_or(String::new(), |map| ground::ground(map, None)) + &draw(&picture.stage.fixtures);
        self.body += &format!(r#"<defs><g id="stage">{stage}</g></defs>"#);
        for (panels, captions) in panels.chunks(across).zip(captions.chunks(across)) {
            let row = panels.iter().zip(captions).zip(0..).map(|((panel, caption), column)| {
                let x = pitch * f64::from(column);
                text([x, 8.0], NOTE_SIZE, Anchor::Start, PLAIN, caption)
                    + &placed([x, 22.0], unit, &format!(r##"<use href="#stage"/>{}"##, draw(&panel.pieces)))
            });
            self.height += GAP;
            self.add(&String::from_iter(row), 22.0 + height * unit + GAP / 2.0);
        }
        picture.replay.omission(panels.len()).iter().for_each(|note| self.note(note));
    }

    fn chart(&mut self, bars: &Chart, height: f64) {
        self.height += GAP / 2.0;
        self.note(&bars.caption);
        self.add(&chart(bars, [WIDTH, height]), height);
    }
}

/// How much the marks on a stage are enlarged.
fn zoom(picture: &Picture<'_>, bounds: Bounds) -> f64 {
    if picture.stage.map.is_some() { (bounds.longest_side() / CELLS_AT_FULL_SIZE).max(1.0) } else { 1.0 }
}

/// A line along a trail, with a dot at its end.
fn route(trail: &Trail, zoom: f64) -> String {
    let points = Vec::from_iter(trail.points.iter().map(|&[x, y]| format!("{} {}", trim(x), trim(y))));
    let colour = colour(trail.ink);
    let dots = |points: &[String]| {
        stroke(&String::from_iter(points.iter().map(|point| format!("M{point}h0.001"))), 0.4 * zoom, &colour)
    };
    if trail.is_dotted {
        return dots(&points);
    }
    // A long route is thin, or it would hide the map.
    let width = if points.len() > 5000 { 0.06 } else { 0.18 };
    stroke(&format!("M{}", points.join(" ")), width * zoom, &colour) + &dots(&points[points.len() - 1..])
}
