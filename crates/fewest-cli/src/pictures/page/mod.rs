//! The page: one file with its style, its script and its data.

mod reel;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use fewest_puzzles::look::{Ground, Map, Shape};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use indicatif::HumanCount;

use self::reel::Reel;
use super::palette::{DARK, LIGHT};
use super::story::{Blocks, Chart, Story};
use super::svg::markup::{Xml, placed};
use super::svg::{self, sprite};

/// The script's modules, each after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("web/dom.js"),
    include_str!("web/data.js"),
    include_str!("web/reel.js"),
    include_str!("web/ground.js"),
    include_str!("web/stage.js"),
    include_str!("web/list.js"),
    include_str!("web/player.js"),
    include_str!("web/main.js"),
];
/// A larger map is sent only in blocks, and has no close-up.
const MOST_CELLS_IN_DETAIL: u64 = 20_000_000;
/// Stands for a block that is outside the puzzle. Any other is its quarters of wall.
const OUTSIDE: u8 = u8::MAX;

pub fn page(title: &str, story: &Story<'_>) -> String {
    let reel = Reel::record(story);
    let is_cut = story.replay.is_cut || reel.moves() < story.replay.moves;
    let has_stage = story.has_overview() || story.has_strip();
    fill(include_str!("web/page.html"), |name| match name {
        "title" => Xml(title).to_string(),
        "headline" => Xml(&story.headline).to_string(),
        "note" if is_cut => format!("Only the first {} moves are replayed.", HumanCount(reel.moves() as u64)),
        "note" => String::new(),
        "layout" => if has_stage { "staged" } else { "charted" }.into(),
        "style" => style(),
        "fixtures" => fixtures(story),
        "chart" => {
            story.chart.as_ref().map_or(String::new(), |chart| figure(chart, has_stage, story.is_census))
        }
        "data" => data(story, &reel),
        "script" => MODULES
            .iter()
            .flat_map(|module| module.split_inclusive('\n'))
            .filter(|line| !line.starts_with("import "))
            .collect(),
        _ => unreachable!("the template has no other gap"),
    })
}

/// Fills each `{{name}}` in one pass, so that no user's text is taken for a gap.
fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let part = |part: &str| part.split_once("}}").map_or(part.into(), |(name, rest)| value(name) + rest);
    template.split("{{").map(part).collect()
}

fn style() -> String {
    let [light, dark] = [LIGHT, DARK].map(|theme| theme.variables() + &theme.classes());
    format!("{light}\n@media (prefers-color-scheme:dark){{{dark}}}\n{}", include_str!("web/page.css"))
}

fn fixtures(story: &Story<'_>) -> String {
    let fixtures = story.stage.fixtures.iter().map(|piece| match piece.shape {
        Shape::Goal => {
            placed(piece.centre(), 1.0, &format!(r#"<g class="mark">{}</g>"#, sprite::sprite(piece)))
        }
        _ => sprite::in_place(piece, 1.0),
    });
    fixtures.collect()
}

fn figure(chart: &Chart, is_narrow: bool, has_table: bool) -> String {
    let drawing = |class, size @ [width, height]: [f64; 2]| {
        let bars = svg::chart(chart, size);
        format!(
            r#"<svg class="{class}" viewBox="0 0 {width} {height}" role="img" aria-labelledby="caption">{bars}</svg>"#
        )
    };
    // Text in a drawing shrinks with it, so a phone gets one of its own.
    let drawings = if is_narrow {
        drawing("", [340.0, 150.0])
    } else {
        drawing("wide", [760.0, 340.0]) + &drawing("narrow", [340.0, 240.0])
    };
    let mut figure = format!(
        r#"<figure id="chart"><figcaption id="caption">{}</figcaption>{drawings}</figure>"#,
        chart.caption
    );
    if has_table {
        let rows = chart.bars.iter().map(|bar| format!("<tr><td>{}<td>{}", bar.cost, HumanCount(bar.states)));
        figure += &format!(
            r#"<div id="layers"><table><tr><th>cost<th>states{}</table></div>"#,
            String::from_iter(rows)
        );
    }
    figure
}

/// What `data.js` reads.
fn data(story: &Story<'_>, reel: &Reel) -> String {
    #[derive(serde::Serialize)]
    struct Data<'a, B> {
        size: [f64; 2],
        reel: &'a Reel,
        blocks: Option<Blocks>,
        cells: Option<[u32; 2]>,
        beats: &'a [B],
    }
    let map = story.stage.map.as_ref();
    let data = Data {
        size: [reel.bounds.width, reel.bounds.height],
        reel,
        blocks: map.map(Blocks::fine),
        cells: map.map(|map| [map.width, map.height]),
        beats: story.heat.as_ref().map_or(&[], |heat| &heat.beats),
    };
    let mut parcels = parcel("story", &serde_json::to_vec(&data).expect("it is plain data"));
    if let Some((map, blocks)) = map.zip(data.blocks) {
        parcels += &parcel(
            "patches",
            &Vec::from_iter(blocks.patches(map).into_iter().map(|patch| patch.unwrap_or(OUTSIDE))),
        );
        if blocks.side > 1 && map.area() <= MOST_CELLS_IN_DETAIL && reel.moves() > 0 {
            parcels += &parcel("walls", &wall_bits(map));
        }
    }
    if let Some(heat) = &story.heat {
        parcels += &parcel(
            "arrivals",
            &Vec::from_iter(heat.arrivals.iter().flat_map(|arrival| arrival.to_le_bytes())),
        );
    }
    parcels
}

/// A bit for each cell, in reading order from the lowest.
fn wall_bits(map: &Map<'_>) -> Vec<u8> {
    let mut bits = vec![0; map.area().div_ceil(8) as usize];
    map.cells().enumerate().for_each(|(index, cell)| {
        bits[index / 8] |= u8::from((map.ground)(cell) == Ground::Wall) << (index % 8)
    });
    bits
}

/// Bytes, compressed and in base 64, which no text in them can break out of.
fn parcel(id: &str, bytes: &[u8]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let packed = packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory takes any bytes");
    format!(
        "<script type=\"application/octet-stream\" id=\"{id}\">{}</script>\n",
        BASE64_STANDARD.encode(packed)
    )
}
