//! From a submission that has arrived to a stored version: building, admitting and storing it.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use tokio::time::timeout;
use utoipa::ToSchema;

use super::Arena;
use super::ladders::Ladder;
use super::upload::Upload;
use crate::error::{Error, Result};
use crate::ids::{BotId, VersionNumber, WaitingId};
use crate::ladder::PendingSubmission;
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
        self.enter_source(&entry, upload, waiting, |error| matches!(error, Error::NotBuilt(_)))
            .await
    }

    /// Takes up the submissions that were waiting to be built when the server last stopped. Call it
    /// before the scheduler starts, so that a final waits for them.
    pub async fn resume(self: &Arc<Self>, sources: Vec<(WaitingId, WaitingSource)>) -> Result<()> {
        for (waiting, WaitingSource { account, ladder, bot_name, replaces, received, file }) in
            sources
        {
            let visitor = Visitor { address: Address::UNKNOWN, account: Some(account.id) };
            let pending = self.pending_submissions.add(ladder.clone(), account.id, Some(received));
            let ladder = self.ladder_for_the_arena(&ladder).await?;
            let entry = Entry { account, visitor, ladder, name: bot_name, replaces, pending };
            let (arena, upload) = (Arc::clone(self), self.uploads.adopt(visitor, file));
            // Nobody waits for the answer any more, so the organiser is told of any refusal.
            tokio::spawn(async move {
                if let Err(error) = arena.enter_source(&entry, upload, waiting, |_| true).await {
                    let is_ours = error.is_the_arenas_fault();
                    tracing::warn!(
                        account = entry.account.id.0,
                        is_ours,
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
            return Err(error);
        }
        self.store.forget_waiting(waiting).await?;
        if is_for_organiser(&error) {
            let failed = FailedBuild {
                account_id: entry.account.id,
                owner: entry.account.name.clone(),
                ladder: entry.ladder.id.clone(),
                bot_name: entry.name.clone(),
                file_name,
                received: entry.pending.received(),
                messages: error.to_string(),
            };
            self.store.add_failed_build(&failed).await?;
        }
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
        let players = self.leaderboard(ladder).await?.players;
        let submission = Submission {
            account,
            ladder: &ladder.id,
            conditions: &ladder.conditions,
            name: &entry.name,
            file_name: &upload.file.name,
            sha256: bot.sha256(),
            bytes: upload.bot_bytes(),
            source: upload.built.is_some().then_some(&upload.file.bytes),
            waiting,
            received: pending.received(),
            replaces: entry.replaces,
            standing_of: &|id, version| {
                players
                    .iter()
                    .find(|player| (player.id, player.version) == (id, version))?
                    .standing()
            },
        };
        let SubmitOutcome { bot: id, name, version, is_new } =
            self.store.submit(submission).await?;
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
}
