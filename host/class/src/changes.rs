//! What differs between two gradings of one class.

use std::collections::HashMap;

use serde::Serialize;

use crate::{Grade, Grades};

/// What is new for one student.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// Whose it is.
    pub name: String,
    /// In words, such as `a new bot; rank 12 to 4`.
    pub change: String,
    /// False if only others' work has moved them.
    pub is_own: bool,
}

/// Students whose own work or status changed come first. A rating that moved within its rank is left out.
pub fn changes(earlier: &Grades, now: &Grades) -> Vec<Change> {
    let mut before: HashMap<_, _> = earlier.students.iter().map(|it| (&it.name, it)).collect();
    let changed = now.students.iter().filter_map(|it| change_of(before.remove(&it.name), it));
    let mut changes: Vec<_> = changed.collect();
    let gone = earlier.students.iter().filter(|grade| before.contains_key(&grade.name));
    changes.extend(gone.map(|grade| Change {
        name: grade.name.clone(),
        change: "no longer in the class".to_owned(),
        is_own: true,
    }));
    changes.sort_by_key(|change| !change.is_own);
    changes
}

fn change_of(before: Option<&Grade>, now: &Grade) -> Option<Change> {
    let status = now.status.name();
    let own = match before {
        None => Some(format!("new in the class, and {status}")),
        Some(before) if before.status != now.status => {
            Some(format!("was {}, now {status}", before.status.name()))
        }
        Some(before) if before.sha256 != now.sha256 => Some("a new bot".to_owned()),
        Some(before) if before.reason != now.reason => Some("failed for another reason".to_owned()),
        Some(_) => None,
    };
    let place = match (before.and_then(|before| before.place), now.place) {
        (Some(was), Some(is)) if own.is_some() || was.rank != is.rank => {
            Some(format!("rank {} to {}, Elo {:+.0} to {:+.0}", was.rank, is.rank, was.elo, is.elo))
        }
        (None, Some(is)) => Some(format!("rank {}, Elo {:+.0}", is.rank, is.elo)),
        _ => None,
    };
    let is_own = own.is_some();
    let change = own.into_iter().chain(place).collect::<Vec<_>>().join("; ");
    (!change.is_empty()).then(|| Change { name: now.name.clone(), change, is_own })
}
