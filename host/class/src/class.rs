//! Whose each submission is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sutda_rules::text;

use crate::person_names::{key, keys_in_any_order, keys_of_parts};
use crate::roster::Person;
use crate::{Roster, Submission, Unclaimed};

/// A shorter word or number within a name is as likely to be chance.
const MIN_PART_BYTES: usize = 4;

/// The students, each with what they sent.
pub struct Class<'a> {
    /// In the roster's order, or else by name.
    pub students: Vec<Student<'a>>,
    /// Submissions that are nobody's on the roster.
    pub unmatched: Vec<Unclaimed>,
    /// Loose files that are no submission.
    pub passed_over: Vec<Unclaimed>,
}

/// One row of the grades.
#[derive(Default)]
pub struct Student<'a> {
    /// No other student has it.
    pub name: String,
    /// The roster's, or the platform's.
    pub id: Option<String>,
    /// The newest first. Usually there is one.
    pub submissions: Vec<&'a Submission>,
    /// What the teacher should check about the match.
    pub notes: Vec<String>,
}

/// How a submission's name points to a student, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    PartOfName,
    WholeName,
    PlatformId,
}

/// The roster's people, by each thing that they may be known by.
struct Index<'a> {
    people: &'a [Person],
    by_key: HashMap<String, BTreeSet<usize>>,
}

impl<'a> Class<'a> {
    /// Without a roster, every sender is a student.
    pub fn new(submissions: &'a [Submission], roster: Option<&Roster>) -> Class<'a> {
        let mut class = match roster {
            Some(roster) => Class::on_roster(submissions, &roster.people),
            None => Class::of_senders(submissions),
        };
        for student in class.students.iter_mut().filter(|it| it.submissions.len() > 1) {
            student.submissions.sort_by_cached_key(|it| (it.is_stray, Reverse(it.changed())));
        }
        tell_apart(&mut class.students);
        class
    }

    fn of_senders(submissions: &'a [Submission]) -> Class<'a> {
        let mut ids = HashMap::<&str, Vec<&str>>::new();
        for Submission { name, platform_id, .. } in submissions {
            ids.entry(name).or_default().extend(platform_id.as_deref());
        }
        let (strays, others): (Vec<_>, Vec<_>) = submissions.iter().partition(|it| it.is_stray);
        let mut by_sender = BTreeMap::<_, Vec<_>>::new();
        for submission in others {
            // A folder that the teacher has added under a student's name is that student's.
            let only_id = <[&str; 1]>::try_from(&ids[&*submission.name][..]).ok().map(|[id]| id);
            let id = submission.platform_id.as_deref().or(only_id);
            by_sender.entry((&submission.name, id)).or_default().push(submission);
        }
        let student = |((name, id), submissions): ((&String, Option<&str>), _)| Student {
            name: name.clone(),
            id: id.map(str::to_owned),
            submissions,
            notes: Vec::new(),
        };
        Class {
            students: by_sender.into_iter().map(student).collect(),
            unmatched: Vec::new(),
            passed_over: strays.into_iter().map(stray).collect(),
        }
    }

    fn on_roster(submissions: &'a [Submission], people: &[Person]) -> Class<'a> {
        let index = Index::of(people);
        let mut claims = vec![Vec::new(); people.len()];
        let (mut unclaimed, mut passed_over) = (Vec::new(), Vec::new());
        for submission in submissions {
            match index.owners_of(submission) {
                (evidence, owners) if let [owner] = owners[..] => {
                    claims[owner].push((evidence, submission));
                }
                _ if submission.is_stray => passed_over.push(stray(submission)),
                (_, owners) => unclaimed.push((submission, index.doubt_between(&owners))),
            }
        }
        let mut students = Vec::new();
        for (person, claims) in people.iter().zip(claims) {
            let (student, refused) = student_of(person, claims);
            unclaimed.extend(refused.into_iter().map(|(submission, why)| (submission, Some(why))));
            students.push(student);
        }
        let unmatched = unclaimed.into_iter().map(|(submission, doubt)| Unclaimed {
            name: submission.name.clone(),
            path: submission.path.clone(),
            reason: doubt.unwrap_or_else(|| suggest_owner(submission, &mut students)),
        });
        let mut unmatched: Vec<_> = unmatched.collect();
        unmatched.sort_by(|one, other| one.path.cmp(&other.path));
        Class { students, unmatched, passed_over }
    }
}

impl<'a> Index<'a> {
    fn of(people: &'a [Person]) -> Index<'a> {
        let mut by_key = HashMap::<_, BTreeSet<_>>::new();
        for (number, Person { name, ids, .. }) in people.iter().enumerate() {
            let mailboxes = ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
            let ids = ids.iter().map(String::as_str).chain(mailboxes).map(key);
            for key in keys_in_any_order(name).into_iter().chain(ids).filter(|it| !it.is_empty()) {
                by_key.entry(key).or_default().insert(number);
            }
        }
        Index { people, by_key }
    }

    /// Those to whom the strongest evidence points.
    fn owners_of(&self, submission: &Submission) -> (Evidence, Vec<usize>) {
        let platform_id = submission.platform_id.as_deref().map(key);
        let is_same = |id: &String| Some(key(id)) == platform_id;
        if platform_id.is_some()
            && let Some(owner) =
                self.people.iter().position(|it| it.platform_id.iter().any(is_same))
        {
            return (Evidence::PlatformId, vec![owner]);
        }
        let names = [&*submission.name, submission.whole_name()];
        let mut named = self.best_known_by(names.map(key));
        if named.len() > 1 {
            // Of namesakes, the one whose name is spelt just so, or who has the platform's number.
            narrow(&mut named, |&it| self.people[it].ids.iter().any(is_same));
            narrow(&mut named, |&it| key(&self.people[it].name) == key(&submission.name));
        }
        if !named.is_empty() {
            return (Evidence::WholeName, named);
        }
        let parts = keys_of_parts(submission.whole_name()).into_iter();
        (Evidence::PartOfName, self.best_known_by(parts.filter(|it| it.len() >= MIN_PART_BYTES)))
    }

    /// Those who have the most of these keys.
    fn best_known_by(&self, keys: impl IntoIterator<Item = String>) -> Vec<usize> {
        let mut counts = BTreeMap::<usize, usize>::new();
        for key in BTreeSet::from_iter(keys) {
            let owners = self.by_key.get(&key).into_iter().flatten();
            owners.for_each(|&owner| *counts.entry(owner).or_default() += 1);
        }
        let most = counts.values().copied().max();
        counts.into_iter().filter(|&(_, count)| Some(count) == most).map(|(it, _)| it).collect()
    }

    fn doubt_between(&self, owners: &[usize]) -> Option<String> {
        let described = |&owner: &usize| match &self.people[owner] {
            Person { name, ids, .. } if let Some(id) = ids.first() => format!("{name} ({id})"),
            Person { name, .. } => name.clone(),
        };
        let names: Vec<_> = owners.iter().take(5).map(described).collect();
        (!names.is_empty()).then(|| format!("it could be the work of {}", names.join(" or ")))
    }
}

fn narrow(owners: &mut Vec<usize>, is_likelier: impl Fn(&usize) -> bool) {
    if owners.iter().any(&is_likelier) {
        owners.retain(is_likelier);
    }
}

/// The student, and those submissions that only seemed to be theirs, each with why.
fn student_of<'a>(
    person: &Person,
    claims: Vec<(Evidence, &'a Submission)>,
) -> (Student<'a>, Vec<(&'a Submission, String)>) {
    let real = || claims.iter().filter(|(_, submission)| !submission.is_stray);
    let best = real().map(|(evidence, _)| *evidence).max();
    let senders = real().filter(|(evidence, _)| Some(*evidence) == best);
    let senders: HashSet<_> = senders.filter_map(|(_, it)| it.platform_id.as_ref()).collect();
    let (name, id) = (person.name.clone(), person.ids.first().cloned());
    let mut student = Student { name, id, ..Student::default() };
    let mut refused = Vec::new();
    for &(evidence, submission) in &claims {
        let is_weaker = Some(evidence) < best;
        let has_sender = submission.platform_id.is_some();
        if has_sender && (senders.len() > 1 || is_weaker) {
            refused.push((submission, format!("another sender is also called {}", person.name)));
        } else if evidence == Evidence::PartOfName && is_weaker && !submission.is_stray {
            refused.push((submission, format!("another is more clearly that of {}", person.name)));
        } else {
            student.submissions.push(submission);
            if evidence == Evidence::PartOfName && !submission.is_stray {
                student
                    .notes
                    .push(format!("{} was matched by a part of its name", submission.path));
            }
        }
    }
    (student, refused)
}

/// Why it is nobody's, with a guess among those who sent nothing, who get a note of it too.
fn suggest_owner(submission: &Submission, students: &mut [Student]) -> String {
    let (own, reason) = (key(&submission.name), "nobody on the roster has this name or id");
    let is_like = |student: &&mut Student| {
        let spellings = keys_in_any_order(&student.name);
        student.submissions.is_empty()
            && (text::closest(&own, spellings.iter().map(String::as_str)).is_some()
                || keys_of_parts(&student.name).contains(&own))
    };
    let Some(student) = students.iter_mut().find(is_like) else { return reason.to_owned() };
    student.notes.push(format!("{} matches nobody, and may be theirs", submission.path));
    format!("{reason}; is it {}?", student.name)
}

fn stray(submission: &Submission) -> Unclaimed {
    let reason = "it is no bot, no source file and no archive".to_owned();
    Unclaimed { name: submission.name.clone(), path: submission.path.clone(), reason }
}

/// Namesakes get their ids, or else numbers. Control characters are spelt out.
fn tell_apart(students: &mut [Student]) {
    let mut counts = HashMap::<String, usize>::new();
    students.iter().for_each(|student| *counts.entry(student.name.clone()).or_default() += 1);
    let mut taken = HashSet::new();
    for Student { name, id, .. } in students {
        if let Some(id) = id.as_ref().filter(|_| counts[name] > 1) {
            *name = format!("{name} ({id})");
        }
        *name = text::one_line(name).into_owned();
        let mut choices =
            [name.clone()].into_iter().chain((2..).map(|it| format!("{name} ({it})")));
        *name =
            choices.find(|choice| taken.insert(choice.clone())).expect("numbers do not run out");
    }
}
