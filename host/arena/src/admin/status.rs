//! The rules in force, what is going wrong, and each bot with its id.

use sutda_rules::{Catalogue, StoredConditions, quantity, text};

use crate::error::Result;
use crate::ids::LadderId;
use crate::store::{Contest, Store, Version};
use crate::{flags_for, rfc3339};

const SHOWN_FAILURES: usize = 10;

pub async fn status(store: &Store) -> Result<String> {
    let policy = store.policy().await?;
    let deadline = policy
        .deadline
        .map(|at| format!("{}, then {} games for each pairing", rfc3339(at), policy.final_games));
    let mut lines = vec![
        format!("registration: {}", if policy.is_registration_open { "open" } else { "closed" }),
        format!("max-bots: {}", policy.max_bots),
        format!("max-storage: {}", quantity::size(policy.max_bytes)),
        format!("deadline: {}", deadline.as_deref().unwrap_or("none")),
        format!("accounts: {}", store.count_accounts().await?),
        format!("batches waiting: {}", store.open_batches().await?.len()),
    ];
    let organisers = store.organiser_names().await?;
    if !organisers.is_empty() {
        lines.push(format!("organisers: {}", organisers.join(", ")));
    }
    lines.extend(
        store.contests().await?.iter().map(|contest| format!("contest {}", headline(contest))),
    );
    for StoredConditions { game, engine, settings, limits, terms, .. } in store.ladders().await? {
        lines.push(format!("{game} rules: {settings}; {}", flags_for(limits, terms)));
        lines.push(format!("{game} engine: {engine}"));
    }
    let lacking: i64 = store.batches_lacking_moves().await?.iter().map(|(_, games)| games).sum();
    if lacking > 0 {
        lines.push(format!("games without moves: {lacking}; `admin keep-moves` adds them"));
    }
    lines.extend(failures(store).await?);
    for worker in store.workers().await? {
        let name = worker.name;
        let seen = rfc3339(worker.seen);
        lines.push(match worker.error.as_str() {
            "" => format!(
                "worker {name}: {}, last seen {seen}",
                quantity::counted(worker.jobs as u64, "job")
            ),
            error => format!("worker {name}: stopped at {seen}, because {error}"),
        });
    }
    for game in Catalogue::built_in().iter() {
        lines.extend(bots_on(store, &LadderId::of_game(&game.name)).await?);
    }
    Ok(for_a_terminal(&lines))
}

pub fn for_a_terminal(lines: &[String]) -> String {
    lines.iter().map(|line| text::one_line(line)).collect::<Vec<_>>().join("\n")
}

pub fn headline(contest: &Contest) -> String {
    let Contest { name, title, conditions, .. } = contest;
    format!("{name}: {title}, in {}, {}", conditions.game, contest.phase().in_words())
}

/// A line for each, the withdrawn ones last.
pub async fn bots_on(store: &Store, ladder: &LadderId) -> Result<Vec<String>> {
    let mut bots = store.active_versions(ladder).await?;
    bots.extend(store.withdrawn_versions().await?.into_iter().filter(|bot| bot.ladder == *ladder));
    Ok(bots.iter().map(describe).collect())
}

async fn failures(store: &Store) -> Result<Vec<String>> {
    let failing = store.failing_batches().await?;
    let mut lines = Vec::new();
    if !failing.is_empty() {
        lines.push(format!("batches failing, and being tried again: {}", failing.len()));
    }
    lines.extend(failing.iter().take(SHOWN_FAILURES).map(|batch| {
        let times = quantity::counted(batch.failures as u64, "time");
        format!(
            "  batch {}, {times}, first on {}: {}",
            batch.id, batch.first_failed_on, batch.last_error
        )
    }));
    Ok(lines)
}

fn describe(version: &Version) -> String {
    let Version { game, bot_id, number, .. } = version;
    let withdrawal = version.withdrawal().map(|why| format!(", withdrawn for {why}"));
    format!(
        "{game} bot {bot_id}: {}, version {number}{}",
        version.label(),
        withdrawal.unwrap_or_default()
    )
}
