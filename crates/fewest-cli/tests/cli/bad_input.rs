use crate::run::{feed, run};

#[test]
fn bad_arguments_are_named() {
    for (line, message) in [
        ("", "Usage"),
        ("solve chess", "chess"),
        ("example chess", "maze"),
        ("solve jugs 9 four --target 6", "four"),
        ("solve jugs 9 -4 --target 6", "whole number"),
        ("solve jugs 9 4", "--target"),
        ("solve jugs 9 4 --target 6 --method astar", "bfs"),
        ("solve pancake", "--size"),
        ("solve pancake 21 --size 2", "--size"),
        ("solve pancake ,", "0 pancakes"),
        ("solve pancake 3,x,1", "pancake 2 is \"x\""),
        ("census pancake --size 0", "--size"),
        ("census pancake --size 4 --method idastar", "bfs"),
        ("solve pancake 21 --threads 0", "--threads"),
        ("solve pancake 21 --threads 1025", "1024"),
        ("solve pancake 21 --time-limit -1", "above 0"),
        ("solve pancake 21 --time-limit NaN", "above 0"),
        ("solve pancake 21 --memory lots", "512M"),
        ("solve pancake 21 --memory 512", "needs a unit"),
        ("solve multiple", "<N>"),
        ("solve multiple 0", "from 1 to"),
        ("solve multiple 1000000000000000001", "10^18"),
        ("solve multiple 7 --digits 1z", "\"z\""),
        ("solve multiple 7 --digits ,", "at least one"),
        ("solve multiple 7 --method astar", "bfs"),
        ("solve right-hand - --facing X", "U, R, D, L"),
        ("solve maze absent.txt", "absent.txt: cannot be read"),
        ("solve maze .", ".: cannot be read"),
        ("solve maze - --from 3", "X,Y"),
    ] {
        run(line).assert_refused(message);
    }
    run(&format!("census jugs {}", "1 ".repeat(1001))).assert_refused("1001 jugs");
}

#[test]
fn bad_maps_are_refused_with_the_place_and_cause() {
    for (options, map, message) in [
        ("", "\n\n", "standard input: there is no map"),
        ("", "..G", "no start"),
        ("", "S..", "no goal"),
        ("", "\nS..\n.SG", "line 3: a second S; the first is on line 2"),
        ("", "S..\n...\n.%G", "line 3: unexpected \"%\" in column 2"),
        ("", "S█éG", "unexpected \"é\" in column 3"),
        ("", "S.G\n.\0.", "line 2: this is not a text file"),
        ("--from 3,0", "S.G", "--from 3,0 is off the map, which ends at 2,0"),
        ("--to 1,0", "S#G", "line 1: --to 1,0 is a wall"),
    ] {
        feed(&format!("solve maze - {options}"), map).assert_refused(message);
    }
    let vast = format!("S{}G{}.", ".".repeat(99_998), "\n".repeat(99_999));
    feed("solve maze -", vast).assert_refused("line 100000: the map reaches 100000 by 100000");
}

#[test]
fn noise_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    for len in 0..50 {
        let noise: Vec<u8> = (0..len * len).map(|_| random.u8(..)).collect();
        feed("solve maze -", noise).assert_refused("standard input");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for line in ["solve maze a\x1b[2J\x07", "solve maze -", "solve jugs \x07\u{9b}", "solve pancake 1,\x1b"] {
        let reply = feed(line, "S\x1bG");
        reply.assert_refused("error");
        assert!(!reply.err.replace('\n', "").contains(char::is_control), "{reply:?}");
    }
}

#[test]
fn a_missing_word_is_named() {
    crate::run::run("solve river.moves").assert_refused("fewest solve model river.moves");
    let model = "param map = [\"S\"]\nstate x: 0..2 = 0\nmove m { x = 1 }\ngoal x == 1";
    crate::run::feed("solve model - --set map=level.txt", model).assert_refused("put `@` before its name");

    let pack = crate::run::Saved::new("; par 1\n; by me\nS\n");
    let reply = crate::run::feed(&format!("solve model - --levels map={} --check-par", pack.path), model);
    assert!(reply.code == 0 && reply.err.contains("no level has a par"), "{reply:?}");
}
