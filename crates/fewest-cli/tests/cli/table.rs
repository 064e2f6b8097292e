use std::fs;

use crate::run::{Saved, run};

const STORED: &str = "tests/stored";

/// A table's name, what made it, and a question with its answer.
const SAMPLES: [(&str, &str, &str, f64); 9] = [
    ("pancake", "pancake --size 6", "pancake 361524", 6.0),
    ("burnt", "pancake --size 4 --burnt", "pancake -1,-2,-3,-4 --burnt", 8.0),
    ("repeats", "pancake 112233", "pancake 332211", 1.0),
    ("sliding", "sliding --size 3x2", "sliding 450/123", 21.0),
    ("twisty", "twisty tests/stored/twisty.tws", "twisty tests/stored/twisty.tws --scramble A,B,A,B", 4.0),
    ("model", "model tests/stored/ring.moves", "model tests/stored/ring.moves --set start=[2,4,6,8]", 7.0),
    (
        "model-costs",
        "model tests/stored/ring.moves --set price=3",
        "model tests/stored/ring.moves --set price=3 --set start=[2,4,6,8]",
        11.0,
    ),
    ("maze", "maze tests/stored/maze.txt", "maze tests/stored/maze.txt --from 0,0", 5.0),
    (
        "diagonal",
        "maze tests/stored/maze.txt --diagonal",
        "maze tests/stored/maze.txt --from 2,0 --diagonal",
        1.0 + std::f64::consts::SQRT_2,
    ),
];

#[test]
fn tables_of_format_1_open_and_new_ones_agree() {
    for (name, puzzle, question, cost) in SAMPLES {
        let fresh = Saved::new("");
        assert_eq!(
            run(&format!("table {puzzle} --output {} --json", fresh.path)).json(0)["status"],
            "complete"
        );
        for table in [&format!("{STORED}/{name}.table"), &fresh.path] {
            let result = run(&format!("solve {question} --table {table} --json")).json(0);
            assert_eq!((result["cost"].as_f64(), &result["method"]), (Some(cost), &"table".into()), "{name}");
        }
    }
}

#[test]
fn a_table_proves_a_start_unsolvable() {
    assert_eq!(
        run(&format!("solve sliding 213/450 --table {STORED}/sliding.table --json")).json(1)["status"],
        "unsolvable"
    );
}

#[test]
fn a_table_serves_only_its_own_puzzle() {
    for (question, table, title) in [
        ("pancake 3615247", "pancake", "6 pancakes"),
        ("pancake 1234", "burnt", "4 burnt pancakes"),
        ("pancake 111233", "repeats", "6 pancakes of 3 sizes"),
        ("sliding 123/450 --goal 123/540", "sliding", "sliding tiles, 3x2, toward 1 2 3 / 4 5 0"),
        ("twisty tests/stored/twisty.tws --scramble A --quarter", "twisty", "Sample"),
        ("maze tests/stored/maze.txt --from 0,0 --to 1,0", "maze", "a maze of 4 by 3 with the goal 3,2"),
        ("maze tests/stored/maze.txt --from 0,0 --diagonal", "maze", "a maze"),
    ] {
        let refusal = format!("{table}.table: the table is for another puzzle or goal: {title}");
        run(&format!("solve {question} --table {STORED}/{table}.table")).assert_refused(&refusal);
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    let (batch, kept) = (Saved::new("123\n1234"), Saved::new("kept"));
    let output = format!("--output {}", kept.path);
    for (line, cause) in [
        (
            format!("table jugs 9 4 {output}"),
            "jugs has no tables; these do: pancake, maze, sliding, twisty, model",
        ),
        (format!("table pancake --size 30 {output}"), "numbered in 64 bits"),
        (format!("table pancake --batch {} {output}", batch.path), "a table is for one puzzle"),
        (format!("census pancake 123 {output}"), "--output goes only with table"),
        (format!("solve pancake 123 --table {}", kept.path), "this is not a table"),
        ("table pancake 123".into(), "--output"),
    ] {
        run(&line).assert_refused(cause);
    }
    assert_eq!(
        run(&format!("table pancake --size 13 --memory 1M {output} --json")).json(3)["reason"],
        "memory"
    );
    assert_eq!(fs::read_to_string(&kept.path).unwrap(), "kept");
}
