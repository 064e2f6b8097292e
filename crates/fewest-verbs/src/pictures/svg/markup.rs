//! Text and numbers, escaped and formatted for SVG and HTML.

use std::fmt::{self, Display, Write};

use crate::text::Printable;

/// Attributes that set the colour of text.
pub const PLAIN: &str = r#"class="plain""#;
pub const FAINT: &str = r#"class="faint""#;

/// Escapes a user's text for an element or a quoted attribute.
pub struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(self.0).to_string().chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            // XML forbids these, as it does control characters.
            '\u{FFFE}' | '\u{FFFF}' => write!(f, "\\u{:04x}", u32::from(character)),
            _ => f.write_char(character),
        })
    }
}

/// Rounds a length to three decimals.
pub fn trim(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}

/// Where a line of text is, relative to its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A line of text in the colour that an attribute sets, with its middle at the height of `y`.
///
/// It is scaled to its size, since browsers enlarge or round a font that is given as small.
pub fn text([x, y]: [f64; 2], size: f64, anchor: Anchor, colour: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let anchor = ["start", "middle", "end"][anchor as usize];
    let (x, y, scale, text) = (trim(x), trim(y + 0.35 * size), trim(size * 10.0) / 160.0, Xml(text));
    format!(
        r#"<text {colour} fill="currentColor" font-size="16" text-anchor="{anchor}" transform="translate({x} {y}) scale({scale:.4})">{text}</text>"#
    )
}

/// A rectangle in the current colour.
pub fn rect(corner: [f64; 2], size: [f64; 2], radius: f64, attributes: &str) -> String {
    let [x, y, width, height, radius] =
        [corner[0], corner[1], size[0].max(0.0), size[1].max(0.0), radius].map(trim);
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="currentColor" {attributes}/>"#
    )
}

/// A path that is stroked in the current colour.
pub fn stroke(path: &str, width: f64, attributes: &str) -> String {
    let width = trim(width);
    format!(
        r#"<path d="{path}" fill="none" stroke="currentColor" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round" {attributes}/>"#
    )
}

/// `content` with its origin at a point, and enlarged.
pub fn placed(point: [f64; 2], scale: f64, content: &str) -> String {
    let [x, y] = point.map(trim);
    format!(r#"<g transform="translate({x} {y}) scale({})">{content}</g>"#, scale as f32)
}

#[test]
fn markup_and_forbidden_characters_stay_text() {
    let escaped = Xml("</script>a&b\"\0\x1b\u{ffff}é").to_string();
    assert_eq!(escaped, r"&lt;/script&gt;a&amp;b&quot;\u0000\u001b\uffffé");
}
