//! Combo's scoring, hidden tables and faults.

use sutda_rules::combo::{Combo, Player, Round, ScoreTable, TurnStart};
use sutda_rules::{Played, Purpose, Referee, Seat, Seed, Settings, Stop};

struct Says(&'static [&'static str]);

impl Seat for Says {}

impl Player for Says {
    fn find_word(&mut self, data: TurnStart, _: &ScoreTable) -> Result<String, Stop> {
        Ok(self.0[(data.turn as usize - 1) % self.0.len()].to_owned())
    }
}

fn play(seed: &str, table: &str, [one, other]: &mut [Says; 2]) -> Played<Round> {
    let settings =
        Settings::parse(&Combo::info(), Purpose::Practice, [format!("table={table}")]).unwrap();
    Combo::play(&settings, &Seed::new(seed), &mut [one, other]).unwrap()
}

#[test]
fn the_worked_examples_and_overlaps() {
    let score = |word: &str| ScoreTable::classic().score(word.parse().unwrap());
    let words = ["codingame", "aaaaaaaaa", "unomgnomg", "lolololol", "bbbbbbbor"];
    assert_eq!(words.map(score), [516, 15, 2025, 18 * 81, (7 + 2 + 3 + 3) * 2]);
}

#[test]
fn each_turn_draws_a_hidden_table_from_the_seed() {
    let tables = |seed| {
        let played = play(seed, "hidden", &mut [Says(&["abcdefghi"]), Says(&["abcdefghi"])]);
        assert_eq!(played.scores[0], played.scores[1]);
        played.rounds.into_iter().map(|round| round.table).collect::<Vec<_>>()
    };
    assert_eq!(tables("7"), tables("7"));
    assert_ne!(tables("7"), tables("8"));
    assert_ne!(tables("7")[0], tables("7")[1]);
    for table in tables("7") {
        assert!(table.letters.iter().all(|value| (1..=3).contains(value)));
        assert_eq!((table.starts.len(), table.ends.len()), (5, 5));
        assert_eq!((table.pairs.concat().len(), table.triples.concat().len()), (6, 12));
    }
}

#[test]
fn a_bad_word_scores_nothing_for_the_whole_game() {
    for words in [&["unomgnomg", "short"], &["unomgnomg", "UNOMGNOMG"], &["unomgnomg", "unomgnoé"]]
    {
        let played = play("7", "classic", &mut [Says(words), Says(&["aaaaaaaaa"])]);
        assert_eq!((played.scores, played.faults[0].as_ref().unwrap().round), (vec![0, 150], 2));
    }
}
