//! From a request's `game` and `contest`, or a bot, to its ladder. Every route that shows anything of a
//! contest comes through here, which is where those who have not joined it are turned away.

use sutda_rules::{Catalogue, Conditions};

use super::Arena;
use super::caller::Caller;
use crate::error::{Error, Result};
use crate::ids::{BotId, LadderId};
use crate::ladder::{Board, Leaderboard};
use crate::store::{Contest, Entrant, Version};
use crate::unix_now;

/// A ladder that the caller may see.
#[derive(Clone)]
pub struct Ladder {
    pub id: LadderId,
    pub conditions: Conditions,
    /// `None` for a game's own.
    pub contest: Option<Contest>,
}

impl Arena {
    pub(super) async fn ladder(
        &self,
        caller: &Caller,
        game: Option<&str>,
        contest: Option<&str>,
    ) -> Result<Ladder> {
        let Some(name) = contest else {
            let catalogue = Catalogue::built_in();
            let game = game.map_or(Ok(catalogue.default_game()), |name| catalogue.named(name));
            return self.own_ladder(&game.map_err(Error::invalid)?.name);
        };
        let ladder = self.contests_ladder(self.visible_contest(caller, name).await?).await?;
        let own = &ladder.conditions.game.name;
        if let Some(other) = game.filter(|game| !game.eq_ignore_ascii_case(own)) {
            return Err(Error::Invalid(format!("{name} is a contest of {own}, not of {other}")));
        }
        Ok(ladder)
    }

    /// With no check of who may see it, and so never for a request.
    pub(super) async fn ladder_for_the_arena(&self, id: &LadderId) -> Result<Ladder> {
        match id.contest() {
            Some(name) => self.contests_ladder(self.store.contest(name).await?).await,
            None => self.own_ladder(&id.to_string()),
        }
    }

    fn own_ladder(&self, game: &str) -> Result<Ladder> {
        let own = self.ladders.iter().find(|ladder| ladder.game.name == game);
        let conditions =
            own.ok_or_else(|| Error::Internal(format!("{game} has no ladder")))?.clone();
        Ok(Ladder { id: LadderId::of_game(game), conditions, contest: None })
    }

    async fn contests_ladder(&self, contest: Contest) -> Result<Ladder> {
        let conditions = self.store.conditions_of(&contest, self.bots.sandbox.parts()).await?;
        Ok(Ladder { id: contest.ladder(), conditions, contest: Some(contest) })
    }

    /// Its versions, newest first, and its ladder.
    pub(super) async fn visible_bot(
        &self,
        caller: &Caller,
        bot: BotId,
    ) -> Result<(Vec<Version>, Ladder)> {
        let versions = self.store.versions_of(bot).await?;
        let ladder = self.ladder_of(caller, &versions[0]).await?;
        Ok((versions, ladder))
    }

    pub(super) async fn ladder_of(&self, caller: &Caller, bot: &Version) -> Result<Ladder> {
        self.ladder(caller, Some(&bot.game), bot.ladder.contest()).await
    }

    pub(super) async fn visible_contest(&self, caller: &Caller, name: &str) -> Result<Contest> {
        let contest = self.store.contest(name).await?;
        if may_see(caller, &contest, self.entrant(caller, &contest).await?.as_ref()) {
            Ok(contest)
        } else {
            caller.account()?;
            Err(Contest::not_joined())
        }
    }

    pub(super) async fn entrant(
        &self,
        caller: &Caller,
        contest: &Contest,
    ) -> Result<Option<Entrant>> {
        match caller.account() {
            Ok(account) => self.store.entrant(contest, account.id).await,
            Err(_) => Ok(None),
        }
    }

    /// Fails unless the caller may change its bots there now.
    pub(super) async fn check_open(&self, caller: &Caller, ladder: &Ladder) -> Result<()> {
        match &ladder.contest {
            Some(contest) => {
                contest.check_open(self.entrant(caller, contest).await?.as_ref(), unix_now())
            }
            None => self.store.policy().await?.check_deadline(unix_now()),
        }
    }

    pub(super) async fn leaderboard(&self, ladder: &Ladder) -> Result<Leaderboard> {
        let conditions = ladder.conditions.stored();
        let board = match &ladder.contest {
            Some(contest) => Board::of_contest(contest, conditions),
            None => Board::current(&conditions, &self.store.policy().await?),
        };
        let versions = self.store.active_versions(&ladder.id).await?;
        let withdrawn = self.store.withdrawn_versions().await?;
        Ok(board.leaderboard(&versions, withdrawn, self.published.of(&ladder.id).as_deref()))
    }
}

/// `entrant` is the caller in that contest.
pub fn may_see(caller: &Caller, contest: &Contest, entrant: Option<&Entrant>) -> bool {
    contest.join_code.is_none() || entrant.is_some() || caller.is_organiser()
}
