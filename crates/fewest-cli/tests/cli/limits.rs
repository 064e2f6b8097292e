use std::io::Read;

use serde_json::json;

use crate::run::{feed, finish, run, start};

const ENDLESS: &str = "census jugs 100003 200003 300007 --json";
const HARD: &str = "solve pancake 1,14,3,12,5,10,7,16,9,2,11,4,13,6,15,8 --method bfs";

#[test]
fn a_stopped_census_gives_its_finished_layers() {
    assert_eq!(run(&format!("{ENDLESS} --time-limit 0.01")).json(3)["reason"], "time");
    let result = run(&format!("{ENDLESS} --memory 8M")).json(3);
    assert_eq!((&result["status"], &result["reason"]), (&json!("stopped"), &json!("memory")));
    assert_eq!(result["layers"][1], json!({"cost": 1, "states": 3}));
    assert!(result["stats"]["peak_bytes"].as_u64().unwrap() <= 8 << 20);
}

#[test]
fn a_stopped_solve_gives_a_lower_bound() {
    let bound = run(&format!("{HARD} --memory 8M --json")).json(3)["lower_bound"].as_u64().unwrap();
    assert!((1..=17).contains(&bound));
    let reply = run(&format!("{HARD} --memory 8M"));
    assert!(reply.out.starts_with("Stopped at the memory limit: no solution costs less than "), "{reply:?}");
}

#[test]
fn the_input_counts_against_the_memory_limit() {
    let map = format!("SG\n{}", format!("{}\n", ".".repeat(1000)).repeat(1000));
    let result = feed("solve maze - --memory 100K --json", map).json(3);
    assert_eq!(result, json!({"status": "stopped", "reason": "memory", "lower_bound": 0}));
}

#[test]
fn a_closed_output_ends_the_program_silently() {
    let mut child = start("solve jugs 100003 100001 --target 1");
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let reply = finish(child);
    assert_eq!((reply.code, &*reply.err), (0, ""));
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_a_full_disk_and_old_files_are_kept() {
    let folder = crate::run::Folder::new();
    let limited =
        |line: &str| finish(crate::run::start_after("ulimit -f 8", &line.replace('@', &folder.path(""))));
    let census = "census pancake --size 9 --json --spill @layers";
    let reply = limited(census);
    assert!(
        reply.code == 3 && reply.out.contains(r#""reason":"disk""#) && reply.err.contains("file size"),
        "{reply:?}"
    );
    let resumed = folder.feed(census, "").json(0);
    assert!(resumed["states"] == 362_880 && resumed["resumed_from"].as_u64() > Some(3), "{resumed}");

    for line in ["table pancake --size 9 --output @old", "solve pancake 312 --html @old"] {
        std::fs::write(folder.path("old"), "kept").unwrap();
        let reply = limited(line);
        assert!(reply.code == 2 && reply.err.contains("too large"), "{reply:?}");
        assert_eq!(
            (folder.names(), folder.read("old")),
            (vec!["layers".into(), "old".into()], "kept".into())
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_through_its_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = crate::run::Folder::new();
    symlink("real.svg", folder.path("link.svg")).unwrap();
    folder.feed("solve pancake 312 --json --svg @link.svg", "").json(0);
    let first = folder.read("real.svg");
    std::fs::set_permissions(folder.path("real.svg"), PermissionsExt::from_mode(0o600)).unwrap();
    folder.feed("solve pancake 4132 --json --svg @link.svg", "").json(0);
    assert_ne!(folder.read("real.svg"), first);
    assert_eq!(std::fs::metadata(folder.path("real.svg")).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(run("solve pancake 312 --svg /dev/stdout").out.contains("<svg"));
}

#[test]
fn a_model_that_is_not_unrolled_for_lack_of_memory_has_the_same_answer() {
    let model = "state x: 0..10007 = 1\nmove f(i in 0..3000) { x = (x * 31 + i * i) % 10007 }\ngoal x == 5";
    let solve = |memory| crate::run::feed(&format!("solve model - --json --memory {memory}"), model).json(0);
    let (tight, roomy) = (solve("3M"), solve("1G"));
    assert_eq!((&tight["status"], &tight["moves"]), (&json!("solved"), &roomy["moves"]));
}

#[cfg(unix)]
mod ctrl_c {
    use std::io::Write;
    use std::process::Child;

    use super::*;
    use crate::run::{signal, start_after};

    /// Returns once `child` is reading, since the map is more than a pipe holds.
    fn send_open_map(child: &mut Child) {
        let map = format!("S{}", format!("{}\n", ".".repeat(1000)).repeat(2000));
        child.stdin.as_mut().unwrap().write_all(map.as_bytes()).unwrap();
    }

    #[test]
    fn it_stays_ignored() {
        let mut child = start_after("trap '' INT", "census maze - --json");
        send_open_map(&mut child);
        signal(&child, "INT");
        assert_eq!(finish(child).json(0)["states"], 2_000_001);
    }

    #[test]
    fn while_waiting_for_input() {
        let mut child = start("census maze - --json");
        send_open_map(&mut child);
        let _still_open = child.stdin.take();
        signal(&child, "INT");
        assert_eq!(
            finish(child).json(130),
            json!({"status": "stopped", "reason": "interrupt", "layers": []})
        );
    }

    #[test]
    fn in_a_batch_it_skips_the_rest() {
        let mut child = start("census jugs --batch -");
        child.stdin.take().unwrap().write_all(b"1\n100003 200003 300007\n1\n").unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        signal(&child, "INT");
        let reply = finish(child);
        assert!(
            reply.code == 130 && reply.out.contains("not tried") && !reply.out.contains("line 3"),
            "{reply:?}"
        );
    }

    #[test]
    fn around_the_start_of_a_search() {
        // With its goal walled off, IDA* would run for ever.
        let mut child = start("solve maze - --method idastar --json");
        send_open_map(&mut child);
        child.stdin.take().unwrap().write_all(b"\nG").unwrap();
        signal(&child, "INT");
        assert_eq!(finish(child).json(130)["reason"], "interrupt");
    }
}
