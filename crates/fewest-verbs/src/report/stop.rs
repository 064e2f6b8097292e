//! What each format calls the reasons to stop.

use fewest::Reason;

pub struct StopNames {
    pub json: &'static str,
    pub row: &'static str,
    pub plain: &'static str,
}

pub fn stop_names(reason: Reason) -> StopNames {
    let (json, row, plain) = match reason {
        Reason::Time => ("time", "out of time", "Stopped at the time limit"),
        Reason::Memory => ("memory", "out of memory", "Stopped at the memory limit"),
        Reason::Cancelled => ("interrupt", "interrupted", "Interrupted"),
        Reason::Disk => ("disk", "disk full", "Stopped by a full disk"),
        Reason::Peer => ("peer", "process lost", "Stopped by the loss of a process"),
        // `search` reports the others as bad input.
        _ => ("other", "stopped", "Stopped"),
    };
    StopNames { json, row, plain }
}
