//! The standings for a spreadsheet.

use sutda_rules::text;

use crate::Summary;

/// CSV with a byte order mark, without which Excel misreads Korean names.
pub fn standings_csv(summary: &Summary) -> String {
    let header = "rank,name,elo,elo_low,elo_high,wins,draws,losses,faults,win_rate,win_rate_low,win_rate_high";
    let group = if summary.has_groups() { ",group" } else { "" };
    let mean = if summary.has_mean_scores() { ",mean_score,mean_low,mean_high" } else { "" };
    let mut csv = csv::Writer::from_writer(format!("\u{feff}{header}{group}{mean}\n").into_bytes());
    for player in &summary.players {
        let rating = (player.elo, player.elo_ci);
        let results = (player.wins, player.draws, player.losses, player.faults);
        let mean = player.mean.map(|mean| {
            (mean.mean_score, mean.mean_score_ci.map_or([None; 2], |ends| ends.map(Some)))
        });
        let row = (
            player.rank,
            as_text(&player.name),
            rating,
            results,
            player.win_rate,
            player.win_rate_ci,
            player.group.as_slice(),
            mean.as_slice(),
        );
        csv.serialize(row).expect("a Vec takes any row");
    }
    String::from_utf8(csv.into_inner().expect("a Vec takes any row")).expect("the rows are text")
}

/// A leading apostrophe stops a spreadsheet from taking a name for a formula, a number or a truth.
fn as_text(name: &str) -> String {
    let name = text::one_line(name);
    let is_truth = ["true", "false"].iter().any(|word| name.eq_ignore_ascii_case(word));
    let is_number = name.chars().all(|c| c.is_ascii_digit() || "eE.,:/-% ".contains(c));
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_plain =
        !(is_truth || is_formula || is_number && name.contains(|c: char| c.is_ascii_digit()));
    if is_plain { name.into_owned() } else { format!("'{name}") }
}
