//! Heartbeats: they detect a lost process, even one whose machine has gone silent, and tell the others which it
//! was.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::handshake::Link;

const INTERVAL: Duration = Duration::from_secs(1);
/// A process that is silent this long is lost.
const TIMEOUT: Duration = Duration::from_secs(20);
/// Any other message is the number of a lost process.
const ALIVE: u32 = u32::MAX;

pub struct Heartbeats {
    links: Vec<Option<Link>>,
    lost: OnceLock<usize>,
}

impl Heartbeats {
    /// Starts a thread for each other process, and returns the sockets for the search.
    pub fn start(links: Vec<Option<Link>>) -> io::Result<(Arc<Self>, Vec<Option<TcpStream>>)> {
        let sockets = links.iter().map(|link| link.as_ref().map(|[data, _]| data.try_clone()).transpose());
        let (sockets, heartbeats) =
            (sockets.collect::<io::Result<_>>()?, Arc::new(Self { links, lost: OnceLock::new() }));
        for other in (0..heartbeats.links.len()).filter(|&other| heartbeats.links[other].is_some()) {
            let heartbeats = heartbeats.clone();
            thread::Builder::new()
                .spawn(move || heartbeats.mark_lost(heartbeats.monitor(other).unwrap_or(other)))?;
        }
        Ok((heartbeats, sockets))
    }

    /// Sends heartbeats until the other process is lost (`None`) or reports the loss of another.
    fn monitor(&self, other: usize) -> Option<usize> {
        let mut stream = &self.links[other].as_ref()?[1];
        stream.set_read_timeout(Some(INTERVAL)).ok()?;
        let (mut last_received, mut last_sent, mut message, mut filled) =
            (Instant::now(), Instant::now(), [0; 4], 0);
        while last_received.elapsed() < TIMEOUT {
            if last_sent.elapsed() >= INTERVAL {
                // A failed write is ignored, since the other end's last message may still be unread.
                let _ = stream.write_all(&ALIVE.to_le_bytes());
                last_sent = Instant::now();
            }
            match stream.read(&mut message[filled..]) {
                Ok(len @ 1..) => (last_received, filled) = (Instant::now(), (filled + len) % message.len()),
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
    pub fn mark_lost(&self, process: usize) {
        if self.lost.set(process).is_ok() {
            for [_, heartbeat] in self.links.iter().flatten() {
                let _ = { heartbeat }.write_all(&(process as u32).to_le_bytes());
            }
            self.shut_down();
        }
    }

    pub fn shut_down(&self) {
        self.links.iter().flatten().flatten().for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}
