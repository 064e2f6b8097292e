use crate::run::{Reply, Saved, feed, run, run_words};

/// Two wheels of four that share the slots 3 and 4, and a half turn of the whole that swaps them.
const WHEELS: &str = "Name Wheels\nSet P 6 1\nSolved\nEnd\nMove L\nP\n2 3 4 1 5 6\nEnd\n\
    MoveSequence R z L z\nMove z\nP\n6 5 4 3 2 1\nEnd\nMoveAlias Left L\n";

fn twisty(verb: &str, definition: &str, arguments: &[&str]) -> Reply {
    run_words(&[&[verb, "twisty", &Saved::new(definition).path, "--json"], arguments].concat())
}

#[test]
fn scrambles_take_brackets_amounts_aliases_and_rotations() {
    for nothing in
        ["[L, R] R L R' L'", "[z: L] R'", "(L R)2' L R L R", "Left2 L2'", "L5, L’ // and a remark", ""]
    {
        assert_eq!(twisty("solve", WHEELS, &["--scramble", nothing]).json(0)["cost"], 0, "{nothing}");
    }
    let deep = "(".repeat(5000);
    for (scramble, cause) in [
        ("L Q2", r#""Q2" is not a move"#),
        ("(L", "not closed"),
        ("L)", "out of place"),
        ("[L]", "a comma or a colon"),
        (&deep, "100 deep"),
    ] {
        twisty("solve", WHEELS, &["--scramble", scramble]).assert_refused(cause);
    }
}

#[test]
fn check_prices_any_spelling_by_the_metric() {
    let check = |moves, metric: &[&str]| {
        twisty("check", WHEELS, &[&["--scramble", "L2 R", "--moves", moves], metric].concat())
    };
    assert_eq!(check("R3 Left2'", &[]).json(0)["cost"], 2);
    assert_eq!(check("R',L2", &["--quarter"]).json(0)["cost"], 3);
    assert_eq!(check("R' z", &[]).json(1)["at"], 2);
}

#[test]
fn a_power_is_not_taken_for_another_move() {
    let definition = format!("{WHEELS}Move L2\nP\n2 1 3 4 5 6\nEnd");
    assert_eq!(twisty("solve", &definition, &["--scramble", "L L"]).json(0)["moves"][0], "(L)2");
}

#[test]
fn a_file_of_positions_has_an_instance_for_each() {
    let states = Saved::new(
        "Scramble one\nP\n2 3 4 1 5 6\nEnd\nScramble bad\nP\n1 1 3 4 5 6\nEnd\nScrambleAlg two\nL\nR\nEnd",
    );
    let results = twisty("solve", WHEELS, &["--state", &states.path]).results(2);
    assert_eq!(
        (&results[0]["name"], &results[0]["cost"], &results[2]["cost"]),
        (&"one".into(), &1.into(), &2.into())
    );
    assert!(
        results[1]["message"]
            .as_str()
            .unwrap()
            .contains("line 7: the set \"P\" has some piece here more often")
    );
}

#[test]
fn the_pocket_cube_has_the_published_count_and_a_twisted_corner_is_told_at_once() {
    let cube = run("example twisty").out;
    let census = twisty("census", &cube, &[]).json(0);
    assert_eq!((&census["states"], &census["layers"][11]["states"]), (&3_674_160.into(), &2644.into()));
    assert_eq!(census["stats"]["store"], "blocks");
    let twisted = Saved::new("Scramble\nCORNERS\n1 2 3 4 5 6 7\n1 0 0 0 0 0 0\nEnd");
    assert_eq!(twisty("solve", &cube, &["--state", &twisted.path]).json(1)["stats"]["states"], 0);
    for method in ["bidirectional", "astar", "idastar"] {
        let scramble = "F U' F2 R U2 R' F U R2 F' U R F2 U' R U2 F'";
        let cost = |method| {
            twisty("solve", &cube, &["--scramble", scramble, "--method", method]).json(0)["cost"].clone()
        };
        assert_eq!(cost(method), cost("bfs"));
    }
}

#[test]
fn a_bad_definition_is_refused_with_its_line() {
    let json = r#"{"orbits": [{"orbitName": "P", "numPieces": 2, "numOrientations": 1}],
        "defaultPattern": {"P": {"pieces": [0, 1]}}, "moves": {"M": {"P": {"permutation": [1, 0]}}}}"#;
    for (text, cause) in [
        (WHEELS.replace("2 3 4 1", "2 2 4 1"), "line 7: the set \"P\" has 2 twice"),
        (WHEELS.replace("2 3 4 1", "2 3 1"), "line 7: the set \"P\" has 6 pieces, but 5 are given"),
        (
            WHEELS.replace("5 6\n", "5 6\n0 0 0 1 0 0\n"),
            "line 8: the set \"P\" has orientations 0 to 0, not 1",
        ),
        (WHEELS.replace("z L z", "z R"), "line 9: \"R\" is defined by itself"),
        (WHEELS.replace("6 1\n", "256 1\n"), "line 2: the set \"P\" has 256 pieces"),
        (WHEELS.replace("Solved\nEnd\n", ""), "there is no goal"),
        (WHEELS.replace("End\nMoveAlias Left L", ""), "line 10: this block has no End"),
        (json.replace("[1, 0]", "[2, 0]"), "in the move \"M\": the set \"P\" has slots 0 to 1, not 2"),
        (json.replace("permutation", "permutaton"), "line 2: this is not KPuzzle JSON"),
    ] {
        feed("census twisty -", text).assert_refused(cause);
    }
}

/// A ring of five, which each of the `names` turns by one.
fn ring(names: &[&str], derived: &str) -> String {
    let turn = r#"{"P": {"permutation": [1, 2, 3, 4, 0]}, "SPARE": {"permutation": [1, 0]}}"#;
    let moves = Vec::from_iter(names.iter().map(|name| format!(r#""{name}": {turn}"#))).join(",");
    format!(
        r#"{{"orbits": [{{"orbitName": "P", "numPieces": 5, "numOrientations": 1}}],
        "defaultPattern": {{"P": {{"pieces": [0, 1, 2, 3, 4]}}, "SPARE": {{"pieces": [0, 1]}}}},
        "moves": {{{moves}}}, "derivedMoves": {{{derived}}}}}"#
    )
}

#[test]
fn scrambles_take_the_signs_of_clock_megaminx_and_square_1() {
    let definition =
        ring(&["A", "B'", "U_PLUS_", "R_PLUSPLUS_", "U_SQ_", "D_SQ_", "_SLASH_"], r#""A": "A A""#);
    for nothing in
        ["U+ A'", "U2+ U3+", "U2- A2", "R++ . A'", "R-- A", "/ A'", "(3, -1)/(1,0)/", "(A)2/ A2", "B A"]
    {
        assert_eq!(twisty("solve", &definition, &["--scramble", nothing]).json(0)["cost"], 0, "{nothing}");
    }
    assert_eq!(
        twisty("check", &definition, &["--scramble", "A", "--moves", "U2- R++ / U1-"]).json(0)["cost"],
        4
    );
}

#[test]
fn an_orbit_that_may_be_misspelt_is_not_spare() {
    let definition = ring(&["A"], "").replace(r#""P": {"permutation""#, r#""Q": {"permutation""#);
    twisty("census", &definition, &[]).assert_refused(r#""Q" is not an orbit"#);
}

#[test]
fn a_start_state_is_a_position() {
    let state = Saved::new("StartState one\nP\n1 2 3 0 4 5\nEnd");
    assert_eq!(twisty("solve", WHEELS, &["--state", &state.path]).json(0)["moves"][0], "L'");
}

#[test]
fn a_half_turn_does_not_jump_an_illegal_quarter() {
    let blocked = "Name test\nSet P 4 1\nSolved\nP\n1 2 3 4\nEnd\nMove R\nP\n2 3 4 1\nEnd\nIllegal P 1 2 4\n";
    for (definition, code) in [(blocked.into(), 1), (blocked.replace("1 2 4", "1 2"), 0)] {
        for verb in ["solve twisty -", "check twisty - --moves R2"] {
            crate::run::feed(&format!("{verb} --quarter --scramble R2 --json"), &definition).json(code);
        }
    }
}
