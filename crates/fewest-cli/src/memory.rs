//! The default memory limit.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// Where one version of Linux's control groups keeps its figures.
struct Hierarchy {
    /// How `/proc/self/cgroup` names it.
    controller: &'static str,
    folder: &'static str,
    /// Past the least of these, the group is killed or slowed to a crawl.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The keys in `memory.stat` for cached files, which count as used but can be reclaimed.
    cache: [&'static str; 2],
}

const HIERARCHIES: [Hierarchy; 2] = [
    Hierarchy {
        controller: "",
        folder: "",
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        cache: ["active_file", "inactive_file"],
    },
    Hierarchy {
        controller: "memory",
        folder: "memory",
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
];

/// 80% of what the machine has free, or of what the process's control group or `ulimit` allows, if that is less.
pub fn default_limit() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // On macOS, what `sysinfo` calls available includes the pages that other programs are using.
    let available = match cfg!(target_os = "macos") {
        true => system.total_memory().saturating_sub(system.used_memory()),
        false => system.available_memory(),
    };
    let machine = Some(available).filter(|&known| known > 0).unwrap_or(u64::MAX);
    // `sysinfo` sees only the topmost group, which misses the limits of services and batch jobs.
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let free = machine.min(free_in_groups(Path::new("/sys/fs/cgroup"), &memberships).unwrap_or(u64::MAX));
    let free = free.min(tightest_ulimit(&fs::read_to_string("/proc/self/limits").unwrap_or_default()));
    (free / 5 * 4).try_into().unwrap_or(usize::MAX)
}

fn tightest_ulimit(limits: &str) -> u64 {
    let soft = |line: &str| {
        let figures = line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        figures.split_whitespace().next()?.parse().ok()
    };
    limits.lines().filter_map(soft).min().unwrap_or(u64::MAX)
}

/// The least room left in any group that holds the process, directly or not.
fn free_in_groups(mount: &Path, memberships: &str) -> Option<u64> {
    let free_in = |membership: &str| {
        let (controller, group) = membership.split_once(':')?.1.split_once(":/")?;
        let hierarchy = HIERARCHIES.iter().find(|hierarchy| hierarchy.controller == controller)?;
        let top = mount.join(hierarchy.folder);
        Path::new(group).ancestors().filter_map(|group| hierarchy.free(&top.join(group))).min()
    };
    memberships.lines().filter_map(free_in).min()
}

impl Hierarchy {
    /// `None` if the group has no limit.
    fn free(&self, group: &Path) -> Option<u64> {
        let read = |file: &str| fs::read_to_string(group.join(file)).ok();
        let number = |text: &str| text.trim().parse::<u64>().ok();
        // The older hierarchy writes "no limit" as a number near 2⁶³, and its other files are slow to read.
        let limit = self
            .limits
            .iter()
            .filter_map(|file| number(&read(file)?))
            .min()
            .filter(|&limit| limit < 1 << 62)?;
        let usage = number(&read(self.usage)?)?;
        let statistics = read("memory.stat").unwrap_or_default();
        let pairs = statistics.lines().filter_map(|line| line.split_once(' '));
        let cache = pairs.filter(|(key, _)| self.cache.contains(key)).filter_map(|(_, bytes)| number(bytes));
        Some(limit.saturating_sub(usage.saturating_sub(cache.sum())))
    }
}

#[test]
fn the_tightest_enclosing_group_counts_and_its_cache_is_free() {
    let mount = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("jobs/memory.max", "1000\n"),
        ("jobs/memory.current", "700\n"),
        ("jobs/memory.stat", "anon 500\nactive_file 50\ninactive_file 150\n"),
        ("jobs/mine/memory.max", "max\n"),
        ("jobs/mine/memory.current", "100\n"),
        ("jobs/slowed/memory.max", "900\n"),
        ("jobs/slowed/memory.high", "400\n"),
        ("jobs/slowed/memory.current", "100\n"),
        ("memory/memory.limit_in_bytes", "90\n"),
        ("memory/memory.usage_in_bytes", "20\n"),
    ] {
        let path = mount.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    assert_eq!(free_in_groups(mount.path(), "0::/jobs/mine\n"), Some(500));
    assert_eq!(free_in_groups(mount.path(), "0::/jobs/slowed\n"), Some(300));
    assert_eq!(free_in_groups(mount.path(), "5:cpu:/jobs\n4:memory:/box\n"), Some(70));
    assert_eq!(free_in_groups(mount.path(), "0::/\n"), None);
}

#[test]
fn only_soft_limits_on_memory_count() {
    let limits = "Max data size   unlimited  unlimited  bytes\nMax stack size  8  unlimited  bytes\n";
    assert_eq!(tightest_ulimit(limits), u64::MAX);
    assert_eq!(tightest_ulimit(&format!("{limits}Max address space  2000  3000  bytes\n")), 2000);
}
