//! The command that shuts a build in.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::child::{ISOLATED_COMMAND, Task};
use super::toolchain::{Toolchain, as_seen_inside, parts_of};
use super::{CACHE, DISK_BYTES, SCRATCH, kernel};
use crate::{install, tool};

/// Where the build sees this program.
const PROGRAM: &str = "/sutda-host";
/// How the system finds its libraries and its `cc`.
const SYSTEM_SETTINGS: [&str; 2] = ["/etc/alternatives", "/etc/ld.so.cache"];
const NAMESPACES: [&str; 5] =
    ["--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try"];

/// Why this machine cannot isolate a build.
#[derive(Debug, thiserror::Error)]
pub enum NoIsolation {
    /// No other system has bubblewrap.
    #[error(
        "isolated builds need Linux. Use WSL 2 or a virtual machine, or ask for compiled bots as .wasm \
         files. Scripts and .wasm files need no isolation."
    )]
    NotLinux,
    /// It is not installed.
    #[error(
        "bubblewrap, which isolates builds, is missing. Install it with:\n{}",
        install::BUBBLEWRAP
    )]
    Missing,
    /// It failed, with these words.
    #[error(
        "bubblewrap cannot isolate a build here: {0}\nIt must be 0.7 or later, and be allowed to make \
         user namespaces, which many containers and Ubuntu's AppArmor forbid. docs/isolated-builds.md \
         has the cures."
    )]
    Refused(String),
}

impl NoIsolation {
    /// The shell command that cures it, if one does.
    pub fn command(&self) -> Option<&'static str> {
        matches!(self, NoIsolation::Missing).then_some(install::BUBBLEWRAP)
    }
}

/// Who a build runs as.
#[derive(Clone, Copy)]
enum User {
    /// One that owns nothing. It is for root, whom the limit on processes does not bind.
    Unknown,
    /// This user, in a namespace of its own.
    Same,
}

pub(super) struct Bubblewrap {
    bwrap: PathBuf,
    program: PathBuf,
    user: User,
}

impl Bubblewrap {
    pub fn find(program: PathBuf) -> Result<Bubblewrap, NoIsolation> {
        if !kernel::CAN_ISOLATE {
            return Err(NoIsolation::NotLinux);
        }
        let bwrap = which::which("bwrap").map_err(|_| NoIsolation::Missing)?;
        let try_as = |user| {
            let found = Bubblewrap { bwrap: bwrap.clone(), program: program.clone(), user };
            match tool::capture(&mut found.command(&Toolchain::default(), Task::Probe)) {
                Ok(probe) if probe.succeeded => Ok(found),
                Ok(probe) => Err(NoIsolation::Refused(probe.messages.trim().to_owned())),
                Err(error) => Err(NoIsolation::Refused(error.to_string())),
            }
        };
        match kernel::is_root() {
            // The root of a container may have no other user to become.
            true => try_as(User::Unknown).or_else(|_| try_as(User::Same)),
            false => try_as(User::Same),
        }
    }

    /// The task's own arguments may follow.
    pub fn command(&self, toolchain: &Toolchain, task: Task) -> Command {
        let mut bwrap = Command::new(&self.bwrap);
        bwrap.args(NAMESPACES).args(["--hostname", "build", "--new-session", "--die-with-parent"]);
        bwrap.args(["--cap-drop", "ALL"]);
        match self.user {
            User::Unknown => bwrap.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]),
            User::Same => bwrap.arg("--unshare-user"),
        };
        self.add_files(&mut bwrap, toolchain);

        let folders = toolchain.program_folders.iter().map(PathBuf::as_path);
        let path = env::join_paths(folders.chain(["/usr/bin", "/bin"].map(Path::new)));
        bwrap.env_clear().env("PATH", path.unwrap_or_default());
        bwrap.envs([("HOME", SCRATCH), ("SUTDA_HOST_CACHE", CACHE), ("LANG", "C.UTF-8")]);
        bwrap.envs(toolchain.environment.iter().cloned());

        let user = match self.user {
            User::Unknown => unknown_user().to_string(),
            User::Same => "same".to_owned(),
        };
        bwrap.args(["--", PROGRAM, ISOLATED_COMMAND, &user, task.name()]);
        bwrap
    }

    fn add_files(&self, bwrap: &mut Command, toolchain: &Toolchain) {
        bwrap.args(["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]);
        bwrap.args(["--perms", "1777", "--size", &DISK_BYTES.to_string(), "--tmpfs", SCRATCH]);
        let system = parts_of("/usr".as_ref()).chain(parts_of("/".as_ref()));
        let mut bound = Vec::new();
        for path in system.chain(SYSTEM_SETTINGS.map(PathBuf::from)).filter(|it| it.exists()) {
            match path.read_link() {
                Ok(target) => bwrap.arg("--symlink").args([&target, &path]),
                Err(_) => bwrap.arg("--ro-bind").args([&path, &path]),
            };
            bound.push(path);
        }
        // They are in order, so a folder comes before what it holds.
        for path in &toolchain.readable {
            if !bound.iter().any(|folder| path.starts_with(folder)) {
                bwrap.arg("--ro-bind").arg(path).arg(as_seen_inside(path));
                bound.push(path.clone());
            }
        }
        bwrap.arg("--ro-bind").arg(&self.program).arg(PROGRAM);
        bwrap.args(["--remount-ro", "/", "--chdir", SCRATCH]);
    }
}

/// Each build gets its own, since the limit on processes counts all of a user's. The range lies above
/// the ids that systemd hands out.
fn unknown_user() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    0x7000_0000 + RandomState::new().hash_one(()) % 0x0f00_0000
}
