//! Looks through folders of submissions, and accounts for every file in them.
//!
//! A submission is a loose file or a top-level subfolder. A link may not lead out of its submission,
//! nor to something that is entered already, so nobody can enter another's code.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use sutda_project::{GameFiles, is_tools_folder, is_virtual_environment};
use sutda_sandbox::FileKind;
use sutda_toolchains::Language;
use walkdir::WalkDir;

/// What was found in one folder, by paths within it.
#[derive(Default)]
pub struct Findings {
    pub bots: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
    /// Links that are named like bots, each with why it was not followed.
    pub refused: Vec<(PathBuf, String)>,
    pub passed_over: Vec<(PathBuf, String)>,
}

pub struct Search<'a> {
    root: &'a Path,
    /// The run's own folder, which may lie among the submissions.
    out: Option<&'a Path>,
    /// Everything on the command line. This and the next hold real paths, without links.
    arguments: &'a [PathBuf],
    /// The folders and bots that have been met.
    seen: HashSet<PathBuf>,
    /// They wait until all real files are known, so that a link never takes the place of its target.
    links: VecDeque<PathBuf>,
    findings: Findings,
}

impl Search<'_> {
    /// `arguments` and `out` must be real paths.
    pub fn run(root: &Path, arguments: &[PathBuf], out: Option<&Path>) -> Findings {
        let (seen, links, findings) = Default::default();
        let mut search = Search { root, out, arguments, seen, links, findings };
        search.walk(Path::new(""));
        while let Some(link) = search.links.pop_front() {
            search.follow(link);
        }
        let mut findings = search.findings;
        findings.bots.sort();
        findings.sources.sort();
        findings.refused.sort();
        findings.passed_over.sort();
        findings
    }

    fn walk(&mut self, folder: &Path) {
        let start = match self.root.join(folder).canonicalize() {
            Ok(start) => start,
            Err(error) => return self.pass_over(folder.to_owned(), unreadable(&error)),
        };
        let within = |real: &Path| folder.join(real.strip_prefix(&start).unwrap_or(real));
        self.seen.insert(start.clone());
        let mut walk = WalkDir::new(&start).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if entry.path_is_symlink() => self.links.push_back(within(entry.path())),
                Ok(entry) => {
                    let is_wanted =
                        self.take(within(entry.path()), entry.path(), entry.file_type());
                    if entry.file_type().is_dir() && !is_wanted {
                        walk.skip_current_dir();
                    }
                }
                Err(error) => {
                    let path = within(error.path().unwrap_or(&start));
                    self.pass_over(path, error.io_error().map_or(error.to_string(), unreadable));
                }
            }
        }
    }

    /// Files a file. True for a folder that is to be searched.
    fn take(&mut self, path: PathBuf, real: &Path, kind: fs::FileType) -> bool {
        if Some(real) == self.out {
            return false;
        }
        if let Some(reason) = why_not_a_bot(&path, real, kind) {
            self.pass_over(path, reason.to_owned());
            return false;
        }
        let is_new = self.seen.insert(real.to_owned());
        match FileKind::of(&path) {
            _ if kind.is_dir() => return is_new,
            Some(_) => self.findings.bots.push(path),
            None if sutda_toolchains::is_test(real) => {
                self.pass_over(path, "a bot's test".to_owned())
            }
            None => self.findings.sources.push(path),
        }
        false
    }

    fn follow(&mut self, link: PathBuf) {
        let resolved = self.root.join(&link).canonicalize();
        let (target, kind) = match resolved.and_then(|real| Ok((real.metadata()?, real))) {
            Ok((metadata, target)) => (target, metadata.file_type()),
            Err(error) if FileKind::of(&link).is_some() => {
                return self
                    .findings
                    .refused
                    .push((link, format!("a link that {}", unreadable(&error))));
            }
            Err(error) => return self.pass_over(link, unreadable(&error)),
        };
        let objection = self.objection(&link, &target, kind.is_dir());
        match objection.filter(|_| why_not_a_bot(&link, &target, kind).is_none()) {
            Some(why) if kind.is_dir() => self.pass_over(link, why.to_owned()),
            Some(why) => self.findings.refused.push((link, why.to_owned())),
            None if self.take(link.clone(), &target, kind) => self.walk(&link),
            None => {}
        }
    }

    fn objection(&self, link: &Path, target: &Path, is_folder: bool) -> Option<&'static str> {
        let real = |within: &Path| self.root.join(within).canonicalize().ok();
        let is_allowed = match link.parent().and_then(|folder| folder.iter().next()) {
            Some(submission) => {
                real(submission.as_ref()).is_some_and(|own| target.starts_with(own))
            }
            None if is_folder => self.is_separate_submission(target),
            // Into a folder that is nobody's submission, as from `bot.wasm` to `target/`.
            None => real("".as_ref()).is_some_and(|root| {
                let top = target.strip_prefix(&root).ok().and_then(|within| within.iter().next());
                top.is_some_and(|top| !self.seen.contains(&root.join(top)))
            }),
        };
        if self.seen.contains(target) {
            Some("a link to what has been entered already")
        } else if !is_allowed {
            Some("a link that leads out of its own submission; copy in what it stands for")
        } else {
            None
        }
    }

    /// Of several folders on the command line each may be an entrant's, whose links are not trusted.
    fn is_separate_submission(&self, folder: &Path) -> bool {
        let mut taken = self.arguments.iter().map(PathBuf::as_path).chain(self.out);
        self.arguments.iter().filter(|argument| argument.is_dir()).count() == 1
            && !taken.any(|taken| folder.starts_with(taken) || taken.starts_with(folder))
    }

    fn pass_over(&mut self, path: PathBuf, reason: String) {
        self.findings.passed_over.push((path, reason));
    }
}

fn unreadable(error: &io::Error) -> String {
    format!("cannot be read: {error}")
}

fn why_not_a_bot(path: &Path, real: &Path, kind: fs::FileType) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    Some(match kind {
        _ if name.starts_with('.') => "hidden",
        kind if kind.is_dir() => {
            if GameFiles::are_in(real) {
                return Some("a game's folder; name a bot in it to enter it");
            }
            let is_tools = is_tools_folder(&name) || is_virtual_environment(real);
            return is_tools.then_some("a folder of tools' files; name a bot in it to enter it");
        }
        kind if !kind.is_file() => "not a regular file",
        _ if name.ends_with(".d.ts") => "type declarations",
        _ if FileKind::of(&name).is_some() || Language::of_file(path).is_some() => {
            return None;
        }
        _ if [".gz", ".tgz", ".7z", ".rar"].iter().any(|end| name.ends_with(end)) => {
            "an archive; unpack it to enter its bots"
        }
        _ => "not a .wasm, .js, .ts, .py or .zip file",
    })
}
