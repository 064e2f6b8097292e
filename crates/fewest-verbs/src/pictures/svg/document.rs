//! A drawing that grows downward, with its text and its keys.

use unicode_width::UnicodeWidthStr;

use super::markup::{Anchor, FAINT, placed, text};
use super::sprite::sprite;
use crate::pictures::data::{HeatMap, Key};
use crate::pictures::palette::LIGHT;
use crate::text::clipped;

pub const MARGIN: f64 = 28.0;
/// Between the margins.
pub const WIDTH: f64 = 744.0;
pub const GAP: f64 = 18.0;
pub const NOTE_SIZE: f64 = 13.0;
/// The width of an average character, in heights of its font.
pub const CHARACTER: f64 = 0.6;
const SAMPLE_SIZE: f64 = 18.0;

pub struct Document {
    pub body: String,
    pub height: f64,
}

impl Document {
    /// Adds `content`, which has its origin at its top left and is `height` tall.
    pub fn add(&mut self, content: &str, height: f64) {
        self.body += &(placed([MARGIN, self.height], 1.0, content) + "\n");
        self.height += height;
    }

    /// A long line is made smaller, and then cut short.
    pub fn line(&mut self, line: &str, size: f64, colour: &str) {
        let line = clipped(line, 120);
        let fitted = size.min(WIDTH / (CHARACTER * line.width() as f64));
        self.add(&text([0.0, 0.6 * size], fitted, Anchor::Start, colour, &line), 1.5 * size);
    }

    /// Breaks the lines between words.
    pub fn paragraph(&mut self, words: &str, size: f64, colour: &str) {
        let mut line = String::new();
        for word in words.split_inclusive(' ') {
            if !line.is_empty() && (line.width() + word.width()) as f64 * CHARACTER * size > WIDTH {
                self.line(std::mem::take(&mut line).trim_end(), size, colour);
            }
            line += word;
        }
        if !line.is_empty() {
            self.line(&line, size, colour);
        }
    }

    pub fn note(&mut self, note: &str) {
        self.height += GAP / 2.0;
        self.line(note, NOTE_SIZE, FAINT);
    }

    pub fn key(&mut self, key: &Key) {
        let (mut content, mut x, mut y) = (String::new(), 0.0, 0.7 * GAP + SAMPLE_SIZE / 2.0);
        for sample in &key.samples {
            let meaning = clipped(&sample.meaning, 40);
            let width = 1.35 * SAMPLE_SIZE + meaning.width() as f64 * 0.92 * CHARACTER * NOTE_SIZE;
            if x + width > WIDTH {
                (x, y) = (0.0, y + 1.4 * SAMPLE_SIZE);
            }
            content += &placed([x + SAMPLE_SIZE / 2.0, y], SAMPLE_SIZE, &sprite(sample));
            content += &text([x + 1.35 * SAMPLE_SIZE, y], NOTE_SIZE, Anchor::Start, FAINT, &meaning);
            x += width + GAP;
        }
        if !content.is_empty() {
            self.add(&content, y + SAMPLE_SIZE / 2.0);
        }
    }

    pub fn heat_key(&mut self, heat: &HeatMap) {
        let stops = LIGHT.heat.iter().enumerate().map(|(index, colour)| {
            format!(
                r#"<stop offset="{:.3}" stop-color="{colour}"/>"#,
                index as f64 / (LIGHT.heat.len() - 1) as f64
            )
        });
        let parts = [
            format!(r#"<linearGradient id="heat">{}</linearGradient>"#, String::from_iter(stops)),
            text([0.0, 6.0], NOTE_SIZE, Anchor::Start, FAINT, "Cost from the start"),
            text([154.0, 6.0], NOTE_SIZE, Anchor::End, FAINT, "0"),
            r#"<rect x="160" width="160" height="12" rx="3" fill="url(#heat)"/>"#.into(),
            text([326.0, 6.0], NOTE_SIZE, Anchor::Start, FAINT, heat.max_cost()),
        ];
        self.height += 0.7 * GAP;
        self.add(&parts.concat(), 12.0);
    }
}
