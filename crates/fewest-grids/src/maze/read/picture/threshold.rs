//! The shade that divides a picture's walls from its floor.

use std::ops::Range;

use fewest_puzzle::input::InputError;

/// How many pixels there are of each shade.
pub type Histogram = [u32; 256];

pub const MID_GREY: u8 = 128;
/// Shades that are nearer than this are one colour, with noise.
const LEAST_CONTRAST: f64 = 12.0;
/// The same, among the shades on one side of the threshold.
const LEAST_OTHER_CONTRAST: f64 = 28.0;
/// How far from a threshold two colours must keep.
const VALLEY: usize = 6;

/// Mid-grey, unless the picture's own shades divide quite differently. Warns of a third shade that could be either.
pub fn choose(histogram: &Histogram, warn: &mut dyn FnMut(InputError)) -> u8 {
    let count = |shades| class(histogram, shades).0;
    let (mid, Some(own)) = (usize::from(MID_GREY), Split::best(histogram, 0..256)) else { return MID_GREY };
    let disputed = count(own.threshold.min(mid)..own.threshold.max(mid));
    let agrees = 4.0 * disputed <= count(0..mid).min(count(mid..256));
    let threshold = if agrees || own.contrast < LEAST_CONTRAST { mid } else { own.threshold };

    let least = count(0..256) / 16.0;
    let sides = [(threshold..256, "floor"), (0..if threshold > mid { threshold } else { 0 }, "walls")];
    for (shades, meaning) in sides {
        let other = Split::best(histogram, shades).filter(|other| other.contrast >= LEAST_OTHER_CONTRAST);
        // Blur fills the valley that would lie between two colours.
        let valley = |other: &Split| {
            count(other.threshold.saturating_sub(VALLEY)..(other.threshold + VALLEY).min(256))
        };
        if let Some(Split { threshold, .. }) =
            other.filter(|other| other.smaller >= least.max(20.0 * valley(other)))
        {
            let advice =
                format!("if the darker is wall and the lighter is floor, give --threshold {threshold}");
            warn(InputError::new(format!("two colours are both read as {meaning}: {advice}")));
        }
    }
    threshold as u8
}

/// A division of some shades into a dark class and a light one.
struct Split {
    /// Midway between the classes' means.
    threshold: usize,
    /// The distance between those means.
    contrast: f64,
    /// The pixels in the smaller class.
    smaller: f64,
}

impl Split {
    /// Otsu's method: the one with the greatest variance between the classes.
    fn best(histogram: &Histogram, shades: Range<usize>) -> Option<Self> {
        let splits = shades.clone().filter_map(|at| {
            let ((dark, low), (light, high)) =
                (class(histogram, shades.start..at), class(histogram, at..shades.end));
            let (threshold, contrast) = (low.midpoint(high).ceil() as usize, high - low);
            let split = Self { threshold, contrast, smaller: dark.min(light) };
            (split.smaller > 0.0).then_some((dark * light * contrast * contrast, split))
        });
        splits.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, split)| split)
    }
}

/// How many pixels have these shades, and their mean.
fn class(histogram: &Histogram, shades: Range<usize>) -> (f64, f64) {
    let pixels = shades.map(|shade| (u64::from(histogram[shade]), shade as u64));
    let (count, sum) = pixels.fold((0, 0), |(count, sum), (more, shade)| (count + more, sum + more * shade));
    (count as f64, sum as f64 / count as f64)
}
