//! What the unroller learns from `require`, and the loops that it unrolls only once.

use fastrand::Rng;

use super::model;
use super::twins::{compare_bytecode, fixed, random_state};
use crate::bytecode::Bytecode;
use crate::model::Model;
use crate::unroll::Test;

const PRELUDE: &str = "state x: -4..=12 = 0\nstate y: 0..9 = 0\nstate a[0..12]: 0..3 = 0\n\
                       def load(k) = sum(a[i] * ((i + k) % 3) for i in 0..12)\n\
                       def near(k) = sum(sum(a[i] + 1 for j in k..x // 2) for i in 0..4)\n";

/// A move that bounds a variable, loops over a range that depends on it, and calls each `def` several times.
fn random_move(rng: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let bound = format!(
        "require {} {} {} {} {}",
        pick(&["-9", "0", "3", "y"]),
        pick(&["<", "<="]),
        pick(&["x + d", "x - 2", "x", "x + y"]),
        pick(&["<", "<=", "=="]),
        pick(&["5", "9", "y", "y + d"]),
    );
    let guarded = pick(&["@", "@", "@", "if a[0] > 0 { @ }", "for r in 0..y - 4 { @ }", "x = y; @"]);
    let range = pick(&["min(x, x + d)..max(x, x + d) + 2", "0..x", "x..y", "x + d..7"]);
    let body = pick(&["n += load(k)", "n += a[k]", "n += k * near(2)", "a[1] = k % 3; n += load(1)"]);
    let between = pick(&["", "a[3] = 2", "if y > 3 { n += load(1) }", "require x < 6", "n += near(2)"]);
    format!(
        "move m(d in -2..=2) {{\nlet n = load(1) + near(2) * (d % 2)\n{}\nfor k in {range} {{ {body} }}\n{between}\n\
         for i in 0..12 {{ n += (i + y) % 2 + a[i] }}\ny = (n + load(1) + near(2)) % 9\nx += d\n}}",
        guarded.replace('@', &bound)
    )
}

#[test]
fn facts_and_memoised_loops_change_no_result() {
    let (rng, mut compared) = (&mut Rng::with_seed(1), 0);
    for _ in 0..super::seeds() / 2 {
        let text = format!("{PRELUDE}{}", random_move(rng));
        let Model { program, unrolled, .. } = &model(&text, &[]);
        // Machine code would take far longer to make.
        if let Some(code) = Bytecode::new(program, unrolled.as_ref().unwrap()) {
            let states = Vec::from_iter((0..40).map(|_| random_state(program, rng)));
            compared += compare_bytecode(&code, &fixed(program, None), &states, &text);
        }
    }
    assert!(compared as u64 > 4 * super::seeds(), "{compared} states");
}

#[test]
fn a_require_removes_the_loops_and_the_checks_that_it_bounds() {
    for (require, is_plain) in [("require 0 <= x + d < 6 and 0 <= x < 6", true), ("", false)] {
        let text = format!(
            "{PRELUDE}move m(d in [-3, 3]) {{\n{require}\nrequire all(a[k] == 0 for k in x..x + 2)\nx += d\n}}"
        );
        let unrolled = model(&text, &[]).unrolled.unwrap();
        let mut tests = unrolled.moves.iter().flat_map(|mv| mv.all_tests());
        assert_eq!(unrolled.graph.loops.is_empty(), is_plain);
        assert_eq!(tests.all(|test| matches!(test, Test::Require(_))), is_plain);
    }
}
