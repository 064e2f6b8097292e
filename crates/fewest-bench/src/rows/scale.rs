//! The rows for searches on disk and on a cluster.

use std::env;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use fewest::{Search, Store};
use fewest_cluster::Network;
use serde_json::json;

use crate::inputs::Input::Folder;
use crate::row::Target::{PeakShare, Slowdown, Speedup, Time};
use crate::row::{Row, cli, code};
use crate::spaces::{Hanoi, Rules, Unnamed};

/// It has 67 million states.
type Large = Hanoi<13>;
/// The memory limit of the search on disk. The process adds a few MiB.
const SPILL_MEMORY: usize = 16 << 20;
/// Process 0 gives the other the hosts in this variable.
const HOSTS: &str = "FEWEST_BENCH_HOSTS";
/// The stacks of 14 pancakes at each number of flips, as the CayleyPy Foundation publishes them.
const FOURTEEN: [u64; 17] = [
    1,
    13,
    156,
    1_871,
    20_703,
    206_681,
    1_858_149,
    14_721_545,
    100_464_346,
    572_626_637,
    2_609_061_935,
    8_950_336_881,
    21_189_628_403,
    30_330_792_508,
    20_584_311_501,
    2_824_234_896,
    24_974,
];

pub fn rows() -> [Row; 5] {
    let in_memory = code(|_| print(search(&Unnamed::new())));
    [
        Row::new(
            "spill-12",
            "12 pancakes on disk in 48 MiB, against in memory",
            cli("census pancake --size 12 --memory 48M --spill FILE --threads 1").reading(Folder),
        )
        .against(cli("census pancake --size 12 --threads 1"))
        .wants([Slowdown(4.0)]),
        Row::new(
            "spill-13",
            "13 pancakes on disk in 1 GiB, against in memory, on two threads",
            cli("census pancake --size 13 --memory 1G --spill FILE --threads 2").reading(Folder),
        )
        .against(cli("census pancake --size 13 --threads 2"))
        .wants([Time(Duration::from_secs(30))]),
        Row::new(
            "spill-14",
            "14 pancakes on disk in 14 GiB, on two threads",
            cli("census pancake --size 14 --memory 14G --spill FILE --threads 2").reading(Folder),
        )
        .has_layers(&FOURTEEN)
        .optional()
        .wants([Time(Duration::from_secs(480))]),
        Row::new(
            "spill-packed",
            "Library, packed: 13 disks on disk, against in memory",
            code(on_disk).reading(Folder),
        )
        .against(in_memory)
        .wants([Slowdown(4.0), PeakShare(0.1)]),
        Row::new("cluster", "The same on two processes, against one", code(|_| on_two_processes()))
            .against(in_memory)
            .wants([Speedup(1.3), PeakShare(0.6)]),
    ]
}

fn on_disk(folder: &Path) -> Result<()> {
    print(search(&Unnamed::new()).memory_limit(SPILL_MEMORY).spill(folder))
}

/// The peak that the system reports is the greater of the two.
fn on_two_processes() -> Result<()> {
    let join = |hosts: &str, process| {
        Network::join(&Vec::from_iter(hosts.split(' ').map(String::from)), process, Duration::from_secs(20))
    };
    if let Ok(hosts) = env::var(HOSTS) {
        let network = join(&hosts, 1)?;
        return print(search(&Unnamed::new()).cluster(&network));
    }
    let [one, other] = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
    let hosts = format!("{} {}", one.local_addr()?, other.local_addr()?);
    drop((one, other));
    let mut peer = Command::new(env::current_exe()?)
        .args(env::args_os().skip(1))
        .env(HOSTS, &hosts)
        .stdout(Stdio::null())
        .spawn()?;
    print(search(&Unnamed::new()).cluster(&join(&hosts, 0)?))?;
    ensure!(peer.wait()?.success(), "the other process failed");
    Ok(())
}

fn search(space: &Unnamed<Large>) -> Search<'_, Unnamed<Large>> {
    Search::new(space).packed(Large::packing()).store(Store::Packed)
}

fn print(search: Search<'_, Unnamed<Large>>) -> Result<()> {
    let census = search.census([Large::START])?;
    ensure!(census.stopped.is_none(), "the census gave up");
    let stats = census.stats.traffic.map(
        |moved| json!({"bytes_read": moved.read, "bytes_written": moved.written, "bytes_sent": moved.sent}),
    );
    println!("{}", json!({"status": "complete", "states": census.total(), "stats": stats}));
    Ok(())
}
