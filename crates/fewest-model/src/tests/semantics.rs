//! What each part of the language means, by both ways of making moves.

use fewest::Algorithm;

use super::twins::compare;
use super::{census, model, solve};

const PRELUDE: &str = r#"
enum Way { up, down, left }
const grid = ["ab", "cde"]
const none = []
state x: -9..=9 = -7
state a[1..=3]: 0..=9 = [4, 5, 6]
state g[Way, bool]: 0..=9 = [[0, 1], [2, 3], [4, 5]]
state s: set of 'a'..='d' = {'d', 'b'}
state done: bool = false
def twice(x) = 2 * x
def first(list) = list[0]
def rotate(old) {
    for i in 1..=3 { a[i] = old[i % 3 + 1] }
}
def climb(to) {
    while true {
        for _ in 0..2 {
            if x == to { return }
            x += 1
        }
    }
    x = 0
}
"#;

/// Runs statements as the only move, and gives its name and the state after it.
#[track_caller]
fn after(body: &str) -> (String, String) {
    let text = format!("{PRELUDE}move m {{\n{body}\ndone = true\n}}\ngoal done");
    let model = model(&text, &[]);
    assert_eq!(compare(&model.program, std::slice::from_ref(&model.program.start), &text), [4, 0], "{body}");
    let mut found = solve(&model);
    (found.moves.remove(0), found.end.replace("   ", "  "))
}

#[test]
fn expressions_have_these_values() {
    for (expression, want) in [
        ("x // 2, x % 5, 7 // -2, 7 % -2, x // -2, x % -2, x // -1", "-4 3 -4 -1 3 -1 7"),
        ("1 + 2 * 3 - 4, -x * 2, 10 - 3 - 2, 100 // 10 // 3, 1_000", "3 14 5 3 1000"),
        ("x & 0xF, x | 0b10, x ^ 1, ~x, x << 2, x >> 1, x >> 99, 0 << 99", "9 -5 -8 6 -28 -4 -1 0"),
        (
            "1 | 6 ^ 3 & 1 << 1 + 0, 1 << 2 & 12 ^ 1 | 2, x & 1 == 1, 0..1 << 1, -1 << 63 < 0",
            "5 7 true [0 1] true",
        ),
        ("-9 < x <= -7 < 0, 1 < 2 < 2, x > 0 > 1 // 0, not x == 1", "true false false true"),
        ("true or 1 // 0 == 0, false and a[9] == 0, true or false and false", "true false true"),
        ("1 if x > 0 else 2 if x > -8 else 3, (1, 2) if done else (x, 4)", "2 -7 4"),
        (
            "0..2 + 1, 0..=2, 3..1, len(3..1), x in -7..-6, x in -9..-7, up..=down",
            "[0 1 2] [0 1 2] [] 0 true false [up down]",
        ),
        (
            "'a', 'a' + 0, grid[1][2], grid[1, 0], len(grid[1]), grid[0], 'd' in grid[1], ' '",
            "a 97 e c 3 ab true 32",
        ),
        (
            "a[1], a, g[down], g[left, true], g[left][false], len(g), a == [4, 5, 6], a == 4..7",
            "4 [4 5 6] [2 3] 5 4 3 true true",
        ),
        (
            "sum(g), min(a), max(x, 1, 0), abs(x), sum(none), max(Way), any(), all()",
            "15 4 1 7 0 left false true",
        ),
        ("sum(i * j for i in a for j in 0..i if j > 3), len(v for v in a if v != 5)", "74 2"),
        ("any(a[i] == 4 for i in 1..9), all(a[i] < 6 for i in 1..9)", "true false"),
        (
            "s, len(s), 'b' in s, 'z' in s, 'a' not in s, max(s), s == {'b', 'd'}, s == {}",
            "{b d} 2 true false true d true false",
        ),
        ("{3, 1, 3}, len({x, -7, 1}), sum({x, x}), (1, 2) in {(1, 2), (0, 0)}", "{1 3} 2 -7 true"),
        (
            "[i * i for i in 0..5 if i != 2], [[j for j in 0..i] for i in 0..3], [a[i] + 1 for i in 1..3]",
            "[0 1 9 16] [[] [0] [0 1]] [5 6]",
        ),
        (
            "(x, 1) + (1, 2), (1, 2) - (x, 1), 2 * (x, 1), -(x, 1), (x, 5) % 3, abs((x, 1))",
            "-6 3 8 1 -14 2 7 -1 2 2 7 1",
        ),
        (
            "grid[(1, 2)], g[(down, true)], (x, 1) < (x, 2), (x, up) >= (x, down), (1, x) in (0..2, 0..2)",
            "e 3 true false false",
        ),
        (
            "find(grid, 'd'), find(grid, \"eb\"), find(a, 5), find(g, 3), find_all(grid, 'b'..='c')",
            "1 1 0 1 2 down true {0 1 1 0}",
        ),
        (
            "cells(1..3, bool), len(cells(g)), (0, 2) in cells(grid), len(cells(grid))",
            "[1 false 1 true 2 false 2 true] 6 false 5",
        ),
        (
            "a[2..], a[:3], a[1..=1], grid[1][1:], g[down..], (0..9)[2..4], a[3..2]",
            "[5 6] [4 5] [4] de [[2 3] [4 5]] [2 3] []",
        ),
        (
            "reversed(a), reversed(grid[1]), a + [x], grid[0] + \"!\", [max(s), 'z']",
            "[6 5 4] edc [4 5 6 -7] ab! dz",
        ),
        (
            "sorted([3, x, 1]), sorted(s), sorted(-v for v in 1..3), sorted([\"b\", \"ab\", \"a\"])",
            "[-7 1 3] bd [-2 -1] [a ab b]",
        ),
        (
            "{\"b\", \"a\", \"b\"}, sorted(s) in {\"bd\"}, \"b\" in {\"bd\"}, len({a, [4, 5, 6]})",
            "{a b} true false 1",
        ),
        ("twice(twice(x)), first(grid), first([true]), first((x, 1))", "-28 ab true -7"),
        (
            "(x, 1) == (-7, 1), (x, 1) in none, [x, 1][a[1] - 3], [10, 20, 30][left], up < left",
            "true false 1 30 true",
        ),
        (
            "sum(p + q for p, q in none), [[x, 1], [2, 3]][a[1] - 4], grid == [grid[0], grid[0]]",
            "0 [-7 1] false",
        ),
    ] {
        assert_eq!(after(&format!("let v = {expression}\nlabel \"{{v}}\"")).0, want, "{expression}");
    }
}

#[test]
fn statements_have_these_effects() {
    for (body, want) in [
        ("x = 4; a[1] = x + 1; a[1] += 2; a[2] -= 5", "x=4  a=[7 0 6]"),
        ("a[1], a[2], a[3] = a[3], a[1], a[2]", "a=[6 4 5]"),
        ("x, a[x] = 2, 9", "x=2  a=[4 9 6]"),
        ("let p, q = 1, 2\np, q = q, p\nx = 5 * p - q", "x=9"),
        ("let old = a\nfor i in 1..=3 { a[i] = old[i % 3 + 1] }", "a=[5 6 4]"),
        ("for v in a { a[3] = 0; x += v }", "x=8"),
        ("let n = 3\nfor i in 0..n { n = 0; x += 1 }", "x=-4"),
        ("a[1] *= 2; a[2] //= 2; a[3] %= 4", "a=[8 2 2]"),
        ("a[1] |= 1; a[2] &= 3; a[3] ^= 5; x >>= 2; x <<= 1", "x=-4  a=[5 1 3]"),
        ("a[2..] = a[..3]", "a=[4 4 5]"),
        ("a[..x + 10] = 0; g[up, ..] = reversed(g[left])", "a=[0 0 6]  g=[[5 4] [2 3] [4 5]]"),
        ("let rows = g[..left]\ng = 0\nx = rows[1][true]", "x=3"),
        (
            "g[(down, true)] = 9; let p = (1, 2); p += p; p *= 2; x = p[1]",
            "x=8  a=[4 5 6]  g=[[0 1] [2 9] [4 5]]",
        ),
        ("g = [1, x + 9] * 3", "g=[[1 2] [1 2] [1 2]]"),
        (
            "g = [9 if c == (down, true) else g[c] for c in cells(g)]; a = [7] * 3 + [1] * -1",
            "a=[7 7 7]  g=[[0 1] [2 9] [4 5]]",
        ),
        ("rotate(a)", "a=[5 6 4]"),
        ("for i in 0..2 { climb(i); x -= 3 }", "x=-2"),
        ("for v in a { if v == 5 { continue }; x += v }", "x=3"),
        ("for v in a { for w in a { if w == 5 { break }; x += 1 }; if v == 5 { break }; x += 2 }", "x=-3"),
        ("while 8 // (x + 5) != 0 { x += 1; if x == -5 { break } }", "x=-5"),
        ("done = true; if x < 0 { return }; x = 0", "x=-7"),
        ("a = 0", "a=[0 0 0]"),
        ("a = [x + 9, 1, a[1]]", "a=[2 1 4]"),
        ("g[up], g[left] = g[left], g[up]", "g=[[4 5] [2 3] [0 1]]"),
        ("s.add('a'); s.remove('b'); s.remove('c'); s.remove(1000)", "s={a d}"),
        ("let old = s\ns = {}\nfor c in old { s.add(c - 1) }", "s={a c}"),
        ("if x > 0 { x = 1 } else if x > -8 { x = 2 }\nelse { x = 3 }", "x=2"),
        ("while x < 3 { x += 4 }", "x=5"),
        ("let n = 0\nwhile n < 1000000 { n += 1 }\nx = n // 500000", "x=2"),
        ("let y = 1\nif true { let y = 2 }\nx = y", "x=1"),
        ("for (p, (q, _, _)) in [(1, (2, 0, 0)), (3, (4, 0, 0))] { x += p * q }", "x=7"),
        ("let cost = 2\ncost += 1\nlet max, label, goal = 4, 1, 0\nlabel = 2\nx = cost + max + label", "x=9"),
    ] {
        let end = after(body).1;
        assert!(end.contains(want), "{body}: {end}");
    }
}

#[test]
fn moves_have_these_names() {
    let name = |declaration: &str| {
        solve(&model(&format!("enum E {{ one, two }}\nstate x: 0..=5 = 0\n{declaration}\ngoal x > 0"), &[]))
            .moves
            .remove(0)
    };
    assert_eq!(
        name("move go(e in E, (p, q) in [(0, -1)], b in bool) { require e == two and b; x = 1 }"),
        "go two 0 -1 true"
    );
    assert_eq!(name(r#"move go { label "from {x}"; x = 3; label "{{{x + 1}}} \"q\" \\" }"#), r#"{4} "q" \"#);
    assert_eq!(
        name(
            r#"move go(i in 0..2, j in [k + i for k in i..2]) { require j == 2; x = 1; if x == 0 { label "no" } }"#
        ),
        "go 1 2"
    );
    assert_eq!(name(r#"move go { x = 1; label "{0..1000000000000}" }"#).len(), crate::limits::LONGEST_LABEL);
}

#[test]
fn the_costs_pick_the_search() {
    for (cost, want, farthest) in [
        ("", Algorithm::Bfs, 9),
        ("cost 5; cost d - d + 1", Algorithm::Bfs, 9),
        ("cost x % 2", Algorithm::ZeroOneBfs, 4),
        ("if x == 3 { cost 0 }", Algorithm::ZeroOneBfs, 8),
        ("cost x", Algorithm::Dijkstra, 36),
    ] {
        let found = census(
            &model(
                &format!("state x: 0..=9 = 0\nmove up(d in [1]) {{ require x < 9; {cost}; x += d }}"),
                &[],
            ),
            None,
        );
        assert_eq!(
            (found.stats.unwrap().algorithm, found.layers.last().unwrap().0),
            (want, farthest),
            "{cost}"
        );
    }
}

#[test]
fn forbids_and_goals_add_up() {
    let text = "state x: 0..=9 = 2\nforbid x == 2\nmove up(d in 1..=2) { require x + d <= 9; x += d }\nforbid x == 4\n\
                goal x == 9 // (x - 1)\ngoal x == 7\nmove never(i in 0..0, j in i..9) { let k = i; k = j; x = k }";
    assert_eq!(solve(&model(text, &[])).moves, ["up 1", "up 2", "up 2"]);
}

#[test]
fn a_def_sees_the_names_from_before_it() {
    let text = "const k = 3\ndef f(v) = max(v, k)\nstate max: 0..=9 = 0\nmove m(k in [7]) { max = f(1) }\ngoal max == 3";
    assert_eq!(solve(&model(text, &[])).cost, Some(1));
}

#[test]
fn settings_replace_parameters_and_the_fingerprint_follows() {
    let text = "param a = 1 // 0\nparam b = 0\nstate x: 0..=99 = 0\nmove up { x += 1 }\ngoal x == a + b";
    assert_eq!(solve(&model(text, &["b = a * len([1, 2])", "a=3"])).cost, Some(9));
    let print = |text, settings: &[&str]| model(text, settings).source.fingerprint();
    assert_eq!(print(text, &["a=1", "b=2"]), print(text, &["b=2", "a=1"]));
    assert_ne!(print(text, &["a=1", "b=2"]), print(text, &["a=2", "b=1"]));
    assert_ne!(print(text, &["a=1"]), print(&text.replace("99", "98"), &["a=1"]));
}

#[test]
fn each_choice_is_a_start_and_the_nearest_counts() {
    let text = "state x: 0..=20 = 19\nstart(i in 0..8) { require i != 6; x -= 19 - i // 2 * 4 }\nstart { x = 1 }\n\
                state late: 1..9 = 5\nmove up { require x < 20; x += 1 }\ngoal x == 11 and late == 5";
    let model = model(text, &[]);
    assert_eq!((solve(&model).cost, &census(&model, None).layers[..2]), (Some(3), &[(0, 5), (1, 4)][..]));
}

#[test]
fn no_new_word_is_reserved() {
    let words = "draw colour color apart key start break continue return sorted reversed find find_all cells";
    for word in words.split(' ') {
        for text in [
            "state @: 0..9 = 0\nmove m { @ = 1; @ += 1 }\ngoal @ == 2",
            "state @[0..1]: bool = false\nmove m { @[0] = true }\ngoal @[0]",
            "def @(v) = v + 1\nstate x: 0..9 = 0\nmove @ { x = @(x) }\ngoal x == 1",
            "enum E { one, @ }\nstate e: E = one\nmove m { e = @ }\ngoal e == @",
            "param @ = 1\nstate x: 0..9 = 0\nmove m(k in [@]) { let @ = k; @, x = 0, @ }\ngoal x == @",
        ] {
            assert_eq!(solve(&model(&text.replace('@', word), &[])).cost, Some(1), "{word}: {text}");
        }
    }
}

#[test]
fn a_row_of_characters_is_shown_as_a_word() {
    let program =
        model("state w[0..3]: 'a'..='z' = \"cat\"\nstate g[0..2, 0..2]: ' '..='#' = [\"##\", \" #\"]", &[])
            .program;
    assert_eq!(program.layout.state_text(&program.start), "w=cat  g=[## \" #\"]");
}

#[test]
fn the_layout_lists_each_variable() {
    let model = model(PRELUDE, &[]);
    let variables = model.program.layout.variables.iter().map(|variable| {
        let values =
            Vec::from_iter((0..variable.cells()).map(|cell| variable.get(&model.program.start, cell)));
        (&*variable.name, Vec::from_iter(variable.axes.iter().map(|axis| axis.count)), values)
    });
    let want = [
        ("x", vec![], vec![-7]),
        ("a", vec![3], vec![4, 5, 6]),
        ("g", vec![3, 2], vec![0, 1, 2, 3, 4, 5]),
        ("s", vec![4], vec![0, 1, 0, 1]),
        ("done", vec![], vec![0]),
    ];
    assert_eq!(Vec::from_iter(variables), want);
    assert_eq!(model.program.layout.bits(), 5 + 3 * 4 + 6 * 4 + 4 + 1);
}
