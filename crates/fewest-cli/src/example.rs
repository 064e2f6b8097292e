//! The `example` verb.

use std::io::{self, Write};

use crate::catalog::Sample;

/// Prints the sample called `name`, or lists them all, each with a command that uses it.
pub fn print(name: Option<&str>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if let Some(sample) = Sample::all().find(|sample| Some(sample.name) == name) {
        out.write_all(sample.text.as_bytes())?;
    } else {
        let width = Sample::all().map(|sample| sample.name.len()).max().unwrap_or(0);
        for sample in Sample::all() {
            writeln!(out, "{:width$}  {}", sample.name, sample.example())?;
        }
    }
    out.flush()
}
