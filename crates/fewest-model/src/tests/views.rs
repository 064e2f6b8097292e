//! Drawings, `--distinct`, and states as JSON.

use super::{model, refusal, solve};
use crate::model::Model;
use crate::program::Style;
use crate::source::Source;

const RULES: &str = "\
param map = [\"#..#\", \"##\"]
enum Way { up, down }
state x: 0..4 = 1
state way: Way = down

move go { require x < 3; x += 1 }
goal x == 3
";

fn drawn(lines: &str) -> Vec<String> {
    let program = model(&format!("{RULES}{lines}"), &[]).program;
    program.draw(&program.start).unwrap().unwrap()
}

#[test]
fn rows_are_strings_or_lists_of_characters() {
    for (lines, want) in [
        ("draw map", &["#..#", "##"][..]),
        ("draw []", &[]),
        ("draw [\"ab\" * (x + 1) + map[1] * 2] * 2", &["abab####", "abab####"]),
        ("draw [\"-\"] + [\"|\" + row[..x] + \"|\" for row in map]", &["-", "|#|", "|#|"]),
        ("draw [\"\", ['@' if i == x else map[0][i] for i in 0..4], ['0' + x]]", &["", "#@.#", "1"]),
        ("draw [['=' for _ in 0..x + r] for r in 0..3 if r != x]", &["=", "==="]),
        (
            "const c = 'é'\ndef row(r) = \"one\" if r == x else [\"ud\"[way], c]\ndraw [row(0), row(1)]",
            &["dé", "one"],
        ),
    ] {
        assert_eq!(drawn(lines), want, "{lines}");
    }
    assert!(model(RULES, &[]).program.draw(&[0]).is_none());
}

#[test]
fn a_large_map_is_drawn_and_adds_no_size() {
    let load = |text: String| {
        let mut source = Source::new("test.moves".into(), text);
        source.set("map=@file", Some((".".repeat(1000) + "\n").repeat(1000)));
        Model::new(source, usize::MAX).unwrap().program
    };
    let drawing = "draw [['@' if (r, c) == (999, x) else map[r][c] for c in 0..1000] for r in 0..len(map)]";
    let (plain, program) = (load(RULES.into()), load(format!("{RULES}{drawing}")));
    assert_eq!((program.size, program.slots), (plain.size, plain.slots));
    let rows = program.draw(&program.start).unwrap().unwrap();
    assert_eq!((rows.len(), &rows[999][..3], rows[0].len()), (1000, ".@.", 1000));
}

#[test]
fn a_drawing_that_fails_leaves_the_answer() {
    for (line, want) in
        [("draw [[map[1][x]]]", "the index 3 is outside"), ("draw [[x]]", "3 is not the code")]
    {
        let model = model(&format!("{RULES}{line}"), &[]);
        assert_eq!(solve(&model).cost, Some(2));
        assert!(model.program.draw(&[3]).unwrap().unwrap_err().0.cause.contains(want), "{line}");
    }
}

#[test]
fn a_drawing_leaves_both_fingerprints() {
    let of = |text: &str, settings: &[&str]| {
        let model = model(text, settings);
        (model.source.fingerprint(), model.program.rules_fingerprint, model.program.constants)
    };
    let paragraph =
        "# How it looks.\nconst wall = \"#\"\ndef row() = [\n  wall[0]]  # one\ndraw [row()]\napart wall\n";
    for text in [
        format!("{RULES}draw map\n"),
        format!("draw map\n{RULES}"),
        format!("{RULES}\n{paragraph}"),
        RULES.replace("\nmove", &format!("\n{paragraph}\nmove")),
        RULES.replace("\nmove", "\n  draw map\nmove"),
    ] {
        assert_eq!(of(&text, &[]), of(RULES, &[]), "{text}");
    }
    assert_eq!(of(&format!("{RULES}draw map"), &[]), of(RULES.trim_end(), &[]));
    // What the rules or a setting use too is part of the rules.
    let shared = |value, more| format!("const k = {value}\n{RULES}{more}\ndraw [['a' + k]]");
    assert_ne!(of(&shared(1, "goal x == k"), &[]).1, of(&shared(2, "goal x == k"), &[]).1);
    assert_ne!(of(&shared(1, ""), &["map=[k]"]).0, of(&shared(2, ""), &["map=[k]"]).0);
}

#[test]
fn characters_have_styles() {
    let lines = "draw map\ncolour \"ab\" = \"red\"\ncolor 'b' = \"#0A0b0c\"\napart 'b'..='c'\nkey map[0][0] = \"a wall\"";
    let styles = model(&format!("{RULES}{lines}"), &[]).program.views.styles;
    let want = [
        ('#', Style { key: Some("a wall".into()), ..Style::default() }),
        ('a', Style { colour: Some([0xd9, 0x3a, 0x32]), ..Style::default() }),
        ('b', Style { colour: Some([10, 11, 12]), is_apart: true, key: None }),
        ('c', Style { is_apart: true, ..Style::default() }),
    ];
    assert_eq!(Vec::from_iter(styles), want);
}

#[test]
fn mistakes_in_a_drawing_are_named() {
    for (lines, want) in [
        ("draw map[0]", "a list of rows"),
        ("draw [[x == 1]]", "expected a character, but found a bool"),
        ("draw [[\"#\"]]", "single quotes"),
        ("draw map\ndraw map", "declared twice"),
        ("apart 'o'", "no `draw` line"),
        ("draw map\ncolour 'o' = \"gren\"", "did you mean `green`?"),
        ("draw map\ncolour 'o' = \"#12345\"", "#rrggbb"),
        ("draw map\ncolour 'o' = red", "in double quotes"),
        ("draw map\ncolour up = \"red\"", "expected a character or a string"),
        ("draw map\ncolour 'a' + x = \"red\"", "known before the search"),
    ] {
        let message = refusal(&format!("{RULES}{lines}"), &[]);
        assert!(message.contains(want) && message.contains('^'), "{lines}\n{message}");
    }
}

#[test]
fn distinct_tells_values_apart() {
    let load = |expression| {
        let mut source = Source::new("test.moves".into(), RULES.into());
        source.set_distinct(expression);
        Model::new(source, usize::MAX)
    };
    for (expression, want) in
        [("(x, way)", 8), ("x // 2, 0", 2), ("(0..x, x..3)", 4), ("map[x % 2]", 2), ("{x, 3 - x}", 2)]
    {
        let model = load(expression).unwrap();
        let values = (0..8).map(|state| model.program.distinct(&[state]).unwrap().unwrap());
        assert_eq!(std::collections::BTreeSet::from_iter(values).len(), want, "{expression}");
        assert_eq!(model.source.fingerprint(), super::model(RULES, &[]).source.fingerprint());
    }
    let message = format!("{:#}", load("(y, x)").err().unwrap());
    assert!(message.starts_with("--distinct: nothing called `y`") && message.contains("(y, x)"), "{message}");
}

#[test]
fn a_state_is_an_object_of_its_variables() {
    let text = "enum Way { up, down }\nstate way: Way = down\nstate on[0..2, 0..1]: bool = true\n\
                state s: set of -1..3 = {2, -1}\nstate c[0..3]: ' '..='~' = \" \\\"a\"";
    let program = model(text, &[]).program;
    let want = r#"{"way":"down","on":[[true],[true]],"s":[-1,2],"c":[" ","\"","a"]}"#;
    assert_eq!(program.layout.state_json(&program.start), want);
}
