//! Times and sizes, as options take them.

use std::time::Duration;

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok().filter(|&bytes| bytes > 0);
    let bytes = bytes.ok_or("expected a size above 0, such as 512M or 8G")?;
    if bytes < 1 << 20 && !text.contains(char::is_alphabetic) {
        return Err("so small a size needs a unit, such as 512M or 8G; B is for bytes");
    }
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}
