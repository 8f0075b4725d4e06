//! Who sits at a visitor's table.

use sutda_rules::Conditions;
use sutda_sandbox::{AdmitError, AdmitOptions, Bot, Sandbox, built_in};

use super::Arena;
use super::bots::chosen;
use super::caller::Caller;
use super::ladders::Ladder;
use super::practice::MAX_PRACTICE_TIME;
use crate::error::{Error, Result};
use crate::ladder::MAX_SEATS;
use crate::pool::{Cancel, Claim};
use crate::practice::{LadderVersion, SeatedBot};
use crate::store::Version;

/// The name of the opponent in a game that has no built-ins, which is the visitor's own bot.
pub const ITSELF: &str = "itself";

pub enum Opponent {
    /// By its name.
    BuiltIn(String),
    Ladder(SeatedBot),
}

impl Opponent {
    /// For a game thread.
    pub fn seated(self, sandbox: &Sandbox, conditions: &Conditions) -> Result<SeatedBot> {
        Ok(match self {
            Opponent::BuiltIn(name) => {
                let bot = built_in(&conditions.game, &name).expect("it was found in this game");
                let bot = sandbox.admit_built_in(conditions, bot)?;
                SeatedBot { name, ladder_version: None, bot, shows_log: true }
            }
            Opponent::Ladder(seated) => seated,
        })
    }
}

/// Admits a file that the visitor sent. For a game thread.
pub fn seat_own_file(
    sandbox: &Sandbox,
    conditions: &Conditions,
    file_name: &str,
    bytes: &[u8],
    cancel: &Cancel,
) -> Result<SeatedBot> {
    let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned();
    let options = AdmitOptions { cancel: Some(cancel), ..AdmitOptions::default() };
    let bot = match sandbox.admit_with(conditions, file_name, bytes, options) {
        Err(AdmitError::Cancelled) => return Err(compiled_too_slowly()),
        other => other?,
    };
    Ok(SeatedBot { name, ladder_version: None, bot, shows_log: true })
}

fn compiled_too_slowly() -> Error {
    Error::Void(format!(
        "it was still being compiled when the {} s for one practice request ran out. Try again when \
         the arena is less busy, or submit it first: that has longer, and its compiled code is kept",
        MAX_PRACTICE_TIME.as_secs()
    ))
}

/// `list` is as `against` takes it. A ladder's bots can be met on that ladder alone.
pub async fn opponents(
    arena: &Arena,
    caller: &Caller,
    ladder: &Ladder,
    list: Option<&str>,
) -> Result<Vec<Opponent>> {
    let game = &ladder.conditions.game;
    let list =
        list.filter(|list| !(game.sparring_partners.is_empty() && ["", ITSELF].contains(list)));
    let list = list.or(game.sparring_partners.first().map(String::as_str));
    let names: Vec<_> = list.into_iter().flat_map(|list| list.split(',')).collect();
    let most = MAX_SEATS.min(*game.seats.end()) - 1;
    if names.len() > most {
        return Err(Error::Invalid(format!(
            "a practice game of {} has room for {most} against you",
            game.title
        )));
    }
    let mut opponents = Vec::new();
    for name in names {
        let unknown =
            || Error::NotFound(format!("{} has no built-in or ladder bot {name:?}", game.title));
        if let Some(bot) = built_in(game, name) {
            opponents.push(Opponent::BuiltIn(bot.name.to_owned()));
            continue;
        }
        let (id, number) =
            name.split_once(':').map_or((name, None), |(id, number)| (id, Some(number)));
        let number = number.map(str::parse).transpose().map_err(|_| unknown())?;
        let versions = arena.store.versions_of(id.parse().map_err(|_| unknown())?).await?;
        if versions[0].ladder != ladder.id {
            return Err(unknown());
        }
        let version = chosen(&versions, number)?;
        if version.is_withdrawn() {
            return Err(Error::NotFound(format!("{} has been withdrawn", version.label())));
        }
        let claim = Claim::Practice(caller.visitor());
        let versions = std::slice::from_ref(version);
        let mut bots = arena
            .bots
            .load(&arena.store, &arena.practice, claim, &ladder.conditions, versions)
            .await?;
        opponents.push(Opponent::Ladder(seated_bot(caller, version, bots.remove(0))));
    }
    Ok(opponents)
}

fn seated_bot(caller: &Caller, version: &Version, bot: Bot) -> SeatedBot {
    SeatedBot {
        name: version.label(),
        ladder_version: Some(LadderVersion { id: version.bot_id, version: version.number }),
        bot,
        shows_log: caller.owns(version),
    }
}
