use serde_json::json;

use crate::run::{feed, run};

const BEND: &str = "#####\n#S#G#\n#...#\n#####\n";

#[test]
fn a_plain_solution_shows_each_move_and_the_state_after_it() {
    let reply = run("solve jugs 10 3 --target 7");
    let (table, footer) = reply.out.split_once("Searched").unwrap();
    let want = [
        "2 moves, the fewest possible",
        "                   A  B",
        "                   0  0",
        "1  fill A         10  0",
        "2  pour A into B   7  3",
    ];
    assert_eq!(table.lines().collect::<Vec<_>>(), want);
    assert!(footer.contains("(BFS, ") && footer.ends_with(" store)\n"), "{footer}");
}

#[test]
fn a_plain_census_is_a_table_with_a_histogram() {
    let reply = run("census pancake --size 3");
    let (one, two) = ("█".repeat(15), "█".repeat(30));
    let rows =
        format!("   0       1  {one}\n   1       2  {two}\n   2       2  {two}\n   3       1  {one}\n");
    assert!(reply.out.starts_with(&format!("6 states can be reached\ncost  states\n{rows}")), "{reply:?}");
}

#[test]
fn a_solution_in_json() {
    let result = feed("solve maze - --json", BEND).json(0);
    assert_eq!((&result["status"], &result["cost"]), (&json!("solved"), &json!(4)));
    assert_eq!((&result["moves"], &result["method"]), (&json!(["D", "R", "R", "U"]), &json!("bfs")));
    assert!(result["stats"]["states"].is_u64() && result["stats"]["seconds"].is_f64());
}

#[test]
fn every_method_is_obeyed_and_finds_the_same_cost() {
    for method in ["bfs", "bidirectional", "astar", "idastar"] {
        let result = run(&format!("solve pancake --method {method} 361524 --json")).json(0);
        assert_eq!((&result["cost"], &result["method"]), (&json!(6), &json!(method)));
    }
}

#[test]
fn a_stack_may_be_typed_several_ways() {
    for stack in ["361524", "3,6,1,5,2,4", "30, 60, 10, 50, 20, 40", "3 6 1 5 2 4"] {
        assert_eq!(run(&format!("solve pancake {stack} --json")).json(0)["cost"], 6);
    }
}

#[test]
fn a_start_that_is_a_goal_takes_no_moves() {
    for puzzle in ["jugs 3 5 --target 0", "pancake 1", "pancake 1123", "maze - --to 1,1"] {
        let result = feed(&format!("solve {puzzle} --json"), BEND).json(0);
        assert_eq!((&result["cost"], &result["moves"]), (&json!(0), &json!([])));
    }
}

#[test]
fn the_unsolvable_exit_with_1() {
    for puzzle in ["jugs 6 4 --target 5", "jugs 2000000002 4 6 8 --target 5", "jugs 3 --target 6", "maze -"] {
        assert_eq!(feed(&format!("solve {puzzle} --json"), "#S\nG#").json(1)["status"], "unsolvable");
    }
}

#[test]
fn a_census_needs_no_goal_and_ignores_one() {
    let layers = json!([{"cost": 0, "states": 1}, {"cost": 1, "states": 2}, {"cost": 2, "states": 1}]);
    for (puzzle, map) in
        [("maze -", ".S.."), ("maze -", ".SG."), ("jugs 2 2", ""), ("jugs 2 2 --target 1", "")]
    {
        let result = feed(&format!("census {puzzle} --json"), map).json(0);
        assert_eq!((&result["status"], &result["states"]), (&json!("complete"), &json!(4)));
        assert_eq!(result["layers"], layers);
    }
}

#[test]
fn a_large_census_runs_on_blocks_and_does_not_depend_on_threads() {
    let [one, three] = [1, 3].map(|n| run(&format!("census pancake --size 10 --threads {n} --json")).json(0));
    assert_eq!((&one["states"], &one["stats"]["store"]), (&json!(3_628_800), &json!("blocks")));
    assert_eq!(one["layers"], three["layers"]);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let texts = [
        BEND.replace('\n', "\r\n"),
        BEND.replace('\n', "\r"),
        BEND.replace('.', " "),
        BEND.to_lowercase(),
        BEND.trim().into(),
        format!("\u{feff}\n{BEND}\n\n"),
    ];
    let utf_16 = texts.iter().map(|text| text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    for saved in utf_16.chain(texts.clone().map(String::into_bytes)) {
        assert_eq!(feed("solve maze - --json", &saved).json(0)["cost"], 4);
        assert_eq!(feed("solve maze - --from 2,2 --to 3,2 --json", &saved).json(0)["moves"], json!(["R"]));
    }
}

#[test]
fn a_million_moves_are_printed_whole() {
    let reply = feed("solve maze -", format!("S{}G", ".".repeat(999_999)));
    assert_eq!(reply.out.lines().nth(1_000_001), Some("1000000  R  1000000,0"));
}

#[test]
fn a_result_says_how_its_file_was_read() {
    let text = b"from,to,oneway,length\nA,\xC1,yes,2\n";
    let line = "solve graph - --to Б --encoding windows-1251";
    let result = feed(&format!("{line} --json"), text).json(0);
    assert_eq!(result["read"], json!({"format": "csv", "directed": true, "vertices": 2, "edges": 1}));
    assert!(
        feed(line, text).out.contains("\nRead as csv: 2 vertices, 1 directed edge, costs from \"length\"\n")
    );
    feed("solve graph - --encoding morse", text).assert_refused("expected a name such as utf-8");
}
