//! The error messages for bad models.

use fastrand::Rng;

use super::twins::compare;
use super::{load, model, refusal};
use crate::executor::Executor;
use crate::runtime_error::{During, RuntimeError};

const COUNTER: &str = "state x: 0..=9 = 0\n";

#[test]
fn a_message_has_the_line_a_caret_and_a_suggestion() {
    let message = refusal("state level: 0..=9 = 0\nmove up { levle += 1 }\ngoal level == 3", &[]);
    let want = "\
test.moves, line 2: nothing called `levle` is declared before this
  |
2 | move up { levle += 1 }
  |           ^^^^^
  |
  = help: did you mean `level`?";
    assert_eq!(message, want);
}

#[test]
fn a_runtime_error_has_the_values_and_the_moves_that_led_there() {
    let message = refusal("state a[1..=2]: 0..=9 = 0\nmove up(d in [4]) { a[2] += d }\ngoal a[1] == 7", &[]);
    let want = "\
test.moves, line 2: `a[2]` would be 12, which is outside its type 0..=9
  |
2 | move up(d in [4]) { a[2] += d }
  |                     ^^^^^^^^^
  |
  = note: the move `up 4` is made in the state a=[0 8]
  = note: these moves lead there: up 4, up 4";
    assert_eq!(message, want);
}

#[test]
fn a_runtime_error_is_the_same_deep_in_a_compiled_search() {
    let message = refusal("state n: 0..=200000 = 0\nmove up { n += 1 }\ngoal n < 0", &[]);
    assert!(
        message.contains("`n` would be 200001") && message.contains("200000 moves lead there: up, up"),
        "{message}"
    );
}

#[test]
fn each_error_is_named() {
    for (line, wants) in [
        ("move m { x = 1", &["line 2", "never closed"][..]),
        ("move m { x = (1] }", &["does not match `(`", "opened here"]),
        ("move m { x = 4 / 2 }", &["`//` divides"]),
        ("move m(i in range(3)) { x = i }", &["a range is `a..b`"]),
        ("state s: set of 0..3 = set()", &["a set is `{}`"]),
        ("const d = {1: 2}", &["no dictionaries"]),
        ("move m { y = 1 }", &["as a local with `let`"]),
        ("move m { x = 1.5 }", &["numbers are whole"]),
        ("move m { x = 99999999999999999999 }", &["larger than"]),
        ("move m { if x = 1 { } }", &["`==` compares"]),
        ("move m { requier x > 1 }", &["did you mean `require`?"]),
        ("move m { x == 1 }", &["not a statement"]),
        ("move m { label \"{x\" }", &["no partner"]),
        ("move m { label \"{y}\" }", &["nothing called `y`"]),
        ("stat y: bool = true", &["did you mean `state`?"]),
        ("state y = 0", &["NAME: TYPE = START"]),
        ("state y: int = 0", &["such as `0..=9`"]),
        ("state y: 3..3 = 3", &["no values"]),
        ("state y: 0..3 = 3", &["`y` would be 3"]),
        ("state y[0..3]: bool = [true]", &["length of 1, where 3"]),
        ("state y[0..2, 0..2]: 0..3 = [1, 2]", &["a list for each dimension"]),
        ("state y: set of 0..3 = {3}", &["`y` cannot hold 3"]),
        ("state y: 0..x = 0", &["known before the search"]),
        ("bound x > 1", &["expected a number, but found a bool"]),
        ("const in = 1", &["reserved"]),
        ("const x = 1", &["declared twice", "first here"]),
        ("const c = 'ab'", &["double quotes"]),
        ("const c = \"a\\b\"", &["backslash"]),
        ("const c = [1, true]", &["expected a number, but found a bool"]),
        ("const c = [1, 2][2]", &["index 2 is outside 0..=1"]),
        ("const c = 1\nmove m { c = 2 }", &["line 3", "cannot be changed"]),
        ("move m { }\nmove m { }", &["declared twice"]),
        ("move m(i in 0..2, i in 0..2) { }", &["declared twice"]),
        ("move m(i in 0..x) { }", &["known before the search"]),
        ("move m { x = true }", &["a bool is not a number"]),
        ("move m { require x }", &["a number is not a bool"]),
        ("move m { x, x = 1, 2, 3 }", &["expected 2 values"]),
        ("move m { x[0] = 1 }", &["a number takes no index"]),
        ("move m { x.add(1) }", &["`set of`"]),
        ("move m { let l = []; l = [1] }", &["expected an empty list"]),
        ("enum A { a }\nenum B { b }\nforbid a == b", &["a member of `A`, but found a member of `B`"]),
        ("def f(n) = f(n)", &["may not call itself"]),
        ("def f(n) = n + m", &["nothing called `m`"]),
        ("def f(n) = n + 1\nforbid f(true) > 0", &["line 2", "in this call"]),
        ("def f(n) = n\nforbid f(1, 2)", &["takes 1 argument"]),
        ("forbid x == \"a\"", &["single quotes"]),
        ("const t = [1, 2]\nmove hop { x = t[x] }", &["index 2", "`hop`", "x=2", "hop, hop"]),
        ("move m { x = 4 // x }", &["4 // 0 divides by zero", "that is the start"]),
        ("move m { x = (x + 2) * 9223372036854775807 }", &["2 * 9223372036854775807 overflows"]),
        ("move m { x = min(i for i in 0..x) }", &["no values"]),
        (
            "const m = -9223372036854775807 - 1\nstate a[m..m]: bool = true\nforbid a[m]\nmove k { }",
            &["is empty"],
        ),
        ("move m { x = 1 << x + 63 }", &["1 << 63 overflows"]),
        ("move m { x = 1 >> x - 1 }", &["1 >> -1 shifts by a negative distance"]),
        ("forbid (x > 1) & (x < 3)", &["for bools, write `and`"]),
        ("forbid x > 1 && x < 3", &["write `and`"]),
        ("move m { x = 0b12 }", &["neither a number nor a name"]),
        ("start(i in 0..3) { require i > 5 }", &["there is no start, since `i > 5` is false"]),
        ("start(i in 0..0) { }", &["there is no start", "nothing to choose"]),
        ("start(i in 0..11) { x = i }", &["`x` would be 10"]),
        ("start { cost 2 }", &["cannot have a `cost`"]),
        ("start x = 3", &["write `start(i in 0..3) { x = i }`"]),
        ("start(i in 0..70000) { }", &["too many starts"]),
        ("const c = reversed(\"abc\"[..9999999999])", &["cannot begin or end at 9999999999"]),
        ("const c = \"abc\".find('b')", &["only a set has methods"]),
        ("const c = [0] * x", &["known before the search"]),
        ("move hop { }\nmove m { hop() }", &["a move cannot be called"]),
        ("move m { break }", &["`break` is not inside a loop"]),
        ("def p() { continue }\nmove m { while x < 3 { p() } }", &["not inside a loop", "in this call"]),
        ("def p() { return 1 }", &["`return` takes no value"]),
        ("def p() { p() }", &["may not call itself"]),
        ("def p(n) { n = 1 }\nmove m { p(x) }", &["`n` cannot be changed"]),
        ("def p() { }\nforbid p()", &["`p` is a procedure, and has no value"]),
        ("def f() = 1\nmove m { f() }", &["`f` is not a procedure"]),
        ("def f(n): n", &["expected `=` or `{`"]),
        ("const c = \"abc\"[:-1]", &["cannot begin or end at -1, which is outside 0..=3"]),
        ("const c = \"abc\"[::-1]", &["no step", "reversed"]),
        ("const c = [\"ab\"][0..1, 0]", &["must be the last index"]),
        ("const c = [1] + 1", &["`+` joins two lists"]),
        ("const c = {0..2}", &["or a tuple or a list of them, but found a range"]),
        ("const w = [\"a\", \"bc\"]\nforbid sorted(w[x]) == \"a\"", &["length of this must be known"]),
        ("state a[0..3]: 0..3 = 0\nmove m { a[x..] = [1, 2] }", &["length of 2, where 3"]),
        ("move m { cost x - 1 }", &["the cost is -1"]),
        ("move spin { while x == 0 { } }", &["1000000 rounds", "`spin`"]),
        (
            "move m { x = 1 }\ngoal 1 // (1 - x) == 5",
            &["line 3", "the goal is tested in the state x=1", "there: m"],
        ),
    ] {
        let message = refusal(&format!("{COUNTER}{line}\ngoal x == 7"), &[]);
        assert!(
            wants.iter().all(|want| message.contains(want)) && message.contains('^'),
            "{line}\n{message}"
        );
    }
    assert!(refusal(COUNTER, &[]).contains("no `goal`"));
}

#[test]
fn the_greatest_bound_counts_and_one_too_high_is_named() {
    let model =
        model("state bound: 0..=9 = 0\nbound 3 - bound\nbound (bound - 5)\nbound -9 // (9 - bound)", &[]);
    for compiles in [false, true] {
        let executor = Executor::new(&model.program, model.unrolled.as_ref());
        _ = compiles && executor.tiers.specialise();
        assert_eq!([0, 4, 7].map(|state| executor.bound(&[state]).unwrap()), [3, 0, 2]);
        assert!(executor.check_bound(&[7], 2).is_ok());
        for (state, want) in [
            (0, "line 2: this bound is 3 where a goal can be reached for 1"),
            (7, "line 3: this bound is 2 where"),
            (9, "line 4: -9 // 0 divides by zero"),
        ] {
            let Err(RuntimeError::Rules { diagnostic, during: During::Bound, .. }) =
                executor.check_bound(&[state], 1)
            else {
                panic!("{state} passed")
            };
            assert!(model.source.report(&diagnostic, &[]).to_string().contains(want), "{diagnostic:?}");
        }
    }
}

#[test]
fn a_bad_setting_is_named() {
    let text = "param disks = 3\nconst pegs = 3\nstate x: 0..=disks = 0\ngoal x == 0";
    for (settings, want) in [
        (&["disk=3"][..], "did you mean `disks`?"),
        (&["pegs=4"], "it has `disks`"),
        (&["disks"], "NAME=VALUE"),
        (&[""], "NAME=VALUE"),
        (&["disks="], "--set: expected a value"),
        (&["disks=@"], "NAME=@FILE"),
        (&["disks=1,2"], "a list stands between"),
        (&["disks=1", "disks=2"], "set twice"),
        (&["disks=true"], "line 3: expected a number"),
    ] {
        let message = refusal(text, settings);
        assert!(message.contains(want), "{settings:?}\n{message}");
    }
}

#[test]
fn damaged_samples_are_refused_or_run_alike() {
    let seeds = super::seeds();
    let (mut rng, mut accepted) = (Rng::with_seed(3), 0);
    let samples =
        super::samples().map(|(_, text)| text.split_inclusive(|letter: char| !letter.is_alphanumeric()));
    let samples = Vec::from_iter(samples.map(Vec::from_iter));
    for _ in 0..10 * seeds {
        let mut pieces = samples[rng.usize(..samples.len())].clone();
        let (at, other) = (rng.usize(..pieces.len()), pieces[rng.usize(..pieces.len())]);
        pieces[at] = ["", other, other, other, "é\t", "[] ", "{} ", "\u{202e}"][rng.usize(..8)];
        let text = pieces.concat();
        match load(&text, &[]) {
            Ok(model) if rng.u8(..20) == 0 => {
                accepted += compare(&model.program, std::slice::from_ref(&model.program.start), &text)[0]
            }
            Ok(_) => {}
            Err(error) => assert!(format!("{error:#}").contains('^'), "{error:#}"),
        }
    }
    assert!(accepted > 0);
}
