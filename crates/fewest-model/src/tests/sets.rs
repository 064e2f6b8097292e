//! `in` on a constant set, beside a scan.

use fastrand::Rng;

use super::model;
use super::twins::{compare, fixed};
use crate::program::Interpreter;

const VALUES: i64 = 64;

/// Compares `goal` with `holds` for every `x` and `y`, in each tier.
fn check(declarations: &str, goal: &str, holds: impl Fn(i64, i64) -> bool) {
    let text = format!("{declarations}\nstate x: -32..32 = 0\nstate y: 0..{VALUES} = 0\ngoal {goal}");
    let program = model(&text, &[]).program;
    let (states, plain) =
        (Vec::from_iter((0..VALUES * VALUES).map(|word| vec![word as u64])), fixed(&program, None));
    for state in &states {
        let [x, y] = [0, 1].map(|variable| program.layout.variables[variable].get(state, 0));
        assert_eq!(plain.is_goal(state).unwrap(), holds(x, y), "{x}, {y}\n{text}");
    }
    compare(&program, &states, &text);
}

fn braces<T: std::fmt::Debug>(members: &[T]) -> String {
    format!("{{{}}}", format!("{members:?}").trim_matches(['[', ']']))
}

#[test]
fn sets_of_every_size_have_their_members() {
    let mut rng = Rng::with_seed(1);
    let mut pairs = Vec::from_iter((-32..32).flat_map(|x| (0..VALUES).map(move |y| (x, y))));
    for len in [0, 1, 7, 8, 9, 15, 16, 17, 100, 1024, 1025] {
        rng.shuffle(&mut pairs);
        let pairs = &pairs[..len];
        check("", &format!("(x, y) in {}", braces(pairs)), |x, y| pairs.contains(&(x, y)));
        let numbers = Vec::from_iter(pairs.iter().map(|(x, y)| x * VALUES + y));
        let goal = format!("x * {VALUES} + y not in {}", braces(&numbers));
        check("", &goal, |x, y| !pairs.contains(&(x, y)));
    }
}

#[test]
fn a_set_may_be_chosen_by_the_state() {
    let mut rng = Rng::with_seed(2);
    let sets = Vec::from_iter((0..VALUES as usize).map(|len| rng.choose_multiple(-32..32, len)));
    let list = Vec::from_iter(sets.iter().map(|set| braces(set))).join(", ");
    check(&format!("const sets = [{list}]"), "x in sets[y]", |x, y| sets[y as usize].contains(&x));
}

#[test]
fn a_large_set_is_not_scanned() {
    let text = "const squares = {i * i for i in 0..50000}\nstate x: 0..9 = 3\ngoal x in squares";
    let program = model(text, &[]).program;
    let mut interpreter = Interpreter::new(&program, &program.start);
    assert!(!interpreter.accepts(program.goal.as_ref().unwrap()).unwrap());
    assert!(interpreter.steps < 300, "{}", interpreter.steps);
}
