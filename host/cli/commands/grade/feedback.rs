//! Each student's page, with a few of their games played again for the logs.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use sutda_class::{
    Aliases, Draft, Exhibit, Feedback, Showcase, ShownGame, ShownNumber, StudentsGame,
};
use sutda_rules::{Conditions, StoredGame};
use sutda_sandbox::{GameRequest, Sandbox};

use super::entry::Entry;
use super::games::Games;
use crate::bots::NamedBot;
use crate::progress::count_bar;
use crate::stored_games::catalogue_of;

/// Returns the games on each page. Call it inside a pool of game threads.
pub fn write_all(
    draft: &Draft,
    entries: &[Entry],
    games: &Games,
    aliases: &Aliases,
    sandbox: &Sandbox,
    conditions: &Conditions,
) -> Result<Vec<Vec<ShownNumber>>> {
    let bar = count_bar("pages of feedback", entries.len());
    let showcases = showcases(entries, games)?;
    let students = entries.iter().filter_map(|entry| entry.bot.as_ref());
    let bots = students.chain(games.runs().filter_map(|(baseline, _)| baseline));
    let screen = Screen { sandbox, aliases, bots: bots.map(|bot| (&*bot.name, bot)).collect() };
    let viewer_head = &sutda_arena::viewer_head();
    let ranked = games.standings().map_or(0, |standings| standings.players.len());

    let write = |Entry { grade, messages, .. }: &Entry| {
        let showcase = &showcases[&*grade.name];
        let (leaks, exhibits) = showcase.study();
        let number = |Exhibit { title, game, .. }: &Exhibit| ShownNumber {
            title: title.clone(),
            baseline: game.baseline.as_deref().map(str::to_owned),
            number: game.number,
        };
        let numbers = exhibits.iter().map(number).collect();
        let page = Feedback {
            grade,
            ranked,
            conditions,
            messages,
            faults: showcase.faults(),
            leaks: leaks.as_ref(),
            games: exhibits.into_iter().map(|it| screen.show(it)).collect::<Result<_>>()?,
            viewer_head,
        };
        bar.inc(1);
        draft.write(&grade.feedback, &page.to_html())?;
        Ok(numbers)
    };
    let written = entries.par_iter().map(write).collect();
    bar.finish_and_clear();
    written
}

fn showcases<'a>(entries: &'a [Entry], games: &Games) -> Result<HashMap<&'a str, Showcase>> {
    let mut showcases: HashMap<_, _> =
        entries.iter().map(|entry| (&*entry.grade.name, Showcase::default())).collect();
    for (baseline, run) in games.runs() {
        let baseline = baseline.map(|bot| Arc::from(&*bot.name));
        let folder = run.folder.as_ref().expect("each run of a grading has a folder");
        for game in folder.games(&catalogue_of(folder)?)? {
            let game = game?;
            let (number, stored) = (game.number, Arc::new(game.stored));
            for (seat, player) in stored.players.iter().enumerate() {
                if let Some(showcase) = showcases.get_mut(&*player.name) {
                    let (baseline, stored) = (baseline.clone(), Arc::clone(&stored));
                    showcase.add(&StudentsGame { baseline, number, seat, stored });
                }
            }
        }
    }
    Ok(showcases)
}

/// Shows a game as one of its players may see it.
struct Screen<'a> {
    sandbox: &'a Sandbox,
    aliases: &'a Aliases,
    bots: HashMap<&'a str, &'a NamedBot>,
}

impl Screen<'_> {
    fn show(&self, Exhibit { title, round, game }: Exhibit) -> Result<ShownGame> {
        let StoredGame { conditions, seed, players, .. } = &*game.stored;
        let seats: Vec<_> = players.iter().map(|player| self.bots[&*player.name].seat()).collect();
        let again =
            self.sandbox.record(&GameRequest { conditions, seed, seats: &seats, cancel: None });
        let record = self.sandbox.stored_record(&game.stored, again.ok(), None)?;
        let mut record = record.seen_by(|seat| seat == game.seat);
        let mut opponents = Vec::new();
        for (_, other) in record.players.iter_mut().enumerate().filter(|(it, _)| *it != game.seat) {
            other.name = self.aliases.shown(&other.name).to_owned();
            // Equal hashes would show who has copied, and parameters are the teacher's.
            other.sha256.clear();
            other.params = Default::default();
            opponents.push(other.name.clone());
        }
        // Games are numbered in the order of the real names.
        let number = match self.aliases.are_used {
            true => String::new(),
            false => format!(", game {}", game.number),
        };
        Ok(ShownGame {
            title,
            caption: format!("against {}{number}", opponents.join(", ")),
            viewer: sutda_arena::viewer_of(&record, game.seat, Some(round)),
        })
    }
}
