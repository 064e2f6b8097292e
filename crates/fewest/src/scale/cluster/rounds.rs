//! Processes that work in lockstep, and stop together.

use super::shard::{Member, Shard};
use crate::error::{Abort, Breach, Error};
use crate::fingerprint::Fingerprint;
use crate::limits::{Limits, Monitor};
use crate::outcome::Reason;

/// Carries messages of words among the processes of a [shared search](crate::Search::cluster).
///
/// In each round, every process sends one message to each other. A process may send one round ahead of what
/// it has received. The `fewest-cluster` crate does this over TCP.
pub trait Cluster: Sync {
    /// This process's number, from 0.
    fn process(&self) -> usize;

    /// How many processes there are.
    fn processes(&self) -> usize;

    /// Sends the next round without waiting for it to arrive: `messages[i]` goes to process i. The one for
    /// this process is empty.
    fn send(&self, messages: Vec<Vec<u64>>);

    /// Waits for the oldest round not yet received, in the order of its senders, with an empty message from this
    /// process. It is `None` if a process is lost, or is still silent a moment after the [current](Limits::current)
    /// limits have passed.
    fn receive(&self) -> Option<Vec<Vec<u64>>>;
}

/// A message's last word says what the rest is.
const LAST: u64 = 0;
const MORE: u64 = 1;
const RULES: u64 = 2;
/// This plus its place among [`ABORTS`].
const ABORT: u64 = 3;

const ABORTS: [Abort; 15] = [
    Abort::RETRACE,
    Abort::MEMORY,
    Abort::ENCODING,
    Abort::MOVES,
    Abort::Breach(Breach::Cost),
    Abort::OVERFLOW,
    Abort::Stop(Reason::Time),
    Abort::Stop(Reason::Cancelled),
    Abort::Stop(Reason::CostLimit),
    Abort::Stop(Reason::StateLimit),
    Abort::Breach(Breach::Reversible),
    Abort::Breach(Breach::Symmetry),
    Abort::Stop(Reason::Disk),
    Abort::Stop(Reason::Peer),
    Abort::Stop(Reason::NegativeCost),
];

pub struct Rounds<'a> {
    cluster: &'a dyn Cluster,
    pub(super) member: Member,
    /// The bytes that this process has sent.
    pub(super) sent: u64,
}

impl<'a> Rounds<'a> {
    pub(crate) fn new(cluster: &'a dyn Cluster) -> Self {
        Self {
            cluster,
            member: Member { process: cluster.process(), processes: cluster.processes() },
            sent: 0,
        }
    }

    /// The words of every process, or the first abort that any of them met.
    pub(crate) fn gather(&mut self, own: Result<Vec<u64>, Abort>) -> Result<Vec<Vec<u64>>, Abort> {
        let own = self.send(own.map(|words| (vec![words; self.member.processes], false)));
        Ok(self.receive(own)??.0)
    }

    /// Fails unless every process has the same fingerprint.
    pub(crate) fn agree(&mut self, own: Fingerprint) -> Result<(), Abort> {
        let all = self.gather(Ok(own
            .to_bytes()
            .as_chunks()
            .0
            .iter()
            .map(|&half| u64::from_le_bytes(half))
            .collect()))?;
        all.iter()
            .position(|words| *words != all[self.member.process])
            .map_or(Ok(()), |other| Err(Error::Stranger(other).into()))
    }

    /// Expands a layer. An abort that the others have yet to hear of is the inner result.
    ///
    /// Each round is sent before the one before it is received, so that its travel overlaps the work.
    pub(super) fn exchange(
        &mut self,
        shard: &mut dyn Shard,
        monitor: &mut Monitor,
    ) -> Result<Result<(), Abort>, Abort> {
        let (mut consumed, mut earlier, mut spare) = (Ok(()), None, Vec::<Vec<u64>>::new());
        loop {
            // Messages that have been taken in are filled again, as new ones would cost page faults.
            let mut messages = std::mem::take(&mut spare);
            messages.resize(self.member.processes, Vec::new());
            messages.iter_mut().for_each(Vec::clear);
            let more = consumed.clone().and_then(|()| shard.produce(&mut messages, monitor));
            consumed = more.clone().map(drop);
            let own = self.send(more.map(|more| (messages, more)));
            let Some(own) = earlier.replace(own) else { continue };
            let round = self.receive(own)?;
            let goes_on = round.as_ref().is_ok_and(|&(_, more)| more);
            let round = round.map(|(mut messages, _)| {
                consumed = consumed.clone().and_then(|()| {
                    messages.iter_mut().try_for_each(|message| shard.consume(message, monitor))
                });
                spare = messages;
            });
            if !goes_on {
                // The round in flight has nothing but aborts, which are told again when the layer is counted.
                let _ = self.receive(earlier.unwrap_or_default())?;
                return round.map(|()| consumed);
            }
        }
    }

    /// Sends messages and whether there are more to come, or an abort. It returns this process's own message.
    fn send(&mut self, round: Result<(Vec<Vec<u64>>, bool), Abort>) -> Vec<u64> {
        let to_all = |words| vec![words; self.member.processes];
        let (mut messages, kind) = match round {
            Ok((messages, more)) => (messages, if more { MORE } else { LAST }),
            Err(abort) => match abort.fault() {
                Some((key, _)) => (to_all(key.into()), RULES),
                None => (
                    to_all(Vec::new()),
                    ABORT + ABORTS.iter().position(|known| *known == abort).unwrap_or(0) as u64,
                ),
            },
        };
        messages.iter_mut().for_each(|message| message.push(kind));
        let own = std::mem::take(&mut messages[self.member.process]);
        self.sent += messages.iter().map(|message| size_of_val(&message[..]) as u64).sum::<u64>();
        self.cluster.send(messages);
        own
    }

    /// Fails if a process is lost. The inner result is the same in every process.
    fn receive(&mut self, own: Vec<u64>) -> Result<Result<(Vec<Vec<u64>>, bool), Abort>, Abort> {
        let lost = || Abort::Stop(Limits::current().check().err().unwrap_or(Reason::Peer));
        let (mut messages, mut more) = (self.cluster.receive().ok_or_else(lost)?, false);
        messages[self.member.process] = own;
        for (sender, message) in messages.iter_mut().enumerate() {
            match message.pop().ok_or(Error::Stranger(sender))? {
                LAST => {}
                MORE => more = true,
                RULES => return Ok(Err(Error::Rules { state: std::mem::take(message), error: None }.into())),
                kind => {
                    return Ok(Err(ABORTS
                        .get((kind - ABORT) as usize)
                        .map_or(Error::Stranger(sender).into(), Abort::clone)));
                }
            }
        }
        Ok(Ok((messages, more)))
    }
}
