//! Maps with other marks and layouts, with lines for walls, and with costs.

use fewest::Method;
use fewest_puzzle::Request;

use crate::{assert_refused, cost, read_as, run, save, warnings};

#[test]
fn one_maze_with_other_marks() {
    for (text, options) in [
        ("S..\n##.\nE..", ""),
        ("s..\n##.\nf..", ""),
        ("3 3\nA..\n##.\nB..", ""),
        ("S  \n██ \nG  ", ""),
        ("P  \n%% \n.  ", "--walls % --start P --goal ."),
        ("@ab\nX*c\n$yz", "--walls X* --start @ --goal $"),
        ("🐭  \n🧱🧱 \n🧀  ", "--walls 🧱 --start 🐭 --goal 🧀"),
        ("1 1 1\n0 0 1\n1 1 1", "--walls 0 --from 0,0 --to 0,2"),
        ("200\n110\n300", "--start 2 --goal 3"),
    ] {
        assert_eq!(cost(text, options), Some(6.0), "{text}");
    }
    assert_eq!(cost("SXXX\nXXXX\nG...", "--walls X"), None, "a row of letters is no title");
    assert!(warnings("My maze\nSX\nXG", "--walls X")[0].contains("line 1: this looks like a title"));
    assert_refused("S.E\n..G", "", "line 1: unexpected \"E\" in column 3");
    assert_refused("S█X\n..G", "", "unexpected \"X\" in column 3");
    assert_refused("S.E", "--goal X", "unexpected \"E\"");
    assert_refused("PPG", "--start P", "a second P");
    assert_refused("S.G", "--walls S --start S", "more than one of");
}

#[test]
fn spaces_between_cells_are_not_floor() {
    for text in
        ["S . .\n# # #\n. . G", " S  .  .\n #  #  #\n .  .  G", "S    \n# # #\n    G", "S,.,.\n#,#,#\n.,.,G"]
    {
        assert_eq!(cost(text, ""), None, "{text}");
    }
    assert_eq!(cost("3 3\nS . .\n# # .\nG . .", ""), Some(6.0));
    assert_eq!(cost("S\t.\t.\n#\t#\t.\nG\t.\t.", ""), Some(6.0));
    assert_eq!(cost("S . .\n# # #\n. . G", "--literal"), Some(6.0));
    assert_eq!(cost("S #\n  G", ""), Some(3.0));
    assert!(warnings("S    \n# # #\n    G", "")[0].contains("--literal"));
    assert_refused(
        format!("{}S.G", ". # .\n".repeat(300)),
        "",
        "line 301: column 2 is a space between cells",
    );
}

#[test]
fn rows_may_be_listed() {
    for text in [
        "[[0,0,0],[1,1,0],[0,0,0]]",
        r###"["S..","##.","G.."]"###,
        "[['S', '.', '.'], ['#', '#', ' '], ['G', '.', '.']]",
        "{\n \"grid\": [\n  [\n   0,\n   0,\n   0\n  ],\n  [1, 1, 0], [0, 0, 0]\n ]\n}",
        "maze = np.array([[0., 0., 0.], [1., 1., 0.], [0., 0., 0.]])",
        "grid = [(0, 0, 0), (1, 1, 0), (0, 0, 0)]",
        "[0 0 0; 1 1 0\n 0 0 0]",
        "[0, 0, 0]\n[1, 1, 0]\n[0, 0, 0]",
    ] {
        assert_eq!(cost(text, "--from 0,0 --to 0,2"), Some(6.0), "{text}");
    }
    assert_refused("[[0,0],[0]]", "", "the row has 1 cells, but the first has 2");
    assert_refused("[[0,0],\n[0,0]", "", "line 2: a [ is never closed");
    assert_refused(r#"{"grid": [[0,0],[0,0]], "start": [0,0]}"#, "", "follows the list");
}

#[test]
fn a_step_between_lines_goes_from_cell_to_cell() {
    for text in [
        "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+",
        "A title\n\no---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
        "┌───────┐\n│ S     │\n├───╴   │\n│ E     │\n└───────┘",
        "+ +-+\n|   |\n+-+ +\n|   |\n+ +-+",
        " S\n+ +-+\n|   |\n+-+ +\nG   |\n+-+-+",
        "+---+---+\n| S     |\n|       |\n+---+   +\n|       |\n| G     |\n+---+---+",
        "_ _ _\n| | |\n|___|",
    ] {
        assert_eq!(cost(text, ""), Some(3.0), "{text}");
    }
    assert_eq!(cost("+-+-+\n|S|G|\n+-+-+", ""), None);
    assert_eq!(read_as("+-+-+\n|S|G|\n+-+-+", ""), "2 by 1 cells and 7 walls, as lines");
    assert_refused("+-+-+\n| S G\n+-+-+", "", "line 2: the mark in column 3 is on the line");
    assert_refused("+---+\n|S  |\n+-- |\n|G  |\n+---+", "", "line 3: the line in column 3 stops short");
    assert_refused("+--+-+\n|S  G|\n+--+-+", "", "not evenly spaced");
    assert_refused("+-+-+\n|S G|\n+-+-+", "--diagonal", "no diagonal steps");
}

#[test]
fn a_number_is_the_cost_of_entering_its_cell() {
    for text in [
        "116\n138\n213",
        "3 3\n1 1 6\n1 3 8\n2 1 3",
        "[[1,1,6],[1,3,8],[2,1,3.0]]",
        "90,#,60\n1,inf,80\n2,1,3",
    ] {
        assert_eq!(cost(text, "--weights --from 0,0 --to 2,2"), Some(7.0), "{text}");
    }
    assert_eq!(cost("3 4\n5 6", "--weights --from 0,0 --to 1,1"), Some(10.0));
    assert_eq!(cost("S 0 G\n5 6 7", "--weights --walls 0"), Some(19.0));
    assert!(warnings("2 2\n1 1\n1 1", "--weights --from 0,0 --to 1,1")[0].contains("if it is the size"));
    assert_refused("1 2.5 1", "--weights", "line 1: unexpected \"2.5\": a cost is a whole number");
    assert_refused("1 -1 1", "--weights", "unexpected \"-1\"");
    assert_refused("116\n138", "", "--weights");
}

#[test]
fn every_method_agrees_with_relaxation_on_random_costs() {
    let mut rng = fastrand::Rng::with_seed(1);
    for least in (0..30).map(|round| round % 3) {
        let costs: [[u32; 7]; 6] = std::array::from_fn(|_| std::array::from_fn(|_| rng.u32(least..20)));
        let mut best = [[u32::MAX / 2; 7]; 6];
        best[1][2] = 0;
        for (x, y) in (0..42 * 42).map(|at: usize| (at % 7, at / 7 % 6)) {
            let around = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let nearest = around.iter().filter_map(|&(x, y)| best.get(y)?.get(x)).min().unwrap();
            best[y][x] = best[y][x].min(nearest + costs[y][x]);
        }
        for method in [Method::Auto, Method::Bfs, Method::Bidirectional, Method::AStar] {
            let request = Request { method, ..Request::default() };
            let walk =
                run(format!("{costs:?}"), "--weights --from 2,1 --to 6,5", request).unwrap().walks.remove(0);
            assert_eq!(walk.unwrap().solution.unwrap().0, best[5][6].into(), "{costs:?} {method:?}");
        }
    }
}

#[test]
fn water_is_crossed_only_from_water() {
    let map = "type octile\nheight 3\nwidth 3\nmap\nW.W\nWWW\n...";
    assert_eq!(cost(map, "--from 0,0 --to 2,0"), Some(4.0));
    assert_eq!(cost(map, "--from 0,0 --to 2,0 --diagonal"), Some(4.0));
    assert_eq!(cost(map, "--from 1,0 --to 1,2"), None);
    assert_eq!(cost(map, "--from 0,1 --to 0,2"), None);

    let scenario = save("0 a.map 0 0 2 0 4\n0 a.map 0 2 2 2 2\n0 a.map 0 2 0 1 0");
    let walks = run(map, &format!("--scen {}", scenario.path().display()), Request::default()).unwrap().walks;
    let costs = walks.into_iter().map(|walk| walk.unwrap().solution.map(|(cost, _)| cost));
    assert_eq!(Vec::from_iter(costs), [Some(4.0), Some(2.0), None]);
}

#[test]
fn spaces_around_a_maze_are_a_margin_and_dots_are_floor() {
    let text = "         \n #S#G### \n # #   # \n # ### # \n #     # \n ####### \n         ";
    assert_eq!(cost(text, ""), Some(12.0));
    assert_eq!(read_as(text, ""), "9 by 7 cells and 50 walls, as text, with the margin closed");
    assert_eq!(cost(text, "--literal"), Some(4.0));
    assert_eq!(cost("   \n ##\nG #\n ##\n  #\n#S \n ##", ""), Some(4.0), "these walls enclose nothing");
    assert_eq!(cost(text.replace(' ', "."), ""), Some(4.0));
}
