//! Which submissions are so alike that a teacher should read them side by side.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use sutda_league::stats::rounded;

use crate::Wording;

/// The share of the smaller program's phrases that the other must have too.
const MIN_SHARE: f64 = 0.7;
/// With fewer in common, two short bots may be alike by chance.
const MIN_SHARED_PHRASES: usize = 30;
/// What more programs than this have, and more than half of all, is taken for an idiom or a handout.
const MAX_COPIERS: usize = 5;

/// How alike some submissions are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Likeness {
    /// The same text, or the same compiled file.
    Identical,
    /// The same but for comments, layout and names.
    Renamed,
    /// Most of one is in another.
    Similar,
}

/// Some students whose work is alike. It is a reason to look, and no proof.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Similar {
    /// Two or more.
    pub students: Vec<String>,
    /// How alike.
    pub likeness: Likeness,
    /// How much of what one added to the starter is in the other.
    pub share: f64,
    /// How many phrases that is, where the likeness rests on them.
    pub phrases: Option<usize>,
}

impl Likeness {
    /// What it means, to follow the students' names.
    pub fn in_words(self) -> &'static str {
        match self {
            Likeness::Identical => "identical",
            Likeness::Renamed => "the same but for comments, layout and names",
            Likeness::Similar => "largely the same",
        }
    }
}

/// The closest first. A student may be in `class` with several bots. Each program is shown beside its
/// closest only, so a ring of copiers makes a list no longer than the ring.
pub fn similar(class: &[(&str, &Wording)]) -> Vec<Similar> {
    let group = |members: &[usize], likeness, share, phrases| {
        let students = BTreeSet::from_iter(members.iter().map(|&it| class[it].0.to_owned()));
        Similar { students: students.into_iter().collect(), likeness, share, phrases }
    };
    let texts = equal_by(class, |wording| &wording.texts);
    let structures = equal_by(class, |wording| &wording.structures);
    let renamed = structures.iter().filter(|members| texts.binary_search(members).is_err());
    let mut found: Vec<_> =
        texts.iter().map(|it| group(it, Likeness::Identical, 1.0, None)).collect();
    found.extend(renamed.map(|members| group(members, Likeness::Renamed, 1.0, None)));

    let programs: Vec<_> = structures.iter().map(|members| class[members[0]].1).collect();
    let mut overlaps = overlaps(&programs);
    overlaps.sort_by(|one, other| other.share.total_cmp(&one.share));
    let mut is_shown = vec![false; programs.len()];
    for Overlap { programs: [one, other], share, phrases } in overlaps {
        if !is_shown[one] || !is_shown[other] {
            (is_shown[one], is_shown[other]) = (true, true);
            let members = [&structures[one][..], &structures[other]].concat();
            found.push(group(&members, Likeness::Similar, rounded(share, 2), Some(phrases)));
        }
    }
    found.retain(|group| group.students.len() > 1);
    found
}

struct Overlap {
    programs: [usize; 2],
    share: f64,
    phrases: usize,
}

/// Those with no work of their own are in no group.
fn equal_by<'a, Mark: Ord + 'a>(
    class: &[(&str, &'a Wording)],
    mark: impl Fn(&'a Wording) -> &'a Mark,
) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (number, (_, wording)) in class.iter().enumerate().filter(|(_, it)| !it.1.texts.is_empty())
    {
        groups.entry(mark(wording)).or_default().push(number);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort();
    groups
}

/// Each two that share enough. Only two that have a phrase in common cost any time.
fn overlaps(programs: &[&Wording]) -> Vec<Overlap> {
    let mut owners = HashMap::<u64, Vec<usize>>::new();
    for (number, program) in programs.iter().enumerate() {
        program.phrases.iter().for_each(|&phrase| owners.entry(phrase).or_default().push(number));
    }
    owners.retain(|_, owners| owners.len() <= MAX_COPIERS.max(programs.len() / 2));
    let size =
        |program: &&Wording| program.phrases.iter().filter(|it| owners.contains_key(it)).count();
    let sizes: Vec<_> = programs.iter().map(size).collect();

    let mut found = Vec::new();
    for (one, program) in programs.iter().enumerate() {
        let mut shared = vec![0; one];
        let others = program.phrases.iter().filter_map(|phrase| owners.get(phrase)).flatten();
        others.filter(|&&other| other < one).for_each(|&other| shared[other] += 1);
        for (other, shared) in shared.into_iter().enumerate() {
            let share = shared as f64 / sizes[one].min(sizes[other]) as f64;
            if shared >= MIN_SHARED_PHRASES && share >= MIN_SHARE {
                found.push(Overlap { programs: [one, other], share, phrases: shared });
            }
        }
    }
    found
}
