//! The parts of the page that never change: the fixtures, the key and the chart.

use fewest_puzzle::look::{Ink, Piece, Shape};

use crate::pictures::data::{Chart, HeatMap, Key};
use crate::pictures::svg::markup::Xml;
use crate::pictures::svg::{self, sprite};
use crate::text::{clipped, thousands};

/// Classes for what only one of the timelines shows.
const OF_SOLUTION: &str = r#" class="of-solution""#;
const OF_SEARCH: &str = r#" class="of-search""#;

pub fn fixtures(fixtures: &[Piece]) -> String {
    let draw = |piece: &Piece| match sprite::in_place(piece, 1.0) {
        placed if piece.marks_route => format!("<g{OF_SOLUTION}>{placed}</g>"),
        placed => placed,
    };
    fixtures.iter().map(draw).collect()
}

pub fn key(key: &Key, heat: Option<&HeatMap>) -> String {
    let entry = |sample: &Piece, class| {
        let (sprite, meaning) = (sprite::sprite(sample), clipped(&sample.meaning, 40));
        format!(r#"<li{class}><svg viewBox="-.55 -.55 1.1 1.1">{sprite}</svg>{}"#, Xml(&meaning))
    };
    let entries =
        key.samples.iter().map(|sample| entry(sample, if sample.marks_route { OF_SOLUTION } else { "" }));
    let mut html = String::from_iter(entries);
    if let Some(heat) = heat {
        html += &entry(&Piece::at((0, 0), Shape::Block, Ink::Gold).meaning("just reached"), OF_SEARCH);
        html += &format!(r#"<li>cost from the start: 0 <span id="heat"></span> {}"#, heat.max_cost());
    }
    html
}

pub fn chart(chart: &Chart, is_narrow: bool, has_table: bool) -> String {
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
        let rows = chart.rows().map(|(costs, states)| format!("<tr><td>{costs}<td>{}", thousands(states)));
        let (measure, rows) = (chart.measure, String::from_iter(rows));
        figure += &format!(r#"<div id="layers"><table><tr><th>{measure}<th>states{rows}</table></div>"#);
    }
    figure
}
