use serde_json::json;

use crate::run::{Folder, Saved, feed, run};

const FIELD: &str = "S...\n....\n#..G\n";

#[test]
fn diagonal_walks_are_counted_and_checked() {
    let solved = feed("solve maze - --diagonal --count --json", FIELD).json(0);
    assert!((solved["cost"].as_f64().unwrap() - (1.0 + 8f64.sqrt())).abs() < 1e-12);
    assert_eq!(solved["solutions"], "3");
    assert_eq!(feed("solve maze - --count --json", FIELD).json(0)["solutions"], "9");

    let check = |moves| feed(&format!("check maze - --diagonal --json --moves {moves}"), FIELD);
    assert_eq!(check("DR,R,DR").json(0)["cost"], solved["cost"]);
    assert_eq!(check("R,R,R,D,D").json(0)["cost"], 5.0);
    assert_eq!(check("D,DR,R,R").json(1)["at"], 2, "it cuts a corner");
}

#[test]
fn a_scenario_gives_a_result_for_each_query() {
    let scenario = "version 1\n0 m 4 3 0 0 3 2 0\n0 m 4 3 0 2 0 0 0\n0 m 4 3 1 1 1 1 0\n";
    let (map, file) = (Saved::new(FIELD), Saved::new(scenario));
    for reply in [
        feed(&format!("solve maze {} --scen - --count --json", map.path), scenario),
        feed(&format!("solve maze - --scen {} --count --json", file.path), FIELD),
    ] {
        let results = reply.results(2);
        let summary = |keys: [&str; 3], index: usize| json!(keys.map(|key| &results[index][key]));
        assert_eq!(summary(["to", "cost", "solutions"], 0), json!(["3,2", 5, "9"]));
        assert_eq!(summary(["query", "status", "cost"], 1), json!([2, "error", null]));
        assert_eq!(summary(["query", "status", "cost"], 2), json!([3, "solved", 0]));
    }
    run("solve maze - --scen -").assert_refused("only one file can be standard input");
}

#[test]
fn every_map_puzzle_takes_a_legend_and_says_how_it_was_read() {
    for puzzle in ["maze", "breach", "coins", "mirror", "snake", "right-hand"] {
        let result =
            feed(&format!("solve {puzzle} - --walls X --start @ --goal ! --json"), "@_X\n_!_").json(0);
        assert_eq!(
            result["read"],
            json!({"format": "text", "width": 3, "height": 2, "walls": 1}),
            "{puzzle}"
        );
    }
}

#[test]
fn a_table_serves_only_its_own_costs() {
    let folder = Folder::new();
    folder.feed("table maze - --weights --to 2,1 --output @costs --json", "191\n234").json(0);
    let line = "solve maze - --weights --from 0,0 --to 2,1 --table @costs --json";
    assert_eq!(folder.feed(line, "191\n234").json(0)["cost"], 9);
    assert_eq!(folder.feed(line, "111\n234").code, 2);
}
