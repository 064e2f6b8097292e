//! Models, through every verb.

use std::process::Command;

use serde_json::json;

use crate::run::{BINARY, Saved, feed, finish, run, spawn};

const COUNTER: &str = "state x: 0..=9 = 0\nmove up(d in 1..=2) { x += d }\n";

/// Each `console` block runs on the `moves` block before it.
#[test]
fn the_tutorial_and_the_readme_print_what_they_show() {
    let (folder, mut model, mut sessions) = (tempfile::tempdir().unwrap(), "", 0);
    let readme = include_str!("../../../../README.md").split("Searched").next().unwrap();
    let page = [include_str!("../../../../docs/models/README.md"), readme].concat().replace('\r', "");
    for block in page.split("```").skip(1).step_by(2) {
        let Some(session) = block.strip_prefix("console\n$ fewest ") else {
            model = block.strip_prefix("moves\n").unwrap();
            continue;
        };
        let (command, shown) = session.split_once('\n').unwrap();
        std::fs::write(folder.path().join(command.split(' ').nth(2).unwrap()), model).unwrap();
        let reply = finish(spawn(Command::new(BINARY).args(command.split(' ')).current_dir(folder.path())));
        let printed = reply.out.split("Searched").next().unwrap().to_owned() + &reply.err;
        match shown.strip_suffix("...\n") {
            Some(beginning) => assert!(printed.starts_with(beginning), "{printed}"),
            None => assert_eq!(printed, shown),
        }
        sessions += 1;
    }
    assert_eq!(sessions, 6);
}

#[test]
fn the_solution_of_each_sample_passes_check() {
    let list = run("example").out;
    let names = Vec::from_iter(
        list.lines().filter_map(|line| line.split(' ').next().filter(|name| name.ends_with(".moves"))),
    );
    assert_eq!(names.len(), 14);
    for name in names {
        let model = Saved::new(&run(&format!("example {name}")).out);
        let solved = run(&format!("solve model {} --json", model.path));
        let checked = feed(&format!("check model {} --moves-file - --json", model.path), &solved.out);
        assert_eq!(checked.json(0)["cost"], solved.json(0)["cost"], "{name}");
    }
}

#[test]
fn a_result_says_what_was_derived_and_assumed() {
    let text = "state x: 0..=20 = 0\nmove up(d in [1, 3]) { require x + d <= 20; x += d }\ngoal x == 10\nbound (12 - x) // 3";
    let result = feed("solve model - --method astar --json", text).json(0);
    assert_eq!((&result["cost"], &result["assumes"][0]), (&4.into(), &"bound".into()));
    assert_eq!(result["stats"]["derived"][0], "2 operators");
    assert!(feed("solve model - --method astar", text).out.contains("assumes that the model's own `bound`"));
    let blind = feed("solve model - --method bidirectional", text).out;
    assert!(
        blind.ends_with("derived 2 operators, 1 goal state, moves backwards)\n")
            && !blind.contains("assumes"),
        "{blind}"
    );
}

#[test]
fn solutions_are_counted_unless_a_move_is_free() {
    let stairs =
        "state x: 0..=20 = 0\nmove up(d in 1..=2) { require x + d <= 20; x += d; cost d }\ngoal x == 20\n";
    assert_eq!(feed("solve model - --count --json", stairs).json(0)["solutions"], "10946");
    feed("solve model - --count", format!("{stairs}move rest {{ cost 0 }}"))
        .assert_refused("a move can cost 0");
}

#[test]
fn check_finds_the_illegal_move_and_shows_a_fault() {
    let model = Saved::new(&format!("{COUNTER}forbid x == 3\ngoal x == 4"));
    let check = |moves: &str| feed(&format!("check model {} --moves-file - --json", model.path), moves);
    assert_eq!(check("up 2\nup 2").json(0)["cost"], 2);
    assert_eq!(check("up 2\nup 1").json(1)["at"], 2);
    let failed = check(&"up 2\n".repeat(5));
    failed.assert_refused(
        "^\n  |\n  = note: the move `up 2` is made in the state x=8\n  = note: that is after move 4 ",
    );
}

#[test]
fn limits_stop_a_model() {
    let endless =
        "state x: 0..1000000000000 = 0\nmove m(k in 2..5) { x = (x * k + 1) % 999999999989 }\ngoal x < 0";
    let slow = endless.replace("{ x", "{ for i in 0..1000 { for j in 0..1000 { } }; x");
    for (limit, model, reason) in [
        ("--time-limit 0.1", endless, "time"),
        ("--time-limit 0.1", &slow, "time"),
        ("--memory 4M", endless, "memory"),
    ] {
        assert_eq!(feed(&format!("solve model - --json {limit}"), model).json(3)["reason"], reason);
    }
}

#[test]
fn moves_that_turn_slow_do_not_outlast_the_time_limit() {
    let model = "state x: 0..1000000 = 0\ngoal x < 0\nmove m(k in 1..4) {\n\
                 if x > 999000 { for i in 0..5000 { for j in 0..5000 { } } }\nx = (x * 7 + k) % 1000000\n}";
    assert_eq!(feed("solve model - --time-limit 0.2 --json", model).json(3)["reason"], "time");
}

#[test]
fn a_model_reads_the_same_however_it_was_saved() {
    let text = "# café\r\n\r\nstate x: 0..=1 = 0\r\nmove m {\r\n\tx = 1\r\n\tlabel \"é\"\r\n}\r\ngoal x == 1";
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = text.chars().map(|letter| letter as u8).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf_16, latin_1] {
        assert_eq!(feed("solve model - --json", bytes).json(0)["moves"], json!(["é"]));
    }
    feed("census model -", "# comment\n".repeat(200_000)).assert_refused("at most 1 MiB");
}

#[test]
fn a_parameter_is_read_from_a_file() {
    let model = Saved::new(
        "param map = []\nstate done: bool = false\ngoal done\n\
         move m { done = true; label \"{len(map)}|{map[0]}|{map[1]}|{len(map[len(map) - 1])}\" }",
    );
    let solve =
        |more: &str, data: &str| feed(&format!("solve model {} --set map=@- {more}", model.path), data);
    let name = |data: &str| solve("--json", data).json(0)["moves"][0].clone();
    assert_eq!(name("\u{feff}#\"\\é\r\n\r\n a \r\n \t\r\n\r\n"), "3|#\"\\é||3");
    let large = format!("a\nb\n{}", format!("{}\n", ".".repeat(1500)).repeat(1500));
    assert_eq!(name(&large), "1502|a|b|1500");
    assert_eq!(solve("--json --memory 8M", &large).json(3)["reason"], "memory");
    solve("--set map=@missing", "").assert_refused("missing");
    feed("solve model - --set map=@-", "").assert_refused("only one file can be standard input");
    feed(&format!("solve model - --set map=@{0} --svg {0}", model.path), "")
        .assert_refused("would overwrite");
}

#[test]
fn a_models_text_cannot_act_on_the_terminal() {
    let body = "state x: 0..=1 = 0\nmove m { x += 1; label \"\x1b[2J\u{9b}\u{202e}\" }\n";
    for (goal, code) in [("goal x == 1", 0), ("goal x == 2", 2), ("goal \x1b", 2)] {
        let reply = feed("solve model -", format!("{body}{goal}"));
        assert_eq!(reply.code, code);
        assert!(!(reply.out + &reply.err).contains(['\x1b', '\u{9b}', '\u{202e}']));
    }
    let reply = crate::run::run_words(&["solve", "model", "no\nfile"]);
    assert_eq!(reply.err.lines().count(), 1);
}
