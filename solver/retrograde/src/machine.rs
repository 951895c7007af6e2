//! How much memory and disk there is.

use std::fs::read_to_string;
use std::path::Path;
use sysinfo::{MemoryRefreshKind, System};

/// What is unknown is taken to be no limit.
pub(super) fn free_disk(directory: &Path) -> u64 {
    let absolute = std::path::absolute(directory).unwrap_or_default();
    absolute.ancestors().find_map(|folder| fs4::available_space(folder).ok()).unwrap_or(u64::MAX)
}

/// An estimate of what the machine can spare, which the user may know better.
pub(super) fn free_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // The two agree except on macOS, where the first takes compressed memory off pages that never
    // held it, and can come to nothing on a machine with gigabytes to spare.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    Some(system.available_memory().max(unused)).filter(|&free| free > 0).unwrap_or(u64::MAX)
}

/// What is left under the limits that no option can raise: those of this process's control groups,
/// and its own (`ulimit -v` and `-d`). Call it from the pool of threads that will solve.
pub(super) fn memory_limit(threads: usize) -> u64 {
    /// A thread's stack, and the addresses that glibc sets aside for its heap.
    const THREAD_BYTES: u64 = 66 << 20;
    // Workers take theirs on their first allocation. The writing thread, and one for each task that
    // may run at once, have yet to start.
    rayon::broadcast(|_| drop(std::hint::black_box(Box::new(0))));
    let own = |limit, used, to_come| {
        let limit = number_after(Path::new("/proc/self/limits"), limit)?;
        let used = 1024 * number_after(Path::new("/proc/self/status"), used).unwrap_or(0);
        Some(limit.saturating_sub(used + to_come))
    };
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        left_in_groups(Path::new("/sys/fs/cgroup"), &groups),
        own("Max address space", "VmSize:", (1 + threads as u64) * THREAD_BYTES),
        own("Max data size", "VmData:", 0),
    ];
    limits.into_iter().flatten().min().unwrap_or(u64::MAX)
}

/// The number that follows `label` on a line of a file. Words such as `max` give `None`.
fn number_after(file: &Path, label: &str) -> Option<u64> {
    let text = read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
}

/// A limit on any group above the process's own counts too, which `sysinfo` does not look for.
fn left_in_groups(root: &Path, groups: &str) -> Option<u64> {
    let left = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, limit, used) = match controllers {
            "" => (root.to_owned(), "memory.max", "anon "),
            "memory" => (root.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        // A group's file cache counts as used, but gives way, so only its processes are taken off.
        let left =
            Path::new(group).ancestors().map(|group| root.join(group)).filter_map(|folder| {
                let used = number_after(&folder.join("memory.stat"), used).unwrap_or(0);
                Some(number_after(&folder.join(limit), "")?.saturating_sub(used))
            });
        left.min()
    });
    left.min()
}

#[cfg(test)]
mod tests {
    use super::left_in_groups;
    use std::fs;

    #[test]
    fn the_tightest_group_counts_in_both_versions() {
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("a/b/memory.max", "max\n");
        assert_eq!(left_in_groups(root.path(), "0::/a/b\n"), None);
        write("a/memory.max", "5000\n");
        write("a/memory.stat", "anon_thp 1\nanon 1200\nfile 3000\n");
        assert_eq!(left_in_groups(root.path(), "0::/a/b\n"), Some(3800));
        write("memory/memory.limit_in_bytes", "700\n");
        assert_eq!(left_in_groups(root.path(), "3:cpu:/\n4:memory:/docker/1f\n"), Some(700));
    }
}
