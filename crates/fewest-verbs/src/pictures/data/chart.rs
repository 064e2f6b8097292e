//! States per layer, in few enough bars to draw.

pub const DEAD_ENDS: &str = "dead ends";
const MOST_BARS: usize = 100;

pub struct Chart {
    /// There is at least one, unless every state is a dead end.
    pub bars: Vec<Bar>,
    /// What the bars are ordered by, such as `cost`.
    pub measure: &'static str,
    pub caption: String,
    /// In an analysis: the states that have no cost to go, and so are in no bar.
    pub dead_ends: Option<u64>,
}

pub struct Bar {
    /// Its place on the axis: the cost of its layer, or the least of its span.
    pub tick: String,
    /// The costs of the layers that it sums, such as `3` or `0 to 9`.
    pub costs: String,
    pub states: u64,
}

impl Chart {
    /// `cost` writes the cost of each of the layers, which hold `states`. If `is_cut`, more were wanted.
    pub fn new(states: &[u64], cost: &dyn Fn(usize) -> String, is_cut: bool) -> Option<Self> {
        let last = cost(states.len().checked_sub(1)?);
        let mut chart = Self::by("cost", states, cost);
        if is_cut {
            chart.caption += &format!(", as far as {}", brief(&last));
        }
        Some(chart)
    }

    /// The same for the layers of an analysis.
    pub fn to_go(states: &[u64], cost: &dyn Fn(usize) -> String, dead_ends: u64) -> Self {
        Self { dead_ends: Some(dead_ends), ..Self::by("cost to go", states, cost) }
    }

    fn by(measure: &'static str, states: &[u64], cost: &dyn Fn(usize) -> String) -> Self {
        let (bars, caption) = if states.len() <= MOST_BARS {
            let bar =
                |(layer, &states)| Bar { tick: brief(&cost(layer)), costs: brief(&cost(layer)), states };
            (states.iter().enumerate().map(bar).collect(), format!("States at each {measure}"))
        } else {
            let span = round_up(value(&cost(states.len() - 1)) / (MOST_BARS - 1) as f64);
            (
                ranges(states, cost, span),
                format!("States in each span of {} in {measure}", brief(&span.to_string())),
            )
        };
        Self { bars, measure, caption, dead_ends: None }
    }

    /// The label and the states of each bar, and then of the dead ends.
    pub fn rows(&self) -> impl Iterator<Item = (&str, u64)> {
        let bars = self.bars.iter().map(|bar| (&*bar.costs, bar.states));
        bars.chain(self.dead_ends.map(|states| (DEAD_ENDS, states)))
    }

    /// The dead ends are left out, as they may dwarf the rest.
    pub fn tallest(&self) -> u64 {
        self.bars.iter().map(|bar| bar.states).max().unwrap_or(0)
    }
}

/// Sums the layers in ranges of cost that are `span` wide.
fn ranges(states: &[u64], cost: &dyn Fn(usize) -> String, span: f64) -> Vec<Bar> {
    let (mut bars, mut rest) = (Vec::new(), states);
    while !rest.is_empty() {
        let floor = span * bars.len() as f64;
        // Writing the cost of each of a million layers would be slow.
        let layer = |count: &u64| states.element_offset(count).expect("it is one of the counts");
        let within;
        (within, rest) =
            rest.split_at(rest.partition_point(|count| value(&cost(layer(count))) < floor + span));
        let (tick, cost) = (brief(&floor.to_string()), |count| brief(&cost(layer(count))));
        let costs = match within {
            [] => format!("{tick} to under {}", brief(&(floor + span).to_string())),
            [only] => cost(only),
            [first, .., last] => format!("{} to {}", cost(first), cost(last)),
        };
        bars.push(Bar { tick, costs, states: within.iter().sum() });
    }
    bars
}

/// The next of 1, 2, 5, 10, 20 and so on, or of their tenths.
fn round_up(amount: f64) -> f64 {
    let power = 10f64.powf(amount.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|first| first * power)
        .into_iter()
        .find(|&round| round >= amount)
        .unwrap_or(10.0 * power)
}

/// A written cost as a float, which is precise enough to position or colour it.
pub fn value(cost: &str) -> f64 {
    cost.parse().expect("a cost is written as a JSON number")
}

/// A written cost with no more decimals than a label has room for.
pub fn brief(cost: &str) -> String {
    let Some((_, decimals)) = cost.split_once('.') else { return cost.into() };
    let places =
        if value(cost) < 1.0 { decimals.bytes().take_while(|&digit| digit == b'0').count() + 3 } else { 3 };
    let rounded = if decimals.len() > places { format!("{:.places$}", value(cost)) } else { cost.into() };
    rounded.trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_layers_are_summed_in_even_spans() {
        let chart = Chart::new(&[3; 1001], &|layer| layer.to_string(), true).unwrap();
        assert_eq!(chart.caption, "States in each span of 20 in cost, as far as 1000");
        assert_eq!(Vec::from_iter(chart.bars.iter().map(|bar| bar.states)), [&[60; 50][..], &[3]].concat());
        assert_eq!(
            [&chart.bars[1].tick, &chart.bars[1].costs, &chart.bars[50].costs],
            ["20", "20 to 39", "1000"]
        );
    }

    #[test]
    fn labels_are_brief() {
        let costs = ["120", "10.0", "1.4142135623730951", "0.000012345", "0.30000000000000004", "0.0"];
        assert_eq!(costs.map(brief), ["120", "10", "1.414", "0.0000123", "0.3", "0"]);
    }
}
