//! Reports on games between plain Rust players, and on rounds whose costs can be worked out on paper.

use serde_json::json;
use sutda_coach::{Coach, Leak, LeakKind, Report};
use sutda_rules::sutda::{self, Action, Player, Sutda, Turn, TurnStart};
use sutda_rules::{
    Limits, PlayerRecord, Purpose, Record, Referee, RoundJson, Seat, Seed, Settings, Stop,
};

type Plan = fn(wins: u8, bet: Option<u32>) -> Turn;

struct Planned(Plan);

impl Seat for Planned {}

impl Player for Planned {
    fn on_turn_start(&mut self, data: TurnStart) -> Result<Turn, Stop> {
        let wins = data.my_cards.wins_against(data.op_card);
        Ok(self.0(wins, data.op_turn_result.map(|turn| turn.money)))
    }
}

fn caller(_: u8, bet: Option<u32>) -> Turn {
    bet.map_or(Turn::raise(1), Turn::call)
}

fn timid(wins: u8, bet: Option<u32>) -> Turn {
    if wins < 9 { Turn::DIE } else { caller(wins, bet) }
}

fn honest(wins: u8, bet: Option<u32>) -> Turn {
    if wins >= 14 && bet.is_none() { Turn::raise(20) } else { caller(wins, bet) }
}

fn maniac(wins: u8, bet: Option<u32>) -> Turn {
    if bet.is_none() { Turn::raise(5) } else { caller(wins, bet) }
}

fn nit(wins: u8, bet: Option<u32>) -> Turn {
    if wins < 17 && bet > Some(1) { Turn::DIE } else { caller(wins, bet) }
}

fn record(settings: Settings, seed: Seed, scores: &[i64], rounds: Vec<RoundJson>) -> Record {
    let player = |(&score, name): (&i64, &str)| PlayerRecord {
        name: name.to_owned(),
        score,
        rank: 1,
        ..PlayerRecord::default()
    };
    Record {
        terms: None,
        format: 1,
        game: "sutda".to_owned(),
        game_sha256: None,
        game_title: None,
        house: Vec::new(),
        seed,
        from_moves: false,
        engine: sutda_rules::EngineName::of([]),
        settings,
        limits: Limits::default(),
        players: scores.iter().zip(["first", "second"]).map(player).collect(),
        rounds,
    }
}

fn play(plans: [Plan; 2], seed: u32) -> Record {
    let settings =
        Settings::parse(&sutda::Sutda::info(), Purpose::Practice, ["money=10000"]).unwrap();
    let seed = Seed::new(seed.to_string());
    let [one, other] = &mut plans.map(Planned);
    let played = Sutda::play(&settings, &seed, &mut [one, other]).unwrap();
    let rounds = played.rounds.iter().map(RoundJson::of).collect();
    let mut record = record(settings, seed, &played.scores, rounds);
    for (player, fault) in record.players.iter_mut().zip(played.faults) {
        player.fault = fault;
    }
    record
}

fn report_on(records: &[Record], seat: usize) -> Report {
    let mut coach = Coach::new();
    records.iter().for_each(|record| coach.add(record, seat).unwrap());
    coach.report()
}

fn study(bot: Plan, opponent: Plan) -> Report {
    report_on(&Vec::from_iter((0..10).map(|seed| play([bot, opponent], seed))), 0)
}

fn leak(report: &Report, kind: LeakKind) -> Option<&Leak> {
    report.leaks.iter().find(|leak| leak.id == kind)
}

/// A game of one round from 100 coins each, in which seat 1 opens with `bet`.
fn one_round(hand: [u8; 2], op_hand: [u8; 2], bet: u32, answer: Turn, gain: i64) -> Record {
    let round = json!({
        "first": 1, "cards": [hand, op_hand], "winner": usize::from(gain < 0),
        "turns": [{"seat": 1, "action": "raise", "money": bet},
                  {"seat": 0, "action": answer.action, "money": answer.money}],
        "money": [100 + gain, 100 - gain],
    });
    let settings = Settings::defaults(&sutda::Sutda::info(), Purpose::Practice);
    record(settings, Seed::new("s"), &[100 + gain, 100 - gain], vec![RoundJson::of(&round)])
}

#[test]
fn each_cost_matches_a_worked_example() {
    let (best, nine, nothing) = ([3, 8], [3, 6], [4, 6]);
    // 4 and 6 make 0 kkeut, and so do 1 and 9, which have the higher face.
    // 2 and 9 make 1 kkeut and beat only 4 with 6 or 16, and by face 4 with 7 or 17.
    let poor_odds = 20.0 - 1.0 - 4.0 / 17.0 * 40.0;
    let cases = [
        (one_round(nine, [5, 7], 1, Turn::DIE, -1), "free-fold", 2.0, true),
        (one_round(best, [5, 7], 20, Turn::DIE, -1), "unbeatable-fold", 21.0, true),
        (one_round(nothing, [1, 7], 20, Turn::call(20), -20), "hopeless-call", 19.0, true),
        (one_round([2, 9], [4, 3], 20, Turn::call(20), -20), "bad-odds-call", poor_odds, false),
        (one_round(best, [5, 7], 4, Turn::call(4), 4), "missed-value", 3.0, false),
    ];
    for (record, id, coins, exact) in cases {
        let report = report_on(&[record], 0);
        let [leak] = &report.leaks[..] else { panic!("{id}: {:?}", report.leaks) };
        assert_eq!((leak.id.id(), leak.rounds, leak.exact), (id, 1, exact));
        assert_eq!(json!(leak.id), id);
        assert!((leak.coins_per_game - coins).abs() < 1e-9, "{id}: {}", leak.coins_per_game);
    }
}

#[test]
fn being_priced_out_costs_no_more_than_the_bot_could_have_staked() {
    let mut record = one_round([4, 6], [1, 7], 90, Turn::call(90), -90);
    record.rounds.push(RoundJson::of(&json!({
        "first": 1, "cards": [[3, 8], [5, 7]], "winner": 1, "money": [9, 191],
        "turns": [{"seat": 1, "action": "raise", "money": 150}, {"seat": 0, "action": "die", "money": 1}],
    })));
    assert_eq!(leak(&report_on(&[record], 0), LeakKind::PricedOut).unwrap().coins_per_game, 11.0);
}

#[test]
fn sound_moves_are_not_blamed_for_their_results() {
    let lost_with_nine = one_round([3, 6], [5, 15], 20, Turn::call(20), -20);
    let died_with_nothing = one_round([4, 6], [1, 7], 1, Turn::DIE, -1);
    let could_not_raise = one_round([3, 8], [5, 7], 100, Turn::call(100), 100);
    assert_eq!(report_on(&[lost_with_nine, died_with_nothing, could_not_raise], 0).leaks, []);
}

#[test]
fn the_cost_of_free_folds_is_what_mending_them_gains() {
    let (before, after) = (study(timid, caller), study(caller, caller));
    let gain = after.outcome.coins_per_game - before.outcome.coins_per_game;
    assert_eq!(before.leaks[0].id, LeakKind::FreeFold);
    assert!((before.leaks[0].coins_per_game - gain).abs() < 1e-9, "{gain}");
    assert_eq!(leak(&after, LeakKind::FreeFold), None);
}

#[test]
fn a_move_is_judged_against_the_opponent_at_hand() {
    assert!(leak(&study(caller, honest), LeakKind::LooseCall).is_some());
    assert!(leak(&study(caller, maniac), LeakKind::LooseCall).is_none());
    assert!(leak(&study(nit, maniac), LeakKind::TightFold).is_some());
    assert!(leak(&study(maniac, caller), LeakKind::FailedBluff).is_some());
    assert!(leak(&study(maniac, nit), LeakKind::FailedBluff).is_none());
}

#[test]
fn between_equal_callers_all_is_luck() {
    for seed in 0..5 {
        let outcome = report_on(&[play([caller, caller], seed)], 0).outcome;
        assert!(outcome.play_per_game.abs() < 1e-9, "{outcome:?}");
        assert!((outcome.luck_per_game - outcome.coins_per_game).abs() < 1e-9);
    }
}

#[test]
fn every_table_adds_up_to_the_result_in_either_seat() {
    let records = Vec::from_iter((0..4).map(|seed| play([timid, honest], seed)));
    for seat in 0..2 {
        let report = report_on(&records, seat);
        let gained = records.iter().map(|record| record.players[seat].score - 10_000).sum::<i64>();
        assert_eq!(report.outcome.coins_per_game, gained as f64 / 4.0);
        for rows in [&report.by_strength, &report.by_bet] {
            assert_eq!(rows.iter().map(|row| row.rounds).sum::<u64>(), 800);
            assert_eq!(rows.iter().map(|row| row.coins_per_game).sum::<f64>(), gained as f64 / 4.0);
        }
        assert!(report.leaks.is_sorted_by(|a, b| a.coins_per_game >= b.coins_per_game));
    }
}

#[test]
fn an_example_points_at_the_move() {
    let records = Vec::from_iter((0..3).map(|seed| play([caller, timid], seed)));
    let report = report_on(&records, 1);
    let example = &leak(&report, LeakKind::FreeFold).unwrap().example;
    let record = &records[example.game as usize - 1];
    let round = &record.rounds_of::<Sutda>().unwrap()[example.round as usize - 1];
    let last = round.turns.last().unwrap();
    assert_eq!((&example.seed, example.seat, &*example.opponent), (&record.seed, 1, "first"));
    assert_eq!((last.seat, last.action), (1, Action::Die));
    assert!(round.cards[1].beats(round.cards[0]));
}

#[test]
fn a_forfeit_costs_all_that_was_held_and_is_not_credited_to_play() {
    let records = [play([|_, _| Turn::call(1), caller], 0)];
    let report = report_on(&records, 0);
    let forfeit = &report.leaks[0];
    assert_eq!((forfeit.id, forfeit.coins_per_game), (LeakKind::Forfeit, 10_000.0));
    assert!(forfeit.example.text.contains("no bet to call"), "{}", forfeit.example.text);
    let winner = report_on(&records, 1).outcome;
    assert_eq!((winner.wins, winner.forfeits_per_game, winner.play_per_game), (1, 10_000.0, 0.0));
}

#[test]
fn an_impossible_record_is_refused_and_changes_nothing() {
    let mut coach = Coach::new();
    let good = play([caller, caller], 0);
    let refusal =
        |coach: &mut Coach, record, seat| coach.add(record, seat).unwrap_err().to_string();
    let other_game = Record { game: "combo".to_owned(), ..good.clone() };
    let overdrawn = one_round([3, 8], [5, 7], 101, Turn::DIE, -1);
    assert!(refusal(&mut coach, &other_game, 0).contains("only Sutda"));
    assert!(refusal(&mut coach, &good, 2).contains("no seat 2"));
    assert!(refusal(&mut coach, &overdrawn, 0).contains("round 1: seat 1 raised with 101"));
    assert_eq!(coach.report(), Coach::new().report());
}

#[test]
fn a_report_survives_json_even_when_empty() {
    for report in [study(timid, honest), Coach::new().report()] {
        assert_eq!(serde_json::from_str::<Report>(&json!(report).to_string()).unwrap(), report);
    }
}
