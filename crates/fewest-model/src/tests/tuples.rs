//! Tuples in the state, and the cells of a map.

use fastrand::Rng;

use super::{census, model, refusal, solve};
use crate::model::Model;
use crate::source::Source;

const WITH_TUPLES: &str = "
param map = [\"\"]
const floor = cells(map)
state me: floor = find(map, '@')
state boxes: set of floor = find_all(map, '$')
def is_free(cell) = cell in floor and map[cell] != '#'
move step(way in [(0, 1), (1, 0), (0, -1), (-1, 0)]) {
    require is_free(me + way)
    me += way
    if me in boxes {
        require is_free(me + way) and me + way not in boxes
        boxes.remove(me)
        boxes.add(me + way)
    }
}
goal all(box in boxes for box in find_all(map, \"*\"))
";

const WITH_NUMBERS: &str = "
param map = [\"\"]
def has(r, c, mark) = r in 0..len(map) and c in 0..len(map[r]) and map[r][c] == mark
const places = [(r, c) for r in 0..4 for c in 0..5]
state y: 0..4 = max(r for r, c in places if has(r, c, '@'))
state x: 0..5 = max(c for r, c in places if has(r, c, '@'))
state box[0..4, 0..5]: bool = [[has(r, c, '$') for c in 0..5] for r in 0..4]
def is_free(r, c) = any(has(r, c, mark) for mark in \".@$*\")
move step((dy, dx) in [(0, 1), (1, 0), (0, -1), (-1, 0)]) {
    require is_free(y + dy, x + dx)
    y += dy; x += dx
    if box[y, x] {
        require is_free(y + dy, x + dx) and not box[y + dy, x + dx]
        box[y, x], box[y + dy, x + dx] = false, true
    }
}
goal all(box[r, c] for r, c in places if has(r, c, '*'))
";

#[test]
fn cells_search_as_rows_and_columns_do() {
    let (mut rng, mut solved) = (Rng::with_seed(1), 0);
    for is_ragged in [false, true].repeat(10) {
        let mut marks = Vec::from_iter("@$$*##..............".chars());
        rng.shuffle(&mut marks);
        let rows = marks.chunks(5).map(String::from_iter);
        let rows = rows.map(|row| if is_ragged { row.trim_end_matches('#').into() } else { row });
        let setting = format!("map={:?}", Vec::from_iter(rows));
        let [one, other] = [WITH_TUPLES, WITH_NUMBERS].map(|text| {
            let model = model(text, &[&setting]);
            (census(&model, None).layers, solve(&model).cost)
        });
        assert_eq!(one, other, "{setting}");
        solved += usize::from(one.1.is_some());
    }
    assert!(solved > 3);
}

#[test]
fn a_mark_is_found_in_a_large_map() {
    let mut source = Source::new(
        "test.moves".into(),
        WITH_TUPLES.replace("set of floor", "set of cells(0..2, 0..9)").replace("in floor", "in cells(map)"),
    );
    source.set("map=@file", Some(format!(".$\n{}*..@\n", (".".repeat(1000) + "\n").repeat(998))));
    let program = Model::new(source, usize::MAX).unwrap().program;
    assert_eq!(program.layout.state_text(&program.start), "me=(999, 3)    boxes={(0, 1)}");
}

#[test]
fn a_tuple_takes_one_cell_and_is_shown_by_its_parts() {
    let text = "enum Way { up, down }\nconst Cell = (1..=3, -1..2)\nstate pose: (Cell, Way) = ((3, 0), down)\n\
                state p[0..2]: Cell = (2, -1)\nstate g[Cell]: 'a'..='b' = 'a'\nstate s: set of ('x'..='y', bool) = {('y', false)}";
    let program = model(text, &[]).program;
    assert_eq!(program.layout.bits(), 5 + 2 * 4 + 9 + 4);
    let want = "pose=((3, 0), down)  p=[(2, -1) (2, -1)]  g=[aaa aaa aaa]  s={(y, false)}";
    assert_eq!(program.layout.state_text(&program.start), want);
    let json = program.layout.state_json(&program.start);
    assert!(
        json.starts_with(r#"{"pose":[[3,0],"down"],"p":[[2,-1],[2,-1]]"#)
            && json.ends_with(r#"[["y",false]]}"#)
    );
}

#[test]
fn an_item_of_an_empty_list_serves_as_a_cell() {
    let text = "const map = [\"S.\"]\nstate me: cells(map) = (0, 0)\nmove stay { }\n\
                move warp((from, by) in []) { require map[from + by] == '.' and from < me; me = -from + 2 * by }\n\
                move scan(row in []) { me = (0, find(row[1..] + \".\", '.')) }";
    assert_eq!(census(&model(text, &[]), None).states(), 1);
}

#[test]
fn the_shape_of_a_tuple_is_part_of_the_rules() {
    for text in
        ["state p: cells(0..h, 0..6 // h) = (0, 0)", "const c = cells(0..h, 0..6 // h)\ngoal (2, 0) in c"]
    {
        let of = |setting| model(&format!("param h = 1\n{text}"), &[setting]).program.rules_fingerprint;
        assert_ne!(of("h=2"), of("h=3"), "{text}");
    }
}

#[test]
fn mistakes_with_cells_are_named() {
    for (line, want) in [
        ("move m { p += (0, 2) }", "the second part of `p` would be 3, which is outside its type 0..=2"),
        ("move m { s.add(p - (1, 0)) }", "the first part of a member of `s` would be -1"),
        ("move m { p = 1 }", "expected a tuple (a number, a number), but found a number"),
        ("move m { p += 1 }", "part by part"),
        ("move m { p[0] = 1 }", "assigned as a whole"),
        ("move m { p = (0, 0, 0) }", "but found a tuple (a number, a number, a number)"),
        ("forbid map[p + (2, 0)] == '#'\nmove m { }", "the index 2 is outside 0..=1"),
        ("state q: cells(map) = find(map, 'Z')", "there is no 'Z' to find"),
        ("state q: cells(map) = find_all(map, '.')", "`find` gives one cell"),
        ("state q: (0..1 << 40, 0..1 << 40) = (0, 0)", "more than 9223372036854775807 tuples"),
        ("forbid p in find_all(map, map[p])", "known before the search"),
        ("const c = cells(\"abc\")", "a list of rows"),
    ] {
        let start = "const map = [\".S.\", \"...\"]\nstate p: cells(map) = find(map, 'S')\nstate s: set of cells(map) = {}";
        let message = refusal(&format!("{start}\n{line}\ngoal p == (1, 1)"), &[]);
        assert!(message.contains(want) && message.contains("line 4"), "{line}\n{message}");
    }
}
