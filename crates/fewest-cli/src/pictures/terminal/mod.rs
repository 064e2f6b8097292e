//! The still picture, in characters.

mod canvas;
mod pen;

use std::env;
use std::io::{self, IsTerminal, Write};

use fewest_puzzles::look::{COLUMNS_PER_UNIT, Ink, Piece, Shape};
use unicode_width::UnicodeWidthStr;

use self::canvas::{Canvas, Colours};
use self::pen::{Pen, written};
use super::story::{Blocks, Bounds, Chart, Heat, Story};
use crate::report::{self, Format, clipped};

const USUAL_COLUMNS: usize = 100;
/// A taller map is shrunk, and any other state is cut short.
const MOST_ROWS: usize = 200;
const GUTTER: usize = 3;

pub struct Screen {
    columns: usize,
    colours: Colours,
    format: Format,
}

impl Screen {
    /// JSON has standard output to itself, so then the screen is standard error.
    pub fn for_format(format: Format) -> Self {
        let (is_terminal, size) = match format {
            Format::Json => (io::stderr().is_terminal(), terminal_size::terminal_size_of(io::stderr())),
            _ => (io::stdout().is_terminal(), terminal_size::terminal_size_of(io::stdout())),
        };
        let asked = env::var("COLUMNS").ok().and_then(|columns| columns.parse::<u16>().ok());
        let columns = asked.or(size.map(|(width, _)| width.0)).map_or(USUAL_COLUMNS, usize::from);
        let colours = if is_terminal { Colours::of_terminal() } else { Colours::None };
        Self { columns: columns.clamp(20, 1000), colours, format }
    }

    pub fn show(&self, story: &Story<'_>) -> io::Result<()> {
        let mut out = String::new();
        if story.has_overview() {
            self.overview(story, &mut out);
        }
        if story.has_strip() {
            self.strip(story, &mut out);
        }
        // A plain census has drawn its own.
        if let Some(chart) = story.chart.as_ref().filter(|_| story.is_census && self.format != Format::Plain)
        {
            histogram(chart, &mut out);
        }
        match self.format {
            Format::Json => io::stderr().write_all(out.as_bytes()),
            _ => io::stdout().write_all(out.as_bytes()),
        }
    }

    /// Without colour the heat is in digits, which would bury a route.
    pub fn shows_heat(&self, moves: usize) -> bool {
        self.colours != Colours::None || moves == 0
    }

    fn overview(&self, story: &Story<'_>, out: &mut String) {
        let start = story.replay.pieces(0);
        let heat = story.heat.as_ref().filter(|_| self.shows_heat(story.replay.moves));
        let (mut pen, note) = self.ground(story, story.bounds(&start), heat);
        let is_floor = |piece: &&Piece| matches!(piece.shape, Shape::Arrow(_)) && piece.ink == Ink::Faint;
        story.stage.fixtures.iter().filter(is_floor).for_each(|piece| pen.piece(piece));
        story.replay.trails(0.5 / pen.scale[1]).iter().for_each(|trail| pen.trail(trail));
        story
            .stage
            .fixtures
            .iter()
            .filter(|piece| !is_floor(piece))
            .chain(&start)
            .for_each(|piece| pen.piece(piece));
        out.push('\n');
        pen.canvas.print(self.colours, out);
        let legend = heat.map(|heat| match self.colours {
            Colours::None => format!("Digits are the cost from the start, in tenths of {}", heat.dearest()),
            _ => {
                format!("Colours are the cost from the start: yellow is 0, and violet is {}", heat.dearest())
            }
        });
        out.extend(
            [note, legend, story.replay.omission(usize::MAX)].into_iter().flatten().map(|note| note + "\n"),
        );
    }

    fn strip(&self, story: &Story<'_>, out: &mut String) {
        let frames = story.frames();
        let (bounds, mut note) = (story.bounds(frames.iter().flat_map(|frame| &frame.pieces)), None);
        let drawn = Vec::from_iter(frames.iter().map(|frame| {
            let mut pen;
            (pen, note) = self.ground(story, bounds, None);
            story.stage.fixtures.iter().chain(&frame.pieces).for_each(|piece| pen.piece(piece));
            (clipped(&frame.caption, self.columns.min(36)), pen.canvas)
        }));
        let width =
            drawn.iter().map(|(caption, canvas)| caption.width().max(canvas.width)).max().unwrap_or(0);
        let pitch = width + GUTTER;
        for row in drawn.chunks(((self.columns + GUTTER) / pitch).max(1)) {
            let mut band = Canvas::new(row.len() * pitch, row[0].1.height() + 2);
            for (column, (caption, canvas)) in row.iter().enumerate() {
                band.write([column * pitch, 1], caption, written(Ink::Plain));
                band.paste([column * pitch, 2], canvas);
            }
            band.print(self.colours, out);
        }
        out.extend([note, story.replay.omission(frames.len())].into_iter().flatten().map(|note| note + "\n"));
    }

    /// A canvas with the map on it, if there is one, and what to say if the stage does not fit the screen.
    fn ground(&self, story: &Story<'_>, bounds: Bounds, heat: Option<&Heat>) -> (Pen, Option<String>) {
        let has_colour = self.colours != Colours::None;
        let Some(map) = &story.stage.map else {
            let (width, height) =
                ((bounds.width * COLUMNS_PER_UNIT).round() as usize, bounds.height.ceil() as usize);
            let canvas = Canvas::new(width.min(self.columns), height.min(MOST_ROWS));
            let note = (width > self.columns || height > MOST_ROWS)
                .then(|| format!("It is cut short: the whole takes {width} columns and {height} rows"));
            return (Pen { canvas, scale: [COLUMNS_PER_UNIT, 1.0], has_colour }, note);
        };
        let blocks = Blocks::within(map, self.columns as u32 / 2, MOST_ROWS as u32);
        let canvas = Canvas::new(2 * blocks.columns as usize, blocks.rows as usize);
        let mut pen = Pen { canvas, scale: [2.0, 1.0].map(|each| each / f64::from(blocks.side)), has_colour };
        pen.ground(map, blocks, heat);
        (pen, (blocks.side > 1).then(|| format!("Each square stands for {0} by {0} cells", blocks.side)))
    }
}

fn histogram(chart: &Chart, out: &mut String) {
    let cost_width = chart.bars.iter().map(|bar| bar.cost.len()).max().unwrap_or(0);
    let (tallest, states_width) = (chart.tallest(), chart.tallest().to_string().len());
    *out += &format!("\n{}\n", chart.caption);
    for bar in &chart.bars {
        let line = format!(
            "{:>cost_width$}  {:states_width$}  {}",
            bar.cost,
            bar.states,
            String::from_iter(report::bar(bar.states, tallest))
        );
        out.extend([line.trim_end(), "\n"]);
    }
}
