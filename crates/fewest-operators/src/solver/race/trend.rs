//! How a search's lower bound rises with its work.

/// The slope is measured over this many doublings of the work.
const SPAN: u32 = 4;

/// Pairs of work and lower bound, as they were seen.
#[derive(Default)]
pub struct Trend(Vec<(u64, u64)>);

impl Trend {
    pub fn note(&mut self, work: u64, lower_bound: u64) {
        self.0.push((work.max(1), lower_bound));
    }

    /// The lower bound to expect after `horizon` steps, if each doubling adds as much as the last few did.
    pub fn at(&self, horizon: u64) -> f64 {
        let Some(&(work, bound)) = self.0.last() else { return 0.0 };
        let &(earlier_work, earlier_bound) =
            self.0.iter().rfind(|&&(earlier, _)| earlier <= work >> SPAN).unwrap_or(&self.0[0]);
        let doublings = |from: u64, to: u64| (to as f64 / from as f64).log2();
        let slope = bound.saturating_sub(earlier_bound) as f64 / doublings(earlier_work, work).max(1.0);
        bound as f64 + slope * doublings(work, horizon)
    }
}

#[test]
fn a_steeper_trend_overtakes_a_higher_one() {
    let [mut steep, mut high] = [(); 2].map(|()| Trend::default());
    for doubling in 0..=8 {
        steep.note(1 << doubling, 10 * doubling);
        high.note(1 << doubling, 100 + doubling);
    }
    assert_eq!(
        [steep.at(1 << 8), high.at(1 << 8), steep.at(1 << 12), high.at(1 << 12)],
        [80.0, 108.0, 120.0, 112.0]
    );
}
