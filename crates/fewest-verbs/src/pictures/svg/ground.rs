//! A map's walls and heat: shapes if it is small, and a bitmap if not.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use fewest_puzzle::look::{Map, Rgb};
use resvg::tiny_skia::{ColorU8, Pixmap};

use crate::pictures::data::{Blocks, Fill, HeatMap};
use crate::pictures::palette::LIGHT;

const MOST_SHAPES: usize = 128 * 128;

pub fn ground(map: &Map<'_>, heat: Option<&HeatMap>) -> String {
    let blocks = Blocks::fine(map);
    let intensities = heat.map_or_else(|| vec![None; blocks.count()], |heat| heat.intensities(blocks));
    let colours = blocks.fills(map).into_iter().zip(intensities).map(|(fill, intensity)| match fill {
        Fill::Outside => LIGHT.paper,
        Fill::Walls(quarters) => LIGHT.ground(quarters, intensity),
        Fill::Painted(paint) => LIGHT.ink(map.paints[usize::from(paint)].ink),
    });
    let colours = Vec::from_iter(colours);
    if colours.len() <= MOST_SHAPES { shapes(blocks, &colours) } else { bitmap(blocks, &colours) }
}

/// A path for each colour, made of runs along the rows.
fn shapes(blocks: Blocks, colours: &[Rgb]) -> String {
    let (mut paths, mut index) = (BTreeMap::<_, String>::new(), 0);
    for run in colours.chunks(blocks.columns as usize).flat_map(|row| row.chunk_by(Rgb::eq)) {
        let ((x, y), side) = (blocks.corner(index), u64::from(blocks.side));
        let width = run.len() as u64 * side;
        *paths.entry(run[0].0).or_default() += &format!("M{x} {y}h{width}v{side}h-{width}z");
        index += run.len();
    }
    let paths =
        paths.into_iter().map(|(colour, path)| format!(r#"<path fill="{}" d="{path}"/>"#, Rgb(colour)));
    format!(r#"<g shape-rendering="crispEdges">{}</g>"#, String::from_iter(paths))
}

fn bitmap(blocks: Blocks, colours: &[Rgb]) -> String {
    let mut pixmap = Pixmap::new(blocks.columns, blocks.rows).expect("there are blocks, and not too many");
    for (pixel, &Rgb([red, green, blue])) in pixmap.pixels_mut().iter_mut().zip(colours) {
        *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
    }
    let data = BASE64_STANDARD.encode(pixmap.encode_png().expect("writing to memory cannot fail"));
    let [width, height] = blocks.extent();
    // Cells stay sharp while they are larger than pixels.
    let rendering = if blocks.columns.max(blocks.rows) <= 400 { "optimizeSpeed" } else { "optimizeQuality" };
    format!(
        r#"<image width="{width}" height="{height}" image-rendering="{rendering}" href="data:image/png;base64,{data}"/>"#
    )
}
