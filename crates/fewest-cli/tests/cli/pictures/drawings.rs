use super::{BEND, Folder, svg, texts};
use crate::run::run;

#[track_caller]
fn assert_says(svg: &str, wanted: &[&str]) {
    let texts = texts(svg, "text");
    assert!(wanted.iter().all(|wanted| texts.iter().any(|text| text == wanted)), "{wanted:?} in {texts:?}");
}

/// The tooltips of the chart's bars.
fn bars(svg: &str) -> Vec<String> {
    texts(svg, "title").split_off(1)
}

#[test]
fn every_puzzle_in_the_help_has_pictures_headed_as_its_report_is() {
    let help = run("solve --help").out;
    let commands = Vec::from_iter(help.split_once("Try:\n").unwrap().1.lines());
    assert!(commands.len() >= 14);
    for command in commands {
        let words = Vec::from_iter(command.split('|').map(|part| &part.trim()["fewest ".len()..]));
        let input = if let [example, _] = words[..] { run(example).out } else { String::new() };
        let (folder, line) = (Folder::new(), words[words.len() - 1]);
        let reply = folder.feed(&format!("{line} --show --svg @a.svg --html @a.html"), &input);
        assert!(reply.code == 0 && reply.err.is_empty(), "{reply:?}");
        let headline = reply.out.lines().find(|line| !line.starts_with("level")).unwrap();
        assert_says(&folder.read("a.svg"), &[headline]);
        assert!(folder.read("a.html").contains(&format!("<h1>{headline}</h1>")));
    }
}

#[test]
fn a_map_has_its_route_and_the_layers_up_to_the_goal() {
    let svg = svg("solve maze -", "S.#\n#.G\n##.\n", 0);
    assert!(svg.contains(r#"d="M0.5 0.5 1.5 0.5 1.5 1.5 2.5 1.5""#));
    assert_eq!(bars(&svg), ["cost 0: 1", "cost 1: 1", "cost 2: 1", "cost 3: 1"]);
}

#[test]
fn a_strip_has_each_move_or_an_even_sample() {
    assert_says(&svg("solve jugs 10 3 --target 7", "", 0), &["start", "1: fill A", "2: pour A into B", "7"]);
    assert_says(&svg("solve jugs 101 97 --target 50", "", 0), &["start", "24 of the states, evenly spaced"]);
}

#[test]
fn a_census_and_a_table_are_charts() {
    let folder = Folder::new();
    for line in
        ["census pancake --size 3".into(), format!("table pancake --size 3 --output {}", folder.path("t"))]
    {
        assert_eq!(bars(&svg(&line, "", 0)), ["cost 0: 1", "cost 1: 2", "cost 2: 2", "cost 3: 1"]);
    }
}

#[test]
fn an_analysis_is_the_hardest_state_and_a_chart_of_costs_to_go() {
    // The box can be pushed past its goal, into the corner.
    let level = "#######\n#@ $. #\n#######";
    let svg = svg("analyse sokoban -", level, 0);
    assert_eq!(bars(&svg), ["cost to go 0: 3", "cost to go 1: 1", "cost to go 2: 1", "dead ends: 4"]);
    assert_says(&svg, &["the hardest state", "States at each cost to go"]);
    let shown = crate::run::feed("analyse sokoban - --show", level).out;
    assert!(shown.contains("the hardest state\n██████████████\n██@   []G   ██\n"), "{shown}");
    assert!(shown.ends_with(&format!("dead ends  4  {}▶\n", "█".repeat(30))), "{shown}");
    assert_eq!(bars(&super::svg("analyse maze -", "S.#G", 0)), ["dead ends: 2"]);
}

#[test]
fn sokoban_is_drawn_a_step_at_a_time() {
    let svg = svg("solve sokoban - --metric pushes", "######\n#@ $.#\n######", 0);
    assert_says(&svg, &["Cost 1, the least possible, in 2 moves", "1: r", "2: R"]);
    assert_eq!(bars(&svg), ["cost 0: 2", "cost 1: 3"]);
}

#[test]
fn results_without_a_solution_are_drawn_too() {
    let walled = svg("solve coins -", "S.#$G", 1);
    assert_says(&walled, &["No solution: it is proved that no goal can be reached", "$"]);
    assert_eq!(bars(&walled), ["cost 0: 1", "cost 1: 1"]);
    let stopped = svg("census jugs 100003 200003 300007 --memory 1M", "", 3);
    assert!(texts(&stopped, "text")[2].starts_with("Stopped at the memory limit"));
}

#[test]
fn a_check_is_drawn_as_far_as_it_is_legal() {
    let svg = svg("check maze - --moves DRUR", BEND, 1);
    assert!(
        svg.contains(r#"d="M1.5 1.5 1.5 2.5 2.5 2.5""#)
            && texts(&svg, "text")[2].starts_with("Invalid: move 3")
    );
}

#[test]
fn a_graph_without_a_goal_has_its_distances() {
    assert_says(&svg("solve graph -", "a b 1.5\nb c 2\nd e 1", 0), &["a: 0", "b: 1.5", "c: 3.5", "d"]);
}

#[test]
fn a_graph_of_any_size_is_drawn() {
    let line = String::from_iter((0..100).map(|vertex| format!("v{vertex} v{}\n", vertex + 1)));
    assert_says(&svg("solve graph - --to v3", &line, 0), &["v3", "Only 40 of the vertices are drawn"]);
    assert_says(&svg("solve graph - --to v100", &line, 0), &["v100", "100: v100"]);
    assert_says(&svg("solve graph - --to a", "a a", 0), &["a"]);
}

#[test]
fn a_space_too_large_to_flood_has_its_first_layers() {
    let svg = svg("solve pancake 1,14,3,12,5,10,7,16,9,2,11,4,13,6,15,8", "", 0);
    assert_eq!(bars(&svg)[..3], ["cost 0: 1", "cost 1: 15", "cost 2: 210"]);
    assert!(texts(&svg, "text").iter().any(|text| text.starts_with("States at each cost, as far as")));
}

#[test]
fn names_and_titles_stay_text() {
    let (name, shown) = ("</script><b>&\x1b\u{ffff}", r"</script><b>&\u001b\uffff");
    let inputs = [
        ("graph - --format csv --from a --to z", format!("a,{name}\n{name},z")),
        ("sokoban -", format!("; {name}{{{{data}}}}\n#####\n#@$.#\n#####")),
    ];
    for (puzzle, input) in inputs {
        let folder = Folder::new();
        let reply =
            folder.feed(&format!("solve {puzzle} --show --svg @a.svg --html @a.html --png @a.png"), &input);
        assert_eq!((reply.code, &*reply.err), (0, ""));
        assert!(texts(&folder.read("a.svg"), "text").iter().any(|text| text.contains(shown)));
        assert!(!folder.read("a.html").contains("<b>") && !reply.out.contains('\x1b'));
    }
}

#[test]
fn a_long_solution_on_a_large_map_makes_small_files() {
    let (open, turn) = (".".repeat(1500), "#".repeat(1499));
    let map = format!("S{}G", format!("{open}\n{turn}.\n{open}\n.{turn}\n").repeat(34).split_off(1));
    let folder = Folder::new();
    let result = folder.feed("solve maze - --json --html @a.html --svg @a.svg", &map).json(0);
    assert!(result["cost"].as_u64().unwrap() > 100_000);
    assert!(folder.read("a.html").len() < 200_000 && folder.read("a.svg").len() < 2_000_000);
}
