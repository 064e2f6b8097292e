//! Files that are wrong, and files that are only untidy.

use fewest_grids::{arrows, breach, coins, mirror, snake};
use fewest_puzzle::{Request, Setup};

use crate::solve;

fn refuses<A: Setup + clap::Args>(text: &str, cause: &str) {
    let message = solve::<A>(text, Request::default()).err().expect(text).to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn missing_and_repeated_marks() {
    refuses::<mirror::Args>("S..", "no partner: mark one with M");
    refuses::<mirror::Args>("SM\n.M", "line 2: a second M");
    refuses::<mirror::Args>("SMG", "unexpected \"G\" in column 3");
    refuses::<coins::Args>("$G", "no start");
    refuses::<coins::Args>("S$", "no goal");
    refuses::<breach::Args>("S#.", "no goal");
    refuses::<snake::Args>(">>G", "no head");
    refuses::<coins::Args>(&format!("SG\n{}", "$".repeat(65)), "line 2: the $ in column 65 is one too many");
}

#[test]
fn broken_snakes() {
    refuses::<snake::Args>("G.S.>", "line 1: the > in column 5 does not lead to the head");
    refuses::<snake::Args>("G>S\n>v\n^<", "line 2: the > in column 1 does not lead");
    refuses::<snake::Args>("G>S\n..^", "line 2: the ^ in column 3 points to the same cell");
    refuses::<snake::Args>(&format!("{}SG", ">".repeat(64)), "at most 64 cells");
}

#[test]
fn broken_fields_of_arrows() {
    refuses::<arrows::Args>(">>\n>", "line 2: this row's length is 1, but the first row's is 2");
    refuses::<arrows::Args>(">>\n>.", "line 2: unexpected \".\" in column 2");
    refuses::<arrows::Args>(" \n", "the file is empty");
}

#[test]
fn spaces_that_open_a_way_round_the_walls_are_doubted() {
    let doubts = |text| solve::<breach::Args>(text, Request::default()).unwrap().doubts;
    for (text, line) in [("S#G\n   \n", 2), ("\n   \nS#G\n", 2), ("S \n# \nG \n", 1)] {
        assert!(doubts(text)[0].contains(&format!("line {line}: spaces")), "{text:?}");
    }
    assert!(doubts("S# \n   \n##G\n").is_empty());
}

fn reads_untidy_copies<A: Setup + clap::Args>() {
    let cost = |text: &[u8]| solve::<A>(text, Request::default()).unwrap().cost.unwrap();
    let clean = A::SAMPLE.unwrap();
    let windows = format!("\u{feff}\n{clean}\n\n").replace('\n', "\r\n");
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = String::from_iter(clean.lines().map(|row| row.replace("", " ") + "\n"));
    for copy in [
        windows.into(),
        wide,
        spaced.into(),
        clean.replace('#', "█").into(),
        clean.to_lowercase().into(),
        clean.to_uppercase().into(),
    ] {
        assert_eq!(cost(&copy), cost(clean.as_bytes()), "{}", A::NAME);
    }
}

#[test]
fn untidy_files() {
    reads_untidy_copies::<arrows::Args>();
    reads_untidy_copies::<breach::Args>();
    reads_untidy_copies::<coins::Args>();
    reads_untidy_copies::<mirror::Args>();
    reads_untidy_copies::<snake::Args>();
    assert_eq!(solve::<arrows::Args>("> v <\n\n^ < < \n", Request::default()).unwrap().cost, Some(1));
}
