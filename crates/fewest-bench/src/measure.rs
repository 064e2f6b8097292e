//! Wall time and peak memory of whole processes.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::answer::{self, Answer};
use crate::harness::{Build, Harness};
use crate::row::Row;

/// A run this long is not repeated: noise is a small part of it.
const LONG: Duration = Duration::from_secs(10);

/// A run this short is mostly noise, so it is repeated ten times as often.
const SHORT: Duration = Duration::from_millis(10);

/// The median time and the greatest peak of a side's runs.
pub struct Sample {
    pub time: Duration,
    pub peak_mib: f64,
    pub answers: Vec<Answer>,
}

/// Measures our side of `row`, and its rival if it has one.
pub fn against_rival(row: &Row, harness: &Harness, runs: u32) -> Result<Vec<Sample>> {
    row.sides().enumerate().try_for_each(|(index, side)| harness.write_input(row, index, side))?;
    let commands =
        row.sides().enumerate().map(|(index, side)| harness.command(&harness.build, row, index, side));
    let samples = by_turns(commands.collect(), row.answers_agree, harness, runs)?;
    if let (Some(cost), ours) = (row.cost, &samples[0].answers[0]) {
        ensure!(ours.cost == Some(cost.into()), "the least cost is {cost}, but the answer is {ours:?}");
    }
    if let (Some(layers), ours) = (row.layers, &samples[0].answers[0]) {
        ensure!(
            ours.layer_sizes() == layers,
            "the published layers are {layers:?}, but the answer is {ours:?}"
        );
    }
    Ok(samples)
}

/// Measures our side of `row` in this build, and in `baseline`.
pub fn against_baseline(row: &Row, harness: &Harness, baseline: &Build, runs: u32) -> Result<Vec<Sample>> {
    harness.write_input(row, 0, &row.ours)?;
    let commands = [&harness.build, baseline].map(|build| harness.command(build, row, 0, &row.ours));
    by_turns(commands.into(), true, harness, runs)
}

/// Runs the commands by turns, so that a busy spell on the machine slows them all.
fn by_turns(
    mut commands: Vec<Command>,
    answers_agree: bool,
    harness: &Harness,
    runs: u32,
) -> Result<Vec<Sample>> {
    let output = harness.output();
    let mut samples = commands.iter_mut().map(|command| run(command, &output)).collect::<Result<Vec<_>>>()?;
    if let ([ours, rival], true) = (&samples[..], answers_agree) {
        ensure!(ours.answers == rival.answers, "the sides disagree: {:?}, {:?}", ours.answers, rival.answers);
    }
    let runs = if samples.iter().all(|sample| sample.time < SHORT) { runs.saturating_mul(10) } else { runs };
    let mut times = Vec::from_iter(samples.iter().map(|sample| vec![sample.time]));
    for _ in 1..runs {
        for ((command, sample), times) in commands.iter_mut().zip(&mut samples).zip(&mut times) {
            if sample.time < LONG {
                let again = run(command, &output)?;
                ensure!(again.answers == sample.answers, "{command:?} changed its answer");
                sample.peak_mib = sample.peak_mib.max(again.peak_mib);
                times.push(again.time);
            }
        }
    }
    for (sample, times) in samples.iter_mut().zip(&mut times) {
        times.sort();
        sample.time = times[times.len() / 2];
    }
    Ok(samples)
}

fn run(command: &mut Command, output: &Path) -> Result<Sample> {
    // A search would resume in a folder that is left.
    let _ = std::fs::remove_dir_all(output.with_file_name(crate::inputs::FOLDER));
    // Standard error is no terminal, so that no progress is drawn.
    let complaints = output.with_extension("err");
    command.stdin(Stdio::null()).stdout(File::create(output)?).stderr(File::create(&complaints)?);
    let began = Instant::now();
    let (status, peak_mib) = wait(command.spawn()?)?;
    let time = began.elapsed();
    ensure!(status.success(), "{command:?} ended with {status}\n{}", std::fs::read_to_string(complaints)?);
    Ok(Sample { time, peak_mib, answers: answer::read(output)? })
}

/// Like `Child::wait`, with the child's peak memory in MiB.
#[cfg(unix)]
fn wait(child: Child) -> io::Result<(ExitStatus, f64)> {
    use std::os::unix::process::ExitStatusExt;

    const UNITS_PER_MIB: f64 = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, so zeros are valid, and both pointers outlive the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage), usage)
    };
    let ended = (ExitStatus::from_raw(status), usage.ru_maxrss as f64 / UNITS_PER_MIB);
    if reaped < 0 { Err(io::Error::last_os_error()) } else { Ok(ended) }
}

/// The peak is not known here.
#[cfg(not(unix))]
fn wait(mut child: Child) -> io::Result<(ExitStatus, f64)> {
    Ok((child.wait()?, f64::NAN))
}
