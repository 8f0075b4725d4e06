//! Warns when the choice of language may have decided a run.

use std::collections::HashSet;

use sutda_rules::{Terms, quantity};

use crate::{Pairing, Summary};

const MOST_NAMED: usize = 3;

impl Summary {
    /// Adds a note if, under `equal-fuel`, a script met a compiled bot and either was short of fuel.
    /// `scripts` has the names of the players that are scripts.
    pub fn note_unequal_work(&mut self, scripts: &HashSet<&str>) {
        let is_mixed = |pairing: &&Pairing| {
            let [one, other] = pairing.players.each_ref().map(|name| scripts.contains(&**name));
            one != other
        };
        let met: HashSet<_> =
            self.pairings.iter().filter(is_mixed).flat_map(|pairing| &pairing.players).collect();
        let short = self.players.iter().filter(|it| it.short_of_fuel > 0 && met.contains(&it.name));
        let names: Vec<_> = short.map(|player| player.name.as_str()).collect();
        if self.conditions.terms == Terms::EqualFuel && !names.is_empty() {
            self.notes.push(format!(
                "Scripts met compiled bots, and fuel was scarce for {}. Compiled code gets far more \
                 done for the same fuel; --terms equal-work evens that out.",
                listed(&names)
            ));
        }
    }
}

fn listed(names: &[&str]) -> String {
    match names {
        [first @ .., last] if (2..=MOST_NAMED).contains(&names.len()) => {
            format!("{} and {last}", first.join(", "))
        }
        [one] => (*one).to_owned(),
        _ => format!("{} of them", quantity::count(names.len() as u64)),
    }
}
