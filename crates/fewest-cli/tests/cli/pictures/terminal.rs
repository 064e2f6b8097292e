use super::BEND;
use crate::run::feed;

/// What `--show` adds to the report.
fn shown(line: &str, input: &str) -> Vec<String> {
    let out = feed(&format!("{line} --show"), input).out;
    out.lines().skip_while(|line| !line.starts_with("Searched")).skip(2).map(String::from).collect()
}

#[test]
fn a_map_has_its_route() {
    assert_eq!(shown("solve maze -", BEND), ["██████████", "██@ ██G ██", "██→ → ↑ ██", "██████████"]);
}

#[test]
fn a_census_of_a_map_has_its_heat() {
    assert_eq!(
        shown("census maze -", "S....#."),
        ["@ 2 5 7 9 ██", "Digits are the cost from the start, in tenths of 4"]
    );
}

#[test]
fn other_puzzles_have_a_strip() {
    assert_eq!(shown("solve sliding 12/03", ""), ["start    1: R", " 1  2     1  2", "    3     3"]);
}

#[test]
fn a_model_has_its_variables_with_what_changed_marked() {
    let model = "enum Pet { cat, dog }
        state lit[0..2, 0..2]: bool = false
        state age[Pet]: 0..20 = 3
        state keys: set of 'a'..='b' = {}
        state done: bool = false
        move go {
            lit[1, 0] = true
            age[dog] = 12
            keys.add('b')
        }
        goal lit[1, 0]";
    let want = [
        "start              1: go",
        "lit      [F][F]    lit      [F][F]",
        "         [F][F]             *T*[F]",
        "",
        "age[cat] [ 3]      age[cat] [ 3]",
        "age[dog] [ 3]      age[dog] *12*",
        "keys     [ ][ ]    keys     [ ]*b*",
        "done     [false]   done     [false]",
    ];
    assert_eq!(shown("solve model -", model), want);
}

#[test]
fn an_edge_has_room_for_its_cost() {
    assert!(shown("solve graph - --to b", "a b 18446744073709551615")[0].contains("•18446744073709551615•"));
}

#[test]
fn a_wide_map_is_shrunk() {
    let lines = shown("solve maze -", &format!("S{}G", ".".repeat(5000)));
    assert!(lines[0].starts_with("@ → ") && lines[0].ends_with("→ G") && lines[0].chars().count() <= 1000);
    assert!(lines[1].starts_with("Each square stands for"));
}

#[test]
fn one_state_of_a_large_map_is_cropped_round_the_walker() {
    let open = format!("{}\n", ".".repeat(300));
    let map = format!("SG{}{}{}#.\n", &open[2..], open.repeat(98), &open[..298]);
    let out = feed("analyse maze -", map).out;
    let rows = Vec::from_iter(out.lines().skip_while(|line| line.trim() != "299,99").skip(1));
    let walker = rows.iter().position(|row| row.ends_with("██@")).expect(&out);
    assert!((5..50).contains(&walker) && rows[walker].chars().count() <= 100, "{out}");
}

#[test]
fn json_has_standard_output_to_itself() {
    let reply = feed("solve maze - --json --show", BEND);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&reply.out).unwrap()["cost"], 4);
    assert!(reply.err.contains("██→ → ↑ ██"));
    assert!(feed("census pancake --size 3 --json --show", "").err.contains("3  1  ███████████████\n"));
}

#[cfg(unix)]
#[test]
fn colour_needs_a_terminal_and_the_users_consent() {
    use std::fs::File;
    use std::io::Read;
    use std::process::Command;

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let is_coloured = |name: &str, value: &str| {
        let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        let terminal = File::options().write(true).open(ptsname(&screen, []).unwrap().to_str().unwrap());
        let arguments = ["solve", "pancake", "21", "--show"];
        let mut command = Command::new(crate::run::BINARY);
        let mut child =
            command.args(arguments).env_clear().env(name, value).stdout(terminal.unwrap()).spawn().unwrap();
        drop(command);
        let mut out = Vec::new();
        // A terminal ends with an error when its last writer has gone.
        let _ = File::from(screen).read_to_end(&mut out);
        assert!(child.wait().unwrap().success() && String::from_utf8_lossy(&out).contains("1: flip 2"));
        out.contains(&0x1b)
    };
    assert!(is_coloured("TERM", "xterm") && !is_coloured("NO_COLOR", "1") && !is_coloured("TERM", "dumb"));
    assert!(!feed("solve pancake 21 --show", "").out.contains('\x1b'));
}
