use serde_json::json;

use crate::run::{feed, run};

#[test]
fn a_bad_line_is_an_error_and_the_others_still_run() {
    let results =
        feed("solve pancake --batch - --json", "# stacks\n361524\n\n3,x\n\"2,1\",,  # easy").results(2);
    let brief = results
        .iter()
        .map(|result| json!([result["line"], result["input"], result["status"], result["cost"]]));
    let want =
        [json!([2, "361524", "solved", 6]), json!([4, "3,x", "error", null]), json!([5, "2,1", "solved", 1])];
    assert_eq!(Vec::from_iter(brief), want);
    assert!(results[1]["message"].as_str().unwrap().starts_with("standard input, line 4: pancake 2"));
}

#[test]
fn the_worst_instance_sets_the_exit_code() {
    for (lines, code) in [("3\n7", 0), ("3\n10", 1), ("10\n999983\n3", 3), ("0\n999983\n10", 2)] {
        let results = feed("solve multiple --batch - --json --memory 100K", lines).results(code);
        assert_eq!(results.len(), lines.lines().count());
    }
}

#[test]
fn a_batch_of_one_is_like_any_single_instance() {
    feed("solve pancake --batch - --json", "\n3,x\n").assert_refused("standard input, line 2: pancake 2");
    assert!(
        feed("solve multiple --batch -", "3")
            .out
            .starts_with("line 1, \"3\"\n3 moves, the fewest possible\n111\n")
    );
    feed("solve pancake --batch -", "# nothing\n").assert_refused("no instance");
    run("solve pancake 21 --batch -").assert_refused("--batch");
}

#[test]
fn plain_output_is_a_row_for_each_and_a_summary() {
    let reply = feed("solve jugs --target 7 --batch -", "10 3\n4 6\nx\n");
    let rows = Vec::from_iter(reply.out.lines());
    let want = [
        ("line 1, \"10 3\"          solved         cost 2 ", " s  fill A, pour A into B"),
        ("line 2, \"4 6\"           unsolvable ", " s"),
        ("line 3, \"x\"             error          standard input, line 3: jug A", ""),
        ("1 of 3 solved, 1 unsolvable, 1 bad, in ", " s"),
    ];
    assert_eq!(rows.len(), want.len());
    for (row, (start, end)) in rows.iter().zip(want) {
        assert!(row.starts_with(start) && row.ends_with(end), "{row}");
    }
}

#[test]
fn rows_line_up_whatever_their_labels() {
    let reply = feed("solve pancake --batch -", "21\n2,1,3,4,5,6,7,8,9\n312\n");
    let columns = Vec::from_iter(reply.out.lines().take(3).map(|row| row.find("solved")));
    assert_eq!(columns, [Some(36); 3]);
}

#[test]
fn a_spreadsheet_may_quote_each_cell_but_a_failed_formula_is_no_comment() {
    let lines = "\"9\",\"4\"\n9,#DIV/0!\n9;#N/A\n\"1,001\",97\n9,4,# ODD\n#TODO\n";
    let results = feed("solve jugs --target 6 --batch - --json", lines).results(2);
    let costs = Vec::from_iter(results.iter().map(|result| json!([result["status"], result["cost"]])));
    let (solved, bad) = (json!(["solved", 8]), json!(["error", null]));
    assert_eq!(Vec::from_iter(&costs), [&solved, &bad, &bad, &bad, &solved]);
}

#[test]
fn a_row_that_begins_with_a_hash_does_not_vanish() {
    let results = feed("solve pancake --batch - --json", "#N/A,1,2\n2 1 #REF!\n2,1,3\n# a, b\n").results(2);
    assert_eq!(Vec::from_iter(results.iter().map(|result| &result["status"])), ["error", "error", "solved"]);
    let reply = feed("solve pancake --batch -", "2,1,3\n####,1,2\n");
    assert!(reply.code == 0 && reply.err.contains("line 2: this row begins with `#`"), "{reply:?}");
}

#[test]
fn an_endless_line_is_refused_before_it_is_split() {
    feed("solve sliding --batch -", "1 ".repeat(3 << 20))
        .assert_refused("line 1: the line is longer than 4 MiB");
}
