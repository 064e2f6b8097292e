use crate::run::{run, run_words};

#[test]
fn a_board_may_be_typed_in_several_ways() {
    for board in [
        &["1 2 3/4 0 5"][..],
        &["123/405"],
        &["123/4x5"],
        &["[[1, 2, 3], [4, None, 5]]"],
        &["((1,2,3),(4,0,5))", "--goal", "[1,2,3,4,5,0]"],
        &["[1 2 3 4 _ 5]", "--size", "3x2"],
        &["1,2,3,4,0,5", "--size", "3x2"],
        &["1", "2", "3", "4", "0", "5", "--goal", "123/450"],
    ] {
        assert_eq!(
            run_words(&[&["solve", "sliding", "--json"], board].concat()).json(0)["moves"][0],
            "R",
            "{board:?}"
        );
    }
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("123/440", "has 4 twice"),
        ("123/40", "row 2 has 2 cells, but row 1 has 3"),
        ("123/406", r#""6" is no tile: they go from 1 to 5"#),
        ("123450", "6 cells make no square"),
        ("123/450 --goal 12/34/50", "--goal: the board is 2x3, but must be 3x2"),
        ("--size 300x300", "for up to 65536 cells"),
    ] {
        run(&format!("solve sliding {arguments}")).assert_refused(cause);
    }
}

#[test]
fn parity_settles_a_board_of_any_size() {
    let tiles =
        Vec::from_iter([2, 1].into_iter().chain(3..900).chain([0]).map(|tile| tile.to_string())).join(",");
    assert_eq!(run(&format!("solve sliding {tiles} --json")).json(1)["stats"]["states"], 0);
    assert_eq!(run("solve sliding 213/450 --count --json").json(1)["status"], "unsolvable");
    assert_eq!(run("census sliding 213/450 --json").json(0)["states"], 360);
}

/// The search is long enough to call for pattern databases, which must not change the answer.
#[test]
fn databases_agree_with_plain_search() {
    let cost =
        |options| run(&format!("solve sliding 0,9,8,7,6/5,4,3,2,1 --json {options}")).json(0)["cost"].clone();
    assert_eq!(
        [cost("--threads 1"), cost("--threads 3"), cost("--method astar")],
        [(); 3].map(|()| cost("--method bfs"))
    );
}

#[test]
fn a_stack_may_be_a_list_too() {
    for stack in ["[20,10,30]", "(2.0,1.0,3.0)"] {
        assert_eq!(run(&format!("solve pancake {stack} --json")).json(0)["cost"], 1);
    }
    run("solve pancake 2.5,1").assert_refused("not a whole number");
}
