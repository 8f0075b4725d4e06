//! Who on a roster a submission's name points to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::Submission;
use crate::person_names::{key, keys_in_any_order, keys_of_parts};
use crate::platforms::is_number;
use crate::roster::Person;

/// A shorter number within a name is as likely to be a version or a date.
const MIN_ID_DIGITS: usize = 4;

/// How a submission points to a student, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    PartOfName,
    IdWithinName,
    WholeName,
    SenderId,
    /// The roster says so.
    Claimed,
}

/// The roster's people, by each thing that they may be known by.
pub(crate) struct Index<'a> {
    people: &'a [Person],
    by_key: HashMap<String, BTreeSet<usize>>,
    by_claim: HashMap<String, BTreeSet<usize>>,
}

impl<'a> Index<'a> {
    pub fn of(people: &'a [Person]) -> Index<'a> {
        let mut index = Index { people, by_key: HashMap::new(), by_claim: HashMap::new() };
        for (number, Person { name, ids, submission, .. }) in people.iter().enumerate() {
            let mailboxes = ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
            let ids = ids.iter().map(String::as_str).chain(mailboxes).map(key);
            for key in keys_in_any_order(name).into_iter().chain(ids).filter(|it| !it.is_empty()) {
                index.by_key.entry(key).or_default().insert(number);
            }
            if let Some(claim) = submission {
                index.by_claim.entry(key(claim)).or_default().insert(number);
            }
        }
        index
    }

    /// Those to whom the strongest evidence points. Several mean doubt.
    pub fn owners_of(&self, submission: &Submission) -> (Evidence, Vec<usize>) {
        let Submission { name, whole_name, .. } = submission;
        let places = submission.parts.iter().flat_map(|(_, item)| [&item.path, &item.name]);
        let claimed =
            best_known_by(&self.by_claim, places.chain([name, whole_name]).map(|it| key(it)));
        if !claimed.is_empty() {
            return (Evidence::Claimed, claimed);
        }

        let spellings = keys_in_any_order(name).into_iter().chain([key(whole_name)]);
        let mut named = best_known_by(&self.by_key, spellings);
        let is_sender =
            |person: &Person| person.sender.is_some() && person.sender == submission.sender;
        if let Some(sender) = self.people.iter().position(is_sender) {
            let is_contradicted = !named.is_empty() && !named.contains(&sender);
            named.retain(|_| is_contradicted);
            return (Evidence::SenderId, [vec![sender], named].concat());
        }
        // Of namesakes, the one who has the sender's number, or whose name is spelt just so.
        let sender_id = submission.sender_id().map(key);
        narrow(&mut named, |&it| self.people[it].ids.iter().any(|id| Some(key(id)) == sender_id));
        narrow(&mut named, |&it| key(&self.people[it].name) == key(name));
        if !named.is_empty() {
            return (Evidence::WholeName, named);
        }

        let mut parts = keys_of_parts(whole_name);
        parts.retain(|part| part.len() >= if is_number(part) { MIN_ID_DIGITS } else { 2 });
        let owners = best_known_by(&self.by_key, parts.iter().cloned());
        let has_id =
            |&owner: &usize| self.people[owner].ids.iter().any(|id| parts.contains(&key(id)));
        (
            if owners.iter().any(has_id) { Evidence::IdWithinName } else { Evidence::PartOfName },
            owners,
        )
    }
}

/// Those who have the most of these keys.
fn best_known_by(
    index: &HashMap<String, BTreeSet<usize>>,
    keys: impl IntoIterator<Item = String>,
) -> Vec<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    for key in BTreeSet::from_iter(keys) {
        let owners = index.get(&key).into_iter().flatten();
        owners.for_each(|&owner| *counts.entry(owner).or_default() += 1);
    }
    let most = counts.values().copied().max();
    counts.into_iter().filter(|&(_, count)| Some(count) == most).map(|(it, _)| it).collect()
}

fn narrow(owners: &mut Vec<usize>, is_likelier: impl Fn(&usize) -> bool) {
    if owners.iter().any(&is_likelier) {
        owners.retain(is_likelier);
    }
}
