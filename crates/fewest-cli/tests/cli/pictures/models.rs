//! Models with a `draw` line.

use super::{Folder, svg, texts};
use crate::run::{Saved, feed, run};

const RULES: &str = "state x: 0..=3 = 0\nmove go { require x < 3; x += 1 }\ngoal x == 3\n";

fn drawn(lines: &str) -> String {
    format!("{RULES}{lines}")
}

/// The plain report, between its first line and its last.
fn printed(model: &str) -> Vec<String> {
    let out = feed("solve model -", model).out;
    out.lines().skip(1).take_while(|line| !line.starts_with("Searched")).map(String::from).collect()
}

#[test]
fn plain_output_has_the_rows_side_by_side() {
    let model = drawn(r#####"draw ["####", ['東' if i == x else '<' for i in 0..4]]"#####)
        .replace("x += 1", "x += 1; cost 2");
    let want = [
        "",
        "start           1: go, cost 2   2: go, cost 4   3: go, cost 6",
        "####            ####            ####            ####",
        "東<<<           <東<<           <<東<           <<<東",
        "",
    ];
    assert_eq!(printed(&model), want);
    let wide = printed(&drawn("draw [['.' for i in 0..38]]"));
    assert_eq!(Vec::from_iter(wide.iter().map(String::len)), [0, 46, 79, 0, 46, 79, 0]);
}

#[test]
fn a_drawing_that_fails_leaves_the_answer_and_says_why() {
    let model = drawn(r#"draw [["ab"[x]]]"#);
    let lines = printed(&model).join("\n");
    assert!(lines.contains("x=2\nThe drawing failed: ") && lines.contains("line 4"), "{lines}");
    let texts = texts(&svg("solve model -", &model, 0), "text");
    assert!(texts.iter().any(|text| text.starts_with("The drawing failed: ")) && texts.contains(&"x".into()));
}

#[test]
fn touching_cells_are_one_block_unless_kept_apart() {
    let letters = |styles: &str| {
        let model = format!(
            "state x: 0..2 = 0\nmove go {{ x = 1 }}\ngoal x == 0\ndraw [\"A.A<<\", \"AAA.A\"]\n{styles}"
        );
        let texts = texts(&svg("solve model -", &model, 0), "text");
        ["A", "<", "car"].map(|wanted| texts.iter().filter(|text| *text == wanted).count())
    };
    assert_eq!(letters(""), [2, 1, 0]);
    assert_eq!(letters("apart \"A<\""), [6, 2, 0]);
    // The key has a sample of the piece. Characters that look alike need no letters.
    assert_eq!(letters("key 'A' = \"car\"\ncolour 'A' = \"red\""), [3, 1, 1]);
    assert_eq!(letters("key \"A<\" = \"car\"\ncolour \"A<\" = \"red\""), [0, 0, 1]);
}

#[test]
fn a_named_colour_is_used_and_a_key_stays_text() {
    let model = drawn(
        "draw [['&' if i == x else '.' for i in 0..4]]\ncolour '&' = \"#123456\"\nkey '&' = \"<b>{{key}}\"",
    );
    let folder = Folder::new();
    assert_eq!(folder.feed("solve model - --svg @a.svg --html @a.html --png @a.png", &model).code, 0);
    let (svg, page) = (folder.read("a.svg"), folder.read("a.html"));
    assert!(svg.contains(r##"color="#123456""##) && texts(&svg, "text").contains(&"<b>{{key}}".into()));
    assert!(page.contains("&lt;b&gt;{{key}}") && !page.contains("<b>"));
}

#[test]
fn the_terminal_has_walls_that_change_and_rows_of_any_length() {
    let model = drawn("draw [['#' for i in 0..=x], ['B' if i == x else '.' for i in 0..4]]");
    let out = feed("solve model - --show --json", model).err;
    let want = "start      1: go      2: go      3: go\n██         ████       ██████     ████████\nB            B            B            B\n";
    assert!(out.ends_with(want), "{out}");
}

#[test]
fn a_wide_drawing_takes_one_column_for_a_cell() {
    let model = drawn("draw [['B' if i == 20 * x else '#' for i in 0..=60]]\ncolour '#' = \"#123456\"");
    let out = feed("solve model - --show --json", &model).err;
    assert!(out.ends_with(&format!("3: go\n{}B\n", "#".repeat(60))), "{out}");
    assert!(svg("solve model -", &model, 0).contains(r##"<path fill="#123456""##));
}

#[test]
fn a_long_route_on_a_large_drawing_is_sampled() {
    let model = "state x: 0..=3000 = 0\nmove go { require x < 3000; x += 1 }\ngoal x == 3000
        const water = ['~' for i in 0..3001]
        draw [['@' if i == x else '.' for i in 0..=3000] if y == 0 else water for y in 0..2]";
    let folder = Folder::new();
    let reply = folder.feed("solve model - --svg @a.svg --html @a.html", model);
    assert!(
        reply.out.contains("The drawings are too much to print") && reply.out.contains("3000  go  x=3000")
    );
    assert!(
        folder.read("a.html").contains("it changes only every 2 moves")
            && folder.read("a.html").len() < 100_000
    );
    assert!(texts(&folder.read("a.svg"), "text").contains(&"~".into()));
}

#[test]
fn a_model_without_a_comment_states_its_goal_and_its_files() {
    let model = Saved::new(&format!("param map = [\"a\"]\n{RULES}"));
    let picture = Folder::new();
    feed(&format!("solve model {} --set map=@- --svg {}", model.path, picture.path("a.svg")), "b");
    let svg = picture.read("a.svg");
    assert_eq!(texts(&svg, "text")[1], "With map from standard input. Goal: x == 3");
}

#[test]
fn every_sample_has_a_drawing() {
    let list = run("example").out;
    for name in list.lines().filter_map(|line| line.split(' ').next().filter(|name| name.ends_with(".moves")))
    {
        let out = feed("solve model -", run(&format!("example {name}")).out).out;
        assert!(out.contains("\nstart") && !out.contains("The drawing"), "{name}: {out}");
    }
}
