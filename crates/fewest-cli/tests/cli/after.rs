//! `--after`, `--list` and `--states`, and names that stand for several moves.

use serde_json::{Value, json};

use crate::run::{Saved, feed, run, run_words};

/// One name, which leads to 1 at cost 1 or to 2 at cost 5.
const FORK: &str = "state x: 0..=4 = 0
move go(k in 1..=2) { require x == 0; x = k; cost 4 * k - 3; label \"go\" }
move on { require x in [1, 2]; cost 12 - 5 * x; x = 3 }
move off { require x == 2; x = 4 }
goal x >= 3";

/// A small instance of every puzzle, with the text of its file.
const PUZZLES: [(&str, &str); 15] = [
    ("jugs 5 3 --target 4", ""),
    ("pancake 35142", ""),
    ("multiple 12 --digits 014", ""),
    ("sliding 413/250", ""),
    ("maze -", "S..#\n.#..\n...G"),
    ("right-hand -", "S..#\n.#..\n...G"),
    ("breach -", "S#.#\n.#.#\n###G"),
    ("arrows -", ">>v\n<<<\n^^>"),
    ("mirror -", "S..#.\n.#...\n....M"),
    ("coins -", "S.$#\n.#..\n$..G"),
    ("snake -", ">>S.#\n.#...\n..#.G"),
    ("sokoban -", "######\n#@   #\n# $$ #\n# .. #\n######"),
    ("sokoban - --metric pushes", "######\n#@   #\n# $$ #\n#.  .#\n######"),
    ("graph - --directed --to e", "a b 1.5\nb c 2\nc a 1\na d 4\nb e 7\nc e 1\nc f 1"),
    (
        "twisty - --scramble A,B,A,A,B",
        "Name t\nSet P 4 1\nSolved\nP\n1 2 3 4\nEnd\nMove A\nP\n2 3 4 1\nEnd\nMove B\nP\n2 1 3 4\nEnd\n",
    ),
];

fn names(moves: &Value) -> Vec<&str> {
    moves.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

/// `play` and `--after` use each puzzle's best search from states that it was not loaded with. BFS is the twin.
#[test]
fn every_puzzle_is_solved_from_wherever_its_moves_lead() {
    let mut random = fastrand::Rng::with_seed(1);
    for (puzzle, text) in PUZZLES {
        let file = Saved::new(text);
        let words = Vec::from_iter(puzzle.split(' ').map(|word| if word == "-" { &file.path } else { word }));
        let ask = |verb, more: &[&str]| -> Value {
            let reply = run_words(&[&[verb, words[0], "--json"], &words[1..], more].concat());
            serde_json::from_str(reply.out.lines().last().expect(&reply.err)).unwrap()
        };
        let mut moves = Vec::<String>::new();
        for _ in 0..6 {
            let after = moves.join(",");
            let twin = ask("solve", &["--after", &after, "--method", "bfs"]);
            let solved = ask("solve", &["--after", &after, "--states"]);
            let played =
                feed(&format!("play {} --json", words.join(" ")), moves.join("\n")).results(0).pop().unwrap();
            assert_eq!([&solved["cost"], &played["to_go"]], [&twin["cost"]; 2], "{puzzle} after {after}");
            if solved["status"] == "solved" {
                let (rest, path) = (names(&solved["moves"]), solved["path"].as_array().unwrap());
                assert_eq!(
                    (path.len(), &path[0]),
                    (rest.len() + 1, &played["state"]),
                    "{puzzle} after {after}"
                );
                let whole = format!("{after},{}", rest.join(","));
                assert_eq!(ask("check", &["--moves", &whole])["status"], "valid", "{puzzle}: {whole}");
            }
            moves.extend(random.choice(names(&played["legal"])).map(String::from));
        }

        let analysis = ask("analyse", &[]);
        let cost_after = |moves| ask("solve", &["--after", &names(moves).join(",")])["cost"].take();
        // A twisty census takes no scramble.
        let states = if words[0] == "twisty" { 24.into() } else { ask("census", &[])["states"].take() };
        assert_eq!(analysis["states"], states, "{puzzle}");
        assert_eq!(analysis["cost"], ask("solve", &[])["cost"], "{puzzle}");
        assert_eq!(cost_after(&analysis["hardest"]["moves"]), analysis["hardest"]["cost"], "{puzzle}");
        assert!(analysis["dead_ends"] == 0 || cost_after(&analysis["first_trap"]).is_null(), "{puzzle}");
    }
}

#[test]
fn sokoban_keeps_its_pushes_and_gives_a_state_for_each_step() {
    let result = feed("solve sokoban - --after r --states --json", "#######\n#@  $.#\n#######").json(0);
    assert_eq!(json!([result["moves"], result["pushes"], result["cost"]]), json!([["r", "R"], 1, 2]));
    assert_eq!(result["path"][2], "player 4,1  boxes 5,1");
}

#[test]
fn bad_moves_are_bad_input() {
    feed("solve maze - --after RRD", "S.G").assert_refused("--after: move 3, \"D\", is not legal at 2,0");
    feed("solve graph - --after b", "a b").assert_refused("--to");
    run("table pancake 21 --output x --after 2")
        .assert_refused("--after goes only with solve, census, analyse and play");
    run("solve pancake 21 --list 0").assert_refused("--list");
    feed("solve breach - --list 2", "S#G").assert_refused("--list does not fit: a move can cost 0");
}

#[test]
fn a_list_has_different_solutions_and_no_more_than_there_are() {
    let list = |most| feed(&format!("solve maze - --list {most} --json"), "S..\n..G").json(0)["list"].take();
    assert_eq!(list(2), json!([["D", "R", "R"], ["R", "D", "R"]]));
    assert_eq!(list(9).as_array().unwrap().len(), 3);
    assert!(feed("solve maze - --list 9", "S..\n..G").out.contains("Solution 2: RDR\nSolution 3: RRD\n"));
    let field = format!("{}\n", ".".repeat(30)).repeat(30);
    let result = feed("solve maze - --from 0,0 --to 29,29 --list 1000000 --memory 4M --json", field).json(3);
    assert_eq!(json!([result["reason"], result["lower_bound"]]), json!(["memory", 58]));
}

#[test]
fn the_states_of_a_model_are_objects() {
    let model = "enum Side { near, far }\nstate side: Side = near\nstate on[0..2]: bool = false\n\
                 move row { side = far; on[1] = true }\ngoal side == far";
    let path = json!([{"side": "near", "on": [false, false]}, {"side": "far", "on": [false, true]}]);
    assert_eq!(feed("solve model - --states --json", model).json(0)["path"], path);
}

#[test]
fn moves_with_one_name_and_one_result_are_one_move() {
    // There are enough moves for different results to share a bit of the filter.
    let model = "state x: 0..=300 = 0\nstate steps: 0..=2 = 0\n\
                 move go(k in 0..600) { require steps < 2; steps += 1; x = k // 2 if steps == 1 else 300; label \"{k // 2} {k % 2 if k < 4 else 0}\" }\n\
                 goal x == 300";
    for verb in ["solve model - --count", "solve model - --count --method astar", "analyse model -"] {
        assert_eq!(
            feed(&format!("{verb} --json"), model).json(0)["solutions"],
            (302 * 302).to_string(),
            "{verb}"
        );
    }
}

#[test]
fn check_takes_the_cheapest_reading_that_ends_on_a_goal() {
    let check = |moves| feed(&format!("check model - --json --moves {moves}"), FORK);
    assert_eq!([check("go,on"), check("go,off")].map(|reply| reply.json(0)["cost"].take()), [7, 6]);
    assert_eq!(
        [check("go"), check("go,on,on")].map(|reply| reply.json(1)["at"].take()),
        [json!(null), json!(3)]
    );
    assert!(feed("check model - --moves go,off --show", FORK).out.contains("2: off"));
}

#[test]
fn the_other_verbs_say_that_such_a_name_is_ambiguous() {
    for option in ["--after go", "--list 2"] {
        feed(&format!("solve model - {option}"), FORK).assert_refused("the name \"go\" is ambiguous");
    }
    let model = Saved::new(FORK);
    let played = feed(&format!("play model {} --json", model.path), "go").results(0);
    assert!(played[1]["error"].as_str().unwrap().contains("ambiguous") && played[1]["cost"] == 0);
}
