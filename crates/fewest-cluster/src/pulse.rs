//! Notices a lost process, even one whose machine has gone silent, and tells the others which it was.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::meeting::Link;

const BEAT: Duration = Duration::from_secs(1);
/// A process that is silent this long is lost.
const SILENCE: Duration = Duration::from_secs(20);
/// Any other message is the number of a lost process.
const ALIVE: u32 = u32::MAX;

pub struct Pulses {
    links: Vec<Option<Link>>,
    lost: OnceLock<usize>,
}

impl Pulses {
    /// Starts a thread for each other process, and returns the sockets for the search.
    pub fn start(links: Vec<Option<Link>>) -> io::Result<(Arc<Self>, Vec<Option<TcpStream>>)> {
        let sockets = links.iter().map(|link| link.as_ref().map(|[data, _]| data.try_clone()).transpose());
        let (sockets, pulses) =
            (sockets.collect::<io::Result<_>>()?, Arc::new(Self { links, lost: OnceLock::new() }));
        for other in (0..pulses.links.len()).filter(|&other| pulses.links[other].is_some()) {
            let pulses = pulses.clone();
            thread::Builder::new().spawn(move || pulses.lose(pulses.listen(other).unwrap_or(other)))?;
        }
        Ok((pulses, sockets))
    }

    /// Beats until the other process is lost, or names one that is.
    fn listen(&self, other: usize) -> Option<usize> {
        let mut stream = &self.links[other].as_ref()?[1];
        stream.set_read_timeout(Some(BEAT)).ok()?;
        let (mut heard, mut beaten, mut message, mut filled) = (Instant::now(), Instant::now(), [0; 4], 0);
        while heard.elapsed() < SILENCE {
            if beaten.elapsed() >= BEAT {
                // If the other end has closed, what it said last is still to be read.
                let _ = stream.write_all(&ALIVE.to_le_bytes());
                beaten = Instant::now();
            }
            match stream.read(&mut message[filled..]) {
                Ok(len @ 1..) => (heard, filled) = (Instant::now(), (filled + len) % message.len()),
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) =>
                {
                    continue;
                }
                _ => return None,
            }
            if filled == 0 && message != ALIVE.to_le_bytes() {
                return Some(u32::from_le_bytes(message) as usize);
            }
        }
        None
    }

    pub fn lost(&self) -> Option<usize> {
        self.lost.get().copied()
    }

    /// Only the first loss counts, since the others follow from it.
    pub fn lose(&self, process: usize) {
        if self.lost.set(process).is_ok() {
            for [_, pulse] in self.links.iter().flatten() {
                let _ = { pulse }.write_all(&(process as u32).to_le_bytes());
            }
            self.hang_up();
        }
    }

    pub fn hang_up(&self) {
        self.links.iter().flatten().flatten().for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}
