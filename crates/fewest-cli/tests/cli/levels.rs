//! Packs of levels for a model, and instances that run side by side.

use serde_json::{Value, json};

use crate::run::{Folder, Reply, Saved, feed, run};

const WALK: &str = "param map = [\"G\"]
state x: 0..len(map[0]) = 0
move right { require map[0][x] == '.' and map[1][x + 1] == '.'; x += 1 }
goal map[0][x] == 'G'";
const PACK: &str =
    "; A pack\n\n; First, par 2\n..G\n...\n; Second, par 9\n.G\n..\n\n.#G\n...\n  \n...G\n....\n";

fn on_pack(line: &str, pack: impl AsRef<[u8]>) -> Reply {
    let (verb, options) = line.split_once(' ').unwrap_or((line, ""));
    let model = Saved::new(WALK);
    feed(&format!("{verb} model {} --levels map=- {options}", model.path), pack)
}

#[test]
fn each_level_has_its_labels_however_the_file_is_saved() {
    let want =
        json!([[1, "First, par 2", 2, 2], [2, "Second, par 9", 9, 1], [3, "", null, null], [4, "", null, 3]]);
    for pack in
        [PACK.into(), format!("\u{feff}{}", PACK.trim_end().replace('\n', "\r\n")), PACK.replace('\n', "\r")]
    {
        let results = on_pack("solve --json", pack).results(1);
        let brief =
            results.iter().map(|result| json!(["level", "title", "par", "cost"].map(|key| &result[key])));
        assert_eq!(Value::from_iter(brief), want);
    }
    assert_eq!(on_pack("solve --json --level 4", PACK).json(0)["cost"], 3);
    assert!(on_pack("analyse", PACK).out.contains(" s  cost 2, solutions 1, dead ends 0, hardest 2\n"));
}

#[test]
fn a_wrong_par_fails_only_when_it_is_checked() {
    let pack = PACK.replace(".#G", "..G");
    assert_eq!(["solve", "solve --check-par --level 3-4"].map(|line| on_pack(line, &pack).code), [0, 0]);
    let reply = on_pack("solve --check-par --json", &pack);
    assert_eq!(
        (reply.code, &*reply.err),
        (1, "wrong par: level 2, \"Second, par 9\": the least cost is 1\n")
    );
}

#[test]
fn a_bad_level_names_its_line_and_the_models() {
    let results = on_pack("solve --json", "G\n.\n\n.G\n\n; par 1.5\nG\n.\n").results(2);
    let message = |at: usize| results[at]["message"].as_str().unwrap();
    assert!(
        message(1).starts_with("standard input, line 4: ") && message(1).contains(", line 3: "),
        "{}",
        message(1)
    );
    assert!(message(2).starts_with("standard input, line 6: a par is a whole number"));
    assert_eq!(results[0]["status"], "solved");
    on_pack("solve", ".G \n").assert_refused("line 1, where a row ends in spaces: ");
}

#[test]
fn a_fault_that_no_level_causes_is_said_once() {
    let [model, unclosed] = [WALK, "param map = ["].map(Saved::new);
    feed(&format!("solve model {} --levels mop=-", model.path), PACK)
        .assert_refused("--levels: the model has no parameter `mop`");
    feed(&format!("solve model {} --levels map=-", unclosed.path), PACK).assert_refused("line 1");
    let misspelt = Saved::new(&WALK.replace("goal map", "goal mop"));
    feed(&format!("solve model {} --levels map=-", misspelt.path), PACK).assert_refused("line 4");
    on_pack("solve", "; only notes\n").assert_refused("standard input: there is no level");
    on_pack("solve --level 5", PACK).assert_refused("there is no level 5; the last is 4");
    on_pack("play", PACK).assert_refused("for one puzzle, but there are 4");
    run(&format!("solve model {} --levels pack.txt", model.path)).assert_refused("such as map=levels.txt");
    run(&format!("solve model {} --check-par", model.path)).assert_refused("--levels");
}

#[test]
fn a_picture_cannot_replace_the_pack() {
    let folder = Folder::new();
    std::fs::write(folder.path("pack"), PACK).unwrap();
    folder.feed("solve model - --levels map=@pack --level 1 --svg @pack", WALK).assert_refused("overwrite");
}

#[test]
fn results_are_the_same_and_in_order_on_any_number_of_threads() {
    let (mut random, map) =
        (fastrand::Rng::with_seed(1), Saved::new(&"....#...\n.##...#.\n........\n".repeat(3)));
    let queries = String::from_iter(
        (0..300).map(|_| format!("0 m 8 9 0 {} 7 {} 1\n", random.u8(..9), random.u8(..10))),
    );
    // The first is slow, and needs more than a thread's share of the memory.
    let numbers =
        format!("200000033\n{}", String::from_iter((0..200).map(|_| format!("{}\n", random.u8(..)))));
    let boards = "413/520\n413/250\n123/456/078\n1 2/0 3\n".repeat(9);
    let levels = run("example sokoban").out;
    let (walk, pack) = (Saved::new(WALK), format!("{PACK}\n.G\n\n").repeat(9));
    for (line, input) in [
        (format!("solve maze {} --scen -", map.path), queries),
        ("solve multiple --digits 0123456789 --memory 40M --batch -".into(), numbers),
        ("solve sliding --batch -".into(), boards),
        ("solve sokoban -".into(), levels),
        (format!("analyse model {} --levels map=-", walk.path), pack),
    ] {
        let [alone, beside] = [1, 5].map(|threads| {
            let reply = feed(&format!("{line} --json --threads {threads}"), &input);
            let results = reply.out.lines().map(|line| line.split(r#","stats""#).next().unwrap().to_owned());
            (reply.code, Vec::from_iter(results))
        });
        assert!(alone.1.len() > 1, "{line}");
        assert_eq!(alone, beside, "{line}");
    }
}

#[test]
fn the_designers_page_prints_what_it_shows() {
    let (folder, page) = (Folder::new(), include_str!("../../../../docs/designing.md").replace('\r', ""));
    let words = |text: &str| {
        let is_time = |word: &&str| word.contains('.') && word.parse::<f64>().is_ok();
        Vec::from_iter(text.split_whitespace().filter(|word| !is_time(word))).join(" ")
    };
    let mut sessions = 0;
    for (kind, text) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match (kind, text.strip_prefix("$ fewest ").and_then(|session| session.split_once('\n'))) {
            ("moves", _) => std::fs::write(folder.path("thin-ice.moves"), text).unwrap(),
            ("text", _) => std::fs::write(folder.path("pack.txt"), text).unwrap(),
            (_, Some((command, shown))) => {
                let (command, file) = command.split_once(" > ").unwrap_or((command, ""));
                let reply = folder.feed(&command.replace("model ", "model @").replace("map=", "map=@"), "");
                assert_eq!(words(if file.is_empty() { &reply.out } else { &reply.err }), words(shown));
                sessions += 1;
            }
            _ => {}
        }
    }
    assert_eq!(sessions, 6);
}
