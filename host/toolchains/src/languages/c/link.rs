//! Linking the objects that belong to the bot, among all that its folder gave.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sutda_rules::GameInfo;

use super::hook_in_c;
use super::sources::Role;
use crate::ToolchainError;
use crate::clang::Clang;
use crate::tool::{self, Captured};

/// Without it, printing a `long double` aborts.
const LONG_DOUBLE_LIBRARY: &str = "-lc-printscan-long-double";

pub(super) struct Object<'a> {
    pub path: PathBuf,
    pub source: &'a Path,
    pub role: Role,
}

pub(super) struct Link<'a> {
    pub clang: &'a Clang,
    /// The game whose hooks must stop exceptions, if those unwind.
    pub guarded_game: Option<&'a GameInfo>,
    pub module: &'a Path,
}

impl Link<'_> {
    pub fn run(&self, mut objects: Vec<Object>) -> Result<Captured, ToolchainError> {
        objects.sort_by_key(|object| object.role);
        let whole = self.attempt(&objects, Role::Likely)?;
        if whole.succeeded || objects.iter().all(|object| object.role != Role::Likely) {
            return Ok(whole);
        }
        // The linker would silently take the first of two rivals, which may be the older.
        let rivals = rivals(&whole.messages, &objects);
        objects.retain(|object| !rivals.contains(object.source));
        if !rivals.is_empty() {
            objects.retain(|object| object.role != Role::Spare);
        }
        let fewer = self.attempt(&objects, Role::Needed)?;
        Ok(if fewer.succeeded || rivals.is_empty() { fewer } else { whole })
    }

    /// An object whose role comes after `last_eager` is linked only if something calls it.
    fn attempt(&self, objects: &[Object], last_eager: Role) -> Result<Captured, ToolchainError> {
        let mut command = self.clang.linker();
        for Object { path, role, .. } in objects {
            match *role <= last_eager {
                true => command.arg(path),
                false => command.arg("-Wl,--start-lib").arg(path).arg("-Wl,--end-lib"),
            };
        }
        let hooks = self.guarded_game.into_iter().flat_map(guarded_hooks);
        command.args(hooks.map(|hook| format!("-Wl,--wrap={hook}")));
        command.args([LONG_DOUBLE_LIBRARY, "-Wl,--error-limit=0", "-o"]).arg(self.module);
        let mut linked = tool::capture(&mut command)?;
        for Object { path, source, .. } in objects {
            let [path, source] = [path.as_path(), source].map(Path::to_string_lossy);
            linked.messages = linked.messages.replace(&*path, &source);
        }
        Ok(linked)
    }
}

/// The sources in subfolders that define the same thing as another of those.
fn rivals<'a>(messages: &str, objects: &[Object<'a>]) -> BTreeSet<&'a Path> {
    let likely = |name: &str| {
        let object = objects.iter().find(|object| object.source.to_string_lossy() == name)?;
        (object.role == Role::Likely).then_some(object.source)
    };
    let pairs = messages.split("duplicate symbol").skip(1).filter_map(|error| {
        let mut places = error.lines().filter_map(|line| line.strip_prefix(">>> defined in "));
        Some([likely(places.next()?)?, likely(places.next()?)?])
    });
    pairs.flatten().collect()
}

/// Those of `library/unwinding/hooks.cpp`. Another game's hook may be the name of a variable here.
fn guarded_hooks(game: &GameInfo) -> impl Iterator<Item = String> {
    let hooks = game.hooks.iter().map(|hook| hook_in_c(hook));
    hooks.chain(["start_up".to_owned()])
}
