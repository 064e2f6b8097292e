//! The SVG as a bitmap.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

/// Pixels to a unit of the SVG, so that it is sharp on a dense screen.
const DENSITY: f32 = 2.0;

/// Rasterises what [`svg`](super::svg()) drew.
pub fn png(svg: &str) -> io::Result<Vec<u8>> {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().into());
    // Names may be in a script that the bundled font lacks.
    if svg.chars().any(|character| character > 'ÿ') {
        fonts.load_system_fonts();
    }
    let options = usvg::Options { fontdb: fonts.into(), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &options).map_err(io::Error::other)?;
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * DENSITY).ceil() as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| io::Error::other("it is too large"))?;
    resvg::render(&tree, Transform::from_scale(DENSITY, DENSITY), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(io::Error::other)
}

#[test]
fn text_is_drawn_without_the_systems_fonts() {
    let svg = |text| {
        let font = super::svg::FONT;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><text y="15" font-family="{font}">{text}</text></svg>"#
        )
    };
    assert_ne!(png(&svg("ab")).unwrap(), png(&svg("")).unwrap());
    assert_ne!(png(&svg("ab")).unwrap(), png(&svg("ba")).unwrap());
}
