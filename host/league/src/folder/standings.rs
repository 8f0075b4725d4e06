//! The standings for a spreadsheet.

use sutda_rules::text;

use crate::Summary;

/// CSV with a byte order mark, without which Excel misreads Korean names.
pub fn standings_csv(summary: &Summary) -> String {
    let header = "rank,name,elo,elo_low,elo_high,wins,draws,losses,faults,win_rate,win_rate_low,win_rate_high";
    let group = if summary.has_groups() { ",group" } else { "" };
    let mean = if summary.has_mean_scores() { ",mean_score,mean_low,mean_high" } else { "" };
    let has_paths = summary.players.iter().any(|player| player.path.is_some());
    let path = if has_paths { ",path" } else { "" };
    let mut csv =
        csv::Writer::from_writer(format!("\u{feff}{header}{group}{mean}{path}\n").into_bytes());
    for player in &summary.players {
        let rating = (player.elo, player.elo_ci);
        let results = (player.wins, player.draws, player.losses, player.faults);
        let mean = player.mean.map(|mean| {
            (mean.mean_score, mean.mean_score_ci.map_or([None; 2], |ends| ends.map(Some)))
        });
        let path =
            has_paths.then(|| text::for_spreadsheet(player.path.as_deref().unwrap_or_default()));
        let row = (
            player.rank,
            text::for_spreadsheet(&player.name),
            rating,
            results,
            player.win_rate,
            player.win_rate_ci,
            player.group.as_slice(),
            mean.as_slice(),
            path.as_slice(),
        );
        csv.serialize(row).expect("a Vec takes any row");
    }
    String::from_utf8(csv.into_inner().expect("a Vec takes any row")).expect("the rows are text")
}
