//! The students of a class, each with what they sent.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use sutda_rules::text;

use crate::matching::{Evidence, Index};
use crate::person_names::{key, keys_in_any_order, keys_of_parts};
use crate::roster::Person;
use crate::{Roster, Submission, Unclaimed};

const MAX_NAMED: usize = 5;

/// Whose each submission is.
pub struct Class<'a> {
    /// In the roster's order, or else by name.
    pub students: Vec<Student<'a>>,
    /// Submissions that are not clearly anyone's on the roster.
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
    /// The one that counts is first. Usually there is no other.
    pub submissions: Vec<&'a Submission>,
    /// Why the first comes before the second.
    pub precedence: &'static str,
    /// The bot's file, if the roster names it.
    pub file: Option<String>,
    /// What the teacher should check about the match.
    pub notes: Vec<String>,
}

/// A submission that seems to be a student's.
type Claim<'a> = (Evidence, &'a Submission);
/// One that is not graded, with the students whose it might be.
type Doubt<'a> = (&'a Submission, Vec<usize>);

impl<'a> Class<'a> {
    /// Without a roster, every sender is a student.
    pub fn new(submissions: &'a [Submission], roster: Option<&Roster>) -> Class<'a> {
        match roster {
            Some(roster) => Class::on_roster(submissions, &roster.people),
            None => Class::of_senders(submissions),
        }
    }

    fn of_senders(submissions: &'a [Submission]) -> Class<'a> {
        let mut ids = HashMap::<&str, HashSet<&str>>::new();
        for submission in submissions {
            ids.entry(&submission.name).or_default().extend(submission.sender_id());
        }
        let (strays, others): (Vec<_>, Vec<_>) = submissions.iter().partition(|it| it.is_stray);
        let mut by_sender = BTreeMap::<_, Vec<_>>::new();
        for submission in others {
            // A folder that the teacher has added under a student's name is that student's.
            let known = &ids[&*submission.name];
            let only_id = known.iter().copied().next().filter(|_| known.len() == 1);
            let sender = (&submission.name, submission.sender_id().or(only_id));
            by_sender.entry(sender).or_default().push((Evidence::WholeName, submission));
        }
        let student = |((name, id), claims): ((&String, Option<&str>), _)| Student {
            name: name.clone(),
            id: id.map(str::to_owned),
            ..Student::with(claims)
        };
        let mut students: Vec<_> = by_sender.into_iter().map(student).collect();
        tell_apart(&mut students);
        Class {
            students,
            unmatched: Vec::new(),
            passed_over: strays.into_iter().map(stray).collect(),
        }
    }

    fn on_roster(submissions: &'a [Submission], people: &[Person]) -> Class<'a> {
        let index = Index::of(people);
        let mut claims = vec![Vec::new(); people.len()];
        let (mut doubts, mut passed_over) = (Vec::<Doubt>::new(), Vec::new());
        for submission in submissions {
            match index.owners_of(submission) {
                (evidence, owners) if let [owner] = owners[..] => {
                    claims[owner].push((evidence, submission))
                }
                _ if submission.is_stray => passed_over.push(stray(submission)),
                (_, owners) => doubts.push((submission, owners)),
            }
        }
        let mut students = Vec::new();
        for (number, (person, mut claims)) in people.iter().zip(claims).enumerate() {
            doubts.extend(take_namesakes(&mut claims).into_iter().map(|it| (it, vec![number])));
            students.push(Student {
                name: person.name.clone(),
                id: person.ids.first().cloned(),
                file: person.file.clone(),
                notes: notes_on(person, &claims),
                ..Student::with(claims)
            });
        }
        tell_apart(&mut students);
        doubts.sort_by_key(|(submission, _)| &submission.path);
        let unmatched = doubts.into_iter().map(|doubt| unmatched(doubt, &mut students)).collect();
        Class { students, unmatched, passed_over }
    }
}

impl<'a> Student<'a> {
    /// Files' times come last, since copying a download changes them.
    fn with(mut claims: Vec<Claim<'a>>) -> Student<'a> {
        let standing = |&(evidence, it): &Claim| {
            [
                !it.is_stray,
                evidence == Evidence::Claimed,
                evidence > Evidence::PartOfName,
                it.is_added,
            ]
        };
        let reasons = [
            "the other is no code",
            "the roster names it",
            "the other has more than their name",
            "it was added to the download",
        ];
        if claims.len() > 1 {
            claims.sort_by_cached_key(|claim| Reverse((standing(claim), claim.1.changed())));
        }
        let deciding = |[first, second]: &[Claim; 2]| {
            (0..reasons.len()).find(|&rule| standing(first)[rule] != standing(second)[rule])
        };
        Student {
            precedence: claims
                .first_chunk()
                .and_then(deciding)
                .map_or("it is newer", |it| reasons[it]),
            submissions: claims.into_iter().map(|(_, submission)| submission).collect(),
            ..Student::default()
        }
    }
}

/// Two senders are two people, so a student keeps one sender's work only if that is the clearest.
fn take_namesakes<'a>(claims: &mut Vec<Claim<'a>>) -> Vec<&'a Submission> {
    let sent = || claims.iter().filter_map(|(evidence, it)| Some((*evidence, it.sender_id()?)));
    let best = sent().map(|(evidence, _)| evidence).max();
    let senders: HashSet<_> =
        sent().filter(|(it, _)| Some(*it) == best).map(|(_, id)| id).collect();
    let is_others = |(_, it): &mut Claim| {
        it.sender_id().is_some_and(|id| senders.len() > 1 || !senders.contains(id))
    };
    claims.extract_if(.., is_others).map(|(_, submission)| submission).collect()
}

fn notes_on(person: &Person, claims: &[Claim]) -> Vec<String> {
    let note =
        |&(evidence, submission): &Claim| match (evidence, &person.sender, &submission.sender) {
            (Evidence::PartOfName, ..) if !submission.is_stray => {
                Some(format!("{} was matched by a part of its name", submission.path))
            }
            (Evidence::WholeName, Some((ours, id)), Some((theirs, _))) if ours == theirs => {
                Some(format!("{} has their name, but not their number, {id}", submission.path))
            }
            _ => None,
        };
    let is_found = claims.iter().any(|(evidence, _)| *evidence == Evidence::Claimed);
    let lost = person.submission.iter().filter(|_| !is_found);
    let lost = lost
        .map(|name| format!("the roster gives them {name}, which was not found as theirs alone"));
    claims.iter().filter_map(note).chain(lost).collect()
}

/// Each student whose it might be gets a note, so that their row does not only say "missing".
fn unmatched((submission, mut owners): Doubt, students: &mut [Student]) -> Unclaimed {
    let own = key(&submission.name);
    let is_like = |student: &Student| {
        let spellings = keys_in_any_order(&student.name);
        student.submissions.is_empty()
            && (text::closest(&own, spellings.iter().map(String::as_str)).is_some()
                || keys_of_parts(&student.name).contains(&own))
    };
    owners.truncate(MAX_NAMED);
    let names: Vec<_> = owners.iter().map(|&owner| students[owner].name.as_str()).collect();
    let reason = match &names[..] {
        [] => {
            owners.extend(students.iter().position(is_like));
            let guess = owners.first().map(|&owner| format!("; is it {}?", students[owner].name));
            format!("nobody on the roster has this name or id{}", guess.unwrap_or_default())
        }
        [name] => format!("another sender also seems to be {name}"),
        _ => format!("it could be the work of {}", names.join(" or ")),
    };
    for owner in owners {
        if students[owner].submissions.is_empty() {
            students[owner]
                .notes
                .push(format!("{} was not graded, and may be theirs", submission.path));
        }
    }
    Unclaimed { name: submission.name.clone(), path: submission.path.clone(), reason }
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
