//! A rectangle of characters with colours.

use fewest_puzzle::look::Rgb;
use unicode_width::UnicodeWidthChar;

use crate::text::Printable;

const RESET: &str = "\x1b[0m";

/// The colours that a screen is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    /// No escape codes.
    None,
    /// The palette of 256.
    Indexed,
    /// 24-bit colour.
    True,
}

/// `None` leaves a colour as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    pub text: Option<Rgb>,
    pub back: Option<Rgb>,
}

pub struct Canvas {
    pub width: usize,
    rows: Vec<Vec<Glyph>>,
}

#[derive(Clone)]
struct Glyph {
    /// Empty in the second column of a wide character.
    character: String,
    style: Style,
}

impl Colours {
    fn switch_to(self, style: Style) -> String {
        let code = |layer: u8, Rgb([red, green, blue])| match self {
            Self::True => format!("\x1b[{layer};2;{red};{green};{blue}m"),
            _ => format!("\x1b[{layer};5;{}m", nearest_indexed([red, green, blue])),
        };
        let codes = [(38, style.text), (48, style.back)].map(|(layer, colour)| Some(code(layer, colour?)));
        codes.into_iter().flatten().fold(RESET.into(), |codes, code| codes + &code)
    }
}

/// The nearest of the 256 colours, leaving out the first 16, which users change.
fn nearest_indexed(colour: [u8; 3]) -> u8 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let shade = |index: u8| match index.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
    };
    let gap =
        |&index: &u8| (0..3).map(|i| u32::from(shade(index)[i].abs_diff(colour[i])).pow(2)).sum::<u32>();
    (16..=255).min_by_key(gap).expect("there are colours")
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let blank = Glyph { character: " ".into(), style: Style::default() };
        Self { width, rows: vec![vec![blank; width]; height] }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Keeps only the first rows.
    pub fn crop(&mut self, rows: usize) {
        self.rows.truncate(rows);
    }

    /// Writes raw text from a column of a row. What falls outside is dropped.
    pub fn write(&mut self, [mut x, y]: [usize; 2], text: &str, style: Style) {
        let Some(row) = self.rows.get_mut(y) else { return };
        for character in Printable(text).to_string().chars() {
            let end = x + character.width().unwrap_or(0);
            if end > row.len() {
                return;
            } else if end == x {
                row[..x]
                    .iter_mut()
                    .rfind(|glyph| !glyph.character.is_empty())
                    .into_iter()
                    .for_each(|glyph| glyph.character.push(character));
                continue;
            }
            // Erase a wide character that would be half overwritten.
            if row[x].character.is_empty() {
                row[x - 1].character = " ".into();
            }
            if let Some(after) = row.get_mut(end).filter(|after| after.character.is_empty()) {
                after.character = " ".into();
            }
            for glyph in &mut row[x..end] {
                glyph.character.clear();
                glyph.style = Style { text: style.text, back: style.back.or(glyph.style.back) };
            }
            row[x].character.push(character);
            x = end;
        }
    }

    /// Copies another canvas, which must fit, with its corner at a column of a row.
    pub fn paste(&mut self, [x, y]: [usize; 2], other: &Self) {
        for (row, pasted) in self.rows[y..].iter_mut().zip(&other.rows) {
            row[x..][..other.width].clone_from_slice(pasted);
        }
    }

    pub fn print(&self, colours: Colours, out: &mut String) {
        let style_of = |glyph: &Glyph| if colours == Colours::None { Style::default() } else { glyph.style };
        for row in &self.rows {
            let last = row.iter().rposition(|glyph| glyph.character != " " || style_of(glyph).back.is_some());
            let mut style = Style::default();
            for glyph in &row[..last.map_or(0, |last| last + 1)] {
                if style_of(glyph) != style {
                    style = glyph.style;
                    *out += &colours.switch_to(style);
                }
                *out += &glyph.character;
            }
            *out += if style == Style::default() { "" } else { RESET };
            out.push('\n');
        }
    }
}

#[test]
fn wide_and_control_characters_keep_the_columns() {
    let (mut canvas, mut out) = (Canvas::new(12, 1), String::new());
    canvas.write([0, 0], "東京e\u{301}\x1b|cut", Style::default());
    canvas.write([1, 0], "x", Style::default());
    canvas.print(Colours::None, &mut out);
    assert_eq!(out, " x京e\u{301}\\u001b|\n");
}
