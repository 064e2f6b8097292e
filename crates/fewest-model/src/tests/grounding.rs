//! The operators of a model, beside its interpreter.

use std::collections::BTreeSet;

use fastrand::Rng;
use fewest::Limits;
use fewest_operators::Task;

use super::model;
use super::random::Author;
use super::twins::random_state;
use crate::ground::{self, Grounder};
use crate::program::{Interpreter, Program};

/// In turns of `steps`, if a few are enough.
fn grounded(program: &Program, steps: u64, turns: usize) -> Option<Task> {
    let mut grounder = Grounder::new(program, true, usize::MAX).ok()?;
    (0..turns).find_map(|_| grounder.advance(steps, &Limits::default()).transpose())?.ok()
}

/// Returns the number of successors, and whether the rules fail.
fn compare(program: &Program, task: &Task, words: &[u64], text: &str) -> (usize, bool) {
    let state = ground::values(&program.layout, words);
    assert_eq!(ground::words(&program.layout, &state), words);
    let any = |conditions: &[fewest_operators::Condition], state: &[u16]| {
        conditions.iter().any(|condition| condition.holds(state))
    };
    let applicable = task.operators.iter().filter(|operator| operator.precondition.holds(&state));
    let mut made = BTreeSet::from_iter(applicable.map(|operator| (operator.apply(&state), operator.cost)));
    let is_flagged = any(&task.failures, &state);
    // A `forbid` line fails in the state after a move.
    let leads_to_failure = made.iter().any(|(next, _)| any(&task.failures, next));
    made.retain(|(next, _)| !any(&task.forbidden, next));

    let mut interpreter = Interpreter::new(program, words);
    let is_goal = interpreter.accepts(program.goal.as_ref().unwrap());
    let (mut want, mut fails) = (BTreeSet::new(), false);
    for index in 0..program.moves.len() {
        match interpreter.make_move(index, words) {
            Ok(cost) => {
                want.extend(cost.map(|cost| (ground::values(&program.layout, &interpreter.words), cost)))
            }
            Err(_) => fails = true,
        }
    }
    assert_eq!(task.goal.holds(&state), is_goal == Ok(true), "{state:?}\n{text}");
    assert!(is_goal.is_ok() || is_flagged, "{state:?}\n{text}");
    assert!(!fails || is_flagged || leads_to_failure, "{state:?}\n{text}");
    assert!(!is_flagged || fails || is_goal.is_err() || !program.forbid.is_empty(), "{state:?}\n{text}");
    assert!(
        want.is_subset(&made) && made.difference(&want).all(|(next, _)| fails && any(&task.failures, next)),
        "{state:?}\n{text}"
    );
    (want.len(), fails)
}

#[test]
fn operators_agree_with_the_interpreter_on_random_models() {
    let (mut rng, mut models, mut successors, mut faults) = (Rng::with_seed(1), 0, 0, 0);
    for (seed, text) in (0..3 * super::seeds()).map(|seed| (seed, Author::model(seed))) {
        let narrow = |line: &str| {
            if line.starts_with("state big") { "state big: -2..2 = 0".into() } else { line.to_owned() }
        };
        let text = Vec::from_iter(text.lines().map(narrow)).join("\n");
        let program = model(&text, &[]).program;
        // Half are interrupted again and again.
        let Some(task) =
            (if seed % 2 == 0 { grounded(&program, 300_000, 1) } else { grounded(&program, 3000, 100) })
        else {
            continue;
        };
        for _ in 0..30 {
            let (count, fails) = compare(&program, &task, &random_state(&program, &mut rng), &text);
            (successors, faults) = (successors + count, faults + usize::from(fails));
        }
        models += 1;
    }
    assert!(
        models > super::seeds() * 3 / 4 && successors > 10 * models as usize && faults > models as usize,
        "{models} {successors} {faults}"
    );
}

#[test]
fn a_value_that_is_only_moved_is_not_split_on() {
    for (rules, operators) in [
        ("move swap(i in 1..8) { a[0], a[i] = a[i], a[0] }", 7),
        ("move turn(i in 0..8) { a[i] = (a[i] + 1) % 8 }", 8),
        ("move lower { for i in 0..8 { if a[i] > 0 { a[i] -= 1 } } }", 1),
        ("move apart { for i in 0..7 { require a[i] != a[7] }; a[0] = 0 }", 8),
        ("move either { require any(a[i] == 3 for i in 0..8); a[0] = 0 }", 8),
    ] {
        let program = model(&format!("state a[0..8]: 0..8 = 1\n{rules}\ngoal a[0] == 0"), &[]).program;
        assert_eq!(grounded(&program, 100_000, 1).unwrap().operators.len(), operators, "{rules}");
    }
}

#[test]
fn a_goal_on_a_large_set_is_one_condition_for_each_cell() {
    let program =
        model("state s: set of 0..300 = {}\nmove put(i in 0..300) { s.add(i) }\ngoal s == {3, 5}", &[])
            .program;
    let goal = grounded(&program, 3_000_000, 1).unwrap().goal;
    assert!(goal.clauses.len() <= 303 && goal.clauses.iter().all(|clause| clause.len() == 1));
}
