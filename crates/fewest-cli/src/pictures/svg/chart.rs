//! A bar chart of states per layer.

use indicatif::HumanCount;

use super::markup::{Anchor, Xml, rect, stroke, text, trim};
use crate::pictures::story::Chart;

const TEXT_SIZE: f64 = 12.0;
const DIGIT_WIDTH: f64 = 0.64 * TEXT_SIZE;
const WIDEST_BAR: f64 = 72.0;

/// The chart in a rectangle at the origin, without its caption.
pub fn chart(chart: &Chart, [width, height]: [f64; 2]) -> String {
    let width_of = |label: &str| label.len() as f64 * DIGIT_WIDTH;
    let tallest = HumanCount(chart.tallest()).to_string();
    let (left, top, bottom) = (width_of(&tallest) + 8.0, 1.5 * TEXT_SIZE, height - 1.8 * TEXT_SIZE);
    let widest_cost = chart.bars.iter().map(|bar| width_of(&bar.cost)).fold(0.0, f64::max);
    let pitch = ((width - left - widest_cost / 2.0).max(1.0) / chart.bars.len() as f64).min(WIDEST_BAR);
    let right = trim(left + pitch * chart.bars.len() as f64);
    let needed = ((widest_cost + 8.0) / pitch).ceil() as usize;
    let labelled = if needed > 2 { needed.next_multiple_of(5) } else { needed };

    let mut svg = String::new();
    for (y, label) in [(top, &*tallest), (bottom, "0")] {
        svg += &stroke(&format!("M{} {y}H{right}", trim(left)), 1.0, r#"class="blank""#);
        svg += &text([left - 6.0, y], TEXT_SIZE, Anchor::End, "faint", label);
    }
    for (index, bar) in chart.bars.iter().enumerate() {
        let (x, states) = (left + pitch * index as f64, HumanCount(bar.states).to_string());
        // The smallest layer is still seen.
        let tall =
            ((bottom - top) * bar.states as f64 / chart.tallest() as f64).max(bar.states.min(1) as f64);
        let shape = rect([x + 0.08 * pitch, bottom - tall], [0.84 * pitch, tall], 0.0, "");
        svg +=
            &format!(r#"<g class="water bar"><title>cost {}: {states}</title>{shape}</g>"#, Xml(&bar.cost));
        let middle = x + pitch / 2.0;
        if index % labelled == 0 {
            svg += &text([middle, bottom + TEXT_SIZE], TEXT_SIZE, Anchor::Middle, "faint", &bar.cost);
        }
        if 0.85 * width_of(&tallest) + 2.0 <= pitch {
            svg += &text([middle, bottom - tall - 8.0], 0.85 * TEXT_SIZE, Anchor::Middle, "plain", &states);
        }
    }
    svg
}
