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
mod ctrl_c {
    use std::io::Write;
    use std::process::{Child, Command};

    use super::*;

    /// Returns once `child` is reading, since the map is more than a pipe holds.
    fn send_open_map(child: &mut Child) {
        let map = format!("S{}", format!("{}\n", ".".repeat(1000)).repeat(2000));
        child.stdin.as_mut().unwrap().write_all(map.as_bytes()).unwrap();
    }

    fn interrupt(child: &Child) {
        assert!(
            Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap().success()
        );
    }

    #[test]
    fn while_waiting_for_input() {
        let mut child = start("census maze - --json");
        send_open_map(&mut child);
        let _still_open = child.stdin.take();
        interrupt(&child);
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
        interrupt(&child);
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
        interrupt(&child);
        assert_eq!(finish(child).json(130)["reason"], "interrupt");
    }
}
