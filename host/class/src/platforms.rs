//! How Moodle, Canvas and GitHub Classroom name what they hand out.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use sutda_project::is_archive;

const MOODLE_MARK: &str = "_assignsubmission_";
/// What Canvas makes of a text or a link that was handed in.
const CANVAS_PAGES: [&str; 2] = ["text.html", "link.html"];
/// Below it, two numbers at the start of a name are likelier to be a date.
const MIN_NAMELESS_UPLOAD: u64 = 100;
/// Fewer who start with the same two words may only share a name.
const MIN_SHARERS_OF_WORDS: usize = 5;
const SEPARATORS: [char; 3] = ['-', '_', ' '];

/// A platform that numbers its students.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Platform {
    Moodle,
    Canvas,
}

/// What a platform's name for a file or folder says.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Label<'a> {
    pub platform: Platform,
    pub student: &'a str,
    /// The platform's own number for the student.
    pub id: &'a str,
    /// What the student called the file. It is empty for a folder.
    pub file: &'a str,
    pub is_late: bool,
    /// Canvas gives a later upload a higher number.
    pub upload: u64,
}

/// `Mina Ahn_101_assignsubmission_file_`, perhaps with a file's name after it.
pub(crate) fn moodle(name: &str) -> Option<Label<'_>> {
    let (before, after) = name.split_once(MOODLE_MARK)?;
    let (student, id) = before.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = after.split_once('_').map_or("", |(_, file)| file);
    Some(Label { platform: Platform::Moodle, student, id, file, is_late: false, upload: 0 })
}

/// `ahnmina_101_5001_bot.js`, or `ahnmina_LATE_101_5001_bot.js`.
pub(crate) fn canvas(name: &str) -> Option<Label<'_>> {
    let mut starts = [0].into_iter().chain(name.match_indices('_').map(|(at, _)| at + 1));
    starts.find_map(|start| {
        let (id, rest) = name[start..].split_once('_').filter(|(id, _)| is_number(id))?;
        let (upload, file) = match rest.split_once('_') {
            Some((upload, file)) if is_number(upload) && !file.is_empty() => {
                (upload.parse().ok()?, file)
            }
            _ => (0, CANVAS_PAGES.into_iter().find(|page| *page == rest)?),
        };
        if start == 0 && upload < MIN_NAMELESS_UPLOAD {
            return None;
        }
        let before = &name[..start.saturating_sub(1)];
        let on_time = ["_LATE", "_late"].iter().find_map(|late| before.strip_suffix(late));
        let (student, is_late) = (on_time.unwrap_or(before), on_time.is_some());
        Some(Label { platform: Platform::Canvas, student, id, file, is_late, upload })
    })
}

/// Other files have numbers in their names too. Canvas gives each student an id and each upload a number
/// that no other has.
pub(crate) fn is_canvas(files: &[&str]) -> bool {
    let labels: Vec<_> = files.iter().filter_map(|name| canvas(name)).collect();
    let people: HashSet<_> = labels.iter().map(|label| (label.student, label.id)).collect();
    let ids: HashSet<_> = labels.iter().map(|label| label.id).collect();
    let uploads: HashSet<_> = labels.iter().map(|label| label.upload).collect();
    let is_most = |part: usize, whole: usize| 3 * part >= 2 * whole;
    2 * labels.len() >= files.len()
        && is_most(ids.len(), people.len())
        && is_most(uploads.len(), labels.len())
        && (ids.len() > 1 || labels.len() == 1)
}

/// Canvas calls a file that is handed in again `bot-1.js`, then `bot-2.js`. This gives the first name
/// and the number.
pub(crate) fn resubmission(file: &str) -> Option<(String, u32)> {
    let (stem, ending) = file.split_once('.')?;
    let (first, number) = stem.rsplit_once('-').filter(|(_, it)| is_number(it) && it.len() < 3)?;
    Some((format!("{first}.{ending}"), number.parse().ok()?))
}

/// A file's name without what says its kind.
pub(crate) fn stem(file: &str) -> &str {
    let once = |name| Path::file_stem(Path::new(name)).and_then(|it| it.to_str()).unwrap_or(name);
    let inner = once(file);
    let has_two_endings =
        is_archive(inner) || sutda_toolchains::Language::of_file(inner.as_ref()).is_some();
    if has_two_endings { once(inner) } else { inner }
}

/// The assignment's name that most of `names` start with, as in GitHub Classroom's `hw3-mina`. People
/// may share a surname, so one plain word is taken for it only if `is_certain` says so.
pub(crate) fn assignment_prefix<'a>(
    names: &[&'a str],
    is_certain: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let mut rests = BTreeMap::<&str, Vec<&str>>::new();
    for name in names {
        for (at, _) in name.match_indices(SEPARATORS).filter(|(at, _)| at + 1 < name.len()) {
            rests.entry(&name[..=at]).or_default().push(&name[at + 1..]);
        }
    }
    let is_likely = |prefix: &str, rests: &[&str]| {
        let words = prefix.split(SEPARATORS).filter(|word| !word.is_empty()).count();
        let numbered = rests.iter().filter(|rest| is_number(rest)).count();
        rests.len() > 1
            && prefix.contains(char::is_alphabetic)
            && (words > 1 && rests.len() >= MIN_SHARERS_OF_WORDS
                || prefix.contains(|it: char| it.is_ascii_digit()))
            && 2 * numbered < rests.len()
    };
    let shared = rests.iter().filter(|(_, rests)| 2 * rests.len() > names.len());
    let likely = shared.filter(|(prefix, rests)| is_certain(prefix) || is_likely(prefix, rests));
    likely.max_by_key(|(prefix, rests)| (rests.len(), prefix.len())).map(|(prefix, _)| *prefix)
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(label: Option<Label<'_>>) -> Option<(&str, &str, &str, bool)> {
        label.map(|it| (it.student, it.id, it.file, it.is_late))
    }

    #[test]
    fn moodle_names_folders_and_loose_files() {
        for (name, file) in [("_file_", ""), ("_file", ""), ("_file_my_bot.js", "my_bot.js")] {
            let name = format!("Mina_Ahn_101_assignsubmission{name}");
            assert_eq!(parts(moodle(&name)), Some(("Mina_Ahn", "101", file, false)));
        }
        assert_eq!(moodle("notes_assignsubmission_file_"), None);
    }

    #[test]
    fn canvas_names_keep_the_numbers_in_a_files_own_name() {
        let late = parts(canvas("ahnmina_LATE_101_5001_hw_3_2_bot.js"));
        assert_eq!(late, Some(("ahnmina", "101", "hw_3_2_bot.js", true)));
        assert_eq!(parts(canvas("_7_88_봇.py")), Some(("", "7", "봇.py", false)));
        assert_eq!(
            parts(canvas("baeleo_102_text.html")),
            Some(("baeleo", "102", "text.html", false))
        );
        assert_eq!(canvas("mina_2_bot.js"), None);
    }

    #[test]
    fn dates_and_assignment_numbers_are_not_canvas() {
        assert!(is_canvas(&["a_1_10_bot.js", "a_1_11_odds.js", "b_2_12_bot.py", "roster.csv"]));
        assert!(is_canvas(&["a_1_10_bot.js", "A A_1_11_bot.js", "b_2_12_bot.py", "c.js", "d.js"]));
        assert!(!is_canvas(&["12_01_alice.js", "11_30_dave.js"]));
        assert!(!is_canvas(&["cs_101_1001_alice.js", "cs_101_1002_bob.js"]));
        assert!(!is_canvas(&["mina_2027_03_bot.js", "leo_2027_03_bot.js"]));
        assert!(!is_canvas(&["hw_3_11_a.js", "hw_3_12_b.js", "hw_3_13_c.js", "hw_3_14_d.js"]));
    }

    #[test]
    fn only_an_assignments_name_is_a_prefix() {
        let prefix = |names: &[&'static str]| assignment_prefix(names, |_| false);
        assert_eq!(prefix(&["hw3-kim-a", "hw3-kim-b", "hw3-lee", "late"]), Some("hw3-"));
        assert_eq!(prefix(&["Bot 3 - Leo Bae", "Bot 3 - Mina Ahn"]), Some("Bot 3 - "));
        assert_eq!(prefix(&["Kim Hana", "Kim Mina", "Kim Leo"]), None);
        assert_eq!(prefix(&["Kim Min Ji", "Kim Min Su", "Kim Min Ho"]), None);
        assert_eq!(prefix(&["cs101-01", "cs101-02"]), None);
        assert_eq!(prefix(&["2027-1 Mina", "2027-2 Leo"]), None);
    }
}
