use serde_json::{Value, json};

use crate::run::{feed, run};

const PIT: &str = "a b\na c\nb goal\nc goal\nb pit\npit deep\ngoal x\nx y\ny a";

fn findings(mut result: Value) -> Value {
    result.as_object_mut().unwrap().retain(|key, _| !["stats", "method", "read"].contains(&&**key));
    result
}

#[test]
fn play_goes_on_past_a_goal() {
    let want = json!({
        "status": "complete", "states": 8, "goals": 1, "dead_ends": 2, "cost": 2, "solutions": "2", "on_best_paths": 4,
        "first_trap": ["b", "pit"], "hardest": {"cost": 4, "states": 1, "moves": ["b", "goal", "x"]},
    });
    assert_eq!(findings(feed("analyze graph - --directed --to goal --json", PIT).json(0)), want);
    let sentences = "8 states can be reached, with 1 goal and 2 dead ends among them
A shortest solution has 2 moves, and there are 2 of them
The best solutions pass through 4 states
Dead ends are 25.0% of the states. The first trap is 2 moves from the start: b, pit
The hardest state has 4 moves to go. It is 3 moves from the start: b, goal, x
  x
";
    let plain = feed("analyse graph - --directed --to goal", PIT).out;
    assert!(plain.starts_with(sentences), "{plain}");
}

#[test]
fn a_puzzle_without_a_solution_is_still_complete() {
    let want = |states| {
        json!({
            "status": "complete", "states": states, "goals": 0, "dead_ends": states, "cost": null, "solutions": "0",
            "on_best_paths": 0, "first_trap": [], "hardest": null,
        })
    };
    assert_eq!(findings(run("analyse sliding 213/450 --json").json(0)), want(360));
    assert_eq!(findings(feed("analyse maze - --json", "S.#G").json(0)), want(2));
}

#[test]
fn solutions_are_not_counted_where_count_is_refused() {
    for (puzzle, text) in [("breach", "S.#G"), ("sokoban", "#####\n#@$.#\n#####")] {
        let result = feed(&format!("analyse {puzzle} - --json"), text).json(0);
        assert_eq!(json!([result["cost"], result["solutions"]]), json!([1, null]));
    }
}

#[test]
fn distinct_counts_the_values_of_an_expression() {
    let model = "state x: 0..=2 = 0\nstate y: 0..=2 = 0\nmove e { require x < 2; x += 1 }\nmove s { require y < 2; y += 1 }\ngoal x + y == 4";
    let count =
        |option| feed(&format!("analyse model - --json {option}"), model).json(0)["on_best_paths"].take();
    assert_eq!(["", "--distinct x+y", "--distinct (x,y==0)"].map(count), [9, 5, 6]);
    feed("analyse model - --distinct z", model).assert_refused("--distinct: ");
    feed("analyse model - --distinct 1//x", model).assert_refused("zero");
    feed("solve model - --distinct x", model).assert_refused("--distinct goes only with analyse");
}

#[test]
fn it_obeys_the_limits() {
    for (limit, reason) in [("--time-limit 0.05", "time"), ("--memory 2M", "memory")] {
        let result = run(&format!("analyse pancake --size 20 --json {limit}")).json(3);
        assert_eq!(findings(result), json!({"status": "stopped", "reason": reason}));
    }
}

#[test]
fn a_large_drawing_is_cropped() {
    let model = "state x: bool = false\nmove flip { x = not x }\ngoal x\ndraw [['#' for c in 0..300] for r in 0..300]";
    let lines = feed("analyse model -", model).out.lines().count();
    assert!((20..40).contains(&lines), "{lines}");
}
