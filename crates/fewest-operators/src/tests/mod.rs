//! Everything derived, beside the whole graph of a random task. `FEWEST_TASK_SEEDS=20000` makes them run longer.

mod naive;
mod random;

use std::collections::{BTreeMap, BTreeSet};

use fewest::{Limits, Method};

use self::naive::{Graph, State, fails, successors};
use crate::analysis::goal_states;
use crate::effort::Effort;
use crate::heuristic::Samples;
use crate::solver::{Control, Derived, Ending, Purpose, Run, Settings};
use crate::task::{Task, Value};

fn seeds() -> u64 {
    std::env::var("FEWEST_TASK_SEEDS").map_or(600, |seeds| seeds.parse().unwrap())
}

/// How often each thing was derived, so that no check is idle.
#[derive(Default)]
struct Tally(BTreeMap<&'static str, u64>);

impl Tally {
    fn add(&mut self, what: &'static str, did_happen: bool) {
        *self.0.entry(what).or_default() += u64::from(did_happen);
    }
}

#[test]
fn all_that_is_derived_holds_on_random_tasks() {
    let mut tally = Tally::default();
    for seed in 0..seeds() {
        let task = random::task(seed);
        let (graph, derived) =
            (Graph::of(&task), Derived::new(task.clone(), Purpose::Solve, &Limits::default()).unwrap());
        check_symmetry(&graph, &derived, seed, &mut tally);
        check_moves(&task, &graph, &derived, seed, &mut tally);
        check_goals(&task, &graph, &derived, seed, &mut tally);
        check_bounds(&graph, &derived, seed, &mut tally);
        check_searches(&task, &graph, &derived, seed, &mut tally);
        check_census(&task, &graph, seed, &mut tally);
    }
    assert!(tally.0.values().all(|&count| count >= seeds() / 300), "{:?}", tally.0);
}

fn canonical(derived: &Derived, state: &State) -> [u64; 16] {
    let words = derived.pack(state.clone());
    derived.canonical.as_ref().map_or(words, |canonical| canonical.of(words))
}

/// States with one canonical form are as far from a goal.
fn check_symmetry(graph: &Graph, derived: &Derived, seed: u64, tally: &mut Tally) {
    let mut classes = BTreeMap::new();
    for state in graph.from_start.keys() {
        let (form, cost) = (canonical(derived, state), graph.to_goal.get(state));
        assert_eq!(*classes.entry(form).or_insert(cost), cost, "seed {seed}");
        assert_eq!(canonical(derived, &derived.unpack(&form)), form, "seed {seed}");
    }
    tally.add("symmetry", classes.len() < graph.from_start.len());
}

/// The compiled moves are the task's, and the moves backwards are their converse.
fn check_moves(task: &Task, graph: &Graph, derived: &Derived, seed: u64, tally: &mut Tally) {
    let rules = &derived.rules;
    for state in graph.from_start.keys().step_by(1 + graph.from_start.len() / 30) {
        let (words, mut made) = (derived.pack(state.clone()), BTreeSet::new());
        rules.forward.for_each(&words, |_, next, cost| {
            made.extend(
                (next != words && !rules.forbidden.any(&next)).then(|| (derived.unpack(&next), cost)),
            );
        });
        assert_eq!(made, BTreeSet::from_iter(successors(task, state)), "seed {seed}");
        assert_eq!(
            (rules.goal.holds(&words), rules.failures.any(&words)),
            (task.goal.holds(state), fails(task, state)),
            "seed {seed}"
        );
        let Ok(backwards) = &derived.backwards else { continue };
        for (next, cost) in made {
            let mut is_undone = false;
            backwards.operators.as_ref().unwrap_or(&rules.forward).for_each(
                &derived.pack(next.clone()),
                |_, previous, step| {
                    is_undone |= (previous, step) == (words, cost);
                    let previous = derived.unpack(&previous);
                    assert!(
                        previous == next || successors(task, &previous).contains(&(next.clone(), step)),
                        "seed {seed}"
                    );
                },
            );
            assert!(is_undone, "seed {seed}");
        }
    }
    tally.add("reversible", derived.backwards.as_ref().is_ok_and(|backwards| backwards.operators.is_none()));
    tally.add("regressed", derived.backwards.as_ref().is_ok_and(|backwards| backwards.operators.is_some()));
}

/// The listed states are goals, and have every goal among them that a move can reach.
fn check_goals(task: &Task, graph: &Graph, derived: &Derived, seed: u64, tally: &mut Tally) {
    let Ok(backwards) = &derived.backwards else { return };
    let listed = BTreeSet::from_iter(
        backwards.goals.chunks(derived.rules.layout.words).map(|goal| derived.unpack(goal)),
    );
    assert!(listed.iter().all(|goal| task.goal.holds(goal)), "seed {seed}");
    let mut goals = graph.from_start.keys().filter(|state| task.goal.holds(state));
    assert!(goals.all(|goal| listed.contains(&derived.unpack(&canonical(derived, goal)))), "seed {seed}");
    let [all, pruned] = [false, true].map(|only_reachable| {
        let (mut count, effort) = (0, &mut Effort::new(u64::MAX, &Limits::default()));
        goal_states(&derived.task, (usize::MAX, only_reachable), effort, &mut |_| count += 1).map(|()| count)
    });
    tally.add("goals pruned", all != pruned);
}

/// No bound that is built on the way is above the true cost in any state, whether or not it is kept.
fn check_bounds(graph: &Graph, derived: &Derived, seed: u64, tally: &mut Tally) {
    let samples = Samples::new(&derived.task, &derived.rules, derived.canonical.as_ref());
    let forms = BTreeMap::from_iter(
        graph.from_start.keys().map(|state| (canonical(derived, state), graph.to_goal.get(state))),
    );
    for heuristic in derived.builder(&samples, true).every_heuristic(seed.is_multiple_of(4)) {
        let (mut is_exact, mut has_dead_end) = (true, false);
        for (form, &cost) in &forms {
            let bound = heuristic.estimate(form);
            assert!(
                cost.is_none_or(|&cost| bound.is_some_and(|bound| bound <= cost)),
                "seed {seed}: {bound:?} for {cost:?}"
            );
            (is_exact, has_dead_end) = (is_exact && bound == cost.copied(), has_dead_end || bound.is_none());
        }
        tally.add("an exact bound", is_exact && forms.len() > 10);
        tally.add("a dead end", has_dead_end);
        tally.add("potentials", heuristic.parts().1 > 1);
    }
}

fn settings<'a>(method: Method, limits: &'a Limits) -> Settings<'a> {
    Settings { method, store: None, limits, memory: usize::MAX, threads: 1, observer: &|_, _, _| {} }
}

fn check_searches(task: &Task, graph: &Graph, derived: &Derived, seed: u64, tally: &mut Tally) {
    let (want, limits) =
        (task.starts.iter().filter_map(|start| graph.to_goal.get(start)).min().copied(), Limits::default());
    let may_fail = graph.from_start.keys().any(|state| fails(task, state));
    let cost_of = |path: &[Vec<Value>]| {
        assert!(task.starts.contains(&path[0]), "seed {seed}");
        let step = |pair: &[State]| {
            successors(task, &pair[0])
                .into_iter()
                .filter(|(next, _)| *next == pair[1])
                .map(|(_, cost)| cost)
                .min()
        };
        path.windows(2).map(|pair| step(pair).unwrap()).sum::<u64>()
    };
    let plain = |control: &Control| -> Run { derived.run(crate::solver::Plan::PLAIN, control) };
    let deepens =
        want.is_some_and(|cost| cost < 5) && task.operators.iter().all(|operator| operator.cost > 0);
    let methods = [Method::Auto, Method::AStar, Method::Bidirectional]
        .into_iter()
        .chain(deepens.then_some(Method::IdaStar));
    for method in methods {
        // A short head start lets the lead change within a small task.
        let Ok(report) =
            derived.race(&settings(method, &limits), (&plain, None), [1, 300][seed as usize % 2])
        else {
            continue;
        };
        tally.add("A* wins", method == Method::Auto && report.heuristic_bytes().is_some());
        tally.add("a failure", matches!(report.run.ending, Ending::Failed(..)));
        match &report.run.ending {
            Ending::Solved(path, cost) => {
                assert_eq!((Some(*cost), cost_of(path)), (want, *cost), "seed {seed}, {method}");
                assert!(task.goal.holds(&path[path.len() - 1]), "seed {seed}, {method}");
            }
            Ending::Unsolvable => assert!(want.is_none() && !may_fail, "seed {seed}, {method}"),
            Ending::Failed(path, least) => {
                assert!(may_fail && want.is_none_or(|want| *least <= want), "seed {seed}, {method}");
                let cheapest = graph
                    .from_start
                    .iter()
                    .filter(|(state, _)| fails(task, state))
                    .map(|(_, &cost)| cost)
                    .min();
                assert!(
                    fails(task, &path[path.len() - 1]) && Some(cost_of(path)) == cheapest,
                    "seed {seed}, {method}"
                );
            }
            Ending::Stopped(reason, _) => panic!("seed {seed}, {method}: {reason}"),
        }
    }
}

fn check_census(task: &Task, graph: &Graph, seed: u64, tally: &mut Tally) {
    let limits = Limits::default();
    let derived = Derived::new(task.clone(), Purpose::Bfs, &limits).unwrap();
    let mut want = BTreeMap::new();
    graph.from_start.values().for_each(|&cost| *want.entry(cost).or_insert(0) += 1);
    match derived.census(&settings(Method::Auto, &limits)) {
        Some(census) => {
            assert_eq!(
                BTreeMap::from_iter(census.layers.iter().map(|layer| (layer.cost, layer.states))),
                want,
                "seed {seed}"
            );
            tally.add("blocks", census.stats.store == Some(fewest::Store::Blocks));
        }
        None => assert!(graph.from_start.keys().any(|state| fails(task, state)), "seed {seed}"),
    }
}
