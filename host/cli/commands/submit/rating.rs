//! Waiting for a new version's rating.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use sutda_rules::quantity;

use crate::progress;
use crate::remote::Client;
use crate::remote::replies::{GamesPage, Leaderboard, Player, Submitted};

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// Lines that say where it stands, once the ladder's games are played or `patience` has run out.
pub fn wait_for(
    client: &Client,
    ladder: &[(&str, &str)],
    bot: &Submitted,
    patience: Duration,
) -> Result<Vec<String>> {
    let began = Instant::now();
    let spinner = progress::spinner().with_finish(indicatif::ProgressFinish::AndClear);
    loop {
        let board: Leaderboard = client.get("leaderboard", ladder)?;
        if let Some(withdrawn) = board.withdrawn.iter().find(|it| it.id == bot.id) {
            return Ok(vec![format!("It was withdrawn for {}.", withdrawn.reason)]);
        }
        let is_it = |player: &&Player| (player.id, player.version) == (bot.id, bot.version);
        let Some(player) = board.players.iter().find(is_it) else {
            return Ok(vec!["It has already been replaced or removed.".to_owned()]);
        };
        if board.players.len() + board.marks.len() < 2 {
            return Ok(vec![
                "It is the only bot there. Its games begin when another comes.".to_owned(),
            ]);
        }
        if board.settled || began.elapsed() >= patience {
            let mut lines = vec![standing(player, &board)];
            lines.extend(marks(&board));
            lines.extend(faults(client, bot)?);
            lines.extend(
                (!board.settled)
                    .then(|| "Games are still being played; its page has the latest.".to_owned()),
            );
            return Ok(lines);
        }
        spinner.set_message(format!("{} Ctrl-C stops only the waiting.", standing(player, &board)));
        sleep(LOOK_EVERY);
    }
}

fn standing(player: &Player, board: &Leaderboard) -> String {
    let Some((rank, [low, high])) = player.rank.zip(player.elo_ci) else {
        return "It is not rated yet.".to_owned();
    };
    let (bots, elo, games) =
        (board.players.len(), player.elo, quantity::counted(player.games, "game"));
    format!("Rank {rank} of {bots}, with {elo:+.0} Elo ({low:+.0} to {high:+.0}) after {games}.")
}

fn marks(board: &Leaderboard) -> Option<String> {
    let rated = board.marks.iter().filter(|mark| mark.elo_ci.is_some());
    let marks: Vec<_> = rated.map(|mark| format!("{} {:+.0}", mark.name, mark.elo)).collect();
    (!marks.is_empty()).then(|| format!("The marks: {}.", marks.join(", ")))
}

fn faults(client: &Client, bot: &Submitted) -> Result<Option<String>> {
    let query = [("result", "faulted"), ("version", &bot.version.to_string())];
    let GamesPage { total, .. } = client.get(&format!("bots/{}/games", bot.id), &query)?;
    let games = quantity::counted(total, "game");
    Ok((total > 0).then(|| {
        format!("It had a fault in {games}: sutda-host fetch {} --result faulted", bot.id)
    }))
}
