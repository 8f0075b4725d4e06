//! A class's download, as one submission for each sender.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use sutda_project::{is_archive, is_never_needed, is_wasm};
use sutda_toolchains::{LANGUAGES, Language};

use crate::error::{ClassError, at};
use crate::listing::Item;
use crate::platforms::{self, Label};
use crate::submission::is_closed_archive;
use crate::{GradingFolder, Submission};

const MAX_SUBMISSIONS: usize = 5000;
/// What a project has at its top, besides a starter's main file.
const PROJECT_MARKS: [&str; 4] = ["src", "package.json", "Cargo.toml", "go.mod"];
/// How the folder of `gh classroom clone` is named, after the assignment.
const CLASSROOM_ENDING: &str = "-submissions";

/// A folder or a zip that holds a class's work.
pub struct Download {
    /// In order of path.
    pub submissions: Vec<Submission>,
    /// What was assumed about its folders.
    pub notes: Vec<String>,
}

/// What makes items one submission, if they lie in one folder.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Bond<'a> {
    SenderId(&'a str),
    /// Of loose files.
    Stem(&'a str),
    /// A folder or an archive is whole by itself.
    Alone(&'a str),
}

impl Download {
    /// # Errors
    /// If it cannot be read, or holds too many submissions.
    pub fn open(path: &Path) -> Result<Download, ClassError> {
        let top = unwrapped(Item::open(path)?).map_err(at(path))?;
        let mut items = contents(&top).map_err(at(path))?;
        let inner = downloads_among(&top, &items);
        items.retain(|item| inner.iter().all(|(holder, _)| *holder != item.path));
        let (mut folders, mut notes) = (vec![top], Vec::new());
        for (holder, folder) in inner {
            notes.push(format!(
                "{holder} was read as a platform's download, and not as one student's."
            ));
            items.extend(contents(&folder).map_err(at(path))?);
            folders.push(folder);
        }
        let submissions = submissions_of(&folders, &items);
        if submissions.len() > MAX_SUBMISSIONS {
            let problem = format!("it holds more than {MAX_SUBMISSIONS} submissions, the limit");
            return Err(at(path)(problem));
        }
        Ok(Download { submissions, notes })
    }
}

/// Without litter and gradings. A folder such as `Target` or `Wit` may be a student's.
fn contents(folder: &Item) -> io::Result<Vec<Item>> {
    let is_litter = |item: &Item| match item.is_folder {
        true => {
            item.name.starts_with('.') || item.name.starts_with("__") || item.name == "node_modules"
        }
        false => is_never_needed(&item.name),
    };
    let mut items = folder.children()?;
    items.retain(|item| !is_litter(item) && !item.on_disk().is_some_and(GradingFolder::is_at));
    Ok(items)
}

/// Goes down through folders that only wrap the class.
fn unwrapped(mut folder: Item) -> io::Result<Item> {
    loop {
        match &Vec::from_iter(contents(&folder)?.into_iter().filter(may_hold_code))[..] {
            [only] if is_wrapper(only) => folder = only.clone(),
            _ => return Ok(folder),
        }
    }
}

/// Whether the only folder of a download holds the class, and is not the only student's.
fn is_wrapper(item: &Item) -> bool {
    let marks_project = |inner: &Item| {
        PROJECT_MARKS.contains(&&*inner.name)
            || LANGUAGES.iter().any(|language| language.main_file == inner.name)
    };
    let count = |items: Vec<Item>| items.into_iter().filter(may_hold_code).count();
    item.is_folder
        && !item.on_disk().is_some_and(Path::is_symlink)
        && platforms::moodle(&item.name).is_none()
        && !item.holds(marks_project)
        && (item.holds(|inner| inner.is_folder) || item.children().map_or(0, count) > 1)
}

/// Platforms' downloads that lie beside late work, or beside each other: each item's path, and the
/// folder in it. A student's own folder must not pass for one, so there are none within a platform's
/// download, and they must hold more students than lie beside them.
fn downloads_among(top: &Item, items: &[Item]) -> Vec<(String, Item)> {
    if senders_in(top) > 1 {
        return Vec::new();
    }
    let download_in = |item: &Item| {
        let folder = item.as_folder().filter(|it| !it.holds(|inner| inner.name == ".git"))?;
        let folder = unwrapped(folder).ok().filter(|_| platforms::moodle(&item.name).is_none())?;
        (senders_in(&folder) > 1).then(|| (item.path.clone(), folder))
    };
    let found: Vec<_> = items.iter().filter_map(download_in).collect();
    let within: usize = found.iter().map(|(_, folder)| senders_in(folder)).sum();
    let beside = items.iter().filter(|item| may_hold_code(item)).count() - found.len();
    if within >= beside { found } else { Vec::new() }
}

/// How many students a platform has named in the folder.
fn senders_in(folder: &Item) -> usize {
    let items = contents(folder).unwrap_or_default();
    if let Some(assignment) = folder.name.strip_suffix(CLASSROOM_ENDING) {
        let clones = items.iter().filter(|it| it.is_folder && it.name.starts_with(assignment));
        if let count @ 1.. = clones.count() {
            return count;
        }
    }
    let is_canvas = is_canvas(&items);
    let labels = items.iter().filter_map(|item| label_of(item, is_canvas));
    labels.map(|label| label.id).collect::<HashSet<_>>().len()
}

/// `folders` are those that the items lie in, the download's top first.
fn submissions_of(folders: &[Item], items: &[Item]) -> Vec<Submission> {
    let is_canvas = is_canvas(items);
    let label_of = |item| label_of(item, is_canvas);
    let plain = items.iter().filter(|item| label_of(item).is_none() && may_hold_code(item));
    let is_beside = |item: &Item| folders.len() > 1 && item.parent() == folders[0].path;
    let prefix = assignment_prefix(folders, &Vec::from_iter(plain.filter(|it| !is_beside(it))));
    let has_labels = items.iter().any(|item| label_of(item).is_some());

    let mut in_order: Vec<_> = items.iter().map(|item| (label_of(item), item)).collect();
    in_order.sort_by_key(|(label, _)| label.as_ref().map(|label| label.upload));
    let mut by_bond = BTreeMap::<_, Submission>::new();
    for (label, item) in in_order {
        let own = own_name(item);
        let bond = match &label {
            Some(label) => Bond::SenderId(label.id),
            None if item.is_folder || is_archive(&item.name) => Bond::Alone(&item.name),
            None => Bond::Stem(own),
        };
        let submission = by_bond.entry((item.parent(), bond)).or_insert_with(|| match &label {
            Some(label) => sent_through(label),
            None => Submission {
                name: own.strip_prefix(prefix).unwrap_or(own).to_owned(),
                whole_name: own.to_owned(),
                is_added: has_labels || is_beside(item),
                is_stray: true,
                ..Submission::default()
            },
        });
        let file = label.as_ref().map(|label| label.file).filter(|file| !file.is_empty());
        let path = if item.is_folder { "" } else { file.unwrap_or(&item.name) };
        if submission.parts.is_empty() || may_hold_code(item) && !item.name.contains("_onlinetext")
        {
            submission.path.clone_from(&item.path);
        }
        submission.parts.push((path.to_owned(), item.clone()));
        submission.is_late |= label.is_some_and(|label| label.is_late);
        submission.is_stray &= !may_hold_code(item);
        submission.is_borrowed |= is_borrowed(item, &folders[0]);
    }
    let mut submissions: Vec<_> = by_bond.into_values().collect();
    submissions.sort_by(|one, other| one.path.cmp(&other.path));
    submissions
}

/// Canvas leaves out a name that has no Latin letters.
fn sent_through(label: &Label) -> Submission {
    let name = Some(label.student.trim()).filter(|name| !name.is_empty()).unwrap_or(label.id);
    Submission {
        name: name.to_owned(),
        whole_name: name.to_owned(),
        sender: Some((label.platform, label.id.to_owned())),
        ..Submission::default()
    }
}

fn assignment_prefix<'a>(folders: &[Item], items: &[&'a Item]) -> &'a str {
    let are_clones = items.len() > 1 && items.iter().all(|it| it.holds(|it| it.name == ".git"));
    let is_certain = |prefix: &str| {
        let assignment = prefix.strip_suffix('-');
        let is_named_so = |it: &Item| it.name.strip_suffix(CLASSROOM_ENDING) == assignment;
        assignment.is_some() && (are_clones || folders.iter().any(is_named_so))
    };
    let names: Vec<_> = items.iter().map(|item| own_name(item)).collect();
    platforms::assignment_prefix(&names, is_certain).unwrap_or_default()
}

fn is_canvas(items: &[Item]) -> bool {
    let files = items.iter().filter(|item| !item.is_folder && may_hold_code(item));
    let names = files.map(|item| &*item.name).filter(|name| platforms::moodle(name).is_none());
    platforms::is_canvas(&Vec::from_iter(names))
}

fn label_of(item: &Item, is_canvas: bool) -> Option<Label<'_>> {
    let in_canvas = platforms::canvas(&item.name).filter(|_| is_canvas && !item.is_folder);
    in_canvas.or_else(|| platforms::moodle(&item.name))
}

fn own_name(item: &Item) -> &str {
    if item.is_folder { &item.name } else { platforms::stem(&item.name) }
}

fn may_hold_code(item: &Item) -> bool {
    let name = item.name.strip_suffix(".txt").unwrap_or(&item.name);
    item.is_folder
        || is_archive(name)
        || is_closed_archive(name)
        || is_wasm(name)
        || Language::of_file(name.as_ref()).is_some()
}

/// Whether it is a link that could lead to a classmate's work. One to a folder outside the download cannot.
fn is_borrowed(item: &Item, top: &Item) -> bool {
    let (Some(link), Some(top)) = (item.on_disk(), top.on_disk()) else { return false };
    let is_elsewhere =
        |real: &Path| real.is_dir() && !real.starts_with(top) && !top.starts_with(real);
    link.is_symlink() && !link.canonicalize().is_ok_and(|real| is_elsewhere(&real))
}
