//! Connects every pair of processes. Timely's own way would wait for ever, and shakes no hands.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use fewest::Fingerprint;

use crate::{Host, JoinError};

const MAGIC: u64 = u64::from_le_bytes(*b"FEWESTCL");
/// How long a call may take to be answered, and a caller to say who it is.
const PROMPT: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(5);

/// The two connections to another process: one for the search, and one to show that both are alive.
pub type Link = [TcpStream; 2];

/// What each end of a connection says first.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Hello {
    /// Of the version, the byte order and the number of processes.
    edition: u64,
    from: u64,
    to: u64,
    /// Which of a [`Link`].
    line: u64,
}

impl Hello {
    fn write(self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(
            [MAGIC, self.edition, self.from, self.to, self.line].map(u64::to_le_bytes).as_flattened(),
        )
    }

    /// `None` if whoever is there is not one of us.
    fn read(mut stream: &TcpStream, patience: Duration) -> Option<Self> {
        let mut words = [[0; 8]; 5];
        stream.set_nonblocking(false).and(stream.set_nodelay(true)).ok()?;
        stream.set_read_timeout(Some(patience.max(PAUSE))).ok()?;
        stream.read_exact(words.as_flattened_mut()).and(stream.set_read_timeout(None)).ok()?;
        let [magic, edition, from, to, line] = words.map(u64::from_le_bytes);
        (magic == MAGIC).then_some(Self { edition, from, to, line })
    }

    fn reply(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Calls the processes before this one, and answers those after it. It has no link to itself.
pub fn meet(hosts: &[Host], process: usize, patience: Duration) -> Result<Vec<Option<Link>>, JoinError> {
    let (began, own) = (Instant::now(), &hosts[process]);
    let listener = TcpListener::bind(&own.address)
        .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|error| JoinError::Listen(own.clone(), error))?;
    let edition =
        Fingerprint::new(env!("CARGO_PKG_VERSION")).bytes(&(hosts.len() as u64).to_ne_bytes()).to_bytes();
    let edition = u64::from_le_bytes(edition.as_chunks().0[0]);
    let hello =
        |to: usize, line: usize| Hello { edition, from: process as u64, to: to as u64, line: line as u64 };
    let mut links = Vec::from_iter(hosts.iter().map(|_| [None, None]));
    loop {
        let mut missing =
            (0..hosts.len()).filter(|&other| other != process && links[other].iter().any(Option::is_none));
        let Some(absent) = missing.next() else {
            return Ok(links.into_iter().map(|[data, pulse]| Some([data?, pulse?])).collect());
        };
        let left = patience
            .checked_sub(began.elapsed())
            .ok_or_else(|| JoinError::Absent(hosts[absent].clone(), patience))?;
        for (other, link) in links[..process].iter_mut().enumerate() {
            for (line, slot) in link.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
                match call(
                    &hosts[other].address,
                    hello(other, line),
                    patience.saturating_sub(began.elapsed()),
                ) {
                    Some((stream, heard)) if heard == hello(other, line).reply() => *slot = Some(stream),
                    Some(_) => return Err(JoinError::Stranger(hosts[other].clone())),
                    None => break,
                }
            }
        }
        while began.elapsed() < patience
            && let Ok((stream, caller)) = listener.accept()
        {
            let Some(heard) = Hello::read(&stream, PROMPT.min(left)) else { continue };
            let (other, line) = (heard.from as usize, heard.line as usize % 2);
            let is_answered = hello(other, line).write(&stream).is_ok();
            if heard != hello(other, line).reply() || !(process + 1..hosts.len()).contains(&other) {
                return Err(JoinError::Stranger(Host { process: other, address: caller.ip().to_string() }));
            }
            links[other][line] = is_answered.then_some(stream);
        }
        thread::sleep(PAUSE);
    }
}

fn call(address: &str, hello: Hello, patience: Duration) -> Option<(TcpStream, Hello)> {
    let timeout = Some(PROMPT.min(patience)).filter(|timeout| !timeout.is_zero())?;
    let stream = address
        .to_socket_addrs()
        .ok()?
        .find_map(|address| TcpStream::connect_timeout(&address, timeout).ok())?;
    // On one machine, a call to a port that nobody has can be given that very port, and reach itself.
    if stream.local_addr().ok()? == stream.peer_addr().ok()? {
        return None;
    }
    hello.write(&stream).ok()?;
    Hello::read(&stream, patience).map(|heard| (stream, heard))
}
