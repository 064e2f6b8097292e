//! Messages on standard error, and the screen that `--show` draws on.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use fewest_verbs::pictures::{Colours, Screen};
use fewest_verbs::text::Printable;
use fewest_verbs::{Format, Status};

const DEFAULT_COLUMNS: usize = 100;

/// Writes a message to standard error, with its details if it has any.
pub fn print_diagnostic(kind: &str, message: &dyn Display) {
    write_lines(format!("{kind}: {message:#}").split('\n'));
}

/// Prints the help, the version, or what is wrong with the arguments.
pub fn usage(error: &clap::Error) -> Status {
    if !error.use_stderr() {
        let _ = error.print();
        return Status::Success;
    }
    write_lines(error.to_string().lines());
    Status::BadInput
}

/// Messages repeat the user's text, so they are escaped. A failure to write one cannot be reported.
fn write_lines<'a>(lines: impl Iterator<Item = &'a str>) {
    for line in lines {
        let _ = writeln!(io::stderr(), "{}", Printable(line));
    }
}

/// Standard output, or standard error if JSON has that.
pub fn screen(format: Format) -> Screen {
    let (is_terminal, size) = match format {
        Format::Json => (io::stderr().is_terminal(), terminal_size::terminal_size_of(io::stderr())),
        _ => (io::stdout().is_terminal(), terminal_size::terminal_size_of(io::stdout())),
    };
    let asked = env::var("COLUMNS").ok().and_then(|columns| columns.parse::<u16>().ok());
    let columns = asked.or(size.map(|(width, _)| width.0)).map_or(DEFAULT_COLUMNS, usize::from);
    Screen::new(columns, if is_terminal { colours() } else { Colours::None }, format)
}

/// Writes a drawing to the [`screen`].
pub fn show(format: Format, drawing: &str) -> io::Result<()> {
    match format {
        Format::Json => io::stderr().write_all(drawing.as_bytes()),
        _ => io::stdout().write_all(drawing.as_bytes()),
    }
}

pub fn colours() -> Colours {
    let variable = |name| env::var_os(name).unwrap_or_default();
    if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" {
        Colours::None
    } else if variable("COLORTERM") == "truecolor" || variable("COLORTERM") == "24bit" {
        Colours::True
    } else {
        Colours::Indexed
    }
}
