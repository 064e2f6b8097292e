//! The file that lists a cluster's processes.

use std::path::Path;

use fewest_puzzle::input::{InputError, TextReader, quote};

/// Each process has two connections and three threads for every other.
const MOST_HOSTS: usize = 256;

pub fn read(path: &Path) -> Result<Vec<String>, InputError> {
    TextReader::read(path, |reader| {
        let mut hosts = Vec::new();
        while let Some(line) = reader.next_line()? {
            let text = String::from_utf8_lossy(line.bytes);
            let host = text
                .split('#')
                .next()
                .unwrap_or_default()
                .trim_matches(|mark: char| mark.is_whitespace() || "\",;".contains(mark));
            let is_valid = |(name, port): (&str, &str)| {
                !name.is_empty()
                    && !name.contains(char::is_whitespace)
                    && port.parse::<u16>().is_ok_and(|port| port > 0)
            };
            let fault = |cause: String| Err(InputError::new(cause).at_line(line.number));
            if host.is_empty() {
                continue;
            } else if !host.rsplit_once(':').is_some_and(is_valid) {
                return fault(format!("{} is not a host and a port, such as 10.0.0.1:7000", quote(host)));
            } else if hosts.contains(&host.to_ascii_lowercase()) {
                return fault(format!("{} is listed twice", quote(host)));
            } else if hosts.len() == MOST_HOSTS {
                return fault(format!("there are more than {MOST_HOSTS} hosts"));
            }
            hosts.push(host.to_ascii_lowercase());
        }
        Ok(hosts)
    })
}
