//! Models that would take for ever, or overflow the stack. Each test's thread has a small one.

use fewest::{Cancel, Limits, Reason};

use super::{census, model, refusal, solve};
use crate::limits::{DEEPEST_NESTING, LARGEST_STATE, MAX_MOVES};
use crate::runtime_error::RuntimeError;

const COUNTER: &str = "state x: 0..=9 = 0\n";

/// `first`, and then lines in which `@` is the line's number and `$` the one before.
fn ladder(first: &str, line: &str, count: usize) -> String {
    let lines =
        (1..=count).map(|at| line.replace('@', &at.to_string()).replace('$', &(at - 1).to_string()) + "\n");
    format!("{first}\n{}", String::from_iter(lines))
}

#[track_caller]
fn assert_refused(text: &str, want: &str) {
    let message = refusal(&format!("{COUNTER}{text}\ngoal x == 7"), &[]);
    assert!(message.contains(want) && message.len() < 2000, "{message}");
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |open: &str, middle: &str, close: &str| {
        format!("{}{middle}{}", open.repeat(20_000), close.repeat(20_000))
    };
    for expression in [
        nest("(", "1", ")"),
        nest("[", "1", "]"),
        nest("abs(", "1", ")"),
        nest("x[", "1", "]"),
        nest("-", "1", ""),
        nest("not ", "true", ""),
        nest("1 if true else ", "1", ""),
        nest("", "1", " < 1"),
        format!("sum(1 {})", nest("for i in 0..1 ", "", "")),
        format!("sum(1 for {} in [])", nest("(", "i", ")")),
    ] {
        assert_refused(&format!("const c = {expression}"), "levels deep");
    }
    assert_refused(&format!("move m {{ {} }}", nest("if true { ", "", "}")), "levels deep");
    assert_refused(&format!("move m {{ {} }}", nest("if true { } else ", "{ }", "")), "levels deep");
    assert_refused(&format!("move m({}) {{ }}", nest("_ in [1], ", "", "")), "levels deep");
    assert_refused(&format!("state a[{}]: bool = true", nest("0..1, ", "", "")), "dimensions");
    for body in ["f$(v)", "sum(f$(v) for i in 0..1)", "[f$(v) for i in 0..1][0]", "1 if v > 0 else f$(v)"] {
        assert_refused(
            &(ladder("def f0(v) = v", &format!("def f@(v) = {body}"), 5000) + "forbid f5000(x) > 0"),
            "levels deep",
        );
    }
    let blocks = format!("def p@() {{ {}p$(){} }}", "if x == 0 { ".repeat(90), "}".repeat(90));
    assert_refused(&(ladder("def p0() { }", &blocks, 50) + "move m { p50() }"), "levels deep");
    assert_refused(&format!("move m {{ {} }}", nest("if x == 1 { return }\n", "", "")), "levels deep");
    assert_refused(&ladder("const c0 = 1", "const c@ = [c$]", 5000), "more than 256 parts");
}

#[test]
fn the_deepest_models_allowed_run() {
    let depth = DEEPEST_NESTING - 4;
    let calls = ladder("def f0(v) = v", "def f@(v) = sum(f$(v) for i in 0..x + 1)", 90);
    let blocks = format!("{}x = {}{}", "while x == 0 { ".repeat(depth), "f90(1)", "}".repeat(depth));
    let brackets = format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let text = format!("{COUNTER}{calls}move m {{ {blocks} }}\ngoal x == {brackets}");
    let model = model(&text, &[]);
    assert_eq!(solve(&model).cost, Some(1));
    assert!(super::twins::compare(&model.program, &[vec![0], vec![1]], "deep")[0] > 0);
}

#[test]
fn long_chains_are_not_deep() {
    let (sum, either) = (" + x".repeat(30_000), " or x < 0".repeat(30_000));
    assert_eq!(
        solve(&model(&format!("{COUNTER}move m {{ x = 1{sum} }}\ngoal x == 1{either}"), &[])).cost,
        Some(1)
    );
}

#[test]
fn explosions_are_refused() {
    assert_refused(
        &(ladder("def f0(v) = v", "def f@(v) = f$(v) + f$(v)", 60) + "forbid f60(x) > 0"),
        "too large",
    );
    assert_refused(&ladder("const c0 = 1", "const c@ = (c$, c$)", 60), "more than 256 parts");
    assert_refused(
        &(ladder("def p0() { }", "def p@() { p$(); p$() }", 60) + "move m { p60() }"),
        "too large",
    );
    assert_refused(&ladder("const c0 = [1]", "const c@ = c$ + c$", 60), "too large");
    assert_refused("const c = [0] * 1000000000000", "too large");
    assert_refused("const c = reversed(0..1000000000000)", "too large");
    assert_refused("const c = [i for i in 0..1000000000000]", "too large");
    assert_refused("move m(a in 0..1000000000000, b in 0..0) { }", "too large");
    assert_refused("move m(a in 0..1000000000, b in 0..1000000000) { }", "too many moves");
    assert_refused("state a[0..100000000000]: bool = false", "state is too large");
    assert_refused("state a[0..4294967296, 0..4294967296, 0..0]: 1..2 = 1", "state is too large");
    assert_refused("state a: -9223372036854775807..9223372036854775807 = 0", "overflows");
}

#[test]
fn endless_work_is_stopped() {
    assert_refused(&(ladder("const c0 = 1", "const c@ = [c$, c$]", 60) + "const total = sum(c60)"), "steps");
    assert_refused("move m(i in 0..1000) { for a in 0..1000 { for b in 0..1000 { } } }", "steps");
}

#[test]
fn the_largest_models_allowed_run() {
    let widest = format!(
        "state on[0..{LARGEST_STATE}]: bool = false\nmove m(i in [0, len(on) - 1]) {{ on[i] = true }}"
    );
    assert_eq!(census(&model(&widest, &[]), None).states(), 4);
    let busiest = format!("{COUNTER}move m(i in 0..{MAX_MOVES}) {{ require x == 0; x = i % 10 }}");
    assert_eq!(census(&model(&busiest, &[]), None).states(), 10);
}

#[test]
fn a_model_too_large_to_unroll_is_interpreted() {
    let model = model(
        &format!("{COUNTER}move m {{ x = (1{}) % 10; cost 2 }}\ngoal x == 3", " + x".repeat(30_001)),
        &[],
    );
    assert!(model.unrolled.is_none());
    assert_eq!(solve(&model).cost, Some(6));
}

#[test]
fn slow_moves_give_up_soon_after_the_search_is_cancelled() {
    let model = model(&format!("{COUNTER}move m {{ for i in 0..10000000 {{ }} }}"), &[]);
    let (executor, cancel) = (super::twins::fixed(&model.program, None), Cancel::new());
    cancel.cancel();
    let expand = || executor.moves(&model.program.start, |_, _, _| {});
    Limits::new(None, &cancel).scope(|| {
        assert!(expand().is_ok(), "a path that has been found can still be replayed");
        assert!(matches!((0..10).try_for_each(|_| expand()), Err(RuntimeError::Stopped(Reason::Cancelled))));
    });
    assert!(expand().is_ok());
}
