//! A bar chart of states per layer.

use super::markup::{Anchor, FAINT, PLAIN, Xml, rect, stroke, text, trim};
use crate::pictures::data::{Chart, DEAD_ENDS};
use crate::text::thousands;

const TEXT_SIZE: f64 = 12.0;
const DIGIT_WIDTH: f64 = 0.64 * TEXT_SIZE;
const WIDEST_BAR: f64 = 72.0;
const DEAD_END_BAR: f64 = 32.0;

/// The chart in a rectangle at the origin, without its caption.
pub fn chart(chart: &Chart, [width, height]: [f64; 2]) -> String {
    let tallest = thousands(chart.tallest());
    let (left, top, bottom) = (width_of(&tallest) + 8.0, 1.5 * TEXT_SIZE, height - 1.8 * TEXT_SIZE);
    let widest_cost = chart.bars.iter().map(|bar| width_of(&bar.tick)).fold(0.0, f64::max);
    let apart = chart.dead_ends.map_or(0.0, |states| width_of(DEAD_ENDS).max(width_of(&thousands(states))));
    let pitch =
        ((width - left - widest_cost / 2.0 - apart).max(1.0) / chart.bars.len() as f64).min(WIDEST_BAR);
    let right = trim(left + pitch * chart.bars.len() as f64);
    let needed = ((widest_cost + 8.0) / pitch).ceil() as usize;
    let labelled = if needed > 2 { needed.next_multiple_of(5) } else { needed };

    let mut svg = String::new();
    for (y, label) in [(top, &*tallest), (bottom, "0")].into_iter().filter(|_| !chart.bars.is_empty()) {
        svg += &stroke(&format!("M{} {y}H{right}", trim(left)), 1.0, r#"class="blank""#);
        svg += &text([left - 6.0, y], TEXT_SIZE, Anchor::End, FAINT, label);
    }
    for (index, bar) in chart.bars.iter().enumerate() {
        let (x, states) = (left + pitch * index as f64, thousands(bar.states));
        // A layer that is not empty is at least one pixel tall.
        let tall =
            ((bottom - top) * bar.states as f64 / chart.tallest() as f64).max(bar.states.min(1) as f64);
        let shape = rect([x + 0.08 * pitch, bottom - tall], [0.84 * pitch, tall], 0.0, "");
        let title = format!("{} {}: {states}", chart.measure, Xml(&bar.costs));
        svg += &format!(r#"<g class="water bar"><title>{title}</title>{shape}</g>"#);
        let middle = x + pitch / 2.0;
        if index % labelled == 0 {
            svg += &text([middle, bottom + TEXT_SIZE], TEXT_SIZE, Anchor::Middle, FAINT, &bar.tick);
        }
        if 0.85 * width_of(&tallest) + 2.0 <= pitch {
            svg += &text([middle, bottom - tall - 8.0], 0.85 * TEXT_SIZE, Anchor::Middle, PLAIN, &states);
        }
    }
    if let Some(states) = chart.dead_ends {
        svg += &dead_ends(states, chart.tallest(), right + (widest_cost + apart) / 2.0, [top, bottom]);
    }
    svg
}

/// A bar about `middle`, on the scale of the others. If it is taller than they are, it is cut by a gap.
fn dead_ends(states: u64, tallest: u64, middle: f64, [top, bottom]: [f64; 2]) -> String {
    let tall = ((bottom - top) * (states as f64 / tallest.max(1) as f64).min(1.0)).max(states.min(1) as f64);
    let (left, number) = (middle - DEAD_END_BAR / 2.0, thousands(states));
    let mut shape = rect([left, bottom - tall], [DEAD_END_BAR, tall], 0.0, "");
    if (1..states).contains(&tallest) {
        shape +=
            &stroke(&format!("M{} {}l{DEAD_END_BAR} -8", trim(left), top + 24.0), 4.0, r#"class="paper""#);
    }
    format!(r#"<g class="route bar"><title>{DEAD_ENDS}: {number}</title>{shape}</g>"#)
        + &text([middle, bottom + TEXT_SIZE], TEXT_SIZE, Anchor::Middle, FAINT, DEAD_ENDS)
        + &text([middle, bottom - tall - 8.0], 0.85 * TEXT_SIZE, Anchor::Middle, PLAIN, &number)
}

fn width_of(label: &str) -> f64 {
    label.len() as f64 * DIGIT_WIDTH
}
