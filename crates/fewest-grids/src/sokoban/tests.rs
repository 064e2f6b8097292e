//! What only a long search switches in, forced on small rooms and compared with the plain rules.

use std::collections::VecDeque;

use fastrand::Rng;
use fewest::{Estimate, Method, Outcome, Space};
use fewest_puzzle::{Puzzle, Request, SearchOptions};
use foldhash::HashMap;

use super::guide::Guide;
use super::heuristic::Heuristic;
use super::level::{Level, Row};
use super::position::{Narrow, Position, Wide};
use super::pushes::PushSpace;
use super::steps::StepSpace;
use super::triples::DeadlockTables;
use super::{Metric, restarts};

pub fn level(text: &str) -> Level {
    Level::new(&Vec::from_iter(text.lines().map(|row| Row { line: 0, squares: row.into() })), true).unwrap()
}

/// Seeded rooms of four boxes that the matching does not show to be unsolvable. Every third has a mirror
/// symmetry, and every other has its goals along one side.
fn rooms(count: usize) -> impl Iterator<Item = (String, Level)> {
    let room = |seed: u64| {
        let rng = &mut Rng::with_seed(seed);
        let (width, height, is_symmetric) = (6, 4, seed.is_multiple_of(3));
        let (drawn, boxes) = if is_symmetric { (width / 2, 2) } else { (width, 4) };
        let mut rows = vec![vec![b' '; drawn]; height];
        let places = || (0..height).flat_map(|y| (0..drawn).map(move |x| (x, y)));
        places().filter(|_| rng.u8(..5) == 0).for_each(|(x, y)| rows[y][x] = b'#');
        let goals = places().filter(|&(_, y)| seed.is_multiple_of(2) || y < 2);
        rng.choose_multiple(goals, boxes).into_iter().for_each(|(x, y)| rows[y][x] = b'.');
        let inner = places().filter(|&(x, y)| (1..width - 1).contains(&x) && (1..height - 1).contains(&y));
        for (x, y) in rng.choose_multiple(inner, boxes) {
            rows[y][x] = if rows[y][x] == b'.' { b'*' } else { b'$' };
        }
        for row in rows.iter_mut().filter(|_| is_symmetric) {
            row.extend(row.clone().iter().rev());
        }
        *rng.choice(rows.iter_mut().flatten().filter(|square| **square == b' ').collect::<Vec<_>>())? = b'@';
        let text = String::from_utf8(rows.join(&b'\n')).unwrap();
        let rows = Vec::from_iter(rows.into_iter().map(|squares| Row { line: 0, squares }));
        let level = Level::new(&rows, true).ok().filter(|level| level.boxes.len() >= 4)?;
        let space = pushes(&level, Metric::Pushes, Method::AStar);
        let is_open = space.estimate(&space.start) != Estimate::Hopeless;
        drop(space);
        is_open.then_some((text, level))
    };
    (0..).filter_map(room).take(count)
}

fn pushes(level: &Level, metric: Metric, method: Method) -> PushSpace<'_, Narrow> {
    PushSpace::new(level, metric, &Request { method, ..Request::default() }, 0)
}

/// Each position that the plain rules reach with its boxes on live cells, and its least cost to go. The start is first.
fn costs_to_go(level: &Level, metric: Metric) -> Vec<(Position, Option<u32>)> {
    let steps = StepSpace { level, metric, input_bytes: 0 };
    let (mut positions, mut parents) = (vec![steps.start()], vec![Vec::new()]);
    let (mut ids, mut queue, mut at) = (HashMap::from_iter([(steps.start(), 0)]), VecDeque::new(), 0);
    while let Some(position) = positions.get(at).cloned() {
        queue.extend((steps.is_goal(&position) == Ok(true)).then_some((at, 0)));
        let Ok(()) = steps.moves(&position, &mut |_, next, cost| {
            if !(level.last_live + 1..=level.last_cell()).any(|cell| next.has_box(cell)) {
                let id = *ids.entry(next.clone()).or_insert(positions.len());
                positions.extend((id == positions.len()).then_some(next));
                parents.resize(positions.len(), Vec::new());
                parents[id].push((at, cost));
            }
        });
        at += 1;
    }
    let mut costs = vec![None; positions.len()];
    while let Some((id, cost)) = queue.pop_front() {
        if costs[id].is_none() {
            costs[id] = Some(cost);
            for &(parent, step) in &parents[id] {
                if step == 0 { queue.push_front((parent, cost)) } else { queue.push_back((parent, cost + 1)) }
            }
        }
    }
    positions.into_iter().zip(costs).collect()
}

#[test]
fn learnt_penalties_never_overestimate() {
    let (mut raised, mut deadlocks) = (0, 0);
    for (seed, (text, level)) in (0..).zip(rooms(50)) {
        let (positions, mut heuristic) =
            (costs_to_go(&level, Metric::Pushes), Heuristic::new(&level, usize::MAX));
        let matched =
            positions.iter().filter_map(|(at, cost)| Some((at.view(), heuristic.pushes(at.view())?, *cost)));
        let (matched, mut patterns) = (Vec::from_iter(matched), Guide::new(&level, usize::MAX).patterns);
        for (position, matching, _) in Rng::with_seed(seed).choose_multiple(matched.iter().copied(), 100) {
            patterns.probe(position, matching);
        }
        for (position, matching, cost) in matched {
            let bound = patterns.pushes(position, matching);
            assert!(cost.is_none_or(|cost| bound.is_some_and(|bound| bound <= cost)), "{position:?}\n{text}");
            raised += usize::from(cost.is_some() && bound > Some(matching));
            deadlocks += usize::from(bound.is_none());
        }
    }
    assert!(raised > 1000 && deadlocks > 1000, "{raised} {deadlocks}");
}

#[test]
fn restarts_find_the_fewest_pushes() {
    let (mut algorithms, mut solved) = (Vec::new(), 0);
    for (text, level) in rooms(60) {
        let least = costs_to_go(&level, Metric::Pushes)[0].1;
        solved += usize::from(least.is_some());
        // The last has no room to learn.
        for (method, memory) in
            [(Method::Auto, usize::MAX), (Method::AStar, usize::MAX), (Method::AStar, 1 << 18)]
        {
            let (space, request) =
                (pushes(&level, Metric::Pushes, method), Request { method, memory, ..Request::default() });
            let outcome = restarts::solve(&space, &[16, 4, 8, 16], SearchOptions::new(&request)).unwrap();
            assert!(!matches!(outcome, Outcome::Stopped { .. }), "{method}\n{text}");
            assert_eq!(outcome.cost(), least, "{method}\n{text}");
            algorithms.push(outcome.stats().algorithm);
        }
    }
    algorithms.dedup();
    assert!(solved > 15 && algorithms.len() > 10, "{solved} {}", algorithms.len());
}

#[test]
fn restarts_share_the_limits() {
    let level = level("#######\n#@    #\n# $$$ #\n#     #\n#. . .#");
    let space = pushes(&level, Metric::Pushes, Method::Auto);
    let (cancelled, late) =
        (Request::default(), Request { time_limit: Some(Default::default()), ..Request::default() });
    cancelled.cancel.cancel();
    for (request, wanted) in [(cancelled, fewest::Reason::Cancelled), (late, fewest::Reason::Time)] {
        let outcome = restarts::solve(&space, &[1, 2], SearchOptions::new(&request)).unwrap();
        assert!(matches!(outcome, Outcome::Stopped { reason, .. } if reason == wanted));
    }
}

#[test]
fn deadlock_tables_keep_the_least_cost() {
    let (mut with, mut without) = (0, 0);
    for (text, level) in rooms(40) {
        for metric in [Metric::Moves, Metric::Pushes] {
            let least = costs_to_go(&level, metric)[0].1;
            let states = [0, 40, u64::MAX].map(|states| {
                let space = pushes(&level, metric, Method::Bidirectional);
                let outcome = space.with_tables_after(states, space.search()).solve([space.start()]).unwrap();
                assert_eq!(outcome.cost(), least, "{metric:?} {states}\n{text}");
                outcome.stats().states
            });
            (with, without) = (with + states[0], without + states[2]);
        }
    }
    assert!(with < without * 9 / 10, "{with} {without}");
}

#[test]
fn the_tables_hold_64_live_cells() {
    // Three boxes stay in a side passage. The fourth makes every cell ahead of the player live.
    let corridor = |live: usize| level(&format!("@${}.\n #\n ***", " ".repeat(live - 5)));
    assert_eq!(DeadlockTables::worth_after(&corridor(65)), None);
    let level = corridor(64);
    assert!(level.last_live == 64 && DeadlockTables::worth_after(&level).is_some());
    let space = pushes(&level, Metric::Moves, Method::Auto);
    assert_eq!(space.with_tables_after(0, space.search()).solve([space.start()]).unwrap().cost(), Some(60));
    assert!(space.deadlocks.get().is_some());
}

#[test]
fn a_guide_holds_64_boxes() {
    // Each box is in a pocket of its own, one push from its goal.
    let comb = |boxes: usize| {
        level(&format!("@{}\n{}\n{}", "  ".repeat(boxes), "#$".repeat(boxes), "#.".repeat(boxes)))
    };
    let (level, request) = (comb(64), Request::default());
    assert!(Guide::fits(&level) && !Guide::fits(&comb(65)));
    let space = PushSpace::<Wide>::new(&level, Metric::Pushes, &request, 0);
    assert_eq!(restarts::solve(&space, &[1], SearchOptions::new(&request)).unwrap().cost(), Some(64));
}
