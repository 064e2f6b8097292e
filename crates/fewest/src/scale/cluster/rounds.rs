//! Processes that go in step, and stop together.

use super::{Seat, Shard};
use crate::error::Trouble;
use crate::scale::{Pace, Snag};
use crate::{Breach, Fingerprint, Reason};

/// Carries parcels of words among the processes of a [shared search](crate::Search::cluster).
///
/// In each round, every process sends one parcel to each other. A process may send one round ahead of what
/// it has received. The `fewest-cluster` crate does this over TCP.
pub trait Cluster: Sync {
    /// This process's number, from 0.
    fn process(&self) -> usize;

    /// How many processes there are.
    fn processes(&self) -> usize;

    /// Sends the next round without waiting for it to arrive: `parcels[i]` goes to process i. The one for
    /// this process is empty.
    fn send(&self, parcels: Vec<Vec<u64>>);

    /// Waits for the oldest round not yet received, in the order of its senders, with an empty parcel from this
    /// process. It is `None` if a process is lost.
    fn receive(&self) -> Option<Vec<Vec<u64>>>;
}

/// A parcel's last word says what the rest is.
const LAST: u64 = 0;
const MORE: u64 = 1;
const RULES: u64 = 2;
/// This plus its place among [`TROUBLES`].
const TROUBLE: u64 = 3;

const TROUBLES: [Trouble; 8] = [
    Trouble::RETRACE,
    Trouble::MEMORY,
    Trouble::ENCODING,
    Trouble::MOVES,
    Trouble::Breach(Breach::Cost),
    Trouble::OVERFLOW,
    Trouble::Stop(Reason::Time),
    Trouble::Stop(Reason::Cancelled),
];

pub struct Rounds<'a> {
    cluster: &'a dyn Cluster,
    pub(super) seat: Seat,
    /// The bytes that this process has sent.
    pub(super) sent: u64,
}

impl<'a> Rounds<'a> {
    pub(crate) fn new(cluster: &'a dyn Cluster) -> Self {
        Self { cluster, seat: Seat { process: cluster.process(), processes: cluster.processes() }, sent: 0 }
    }

    /// The words of every process, or the first snag that any of them met.
    pub(crate) fn gather(&mut self, own: Result<Vec<u64>, Snag>) -> Result<Vec<Vec<u64>>, Snag> {
        let own = self.send(own.map(|words| (vec![words; self.seat.processes], false)));
        Ok(self.receive(own)??.0)
    }

    /// Fails unless every process has the same fingerprint.
    pub(crate) fn agree(&mut self, own: Fingerprint) -> Result<(), Snag> {
        let all = self.gather(Ok(own
            .to_bytes()
            .as_chunks()
            .0
            .iter()
            .map(|&half| u64::from_le_bytes(half))
            .collect()))?;
        all.iter()
            .position(|words| *words != all[self.seat.process])
            .map_or(Ok(()), |other| Err(Snag::Stranger(other)))
    }

    /// Spreads a layer. A snag that the others have yet to hear of is the inner result.
    ///
    /// Each round is sent before the one before it is received, so that its travel overlaps the work.
    pub(super) fn exchange(
        &mut self,
        shard: &mut dyn Shard,
        pace: &mut Pace<'_>,
    ) -> Result<Result<(), Snag>, Snag> {
        let (mut consumed, mut earlier, mut spare) = (Ok(()), None, Vec::<Vec<u64>>::new());
        loop {
            // Parcels that have been taken in are filled again, as new ones would cost page faults.
            let mut parcels = std::mem::take(&mut spare);
            parcels.resize(self.seat.processes, Vec::new());
            parcels.iter_mut().for_each(Vec::clear);
            let more = consumed.clone().and_then(|()| shard.produce(&mut parcels, pace));
            consumed = more.clone().map(drop);
            let own = self.send(more.map(|more| (parcels, more)));
            let Some(own) = earlier.replace(own) else { continue };
            let round = self.receive(own)?;
            let goes_on = round.as_ref().is_ok_and(|&(_, more)| more);
            let round = round.map(|(mut parcels, _)| {
                consumed = consumed
                    .clone()
                    .and_then(|()| parcels.iter_mut().try_for_each(|parcel| shard.consume(parcel, pace)));
                spare = parcels;
            });
            if !goes_on {
                // The round in flight has nothing but snags, which are told again when the layer is counted.
                let _ = self.receive(earlier.unwrap_or_default())?;
                return round.map(|()| consumed);
            }
        }
    }

    /// Sends parcels and whether there are more to come, or a snag. It returns this process's own parcel.
    fn send(&mut self, round: Result<(Vec<Vec<u64>>, bool), Snag>) -> Vec<u64> {
        let to_all = |words| vec![words; self.seat.processes];
        let (mut parcels, kind) = match round {
            Ok((parcels, more)) => (parcels, if more { MORE } else { LAST }),
            Err(Snag::Rules(key)) => (to_all(key), RULES),
            Err(snag) => {
                let place =
                    TROUBLES.iter().position(|known| matches!(&snag, Snag::Trouble(met) if met == known));
                (to_all(Vec::new()), TROUBLE + place.unwrap_or(0) as u64)
            }
        };
        parcels.iter_mut().for_each(|parcel| parcel.push(kind));
        let own = std::mem::take(&mut parcels[self.seat.process]);
        self.sent += parcels.iter().map(|parcel| size_of_val(&parcel[..]) as u64).sum::<u64>();
        self.cluster.send(parcels);
        own
    }

    /// Fails if a process is lost. The inner result is the same in every process.
    fn receive(&mut self, own: Vec<u64>) -> Result<Result<(Vec<Vec<u64>>, bool), Snag>, Snag> {
        let (mut parcels, mut more) = (self.cluster.receive().ok_or(Trouble::Stop(Reason::Peer))?, false);
        parcels[self.seat.process] = own;
        for (sender, parcel) in parcels.iter_mut().enumerate() {
            match parcel.pop().ok_or(Snag::Stranger(sender))? {
                LAST => {}
                MORE => more = true,
                RULES => return Ok(Err(Snag::Rules(std::mem::take(parcel)))),
                kind => {
                    return Ok(Err(TROUBLES
                        .get((kind - TROUBLE) as usize)
                        .map_or(Snag::Stranger(sender), |&met| met.into())));
                }
            }
        }
        Ok(Ok((parcels, more)))
    }
}
