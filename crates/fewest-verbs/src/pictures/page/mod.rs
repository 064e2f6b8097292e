//! The page: one file with its style, its script and its data.

mod figures;
mod frames;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use fewest_puzzle::look::{Ground, Map};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use self::frames::Frames;
use super::data::{Blocks, Fill, Picture, Subject};
use super::palette::{DARK, LIGHT};
use super::svg::markup::Xml;
use crate::text::thousands;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("web/dom.js"),
    include_str!("web/data.js"),
    include_str!("web/frames.js"),
    include_str!("web/ground.js"),
    include_str!("web/stage.js"),
    include_str!("web/list.js"),
    include_str!("web/player.js"),
    include_str!("web/main.js"),
];
/// A larger map is sent only in blocks, and has no close-up.
const MOST_CELLS_IN_DETAIL: u64 = 20_000_000;
/// A block's byte is its quarters of wall, or this plus its paint, as in `ground.js`.
const FIRST_PAINT: u8 = 5;
const OUTSIDE: u8 = u8::MAX;

/// A page that replays the solution and the search, and needs no other file.
pub fn html(title: &str, picture: &Picture<'_>) -> String {
    let frames = Frames::record(picture);
    let has_stage = picture.has_overview() || picture.has_strip();
    fill(include_str!("web/page.html"), |name| match name {
        "title" => Xml(title).to_string(),
        "headline" => Xml(&picture.headline).to_string(),
        "question" => Xml(&picture.question).to_string(),
        "note" => note(picture, &frames),
        "layout" if picture.subject == Subject::Analysis => "analysed".into(),
        "layout" => if has_stage { "staged" } else { "charted" }.into(),
        "style" => style(),
        "fixtures" => figures::fixtures(&picture.stage.fixtures),
        "key" if has_stage => figures::key(&frames.key, picture.heat.as_ref()),
        "key" => String::new(),
        "chart" => picture.chart.as_ref().map_or(String::new(), |chart| {
            figures::chart(
                chart,
                has_stage && picture.subject != Subject::Analysis,
                picture.subject != Subject::Path,
            )
        }),
        "data" => data(picture, &frames),
        "script" => MODULES
            .iter()
            .flat_map(|module| module.split_inclusive('\n'))
            .filter(|line| !line.starts_with("import "))
            .collect(),
        _ => unreachable!("the template has no other placeholder"),
    })
}

/// What the replay leaves out.
fn note(picture: &Picture<'_>, frames: &Frames) -> String {
    let mut note = String::new();
    if picture.replay.is_cut || frames.moves() < picture.replay.moves {
        note += &format!("Only the first {} moves are replayed. ", thousands(frames.moves() as u64));
    }
    if picture.replay.stride() > 1 {
        let stride = thousands(picture.replay.stride() as u64);
        note += &format!("The drawing is large, so it changes only every {stride} moves.");
    }
    note
}

/// Fills each `{{name}}` in one pass, so that no user's text is taken for a placeholder.
fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let part = |part: &str| part.split_once("}}").map_or(part.into(), |(name, rest)| value(name) + rest);
    template.split("{{").map(part).collect()
}

fn style() -> String {
    let [light, dark] = [LIGHT, DARK].map(|theme| theme.variables() + &theme.classes());
    format!("{light}\n@media (prefers-color-scheme:dark){{{dark}}}\n{}", include_str!("web/page.css"))
}

/// What `data.js` reads.
fn data(picture: &Picture<'_>, frames: &Frames) -> String {
    #[derive(serde::Serialize)]
    struct Data<'a, B> {
        size: [f64; 2],
        frames: &'a Frames,
        blocks: Option<Blocks>,
        cells: Option<[u32; 2]>,
        paints: Vec<[u8; 3]>,
        snapshots: &'a [B],
    }
    let map = picture.stage.map.as_ref();
    let data = Data {
        size: [frames.bounds.width, frames.bounds.height],
        frames,
        blocks: map.map(Blocks::fine),
        cells: map.map(|map| [map.width, map.height]),
        paints: map.iter().flat_map(|map| &map.paints).map(|paint| LIGHT.ink(paint.ink).0).collect(),
        snapshots: picture.heat.as_ref().map_or(&[], |heat| &heat.snapshots),
    };
    let mut html = data_block("picture", &serde_json::to_vec(&data).expect("it is plain data"));
    if let Some((map, blocks)) = map.zip(data.blocks) {
        let byte = |fill| match fill {
            Fill::Outside => OUTSIDE,
            Fill::Walls(quarters) => quarters,
            Fill::Painted(paint) => FIRST_PAINT + paint,
        };
        html += &data_block("fills", &Vec::from_iter(blocks.fills(map).into_iter().map(byte)));
        if blocks.side > 1 && map.area() <= MOST_CELLS_IN_DETAIL && frames.moves() > 0 {
            html += &data_block("walls", &wall_bits(map));
        }
    }
    if let Some(heat) = &picture.heat {
        html += &data_block(
            "arrivals",
            &Vec::from_iter(heat.arrivals.iter().flat_map(|arrival| arrival.to_le_bytes())),
        );
    }
    html
}

/// A bit for each cell in reading order, the least significant first.
fn wall_bits(map: &Map<'_>) -> Vec<u8> {
    let mut bits = vec![0; map.area().div_ceil(8) as usize];
    map.cells().enumerate().for_each(|(index, cell)| {
        bits[index / 8] |= u8::from((map.ground)(cell) == Ground::Wall) << (index % 8)
    });
    bits
}

/// Embeds bytes compressed and in base 64, so that no text in them can close the element.
fn data_block(id: &str, bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let packed =
        encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail");
    format!(
        "<script type=\"application/octet-stream\" id=\"{id}\">{}</script>\n",
        BASE64_STANDARD.encode(packed)
    )
}
