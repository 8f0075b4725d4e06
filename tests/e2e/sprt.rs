//! What `match --sprt` claims.

use crate::common::{Workdir, assert_has};

#[test]
fn a_weaker_bot_that_clears_a_low_bar_is_not_called_stronger() {
    let line =
        "match odds.js solver --sprt --elo0 -400 --elo1 -250 --seed 7 --set rules=table-stakes";
    let ran = Workdir::new().copy("bots/sutda/odds.js").run(line);
    assert_has(ran.ok(), &["The lead of odds over solver is above -400 Elo"]);
    assert!(!ran.stdout.contains("stronger"));
}

#[test]
fn equal_bots_get_a_bound_and_no_winner() {
    let dir = Workdir::new();
    dir.write(
        "a.js",
        "const onTurnStart = (d) => (Math.random() < 0.5 ? sutda.call(d) : sutda.die());",
    );
    let line = "match a.js a.js --sprt --elo0 -40 --elo1 40 --set rounds=9 --seed 7";
    assert_has(dir.run(line).ok(), &["but the two may be equal.", "The lead of a over a#2 is "]);
    assert_eq!(dir.json(line)["sprt"]["shown"], "undecided");
}
