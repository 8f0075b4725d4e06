//! How large a bot of scripts may be.

use sutda_rules::quantity;

use crate::Problem;

/// The largest script.
pub const MAX_SCRIPT_BYTES: usize = 4 << 20;
/// The most files in a project, tools' files apart.
pub const MAX_FILES: usize = 1000;
/// The most that those files may hold together.
pub const MAX_PROJECT_BYTES: usize = 16 << 20;
/// The most entries in a zip or a folder that are even looked at.
pub(crate) const MAX_ENTRIES: usize = 50_000;
pub(crate) const MAX_PATH_BYTES: usize = 500;
/// The most pairs of a script and a file that it imports.
const MAX_LINKS: usize = 20_000;
/// For all the paths that imports are tried as: about a million of an ordinary length.
const MAX_LOOKED_UP_BYTES: usize = 64 << 20;
/// What a look-up counts as, besides its path.
const LOOK_UP_BYTES: usize = 32;

const CURE: &str = "Leave out what the bot does not need.";

/// Counts files against the limits.
#[derive(Default)]
pub(crate) struct Tally {
    files: usize,
    bytes: u64,
    largest: (u64, String),
}

impl Tally {
    pub fn add(&mut self, path: &str, bytes: u64) -> Result<(), Problem> {
        self.files += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if bytes > self.largest.0 {
            self.largest = (bytes, path.to_owned());
        }
        if self.files > MAX_FILES {
            return Err(too_many(MAX_FILES, "files, the limit for a project"));
        }
        if self.bytes > MAX_PROJECT_BYTES as u64 {
            let (limit, largest) = (quantity::size(MAX_PROJECT_BYTES as u64), &self.largest.1);
            let cause = format!("its files hold more than {limit}, the limit for a project");
            return Err(Problem::new(cause, format!("{CURE} One of the largest is {largest}.")));
        }
        Ok(())
    }
}

/// Counts the work of following imports, which a small file could otherwise make endless.
#[derive(Default)]
pub(crate) struct Effort {
    looked_up_bytes: usize,
    links: usize,
}

impl Effort {
    pub fn look_up(&mut self, paths: usize, length: usize) -> Result<(), Problem> {
        self.looked_up_bytes += paths * (LOOK_UP_BYTES + length);
        match self.looked_up_bytes > MAX_LOOKED_UP_BYTES {
            true => Err(Problem::new("it has too many imports to look for", CURE)),
            false => Ok(()),
        }
    }

    pub fn link(&mut self, files: usize) -> Result<(), Problem> {
        self.links += files;
        match self.links > MAX_LINKS {
            true => Err(too_many(MAX_LINKS, "imports of its own files, the limit for a project")),
            false => Ok(()),
        }
    }
}

pub(crate) fn too_many(most: usize, what: &str) -> Problem {
    Problem::new(format!("it has more than {} {what}", quantity::count(most as u64)), CURE)
}
