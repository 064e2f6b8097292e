//! The Markdown table.

use std::time::Duration;

use crate::measure::Sample;
use crate::row::{Row, Target};

pub const HEADER: &str = "\
| Row | Work | Time | Rival's time | Ratio | Peak | Rival's peak | Target | Met |
| --- | --- | ---: | ---: | ---: | ---: | ---: | --- | --- |";

pub fn line(row: &Row, ours: &Sample, rival: Option<&Sample>) -> String {
    let of_rival = |cell: &dyn Fn(&Sample) -> String| rival.map(cell).unwrap_or_default();
    let met = row.targets.iter().all(|&target| is_met(target, ours, rival));
    let cells = [
        format!("`{}`", row.name),
        row.work.to_owned() + &traffic(ours),
        time(ours.time),
        of_rival(&|rival| time(rival.time)),
        of_rival(&|rival| ratio(rival.time.div_duration_f64(ours.time))),
        peak(ours),
        of_rival(&peak),
        row.targets.iter().map(|&target| describe(target)).collect::<Vec<_>>().join(", "),
        (if met { "yes" } else { "**no**" }).to_owned(),
    ];
    format!("| {} |", cells.join(" | "))
}

pub const BASELINE_HEADER: &str = "\
| Row | Time | Baseline's time | Ratio | Peak | Baseline's peak | Ratio |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |";

pub fn baseline_line(row: &Row, ours: &Sample, baseline: &Sample) -> String {
    let (times, peaks) = ([ours, baseline].map(|side| time(side.time)), [ours, baseline].map(peak));
    let (slower, larger) = (ours.time.div_duration_f64(baseline.time), ours.peak_mib / baseline.peak_mib);
    format!("| `{}` | {} | {slower:.2} | {} | {larger:.2} |", row.name, times.join(" | "), peaks.join(" | "))
}

/// The page cache and loopback hide what these would cost.
fn traffic(sample: &Sample) -> String {
    let moved = sample.answers.iter().take(1).flat_map(|answer| &answer.stats);
    let figures = moved.flat_map(|moved| {
        [("read", moved.bytes_read), ("wrote", moved.bytes_written), ("each sent", moved.bytes_sent)]
    });
    figures
        .filter(|&(_, bytes)| bytes > 0)
        .map(|(verb, bytes)| format!("; {verb} {} MB", rounded(bytes as f64 / 1e6)))
        .collect()
}

fn is_met(target: Target, ours: &Sample, rival: Option<&Sample>) -> bool {
    match target {
        Target::Speedup(times) => rival.is_some_and(|rival| ours.time.mul_f64(times) <= rival.time),
        Target::Slowdown(times) => rival.is_some_and(|rival| ours.time <= rival.time.mul_f64(times)),
        Target::Time(limit) => ours.time < limit,
        Target::PeakMib(limit) => ours.peak_mib <= limit,
        Target::PeakShare(share) => rival.is_some_and(|rival| ours.peak_mib <= rival.peak_mib * share),
    }
}

fn describe(target: Target) -> String {
    match target {
        Target::Speedup(times) => format!("{times}× as fast"),
        Target::Slowdown(times) => format!("at most {times}× as long"),
        Target::Time(limit) => format!("under {limit:?}"),
        Target::PeakMib(limit) => format!("{limit} MiB"),
        Target::PeakShare(share) => format!("{}% of the rival's peak", share * 100.0),
    }
}

pub fn time(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    if seconds < 1.0 { format!("{} ms", rounded(seconds * 1e3)) } else { format!("{} s", rounded(seconds)) }
}

fn ratio(speedup: f64) -> String {
    if speedup >= 1.0 {
        format!("{}× as fast", rounded(speedup))
    } else {
        format!("{}× as long", rounded(speedup.recip()))
    }
}

fn peak(sample: &Sample) -> String {
    format!("{:.1} MiB", sample.peak_mib)
}

/// About three significant digits.
fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 100.0) + usize::from(number < 10.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::cli;

    #[test]
    fn a_row_is_met_only_if_all_its_targets_are() {
        let sample =
            |millis, peak_mib| Sample { time: Duration::from_millis(millis), peak_mib, answers: vec![] };
        let row = Row::new("name", "Work", cli("")).wants([Target::Speedup(4.0), Target::PeakShare(0.5)]);
        let against_rival = |ours| line(&row, &ours, Some(&sample(2000, 100.0)));
        assert_eq!(
            against_rival(sample(400, 50.0)),
            "| `name` | Work | 400 ms | 2.00 s | 5.00× as fast | 50.0 MiB | 100.0 MiB \
             | 4× as fast, 50% of the rival's peak | yes |"
        );
        assert!(against_rival(sample(501, 50.0)).ends_with("**no** |"));
        assert!(against_rival(sample(400, 51.0)).ends_with("**no** |"));
    }
}
