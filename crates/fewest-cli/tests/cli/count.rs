use crate::run::{feed, run};

#[test]
fn the_count_is_exact_beyond_any_machine_word() {
    let field = format!("{}\n", ".".repeat(71)).repeat(71);
    let result = feed("solve maze - --from 0,0 --to 70,70 --count --json", field).json(0);
    assert_eq!(result["solutions"], "93820969697840041204785894580506297666600");
}

#[test]
fn parallel_edges_make_one_sequence() {
    let edges = "a b 1\na b 1\nb a 1\na b 3\na c 1\nb d 1\nc d 1\nc d 1\na d 2\nd d 1\n";
    for options in ["", "--directed", "--method bidirectional"] {
        assert_eq!(
            feed(&format!("solve graph - --to d --count --json {options}"), edges).json(0)["solutions"],
            "3"
        );
    }
}

#[test]
fn a_start_that_is_a_goal_has_one_solution_and_an_unsolvable_none() {
    assert_eq!(run("solve pancake 12 --count --json").json(0)["solutions"], "1");
    assert_eq!(run("solve multiple 10 --count --json").json(1).get("solutions"), None);
}

#[test]
fn counting_keeps_the_smallest_multiple() {
    // The others are 21 and 42.
    assert!(
        run("solve multiple 7 --digits 124 --count").out.contains("one of 3 solutions at that cost\n14\n")
    );
}

#[test]
fn it_is_refused_where_it_has_no_meaning() {
    feed("solve graph - --to b --count", "a b 5\nc d 0").assert_refused("an edge costs 0");
    feed("solve graph - --count", "a b").assert_refused("--to");
    run("census pancake 21 --count").assert_refused("only with solve");
}
