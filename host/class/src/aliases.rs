//! Names under which a class's results can be shown to anyone.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use sutda_league::{Summary, random_seed};

const COLOURS: [&str; 24] = [
    "Amber", "Azure", "Bronze", "Cobalt", "Copper", "Coral", "Crimson", "Emerald", "Golden",
    "Hazel", "Indigo", "Ivory", "Jade", "Lilac", "Maroon", "Mint", "Ochre", "Olive", "Pearl",
    "Ruby", "Russet", "Saffron", "Silver", "Teal",
];
const ANIMALS: [&str; 24] = [
    "Badger", "Beaver", "Bison", "Crane", "Deer", "Dolphin", "Falcon", "Finch", "Fox", "Gecko",
    "Hare", "Heron", "Ibis", "Lynx", "Magpie", "Marten", "Orca", "Otter", "Owl", "Panda", "Seal",
    "Swift", "Tiger", "Wren",
];

/// Each student's alias. One is drawn at random, and then kept for good.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Aliases {
    /// Whether results are shown under them.
    pub are_used: bool,
    by_name: BTreeMap<String, String>,
}

impl Aliases {
    /// Gives one to each who has none, if they are used.
    pub fn draw<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let pairs = COLOURS.iter().flat_map(|it| ANIMALS.map(|animal| format!("{it} {animal}")));
        let mut pairs: Vec<_> = pairs.collect();
        let count = pairs.len();
        random_seed().dice_for("aliases").draw(&mut pairs, count);
        let numbered = (2..).flat_map(|it| pairs.iter().map(move |pair| format!("{pair} {it}")));
        let taken: HashSet<_> = self.by_name.values().cloned().collect();
        let mut free = pairs.iter().cloned().chain(numbered).filter(|it| !taken.contains(it));
        for name in names.into_iter().filter(|_| self.are_used) {
            let fresh = || free.next().expect("numbers do not run out");
            self.by_name.entry(name.to_owned()).or_insert_with(fresh);
        }
    }

    /// `None` if they are not used, and for a baseline.
    pub fn of(&self, name: &str) -> Option<&str> {
        self.by_name.get(name).filter(|_| self.are_used).map(String::as_str)
    }

    /// What others see of a name.
    pub fn shown<'a>(&'a self, name: &'a str) -> &'a str {
        self.of(name).unwrap_or(name)
    }

    /// The standings for the public, without those who did not play, and without notes, which have names.
    pub fn publish(&self, summary: &Summary) -> Summary {
        let mut public = summary.clone();
        let Summary { players, pairings, fault_examples, voids, .. } = &mut public;
        let names = (players.iter_mut().map(|it| &mut it.name))
            .chain(pairings.iter_mut().flat_map(|it| &mut it.players));
        names.for_each(|name| *name = self.shown(name).to_owned());
        // Ties, and the numbers of games, follow the order of the real names.
        players.sort_by_key(|it| (it.group, it.rank, it.name.clone()));
        if self.are_used {
            fault_examples.clear();
            voids.clear();
        }
        Summary { rejected: Vec::new(), passed_over: Vec::new(), notes: Vec::new(), ..public }
    }
}
