//! From a submission that has arrived to a stored version: building, admitting and storing it.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use sutda_sandbox::Bot;
use tokio::time::timeout;
use utoipa::ToSchema;

use super::Arena;
use super::ladders::Ladder;
use super::upload::Upload;
use crate::error::{Error, Result};
use crate::ids::{BotId, VersionNumber, WaitingId};
use crate::ladder::PendingSubmission;
use crate::outages::through_outages;
use crate::pool::Claim;
use crate::store::{Account, FailedBuild, Submission, SubmitOutcome, WaitingSource};
use crate::visitor::{Address, Visitor};

/// Ctrl-C reaches a build too, which may fail a moment before the server knows that it is stopping.
const SIGNAL_DELAY: Duration = Duration::from_secs(1);

/// A submission, but for its file.
pub struct Entry {
    pub account: Account,
    pub visitor: Visitor,
    pub ladder: Ladder,
    pub name: String,
    pub replaces: Option<VersionNumber>,
    pub pending: PendingSubmission,
}

#[derive(Serialize, ToSchema)]
pub struct Submitted {
    /// The bot's, which all its versions share.
    #[schema(value_type = i64)]
    id: BotId,
    name: String,
    #[schema(value_type = i64)]
    version: VersionNumber,
    /// Whether that version was there already. See `replaces`.
    pub unchanged: bool,
    /// What you should know although it was admitted.
    notes: Vec<String>,
}

impl Arena {
    pub(super) async fn enter(&self, entry: Entry, upload: Upload) -> Result<Submitted> {
        let claim = Claim::Submission(entry.visitor);
        if !self.is_source(claim, &entry.ladder.conditions.game, &upload.file).await? {
            return self.admit_and_store(&entry, upload, None).await;
        }
        let source = WaitingSource {
            account: entry.account.clone(),
            ladder: entry.ladder.id.clone(),
            bot_name: entry.name.clone(),
            replaces: entry.replaces,
            received: entry.pending.received(),
            file: upload.file.clone(),
        };
        let waiting = self.store.add_waiting(&source).await?;
        drop(source);
        let is_for_organiser =
            |error: &Error| matches!(error, Error::NotBuilt(_)) || error.is_the_arenas_fault();
        self.enter_source(&entry, upload, waiting, is_for_organiser).await
    }

    /// Takes up the submissions that were waiting to be built when the server last stopped. Call it
    /// before the scheduler starts, so that a final waits for them.
    pub async fn resume(self: &Arc<Self>, sources: Vec<(WaitingId, WaitingSource)>) -> Result<()> {
        for (waiting, WaitingSource { account, ladder, bot_name, replaces, received, file }) in
            sources
        {
            let visitor = Visitor { address: Address::UNKNOWN, account: Some(account.id) };
            let pending = self.pending_submissions.add(ladder.clone(), account.id, Some(received));
            let ladder = match self.ladder_for_the_arena(&ladder).await {
                Err(error) if !error.is_outage() => {
                    tracing::warn!(%error, "a submission from before the restart has no ladder");
                    self.store.end_waiting(waiting, None).await?;
                    continue;
                }
                other => other?,
            };
            let entry = Entry { account, visitor, ladder, name: bot_name, replaces, pending };
            let (arena, upload) = (Arc::clone(self), self.uploads.adopt(visitor, file));
            // Nobody waits for the answer any more, so the organiser is told of any refusal.
            tokio::spawn(async move {
                if let Err(error) = arena.enter_source(&entry, upload, waiting, |_| true).await {
                    // A refusal could quote the source.
                    let error = error.is_the_arenas_fault().then(|| error.to_string());
                    tracing::warn!(
                        account = entry.account.id.0,
                        error,
                        "a submission from before the restart failed"
                    );
                }
            });
        }
        Ok(())
    }

    async fn enter_source(
        &self,
        entry: &Entry,
        mut upload: Upload,
        waiting: WaitingId,
        is_for_organiser: fn(&Error) -> bool,
    ) -> Result<Submitted> {
        let file_name = upload.file.name.clone();
        let entered = async {
            self.build(entry.visitor, &entry.ladder.conditions.game, &mut upload).await?;
            self.admit_and_store(entry, upload, Some(waiting)).await
        };
        let error = match entered.await {
            Ok(submitted) => return Ok(submitted),
            Err(error) => error,
        };
        if error.is_the_arenas_fault() && self.is_about_to_stop().await {
            // The next start takes it up. Until then it keeps its turn, so that no later one overtakes it.
            return std::future::pending().await;
        }
        let failure = is_for_organiser(&error).then(|| FailedBuild {
            account_id: entry.account.id,
            owner: entry.account.name.clone(),
            ladder: entry.ladder.id.clone(),
            bot_name: entry.name.clone(),
            file_name,
            received: entry.pending.received(),
            messages: match error.is_the_arenas_fault() {
                true => "The arena failed, through no fault of its sender's; its log says why."
                    .to_owned(),
                false => error.to_string(),
            },
        });
        through_outages(|| self.store.end_waiting(waiting, failure.as_ref()), || false).await?;
        Err(error)
    }

    async fn is_about_to_stop(&self) -> bool {
        let mut stopping = self.stopping.clone();
        timeout(SIGNAL_DELAY, stopping.wait_for(|&is_stopping| is_stopping)).await.is_ok()
    }

    async fn admit_and_store(
        &self,
        entry: &Entry,
        upload: Upload,
        waiting: Option<WaitingId>,
    ) -> Result<Submitted> {
        let Entry { account, ladder, pending, .. } = entry;
        let sandbox = Arc::clone(&self.bots.sandbox);
        let conditions = ladder.conditions.clone();
        let admit = move |_: &_| {
            let bot = sandbox.admit(&conditions, &upload.file.name, upload.bot_bytes())?;
            sandbox.check_start_up(&bot, &conditions, &upload.file.name)?;
            Ok((bot, upload))
        };
        let (bot, upload) = self.practice.run(Claim::Submission(entry.visitor), admit).await?;
        pending.take_turn().await;
        let store = || self.store_version(entry, &upload, &bot, waiting);
        // What has been built once is worth waiting for the database.
        let stored =
            if waiting.is_some() { through_outages(store, || false).await } else { store().await };
        let SubmitOutcome { bot: id, name, version, is_new } = stored?;
        tracing::info!(
            bot = id.0,
            version = version.0,
            is_new,
            account = account.id.0,
            game = ladder.conditions.game.name,
            contest = ladder.id.contest(),
            "submitted"
        );
        Ok(Submitted { id, name, version, unchanged: !is_new, notes: upload.notes_with(&bot) })
    }

    async fn store_version(
        &self,
        entry: &Entry,
        upload: &Upload,
        bot: &Bot,
        waiting: Option<WaitingId>,
    ) -> Result<SubmitOutcome> {
        let players = self.leaderboard(&entry.ladder).await?.players;
        let submission = Submission {
            account: &entry.account,
            ladder: &entry.ladder.id,
            conditions: &entry.ladder.conditions,
            name: &entry.name,
            file_name: &upload.file.name,
            sha256: bot.sha256(),
            bytes: upload.bot_bytes(),
            source: upload.built.is_some().then_some(&upload.file.bytes),
            waiting,
            received: entry.pending.received(),
            replaces: entry.replaces,
            standing_of: &|id, version| {
                players
                    .iter()
                    .find(|player| (player.id, player.version) == (id, version))?
                    .standing()
            },
        };
        self.store.submit(submission).await
    }
}
