//! The still picture, in characters.

mod canvas;
mod pen;
mod state;

use fewest_puzzle::look::{COLUMNS_PER_UNIT, Ink, Map, Piece, Shape};
use unicode_width::UnicodeWidthStr;

use self::canvas::Canvas;
pub use self::canvas::Colours;
use self::pen::{Pen, foreground};
use super::data::{Blocks, Bounds, Chart, HeatMap, Key, Picture, Subject};
use crate::report::Format;
use crate::text::{self, clipped};

/// A taller map is shrunk, and any other state is cut short.
const MOST_ROWS: usize = 200;
const GUTTER: usize = 3;

/// Draws pictures in characters.
pub struct Screen {
    columns: usize,
    colours: Colours,
    format: Format,
}

impl Screen {
    /// For a terminal that is `columns` wide, beside a report in `format`.
    pub fn new(columns: usize, colours: Colours, format: Format) -> Self {
        Self { columns: columns.clamp(20, 1000), colours, format }
    }

    /// Whole lines, with escape codes for any colours.
    pub fn draw(&self, picture: &Picture<'_>) -> String {
        let mut out = String::new();
        let mut key = Key::default();
        if picture.has_overview() {
            self.overview(picture, &mut key, &mut out);
        }
        if picture.has_strip() {
            self.strip(picture, &mut key, &mut out);
        }
        if self.colours != Colours::None && !out.is_empty() {
            key.add_stage(picture);
            self.key(&key, &mut out);
        }
        let has_histogram = match picture.subject {
            Subject::Path => false,
            // The plain report of a census has one already.
            Subject::Census => self.format != Format::Plain,
            Subject::Analysis => true,
        };
        if let Some(chart) = picture.chart.as_ref().filter(|_| has_histogram) {
            histogram(chart, &mut out);
        }
        out
    }

    /// Without colour the heat is in digits, which would hide a route.
    pub(super) fn shows_heat(&self, moves: usize) -> bool {
        self.colours != Colours::None || moves == 0
    }

    fn overview(&self, picture: &Picture<'_>, key: &mut Key, out: &mut String) {
        let start = picture.replay.pieces(0);
        start.iter().for_each(|piece| key.add(piece));
        let heat = picture.heat.as_ref().filter(|_| self.shows_heat(picture.replay.moves));
        let (mut pen, note) = self.ground(picture, Bounds::of(picture.stage, &start), heat);
        let is_floor = |piece: &&Piece| matches!(piece.shape, Shape::Arrow(_)) && piece.ink == Ink::Faint;
        picture.stage.fixtures.iter().filter(is_floor).for_each(|piece| pen.piece(piece));
        picture.replay.trails(0.5 / pen.scale[1]).iter().for_each(|trail| pen.trail(trail));
        picture
            .stage
            .fixtures
            .iter()
            .filter(|piece| !is_floor(piece))
            .chain(&start)
            .for_each(|piece| pen.piece(piece));
        out.push('\n');
        if picture.subject == Subject::Analysis {
            out.extend([picture.replay.start, "\n"]);
        }
        pen.canvas.print(self.colours, out);
        let legend = heat.map(|heat| match self.colours {
            Colours::None => format!("Digits are the cost from the start, in tenths of {}", heat.max_cost()),
            _ => {
                format!("Colours are the cost from the start: yellow is 0, and violet is {}", heat.max_cost())
            }
        });
        out.extend(
            [note, legend, picture.replay.omission(usize::MAX)].into_iter().flatten().map(|note| note + "\n"),
        );
    }

    fn strip(&self, picture: &Picture<'_>, key: &mut Key, out: &mut String) {
        let panels = picture.panels();
        let pieces = || panels.iter().flat_map(|panel| &panel.pieces);
        pieces().for_each(|piece| key.add(piece));
        let (bounds, mut note) = (Bounds::of(picture.stage, pieces()), None);
        let drawn = Vec::from_iter(panels.iter().map(|panel| {
            let mut pen;
            (pen, note) = self.ground(picture, bounds, None);
            picture.stage.fixtures.iter().chain(&panel.pieces).for_each(|piece| pen.piece(piece));
            (clipped(&panel.caption, self.columns.min(36)), pen.canvas)
        }));
        let width =
            drawn.iter().map(|(caption, canvas)| caption.width().max(canvas.width)).max().unwrap_or(0);
        let pitch = width + GUTTER;
        for row in drawn.chunks(((self.columns + GUTTER) / pitch).max(1)) {
            let mut band = Canvas::new(row.len() * pitch, row[0].1.height() + 2);
            for (column, (caption, canvas)) in row.iter().enumerate() {
                band.write([column * pitch, 1], caption, foreground(Ink::Plain));
                band.paste([column * pitch, 2], canvas);
            }
            band.print(self.colours, out);
        }
        out.extend(
            [note, picture.replay.omission(panels.len())].into_iter().flatten().map(|note| note + "\n"),
        );
    }

    /// Each sample is two columns wide, and is followed by its meaning.
    fn key(&self, key: &Key, out: &mut String) {
        let (mut canvas, mut x, mut y) = (Canvas::new(self.columns, key.samples.len() + 1), 0, 0);
        for sample in &key.samples {
            let meaning = clipped(&sample.meaning, self.columns - 3);
            if y == 0 || x + 3 + meaning.width() > self.columns {
                (x, y) = (0, y + 1);
            }
            canvas.paste([x, y], &Pen::sample(sample));
            canvas.write([x + 3, y], &meaning, foreground(Ink::Plain));
            x += 3 + meaning.width() + GUTTER;
        }
        canvas.crop(if y == 0 { 0 } else { y + 1 });
        canvas.print(self.colours, out);
    }

    /// A cell takes two columns, and so is square, unless the map would fit only with one.
    fn cell_width(&self, map: &Map<'_>) -> u32 {
        if (self.columns / 2 + 1..=self.columns).contains(&(map.width as usize)) { 1 } else { 2 }
    }

    /// A canvas with the map on it, if there is one, and a note if the stage does not fit the screen.
    fn ground(&self, picture: &Picture<'_>, bounds: Bounds, heat: Option<&HeatMap>) -> (Pen, Option<String>) {
        let has_colour = self.colours != Colours::None;
        let Some(map) = &picture.stage.map else {
            let (width, height) =
                ((bounds.width * COLUMNS_PER_UNIT).round() as usize, bounds.height.ceil() as usize);
            let canvas = Canvas::new(width.min(self.columns), height.min(MOST_ROWS));
            let note = (width > self.columns || height > MOST_ROWS)
                .then(|| format!("It is cut short: the whole takes {width} columns and {height} rows"));
            return (Pen { canvas, scale: [COLUMNS_PER_UNIT, 1.0], has_colour }, note);
        };
        let cell_width = self.cell_width(map);
        let blocks = Blocks::within(map, self.columns as u32 / cell_width, MOST_ROWS as u32);
        let mut pen = Pen::for_map(blocks, cell_width, has_colour);
        pen.ground(map, blocks, heat);
        (pen, (blocks.side > 1).then(|| format!("Each square stands for {0} by {0} cells", blocks.side)))
    }
}

/// A bar of dead ends that is longer than the others is cut short, and ends in an arrow.
fn histogram(chart: &Chart, out: &mut String) {
    let cost_width = chart.rows().map(|(costs, _)| costs.len()).max().unwrap_or(0);
    let states_width = chart.rows().map(|(_, states)| states.to_string().len()).max().unwrap_or(0);
    let tallest = if chart.bars.is_empty() { chart.dead_ends.unwrap_or(0) } else { chart.tallest() };
    *out += &format!("\n{}\n", chart.caption);
    for (costs, states) in chart.rows() {
        let bar = String::from_iter(
            text::bar(states.min(tallest), tallest).chain((states > tallest).then_some('▶')),
        );
        out.extend([format!("{costs:>cost_width$}  {states:states_width$}  {bar}").trim_end(), "\n"]);
    }
}
