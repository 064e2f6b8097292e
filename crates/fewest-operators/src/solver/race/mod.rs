//! Chooses between a blind search and A*, by running both.
//!
//! One of them leads, and runs on. Each time that its work doubles, the heuristic may grow, and the other starts
//! afresh with a fraction of that work. It takes the lead if its lower bound is on course to be higher.
//! Work is counted and not timed, so runs repeat.

mod failures;
mod report;
mod trend;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock};

use fewest::{Method, Progress, Reason};

pub use self::report::Report;
use self::trend::Trend;
use super::derived::{Derived, Unfit};
use super::run::{Control, Ending, Plan, Run, Settings};
use crate::heuristic::{Builder, Heuristic, Samples};
use crate::task::Value;

/// The blind search takes this many steps alone, and then this many passes over the operators.
const HEAD_START: u64 = 2_000_000;
const HEAD_START_PASSES: u64 = 8;
/// The challenger gets the leader's work divided by this.
const CHALLENGER_SHARE: u64 = 12;
/// Until the leader has taken this many steps, the first try at each kind of heuristic gets a larger share.
const TRIAL_WORK: u64 = 100_000_000;
/// The two are compared at this many times the work so far, and the challenger must be ahead by this factor.
const HORIZON: u64 = 16;
const MARGIN: f64 = 1.03;
/// The heuristic's tables may keep the memory divided by this, and at most this many bytes.
const TABLE_SHARE: usize = 16;
const MOST_TABLE_BYTES: usize = 1 << 30;

/// A lower bound that is taken on trust.
type Bound<'a> = &'a (dyn Fn(&[Value]) -> u64 + Sync);
/// The caller's own one-sided search, which is faster than operators where nothing helps it.
type Plain<'a> = &'a (dyn Fn(&Control) -> Run + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Blind,
    Informed,
    /// One-sided BFS in permutation blocks. Its whole work is known, so it needs no challenger.
    Blocks,
}

/// What all the searches share.
struct Race<'a> {
    derived: &'a Derived,
    settings: Settings<'a>,
    plain: Plain<'a>,
    bound: Option<Bound<'a>>,
    samples: &'a OnceLock<Samples>,
    /// The states of the searches that have ended, and the best lower bound of any.
    states: AtomicU64,
    lower_bound: AtomicU64,
    record: Mutex<Record<'a>>,
}

/// What changes between rounds.
#[derive(Default)]
struct Record<'a> {
    builder: Option<Builder<'a>>,
    /// The work of the earlier leaders, and the total at which the next round is due.
    work: u64,
    next_round: u64,
    /// The trend of the leader's present search.
    trend: Trend,
    /// A side that cannot run, or is out of memory.
    retired: Option<Side>,
    peak_bytes: usize,
    /// Why a round has ended the leader's search.
    verdict: Option<Verdict>,
}

enum Verdict {
    Lead(Side),
    Finished(Side, Heuristic, Run),
}

impl Derived {
    /// Finds a cheapest path. The method must not be [`Method::Bfs`] unless it
    /// [`ranks_an_arrangement`](Self::ranks_an_arrangement).
    pub fn solve(
        &self,
        settings: &Settings,
        plain: Plain,
        bound: Option<Bound>,
    ) -> Result<Report<'_>, Unfit> {
        self.race(settings, (plain, bound), HEAD_START + HEAD_START_PASSES * self.task.steps() as u64)
    }

    /// The first round comes after `head_start` steps.
    pub(crate) fn race(
        &self,
        settings: &Settings,
        (plain, bound): (Plain, Option<Bound>),
        head_start: u64,
    ) -> Result<Report<'_>, Unfit> {
        let (leader, retired) = match settings.method {
            Method::Auto => (Side::Blind, None),
            Method::Bfs => (Side::Blocks, None),
            Method::Bidirectional => self
                .backwards
                .as_ref()
                .map(|_| (Side::Blind, Some(Side::Informed)))
                .map_err(|unfit| *unfit)?,
            _ => (Side::Informed, Some(Side::Blind)),
        };
        let race = Race {
            derived: self,
            settings: Settings { memory: settings.memory.saturating_sub(self.bytes()), ..*settings },
            plain,
            bound,
            samples: &OnceLock::new(),
            states: AtomicU64::new(0),
            lower_bound: AtomicU64::new(0),
            record: Mutex::new(Record { next_round: head_start, retired, ..Record::default() }),
        };
        if leader == Side::Informed {
            race.improve(&mut race.record(), head_start.max(HEAD_START), 0);
        }
        let (side, heuristic, mut run) = race.run(leader);
        let trusts_bound = bound.is_some()
            && race.record().builder.is_some()
            && (side == Side::Informed || matches!(run.ending, Ending::Stopped(..)));
        let used = race.describe(side, &heuristic, run.stats.as_ref());
        if let Some(stats) = &mut run.stats {
            (stats.states, stats.peak_bytes) =
                (race.states.load(Relaxed), race.record().peak_bytes + self.bytes());
        }
        Ok(Report {
            run,
            used,
            trusts_bound,
            derived: self,
            heuristic: (side == Side::Informed).then_some(heuristic),
        })
    }
}

impl<'a> Race<'a> {
    fn record(&self) -> MutexGuard<'_, Record<'a>> {
        lock(&self.record)
    }

    fn samples(&self) -> &'a Samples {
        let Derived { task, rules, canonical, .. } = self.derived;
        self.samples
            .get_or_init(|| Samples::new(task, rules, canonical.as_ref().filter(|_| self.bound.is_none())))
    }

    fn table_bytes(&self) -> usize {
        MOST_TABLE_BYTES.min(self.settings.memory / TABLE_SHARE)
    }

    fn run(&self, mut leader: Side) -> (Side, Heuristic, Run) {
        loop {
            let (heuristic, retired) = {
                let record = self.record();
                (record.heuristic(), record.retired)
            };
            // A leader with no challenger builds no heuristic, so it keeps no room for one.
            let is_alone = leader == Side::Blocks || retired == Some(Side::Informed);
            let memory = self.settings.memory - if is_alone { 0 } else { self.table_bytes() };
            let hook = |progress: &Progress<u64>| {
                if is_alone { Some(u64::MAX) } else { self.round(leader, &heuristic, progress) }
            };
            let run = self.search(leader, &heuristic, (memory, 0), &hook);
            let mut record = self.record();
            record.note(&run, 0);
            record.trend = Trend::default();
            let (side, heuristic, run) = match record.verdict.take() {
                Some(Verdict::Lead(side)) => {
                    leader = side;
                    continue;
                }
                Some(Verdict::Finished(side, heuristic, run)) => (side, heuristic, run),
                None => (leader, heuristic, run),
            };
            if matches!(run.ending, Ending::Stopped(Reason::Memory, _)) && side != Side::Blocks {
                // A better heuristic may still fit, and so may the other side.
                let work = record.next_round.saturating_mul(2);
                if record.retired != Some(Side::Informed) && self.improve(&mut record, work, 0) {
                    (leader, record.retired) =
                        (Side::Informed, record.retired.or((side == Side::Blind).then_some(side)));
                    continue;
                } else if record.retired.is_none() {
                    (leader, record.retired) = (side.other(), Some(side));
                    continue;
                }
            }
            drop(record);
            return (side, heuristic, self.conclude(side, run));
        }
    }

    fn is_plain(&self, side: Side) -> bool {
        let Derived { backwards, canonical, .. } = self.derived;
        side == Side::Blind
            && backwards.is_err()
            && canonical.is_none()
            && !self.derived.ranks_an_arrangement()
    }

    fn search(
        &self,
        side: Side,
        heuristic: &Heuristic,
        (memory, checkpoint): (usize, u64),
        hook: &(dyn Fn(&Progress<u64>) -> Option<u64> + Sync),
    ) -> Run {
        let Self { derived, settings: Settings { limits, threads, observer, .. }, .. } = *self;
        let observer = &|progress: &Progress<u64>| {
            let lower_bound =
                self.lower_bound.fetch_max(progress.lower_bound, Relaxed).max(progress.lower_bound);
            observer(self.states.load(Relaxed) + progress.states, lower_bound, progress.bytes);
        };
        let control = Control { limits, memory, threads, observer, checkpoint, hook };
        let estimator = |words: &[u64]| {
            Some(heuristic.estimate(words)?.max(self.bound.map_or(0, |bound| bound(&derived.unpack(words)))))
        };
        let blind = Plan { uses_symmetry: true, ..Plan::PLAIN };
        let run = match side {
            Side::Blind if self.is_plain(side) => (self.plain)(&control),
            Side::Blind if derived.backwards.is_ok() => {
                derived.run(Plan { method: Method::Bidirectional, ..blind }, &control)
            }
            Side::Blind => derived.run(blind, &control),
            Side::Blocks => derived.run(Plan { uses_symmetry: false, ..blind }, &control),
            Side::Informed => {
                let method =
                    if self.settings.method == Method::IdaStar { Method::IdaStar } else { Method::AStar };
                // The caller's bound need not hold for the images of the states that can be reached.
                derived.run(
                    Plan { method, estimator: Some(&estimator), uses_symmetry: self.bound.is_none() },
                    &control,
                )
            }
        };
        self.states.fetch_add(run.stats.map_or(0, |stats| stats.states), Relaxed);
        if let Ending::Stopped(_, lower_bound) = run.ending {
            self.lower_bound.fetch_max(lower_bound, Relaxed);
        }
        run
    }

    /// Roughly the steps for each state that a search reaches.
    fn weight(&self, side: Side, heuristic: &Heuristic) -> u64 {
        let Derived { rules, canonical, .. } = self.derived;
        let each = 6
            + rules.layout.words as u64 * 2
            + if canonical.is_some() { 8 } else { 0 }
            + self.samples().branching.min(64) / 2;
        if side == Side::Informed { 2 * each + 2 * heuristic.steps() } else { each }
    }

    /// The leader's hook.
    fn round(&self, leader: Side, heuristic: &Heuristic, progress: &Progress<u64>) -> Option<u64> {
        let (mut record, weight) = (self.record(), self.weight(leader, heuristic));
        self.lower_bound.fetch_max(progress.lower_bound, Relaxed);
        let work = record.work + progress.states * weight;
        record.trend.note(progress.states * weight, progress.lower_bound);
        if work >= record.next_round {
            record.next_round = 2 * work;
            record.verdict = self.judge(&mut record, leader, work, progress);
        }
        if record.verdict.is_some() {
            record.work = work;
            return None;
        }
        Some((record.next_round - record.work).div_ceil(weight).min(2 * progress.states + 64))
    }

    fn judge(
        &self,
        record: &mut Record<'a>,
        leader: Side,
        work: u64,
        progress: &Progress<u64>,
    ) -> Option<Verdict> {
        if self.settings.method == Method::Auto
            && self.derived.block_steps(self.settings.memory).is_some_and(|steps| steps <= 2 * work)
        {
            return Some(Verdict::Lead(Side::Blocks));
        }
        let grant = match (&record.builder, leader) {
            (None, _) => work.max(HEAD_START),
            (Some(builder), Side::Informed) if builder.is_gaining => 2 * work,
            (Some(builder), _) if builder.is_trying() && work < TRIAL_WORK => work / 2,
            (_, Side::Informed) => work / 6,
            _ => work / 16,
        };
        if self.improve(record, grant, progress.bytes) && leader == Side::Informed {
            return Some(Verdict::Lead(leader));
        }
        let (side, heuristic) = (leader.other(), record.heuristic());
        if record.retired == Some(side)
            || side == Side::Informed && heuristic.steps() == 0 && self.bound.is_none()
        {
            return None;
        }
        let memory = self.settings.memory.saturating_sub(progress.bytes + heuristic.bytes());
        let (weight, trend) = (self.weight(side, &heuristic), Mutex::new(Trend::default()));
        let states = work / CHALLENGER_SHARE / weight;
        let run = self.search(side, &heuristic, (memory, 0), &|progress| {
            lock(&trend).note(progress.states * weight, progress.lower_bound);
            (progress.states < states).then(|| states.min(2 * progress.states + 64))
        });
        record.note(&run, progress.bytes);
        match run.ending {
            Ending::Stopped(Reason::Memory, _) => None,
            Ending::Stopped(..) => {
                let horizon = HORIZON.saturating_mul(work);
                (lock(&trend).at(horizon) > MARGIN * record.trend.at(horizon)).then_some(Verdict::Lead(side))
            }
            _ => Some(Verdict::Finished(side, heuristic, run)),
        }
    }

    /// Lets the heuristic grow by `steps`, while a search holds `held` bytes. Returns whether it is better.
    fn improve(&self, record: &mut Record<'a>, steps: u64, held: usize) -> bool {
        let builder =
            record.builder.get_or_insert_with(|| self.derived.builder(self.samples(), self.bound.is_none()));
        // The leader may still hold the tables that the new ones replace.
        let room = self.settings.memory.saturating_sub(held + self.table_bytes());
        builder.advance(steps, (room, self.table_bytes()), self.settings.limits)
    }
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Informed { Self::Blind } else { Self::Informed }
    }
}

impl Record<'_> {
    fn heuristic(&self) -> Heuristic {
        self.builder.as_ref().map(|builder| builder.best.clone()).unwrap_or_default()
    }

    /// Notes the memory of a search that ran while another held `held` bytes.
    fn note(&mut self, run: &Run, held: usize) {
        self.peak_bytes = self
            .peak_bytes
            .max(run.stats.map_or(0, |stats| stats.peak_bytes) + held + self.heuristic().bytes());
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no search panics")
}
