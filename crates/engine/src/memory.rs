//! How much memory there really is to be had.
//!
//! Linux grants an allocation that it cannot back, and kills the process when the pages are used.
//! Elsewhere these files do not exist, and the allocator's own refusal is relied on.

use std::fs;

/// Whether this process could fill so many more megabytes, as far as the system says.
pub fn has_room_for(megabytes: u32) -> bool {
    available_megabytes().is_none_or(|free| u64::from(megabytes) <= free)
}

/// The megabytes that this process could still fill, if the system says.
fn available_megabytes() -> Option<u64> {
    let read = |path: &str| fs::read_to_string(path).ok();
    let free = read("/proc/meminfo").and_then(|text| Some(field(&text, "MemAvailable:")? >> 10));
    let container_limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    let container = container_limits.into_iter().find_map(|path| {
        let in_use = field(&read("/proc/self/status")?, "VmRSS:")? >> 10;
        Some((field(&read(path)?, "")? >> 20).saturating_sub(in_use))
    });
    free.into_iter().chain(container).min()
}

/// The number after `label` at the start of a line.
fn field(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
}
