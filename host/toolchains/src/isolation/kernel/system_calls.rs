//! What a build could still reach through the kernel, in spite of its namespaces.

use std::collections::BTreeMap;
use std::error::Error;
use std::{fs, io};

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const FORBIDDEN: [i64; 19] = [
    // Some kinds of socket belong to no namespace. A pair of sockets is still allowed.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // The user's keys.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    // Memory that is counted to no process.
    libc::SYS_memfd_create,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
    // File systems and namespaces of its own. A filter cannot see the flags of `clone3`.
    libc::SYS_clone3,
    libc::SYS_fsopen,
    libc::SYS_mount,
    libc::SYS_setns,
    libc::SYS_unshare,
    // Control over other processes and over the kernel.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_process_vm_writev,
    libc::SYS_ptrace,
    libc::SYS_userfaultfd,
];
/// With this bit, x86-64 may offer each call under a second number.
const X32_CALL: i64 = 0x4000_0000;

/// From now on, those calls fail as if the kernel lacked them, here and in every child.
pub(super) fn forbid_ways_out() -> Result<(), Box<dyn Error>> {
    let new_user = libc::CLONE_NEWUSER as u64;
    let has_flag = SeccompCmpOp::MaskedEq(new_user);
    let makes_namespace = SeccompCondition::new(0, SeccompCmpArgLen::Dword, has_flag, new_user)?;
    let mut rules = BTreeMap::from(FORBIDDEN.map(|call| (call, Vec::new())));
    rules.insert(libc::SYS_clone, vec![SeccompRule::new(vec![makes_namespace])?]);
    if cfg!(target_arch = "x86_64") {
        rules.extend(rules.clone().into_iter().map(|(call, rule)| (call | X32_CALL, rule)));
    }
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, missing, machine)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Those that the user's shell had left open. Call it before this process opens any file of its own.
pub(super) fn close_inherited_files() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&file| file > libc::STDERR_FILENO) {
        // SAFETY: nothing in this process owns these. The listing's own is closed already, and no other
        // thread can have reused its number.
        unsafe { libc::close(file) };
    }
    Ok(())
}
