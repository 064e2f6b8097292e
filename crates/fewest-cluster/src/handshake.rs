//! Connects every pair of processes. Timely's own setup has no timeout and no handshake.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use fewest::Fingerprint;

const MAGIC: u64 = u64::from_le_bytes(*b"FEWESTCL");
/// How long to wait for a connection to open, and for an accepted one to send its [`Hello`].
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const RETRY_DELAY: Duration = Duration::from_millis(5);

/// A process, with its line of the list. It prints as both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    pub(crate) process: usize,
    pub(crate) address: String,
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "process {} at {}", self.process, self.address)
    }
}

/// Why a process could not join the others.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// The list has no line for this process.
    #[error("there is no process {0}: the hosts are numbered from 0, and there are {1}")]
    NoSuchProcess(usize, usize),
    /// The system refused this process its address, its sockets or its threads.
    #[error("{0} cannot listen there: {1}")]
    Listen(Host, io::Error),
    /// Another process did not connect in time.
    #[error("{0} did not arrive in {1:?}")]
    Absent(Host, Duration),
    /// Another process runs a different version, or has a list of another length or order.
    #[error("{0} has another version of the program, or another list of hosts")]
    Mismatch(Host),
}

/// The two connections to another process: one for data, and one for heartbeats.
pub type Link = [TcpStream; 2];

/// The first message from each end of a connection.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Hello {
    /// A hash of the version, the byte order and the number of processes.
    protocol: u64,
    from: u64,
    to: u64,
    /// The connection's index in its [`Link`].
    channel: u64,
}

impl Hello {
    fn write(self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(
            [MAGIC, self.protocol, self.from, self.to, self.channel].map(u64::to_le_bytes).as_flattened(),
        )
    }

    /// `None` if the other end does not speak this protocol.
    fn read(mut stream: &TcpStream, timeout: Duration) -> Option<Self> {
        let mut words = [[0; 8]; 5];
        stream.set_nonblocking(false).and(stream.set_nodelay(true)).ok()?;
        stream.set_read_timeout(Some(timeout.max(RETRY_DELAY))).ok()?;
        stream.read_exact(words.as_flattened_mut()).and(stream.set_read_timeout(None)).ok()?;
        let [magic, protocol, from, to, channel] = words.map(u64::from_le_bytes);
        (magic == MAGIC).then_some(Self { protocol, from, to, channel })
    }

    fn reply(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Connects to the processes before this one, and accepts those after it. The entry for itself is `None`.
pub fn connect_all(
    hosts: &[Host],
    process: usize,
    timeout: Duration,
) -> Result<Vec<Option<Link>>, JoinError> {
    let (began, own) = (Instant::now(), &hosts[process]);
    let listener = TcpListener::bind(&own.address)
        .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|error| JoinError::Listen(own.clone(), error))?;
    let protocol =
        Fingerprint::new(env!("CARGO_PKG_VERSION")).bytes(&(hosts.len() as u64).to_ne_bytes()).to_bytes();
    let protocol = u64::from_le_bytes(protocol.as_chunks().0[0]);
    let hello = |to: usize, channel: usize| Hello {
        protocol,
        from: process as u64,
        to: to as u64,
        channel: channel as u64,
    };
    let mut links = Vec::from_iter(hosts.iter().map(|_| [None, None]));
    loop {
        let mut missing =
            (0..hosts.len()).filter(|&other| other != process && links[other].iter().any(Option::is_none));
        let Some(absent) = missing.next() else {
            return Ok(links.into_iter().map(|[data, heartbeat]| Some([data?, heartbeat?])).collect());
        };
        let left = timeout
            .checked_sub(began.elapsed())
            .ok_or_else(|| JoinError::Absent(hosts[absent].clone(), timeout))?;
        for (other, link) in links[..process].iter_mut().enumerate() {
            for (channel, slot) in link.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
                match connect(
                    &hosts[other].address,
                    hello(other, channel),
                    timeout.saturating_sub(began.elapsed()),
                ) {
                    Some((stream, received)) if received == hello(other, channel).reply() => {
                        *slot = Some(stream)
                    }
                    Some(_) => return Err(JoinError::Mismatch(hosts[other].clone())),
                    None => break,
                }
            }
        }
        while began.elapsed() < timeout
            && let Ok((stream, peer)) = listener.accept()
        {
            let Some(received) = Hello::read(&stream, CONNECT_TIMEOUT.min(left)) else { continue };
            let (other, channel) = (received.from as usize, received.channel as usize % 2);
            let is_answered = hello(other, channel).write(&stream).is_ok();
            if received != hello(other, channel).reply() || !(process + 1..hosts.len()).contains(&other) {
                return Err(JoinError::Mismatch(Host { process: other, address: peer.ip().to_string() }));
            }
            links[other][channel] = is_answered.then_some(stream);
        }
        thread::sleep(RETRY_DELAY);
    }
}

fn connect(address: &str, hello: Hello, timeout: Duration) -> Option<(TcpStream, Hello)> {
    let connect_timeout = Some(CONNECT_TIMEOUT.min(timeout)).filter(|timeout| !timeout.is_zero())?;
    let stream = address
        .to_socket_addrs()
        .ok()?
        .find_map(|address| TcpStream::connect_timeout(&address, connect_timeout).ok())?;
    // A connection to a closed local port can be assigned that same port as its source, and connect to itself.
    if stream.local_addr().ok()? == stream.peer_addr().ok()? {
        return None;
    }
    hello.write(&stream).ok()?;
    Hello::read(&stream, timeout).map(|received| (stream, received))
}
