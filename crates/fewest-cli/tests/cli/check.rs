use serde_json::{Value, json};

use crate::run::{Saved, feed, run, run_words};

const MAZE: &str = "S.#\n..G";
const TOWNS: &str =
    "from,to,cost\nNew York,\"b, the town\",0.5\n\"b, the town\",UL,2\nUL,\"b, the town\",1\n";

fn check(arguments: &[&str], moves: &str, code: i32) -> Value {
    run_words(&[&["check"], arguments, &["--json", "--moves", moves]].concat()).json(code)
}

#[test]
fn directions_may_be_typed_several_ways() {
    let maze = Saved::new(MAZE);
    for moves in ["DRR", "d,r,r", "D, RR,", "d r R", "D2R", "d,2(r)", "1(d2\nr)"] {
        assert_eq!(check(&["maze", &maze.path], moves, 0)["cost"], 3);
    }
    assert_eq!(check(&["maze", &maze.path], "RLRDR", 0)["cost"], 5);
    assert_eq!(check(&["multiple", "7", "--digits", "01"], "1001", 0)["cost"], 4);
}

#[test]
fn bad_run_lengths_are_refused() {
    for (moves, cause) in
        [("D,R2", "nothing after it"), ("2(R", "never closed"), ("9999(9999(RL))", "more than")]
    {
        feed(&format!("check maze - --moves {moves}"), MAZE).assert_refused(cause);
    }
}

#[test]
fn names_with_only_spaces_between_get_a_hint() {
    let model = Saved::new("state x: 0..=2 = 0\nmove up { require x < 2; x += 1 }\ngoal x == 2");
    let reason = check(&["model", &model.path], "up up", 1)["reason"].to_string();
    assert!(reason.contains("spaces do not separate moves here"), "{reason}");
}

#[test]
fn the_first_illegal_move_is_named() {
    for (moves, at) in [("RRD", 2), ("U", 1), ("DRx", 3), ("DRRR", 4)] {
        assert_eq!(feed(&format!("check maze - --json --moves {moves}"), MAZE).json(1)["at"], at);
    }
    let want = "Invalid: move 2, \"R\", is not legal at 1,0; the legal moves are \"D\", \"L\"\n\
        Read 3 by 2 cells and 1 wall, as text\n";
    assert_eq!(feed("check maze - --moves RRD", MAZE).out, want);
    assert_eq!(check(&["multiple", "7", "--digits", "01"], "01001", 1)["at"], 1);
}

#[test]
fn only_the_end_counts() {
    let maze = Saved::new(MAZE);
    for moves in ["", "DR", "DRRL"] {
        let result = check(&["maze", &maze.path], moves, 1);
        assert_eq!((&result["status"], result.get("at")), (&json!("invalid"), Some(&Value::Null)));
    }
    assert_eq!(check(&["pancake", "123"], "", 0)["cost"], 0);
}

#[test]
fn a_move_that_changes_nothing_is_legal() {
    let jugs = ["jugs", "10", "3", "--target", "7"];
    let moves = "empty A,pour A into B,Fill  a,fill A,pour B into A, POUR A INTO B,pour A into B";
    assert_eq!(check(&jugs, moves, 0)["cost"], 7);
    for moves in ["pour A into A", "fill C"] {
        assert_eq!(check(&jugs, moves, 1)["at"], 1);
    }
    assert_eq!(check(&["pancake", "21"], "flip 1", 1)["at"], 1);
}

#[test]
fn vertex_names_are_exact_and_take_the_cheapest_edge() {
    let towns = Saved::new(TOWNS);
    let graph = ["graph", &towns.path, "--to", "UL"];
    assert_eq!(check(&graph, "\"b, the town\", New York,\"b, the town\",UL", 0)["cost"], 2.5);
    assert_eq!(check(&graph, "\"b, the town\",ul", 1)["at"], 2);
    let line = format!("check graph {} --to UL --json --moves-file -", towns.path);
    assert_eq!(feed(&line, "b, the town\nUL\n").json(0)["cost"], 1.5);
}

#[test]
fn a_detour_may_cost_more_than_any_search() {
    let line = format!("check graph - --to b --json --moves {}b", "b,a,".repeat(50));
    assert_eq!(feed(&line, "a b 100000000").json(0)["cost"], 10_100_000_000u64);
}

#[test]
fn moves_are_read_from_lines_or_json_however_saved() {
    let maze = Saved::new(MAZE);
    let solved = feed("solve maze - --json", MAZE);
    for text in
        ["D\nR\nR", "\u{feff}d\r\n\r\nR \r\nR\r\n", "DRR", &solved.out, &format!("{:#}", solved.json(0))]
    {
        for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
            assert_eq!(
                feed(&format!("check maze {} --json --moves-file -", maze.path), bytes).json(0)["cost"],
                3
            );
        }
    }
}

#[test]
fn a_saved_result_may_be_longer_than_any_other_line() {
    let map = Saved::new(&format!("S{}G", ".".repeat(1_200_000)));
    let solved = run(&format!("solve right-hand {} --json", map.path)).out;
    let line = format!("check right-hand {} --json --moves-file -", map.path);
    assert_eq!(feed(&line, &solved).json(0)["cost"], 1_200_001);
    assert_eq!(feed(&format!("{line} --memory 1M"), &solved).json(3)["reason"], "memory");
}

#[test]
fn saved_results_go_with_the_instances_in_order() {
    let batch = Saved::new("21\nx\n361524\n");
    let solved = run(&format!("solve pancake --batch {} --json", batch.path)).out;
    let results =
        feed(&format!("check pancake --batch {} --json --moves-file -", batch.path), &solved).results(2);
    assert_eq!(
        Vec::from_iter(results.iter().map(|result| result["cost"].as_u64())),
        [Some(1), None, Some(6)]
    );
    feed("check pancake 21 --moves-file -", &solved).assert_refused("3 results");
}

#[test]
fn bad_requests_are_refused() {
    for (line, input, message) in [
        ("check pancake 21", "", "--moves"),
        ("check pancake 21 --moves x --moves-file -", "", "--moves-file"),
        ("check pancake 21 --moves-file absent.txt", "", "absent.txt"),
        ("check pancake 21 --moves-file -", r#"{"moves": ["flip"#, "line 1"),
        ("check pancake 21 --moves-file -", r#"{"status": "unsolvable"}"#, "no moves"),
        ("check maze - --moves-file -", MAZE, "only one file"),
        ("check maze - --moves R", "S.", "no goal"),
        ("check graph - --moves b", "a b", "--to"),
    ] {
        feed(line, input).assert_refused(message);
    }
}

#[test]
fn a_saved_name_may_have_a_line_break() {
    let graph = crate::run::Saved::new(r#"[["s", "a\nb"], ["a\nb", "t"]]"#);
    let puzzle = format!("graph {} --from s --to t --json", graph.path);
    let solved = crate::run::run(&format!("solve {puzzle}"));
    assert_eq!(solved.json(0)["moves"], serde_json::json!(["a\nb", "t"]));
    crate::run::feed(&format!("check {puzzle} --moves-file -"), solved.out).json(0);
}
