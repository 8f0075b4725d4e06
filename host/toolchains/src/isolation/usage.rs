//! What a process and all its descendants use, from Linux's /proc.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// The unit of CPU time in /proc, on every machine that wasmtime supports.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// The memory that a process does not share with the files that it has mapped.
const MEMORY_FIELDS: [&str; 4] = ["RssAnon:", "RssShmem:", "VmSwap:", "VmPTE:"];

#[derive(Default)]
pub(super) struct Usage {
    pub processes: Vec<i32>,
    pub threads: u64,
    /// That of ended children included.
    pub cpu_time: Duration,
    pub memory: u64,
    /// Whether any thread has work to do, even if it gets no core.
    pub is_busy: bool,
}

/// The fields of /proc/PID/stat that matter here.
struct Process {
    id: i32,
    parent: i32,
    ticks: u32,
}

impl Usage {
    /// In a namespace of its own no process can leave the tree, since orphans go to that one's first.
    pub fn of_tree(root: i32) -> Usage {
        let mut children = HashMap::<i32, Vec<Process>>::new();
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        for process in
            entries.filter_map(|it| Process::read(it.file_name().to_str()?.parse().ok()?))
        {
            children.entry(process.parent).or_default().push(process);
        }
        let (mut usage, mut waiting) = (Usage::default(), vec![root]);
        while let Some(parent) = waiting.pop() {
            for process in children.remove(&parent).unwrap_or_default() {
                usage.add(&process);
                waiting.push(process.id);
            }
        }
        usage
    }

    fn add(&mut self, process: &Process) {
        self.processes.push(process.id);
        self.cpu_time += CLOCK_TICK * process.ticks;
        let threads = fs::read_dir(format!("/proc/{}/task", process.id)).into_iter().flatten();
        // All threads share the memory, but one that has ended shows none.
        let mut memory = 0;
        for status in threads.flatten().filter_map(|thread| read(&thread.path().join("status"))) {
            let field = |name| status.lines().find_map(|it| it.strip_prefix(name)).map(str::trim);
            let kibibytes = |name| field(name)?.strip_suffix(" kB")?.parse::<u64>().ok();
            memory = memory.max(MEMORY_FIELDS.into_iter().filter_map(kibibytes).sum::<u64>() << 10);
            self.is_busy |= field("State:").is_some_and(|state| state.starts_with(['R', 'D']));
            self.threads += 1;
        }
        self.memory += memory;
    }
}

impl Process {
    fn read(id: i32) -> Option<Process> {
        Process::parse(id, &read(format!("/proc/{id}/stat").as_ref())?)
    }

    /// The name comes first, in brackets, and is whatever the process has chosen.
    fn parse(id: i32, stat: &str) -> Option<Process> {
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields.get(11..15)?.iter().filter_map(|it| it.parse::<u32>().ok()).sum();
        Some(Process { id, parent: fields[1].parse().ok()?, ticks })
    }
}

/// How many processes Linux has ended for want of memory. A build that fails meanwhile may be blameless.
pub(super) fn kills_for_memory() -> Option<u64> {
    let counts = read("/proc/vmstat".as_ref())?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

/// A name that is not UTF-8 must not hide its process.
fn read(file: &Path) -> Option<String> {
    fs::read(file).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::Process;

    #[test]
    fn a_name_cannot_pass_for_the_fields_after_it() {
        let stat = "9 (x) S 1 (y) R 7 9 9 0 -1 4194304 80 0 0 0 11 22 33 44 20 0 1 0";
        let process = Process::parse(9, stat).unwrap();
        assert_eq!((process.parent, process.ticks), (7, 110));
    }
}
