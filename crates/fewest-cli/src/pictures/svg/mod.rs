//! The still picture: a heading, then the route, the strip and the chart, where the story has them.

mod chart;
mod ground;
pub mod markup;
pub mod sprite;

use fewest_puzzles::look::{Piece, Shape};
use unicode_width::UnicodeWidthStr;

pub use self::chart::chart;
use self::markup::{Anchor, Xml, placed, stroke, text, trim};
use super::palette::{LIGHT, class};
use super::story::{Bounds, Chart, Heat, Story, Trail};
use crate::report::clipped;

pub const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

const MARGIN: f64 = 28.0;
/// Between the margins.
const WIDTH: f64 = 744.0;
const GAP: f64 = 18.0;
const NOTE_SIZE: f64 = 13.0;
/// The width of an average character, in heights of its font.
const CHARACTER: f64 = 0.6;
/// On a larger map than this, pieces are enlarged so that they can be found. `stage.js` has the same.
const CELLS_AT_FULL_SIZE: f64 = 50.0;

/// A drawing that grows downward.
struct Poster {
    body: String,
    height: f64,
}

pub fn poster(title: &str, story: &Story<'_>) -> String {
    let mut poster = Poster { body: String::new(), height: MARGIN };
    poster.line(title, 14.0, "faint");
    poster.line(&story.headline, 20.0, "plain");
    if story.has_overview() {
        poster.overview(story);
    }
    if story.has_strip() {
        poster.strip(story);
    }
    if let Some(chart) = &story.chart {
        poster.chart(chart, if story.is_census { 280.0 } else { 130.0 });
    }
    let (width, height) = (WIDTH + 2.0 * MARGIN, (poster.height + MARGIN).ceil());
    let (title, classes, paper, body) = (Xml(title), LIGHT.classes(), LIGHT.paper, poster.body);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}">
<title>{title}</title>
<style>{classes}</style>
<rect width="{width}" height="{height}" fill="{paper}"/>
{body}</svg>
"#
    )
}

impl Poster {
    /// Adds `content`, which has its origin at its top left and is `height` tall.
    fn add(&mut self, content: &str, height: f64) {
        self.body += &(placed([MARGIN, self.height], 1.0, content) + "\n");
        self.height += height;
    }

    /// A long line is made smaller, and then cut short.
    fn line(&mut self, line: &str, size: f64, class: &str) {
        let line = clipped(line, 120);
        let fitted = size.min(WIDTH / (CHARACTER * line.width() as f64));
        self.add(&text([0.0, 0.6 * size], fitted, Anchor::Start, class, &line), 1.5 * size);
    }

    fn note(&mut self, note: &str) {
        self.height += GAP / 2.0;
        self.line(note, NOTE_SIZE, "faint");
    }

    fn overview(&mut self, story: &Story<'_>) {
        let start = story.replay.pieces(0);
        let bounds = story.bounds(&start);
        let map = story.stage.map.as_ref();
        let unit = (WIDTH / bounds.longest_side()).min(if map.is_some() { 60.0 } else { 32.0 });
        let zoom = if map.is_some() { (bounds.longest_side() / CELLS_AT_FULL_SIZE).max(1.0) } else { 1.0 };
        let mut drawing = map.map_or(String::new(), |map| ground::ground(map, story.heat.as_ref()));
        drawing.extend(
            story.replay.trails(bounds.longest_side() / WIDTH).iter().map(|trail| route(trail, zoom)),
        );
        drawing.extend(story.stage.fixtures.iter().chain(&start).map(|piece| {
            // What there is one of in each cell cannot grow.
            let is_mark = matches!(piece.shape, Shape::Goal | Shape::Coin) || piece.leaves_trail;
            sprite::in_place(piece, if is_mark { zoom } else { 1.0 })
        }));
        self.height += GAP;
        self.add(&placed([0.0; 2], unit, &drawing), bounds.height * unit);
        story.heat.iter().for_each(|heat| self.legend(heat));
        story.replay.omission(usize::MAX).iter().for_each(|note| self.note(note));
    }

    fn legend(&mut self, heat: &Heat) {
        let stops = LIGHT.heat.iter().enumerate().map(|(index, colour)| {
            format!(
                r#"<stop offset="{:.3}" stop-color="{colour}"/>"#,
                index as f64 / (LIGHT.heat.len() - 1) as f64
            )
        });
        let legend = [
            format!(r#"<linearGradient id="heat">{}</linearGradient>"#, String::from_iter(stops)),
            text([0.0, 6.0], NOTE_SIZE, Anchor::Start, "faint", "Cost from the start"),
            text([154.0, 6.0], NOTE_SIZE, Anchor::End, "faint", "0"),
            r#"<rect x="160" width="160" height="12" rx="3" fill="url(#heat)"/>"#.into(),
            text([326.0, 6.0], NOTE_SIZE, Anchor::Start, "faint", heat.dearest()),
        ];
        self.height += 0.7 * GAP;
        self.add(&legend.concat(), 12.0);
    }

    fn strip(&mut self, story: &Story<'_>) {
        let frames = story.frames();
        let Bounds { width, height } = story.bounds(frames.iter().flat_map(|frame| &frame.pieces));
        let map = story.stage.map.as_ref();
        let (widest, tallest) =
            if map.is_some() { ((WIDTH - 3.0 * GAP) / 4.0, 240.0) } else { (WIDTH, 480.0) };
        let unit = (widest / width).min(tallest / height).min(if height > 12.0 { 18.0 } else { 26.0 });
        let captions = Vec::from_iter(frames.iter().map(|frame| clipped(&frame.caption, 36)));
        let caption_width = captions.iter().map(|caption| caption.width()).max().unwrap_or(0) as f64;
        let pitch = (width * unit).max(caption_width * 0.9 * CHARACTER * NOTE_SIZE) + GAP;
        let across = (((WIDTH + GAP) / pitch + 1e-6) as usize).max(1);

        let draw =
            |pieces: &[Piece]| String::from_iter(pieces.iter().map(|piece| sprite::in_place(piece, 1.0)));
        let stage = map.map_or(String::new(), |map| ground::ground(map, None)) + &draw(&story.stage.fixtures);
        self.body += &format!(r#"<defs><g id="stage">{stage}</g></defs>"#);
        for (frames, captions) in frames.chunks(across).zip(captions.chunks(across)) {
            let row = frames.iter().zip(captions).zip(0..).map(|((frame, caption), column)| {
                let x = pitch * f64::from(column);
                text([x, 8.0], NOTE_SIZE, Anchor::Start, "plain", caption)
                    + &placed([x, 22.0], unit, &format!(r##"<use href="#stage"/>{}"##, draw(&frame.pieces)))
            });
            self.height += GAP;
            self.add(&String::from_iter(row), 22.0 + height * unit + GAP / 2.0);
        }
        story.replay.omission(frames.len()).iter().for_each(|note| self.note(note));
    }

    fn chart(&mut self, bars: &Chart, height: f64) {
        self.height += GAP / 2.0;
        self.note(&bars.caption);
        self.add(&chart(bars, [WIDTH, height]), height);
    }
}

/// A line along a trail, with a dot at its end.
fn route(trail: &Trail, zoom: f64) -> String {
    let points = Vec::from_iter(trail.points.iter().map(|&[x, y]| format!("{} {}", trim(x), trim(y))));
    let class = format!(r#"class="{}""#, class(trail.ink));
    let end = format!("M{}h0.001", points[points.len() - 1]);
    // A long route is thin, or it would hide the map.
    let width = if points.len() > 5000 { 0.06 } else { 0.18 };
    stroke(&format!("M{}", points.join(" ")), width * zoom, &class) + &stroke(&end, 0.4 * zoom, &class)
}
