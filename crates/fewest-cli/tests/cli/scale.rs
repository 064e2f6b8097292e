//! `--spill` and `--hosts`, with real processes on loopback.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use serde_json::Value;
use tempfile::tempdir;

use crate::run::{Reply, Saved, finish, run, start};

fn hosts(count: usize) -> Saved {
    let listeners = Vec::from_iter((0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()));
    Saved::new(&String::from_iter(
        listeners.iter().map(|listener| format!("{} # a host\r\n\r\n", listener.local_addr().unwrap())),
    ))
}

fn start_all(hosts: &Saved, lines: &[&str]) -> Vec<Child> {
    let start = |(process, line)| {
        start(&format!("{line} --json --hosts {} --process {process} --wait 100", hosts.path))
    };
    lines.iter().enumerate().map(start).collect()
}

fn on_cluster(lines: &[&str]) -> Vec<Reply> {
    let hosts = hosts(lines.len());
    start_all(&hosts, lines).into_iter().map(finish).collect()
}

fn answer(result: &Value) -> [&Value; 3] {
    ["status", "cost", "layers"].map(|key| &result[key])
}

#[test]
fn every_puzzle_with_unit_costs_gives_the_same_answers() {
    let sample = |name| Saved::new(&run(&format!("example {name}")).out);
    let samples = ["maze", "right-hand", "mirror", "coins", "snake"].map(|name| (name, sample(name)));
    let (level, graph) =
        (Saved::new("######\n#@ $.#\n# $ .#\n#    #\n######"), Saved::new("a b\nb c\nc d\nb e"));
    let typed = [
        "jugs 9 4 --target 6",
        "pancake 3615247",
        "pancake 2,1,2,3,1 --burnt",
        "sliding 450/123",
        "multiple 7 --digits 12",
    ];
    let read = samples.iter().map(|(name, file)| format!("{name} {}", file.path));
    for puzzle in read
        .chain(typed.map(String::from))
        .chain([format!("sokoban {}", level.path), format!("graph {} --to d", graph.path)])
    {
        for verb in ["solve", "census"] {
            let (line, folder) = (format!("{verb} {puzzle}"), tempdir().unwrap());
            let want = run(&format!("{line} --json")).json(0);
            let (spilled, shared) = (
                run(&format!("{line} --json --spill {}", folder.path().display())),
                on_cluster(&[&line, &line]),
            );
            assert_eq!([answer(&spilled.json(0)), answer(&shared[0].json(0))], [answer(&want); 2], "{line}");
            assert_eq!((shared[1].code, &*shared[1].out, &*shared[1].err), (0, "", ""));
        }
    }
}

#[test]
fn a_census_that_is_killed_again_and_again_ends_right() {
    let (folder, census) = (tempdir().unwrap(), "census pancake --size 10 --json");
    let line = format!("{census} --memory 300K --spill {}", folder.path().display());
    let recorded = || {
        fs::metadata(folder.path().join("fewest.journal"))
            .map_or(0, |journal| journal.len().saturating_sub(40) / 16)
    };
    for layers in [0, 2, 5, 7, 9] {
        let mut child = start(&line);
        while recorded() < layers && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().and(child.wait()).unwrap();
    }
    let result = run(&line).json(0);
    assert_eq!(answer(&result), answer(&run(census).json(0)));
    assert!(result["resumed_from"].as_u64() >= Some(9));
    run(&line.replace("size 10", "size 9")).assert_refused("belongs to another search");
}

/// 11 pancakes are the fewest that fill two segments of a sweep, and several batches.
#[test]
fn wide_layers_go_through_the_pipeline() {
    let want = run("census pancake --size 11 --json").json(0);
    for limits in ["--threads 3", "--threads 1 --memory 4M"] {
        let folder = tempdir().unwrap();
        let line = format!("census pancake --size 11 --json {limits} --spill {}", folder.path().display());
        assert_eq!(answer(&run(&line).json(0)), answer(&want));
    }
}

/// The memory holds neither a group of blocks nor a table of moves.
#[test]
fn thin_layers_need_no_bitmap() {
    let (folder, stack) = (tempdir().unwrap(), "2,3,1,4,5,6,7,8,9,10,11,12,13,14,15");
    let result =
        run(&format!("solve pancake {stack} --json --memory 8M --spill {}", folder.path().display())).json(0);
    assert_eq!((&result["cost"], &result["stats"]["store"]), (&2.into(), &"blocks".into()));
}

/// Each holds the layers up to a goal, and the path is traced through all of them.
#[test]
fn folders_of_format_1_resume() {
    for (name, puzzle, cost) in [
        ("blocks", "pancake 1357246", 7),
        ("ranked", "jugs 9 4 --target 6", 8),
        ("packed", "jugs 4000000000000 9000000000000 --target 6000000000000", 8),
    ] {
        let folder = tempdir().unwrap();
        for entry in fs::read_dir(Path::new("tests/stored").join(name)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        let result = run(&format!("solve {puzzle} --json --spill {}", folder.path().display())).json(0);
        assert_eq!((&result["cost"], &result["stats"]["store"]), (&cost.into(), &name.into()));
        assert!(result["resumed_from"].as_u64() > Some(3), "{result}");
    }
}

#[test]
fn a_lack_of_memory_suggests_the_disk() {
    assert!(run("census pancake --size 12 --memory 1M").out.contains("--spill"));
}

#[test]
fn what_cannot_leave_memory_says_why() {
    let (folder, map, twice) = (tempdir().unwrap(), Saved::new("S#G"), Saved::new("a:1\nA:1"));
    let two = hosts(2);
    let spill = format!("--spill {}", folder.path().display());
    for (line, cause) in [
        (format!("solve breach {} {spill}", map.path), "its moves do not all cost 1"),
        (format!("solve pancake 312 --method idastar {spill}"), "these do: auto, bfs"),
        (format!("solve pancake 312 --count {spill}"), "so it stays in memory"),
        (format!("solve pancake 312 --table 3.table {spill}"), "--table makes no search"),
        (format!("table pancake --size 3 --output 3.table {spill}"), "only with solve and census"),
        (format!("solve pancake 312 {spill} --hosts {} --process 0", two.path), "give --spill or --hosts"),
        (format!("solve pancake --batch {} {spill}", twice.path), "is for one puzzle"),
        (
            format!("solve pancake 312 --hosts {} --process 0", map.path),
            "line 1: \"S\" is not a host and a port",
        ),
        (format!("solve pancake 312 --hosts {} --process 0", twice.path), "line 2: \"A:1\" is listed twice"),
        (format!("solve pancake 312 --hosts {} --process 2", two.path), "there is no process 2"),
    ] {
        run(&line).assert_refused(cause);
    }
}

#[test]
fn processes_with_different_puzzles_refuse_each_other() {
    for lines in
        [["census pancake --size 6", "census pancake --size 7"], ["solve pancake 312", "solve pancake 213"]]
    {
        let replies = on_cluster(&lines);
        replies[0].assert_refused("process 1 was given another puzzle");
        replies[1].assert_refused("process 0 was given another puzzle");
    }
}

#[test]
fn a_process_that_dies_or_never_comes_is_named() {
    let assert_lost = |reply: Reply, words: &str| {
        assert!(
            reply.code == 3 && reply.err.contains("process 1 at 127.0.0.1:") && reply.err.contains(words),
            "{reply:?}"
        );
        assert_eq!(reply.err.lines().count(), 1, "{reply:?}");
        reply.out
    };
    let hosts = hosts(3);
    let absent =
        run(&format!("census pancake --size 5 --json --hosts {} --process 0 --wait 0.2", hosts.path));
    assert!(assert_lost(absent, "did not arrive").contains(r#""reason":"peer""#));

    // Process 1 reads its puzzle only after all have met, and a pipe holds less than this.
    let endless = "census jugs 100003 100019 100043 100049 --threads 1";
    let [first, mut second, third] =
        start_all(&hosts, &[endless, "census maze -", endless]).try_into().unwrap();
    std::io::Write::write_all(second.stdin.as_mut().unwrap(), "....\n".repeat(100_000).as_bytes()).unwrap();
    second.kill().and(second.wait()).unwrap();
    assert!(assert_lost(finish(first), "was lost").contains(r#""reason":"peer""#));
    assert_eq!(assert_lost(finish(third), "was lost"), "");
}

#[test]
fn a_process_that_waits_alone_keeps_its_time_limit() {
    let hosts = hosts(2);
    let reply = finish(start_all(&hosts, &["census pancake --size 5 --time-limit 0.2"]).remove(0));
    assert!(reply.code == 3 && reply.out.contains(r#""reason":"time""#), "{reply:?}");
}

#[test]
fn a_stalled_process_does_not_outlast_the_time_limit() {
    // Process 1 meets the other, and then waits for its map for ever. Its heartbeats go on.
    let (hosts, line) = (hosts(2), "census pancake --size 9 --time-limit 5");
    let [first, mut second] = start_all(&hosts, &[line, "census maze -"]).try_into().unwrap();
    let reply = finish(first);
    second.kill().and(second.wait()).unwrap();
    assert!(reply.code == 3 && reply.out.contains(r#""reason":"time""#), "{reply:?}");
    assert!(reply.err.contains("did not answer"), "{reply:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_any_process_gives_the_exit_code_of_its_reason() {
    let (hosts, endless) = (hosts(2), "census jugs 100003 100019 100043 100049 --threads 1");
    let [first, second] = start_all(&hosts, &[endless; 2]).try_into().unwrap();
    std::thread::sleep(Duration::from_secs(2));
    crate::run::signal(&second, "INT");
    let (first, second) = (finish(first), finish(second));
    // On a slow machine the signal may come before the search, and then the process is lost.
    let reason = if first.code == 130 { "interrupt" } else { "peer" };
    assert!(first.out.contains(&format!(r#""reason":"{reason}""#)), "{first:?}");
    assert_eq!(&*second.out, "");
}
