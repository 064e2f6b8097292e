use fewest_puzzle::Request;

use crate::{assert_refused, cost, run, save};

const ENDS: &str = "--from 0,0 --to 2,0";
const HEADER: &str = "type octile\nheight 3\nwidth 3\nmap\n";

#[test]
fn one_map_in_every_text_format() {
    for text in [
        "010\n010\n000",
        "0 1 0\n\n0 1 0\n0\t0 0 \n",
        "\u{feff}My maze;;\r\n\"0\";1;0\r\n0;1;0\r\n;;\r\n0;0;0\r\n",
        "[[0, 1, 0],\n [0, 1, 0],\n [0, 0, 0]]",
        "0.0e+00 1.0e+00 0.0e+00\n0. 1. 0.\n0 0 0",
        "3 3\n010\n010\n000",
        "3 3\n.#.  \n # \n   \n \n",
        &format!("{HEADER}G@S\n.T.\n...\n"),
        "Type Octile\r\nWidth 3\r\nHeight 4\r\n\r\nMAP\r\n.o. \r\n.W.\r\n\r\n...\r\n@@@",
    ] {
        assert_eq!(cost(text, ENDS), Some(6.0), "{text}");
    }
    assert_eq!(cost("s 1 G\n0 0 0", ""), Some(4.0));
    assert_eq!(cost("2 3\nS#G\n...", ""), Some(4.0));
}

#[test]
fn a_first_row_of_two_cells_is_not_a_size() {
    assert_eq!(cost("0 1\n0 0", "--from 0,0 --to 1,1"), Some(2.0));
    assert_eq!(cost("1 1\n0 0", "--from 0,1 --to 1,1"), Some(1.0));
    assert_eq!(cost("1 1\n0", "--from 0,0 --to 0,0"), Some(0.0));
}

#[test]
fn bad_text_is_refused_with_its_line() {
    for (text, message) in [
        ("010\n010\n00", "line 3: the row has 2 cells, but the first has 3"),
        ("NaN,1,0\n0,1,0", "line 1: unexpected \"NaN\""),
        ("0,,0\n0,,0", "line 1: a cell is empty"),
        ("0 1 0\n0 2 0", "line 2: unexpected \"2\""),
        ("3 3\n.#.\n.#.", "line 3: the map ends after 2 of its 3 rows"),
        ("1 3\n...\n...", "line 3: a row beyond the 1 declared"),
        ("2 3\n....\n...", "line 2: the row has 4 cells"),
        ("99999999999999999999999 7\n.", "line 1: "),
        ("type octile\nheight 3", "cut off"),
        ("type octile\nheight -3\nwidth 3\nmap", "line 2: expected a whole number"),
        ("type octile\nheight 2000000000\nwidth 2000000000\nmap\n..", "a map has from 1 to"),
        (&format!("{HEADER}...\n...\n."), "line 7: the row has 1 cells"),
        (&format!("{HEADER}...\n.é.\n..."), "line 6: unexpected \"é\" in column 2"),
        (&format!("{HEADER}@..\n...\n..."), "line 5: --from 0,0 is a wall"),
    ] {
        assert_refused(text, ENDS, message);
    }
    assert_refused(format!("{HEADER}S.G\n...\n..."), "", "give --scen");
}

#[test]
fn a_bad_query_does_not_stop_the_others() {
    let scenario = save(
        "version 1\n0\tmy map\t3\t3\t0\t0\t2\t0\t2,5\n0 a b.map 3 3 1 0 2 0 1\n\n0,m,9,9,0,0,0,2,2\n0;m;3;3;0",
    );
    let options = format!("--scen {}", scenario.path().display());
    let solver = run("010\n010\n000", &options, Request::default()).unwrap();
    let [Ok(first), Err(wall), Ok(third), Err(short)] = &solver.walks[..] else {
        panic!("{:?}", solver.walks)
    };
    assert_eq!([first, third].map(|walk| walk.solution.as_ref().unwrap().0), [6.0, 2.0]);
    assert!(wall.ends_with("line 3: the start 1,0 is a wall"), "{wall}");
    assert!(short.contains("line 6: a query has 9 fields"), "{short}");
    assert!(solver.warnings[0].ends_with("line 5: the query is for a map of 9 by 9, not 3 by 3"));

    for (text, message) in [("version 1\n", "no queries"), (HEADER, "line 1: a query has 9 fields")] {
        let scenario = save(text);
        assert_refused("00", &format!("--scen {}", scenario.path().display()), message);
    }
}
