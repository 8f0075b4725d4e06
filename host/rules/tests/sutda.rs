//! The betting table, the course of a game, and what each seat is shown.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sutda_rules::sutda::{
    self, Action, Betting, GameEnd, IllegalMove, Player, Round, RoundEnd, RoundStart, Rules, Sutda,
    Turn, TurnStart,
};
use sutda_rules::{Dice, Failure, FaultKind, Played, Purpose, Referee, Seat, Seed, Settings, Stop};

fn facing(rules: Rules, bet: Option<u32>, mine: u32, theirs: u32) -> Betting {
    let mut betting =
        Betting::new(rules, [mine, theirs + bet.unwrap_or(0)], usize::from(bet.is_some()));
    if let Some(bet) = bet {
        assert_eq!(betting.play(Turn::raise(bet)), Ok(Turn::raise(bet)));
    }
    betting
}

#[test]
fn every_row_of_the_betting_table() {
    use IllegalMove::*;
    let die = |money| Turn { action: Action::Die, money };
    let cases = [
        (None, Turn::raise(1), None),
        (None, Turn::raise(12), None),
        (None, Turn::raise(0), Some(EmptyOpening)),
        (None, Turn::raise(13), Some(CannotPay { turn: Turn::raise(13), holds: 12 })),
        (None, Turn::call(0), Some(OpeningCall { money: 0 })),
        (None, Turn::DIE, None),
        (Some(5), Turn::raise(6), None),
        (Some(5), Turn::raise(5), Some(RaiseTooLow { money: 5, standing: 5 })),
        (Some(5), Turn::call(5), None),
        (Some(5), Turn::call(4), Some(UnequalCall { money: 4, standing: 5 })),
        (Some(5), Turn::call(6), Some(UnequalCall { money: 6, standing: 5 })),
        (Some(5), Turn::DIE, None),
        (Some(5), die(0), Some(WrongDie { money: 0 })),
        (Some(5), die(2), Some(WrongDie { money: 2 })),
    ];
    for rules in [Rules::Classic, Rules::TableStakes] {
        for (bet, turn, refusal) in cases {
            let mut betting = facing(rules, bet, 12, 50);
            assert_eq!(betting.play(turn), refusal.map_or(Ok(turn), Err), "{bet:?} {turn:?}");
            let paid = if refusal.is_some() { 0 } else { turn.money };
            assert_eq!((betting.money()[0], betting.pot()), (12 - paid, bet.unwrap_or(0) + paid));
        }
    }
}

#[test]
fn a_classic_raise_can_leave_the_opponent_no_move_but_to_die() {
    let refusal = facing(Rules::Classic, Some(20), 12, 0).play(Turn::call(20)).unwrap_err();
    assert_eq!(refusal.to_string(), "called with 20 but holds 12");
    assert!(facing(Rules::Classic, Some(20), 0, 5).play(Turn::DIE).is_err());
}

#[test]
fn table_stakes_cuts_a_raise_down_or_plays_it_as_a_call() {
    let played = |theirs| facing(Rules::TableStakes, Some(5), 100, theirs).play(Turn::raise(30));
    let expected = [Turn::raise(30), Turn::raise(6), Turn::call(5), Turn::call(5)];
    assert_eq!([30, 6, 5, 0].map(played), expected.map(Ok));
}

/// Makes random legal moves, remembers all that it is shown, and can be made to crash.
struct Witness {
    dice: Dice,
    crash_in: Option<(&'static str, u32)>,
    round: u32,
    starts: Vec<RoundStart>,
    turns: Vec<(u32, TurnStart)>,
    ends: Vec<RoundEnd>,
    result: Option<GameEnd>,
}

impl Witness {
    fn new(name: &str, crash_in: Option<(&'static str, u32)>) -> Witness {
        let dice = Seed::new(name).dice_for("moves");
        Witness {
            dice,
            crash_in,
            round: 0,
            starts: vec![],
            turns: vec![],
            ends: vec![],
            result: None,
        }
    }

    fn survive(&self, hook: &str) -> Result<(), Stop> {
        match self.crash_in == Some((hook, self.round)) {
            true => Err(Stop::Failed(Failure::new(FaultKind::Crash, "boom"))),
            false => Ok(()),
        }
    }
}

impl Seat for Witness {
    fn enter_step(&mut self, round: u32, _: u32) {
        self.round = round;
    }
}

impl Player for Witness {
    fn on_round_start(&mut self, data: RoundStart) -> Result<(), Stop> {
        self.starts.push(data);
        self.survive("onRoundStart")
    }

    fn on_turn_start(&mut self, data: TurnStart) -> Result<Turn, Stop> {
        self.turns.push((self.round, data));
        self.survive("onTurnStart")?;
        let bet = data.op_turn_result.map_or(0, |turn| turn.money);
        Ok(match self.dice.below(3) {
            0 | 1 if bet + 1 < data.my_money => {
                Turn::raise(bet + 1 + self.dice.below((data.my_money - bet - 1).min(4)))
            }
            _ if (1..=data.my_money).contains(&bet) && self.dice.below(4) > 0 => Turn::call(bet),
            _ => Turn::DIE,
        })
    }

    fn on_round_end(&mut self, data: RoundEnd) -> Result<(), Stop> {
        self.ends.push(data);
        Ok(())
    }

    fn on_game_end(&mut self, data: GameEnd) -> Result<(), Stop> {
        self.result = Some(data);
        self.survive("onGameEnd")
    }
}

fn play(seed: &str, changes: &[String], [one, other]: &mut [Witness; 2]) -> Played<Round> {
    let settings = Settings::parse(&sutda::Sutda::info(), Purpose::Practice, changes).unwrap();
    Sutda::play(&settings, &Seed::new(seed), &mut [one, other]).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn games_end_conserve_money_and_hide_cards(seed in ".*", money in 1..300u32, rounds in 1..60usize, classic: bool) {
        let rules = if classic { "classic" } else { "table-stakes" };
        let changes = [format!("money={money}"), format!("rounds={rounds}"), format!("rules={rules}")];
        let witnesses = || [Witness::new(&seed, None), Witness::new("other", None)];
        let mut seats = witnesses();
        let played = play(&seed, &changes, &mut seats);
        prop_assert_eq!(&played, &play(&seed, &changes, &mut witnesses()));
        prop_assert_eq!(&played.faults, &[None, None]);
        prop_assert!(played.rounds.len() == rounds || played.rounds.len() < rounds && played.scores.contains(&0));

        for (index, round) in played.rounds.iter().enumerate() {
            prop_assert_eq!((round.money[0] + round.money[1], round.first), (2 * money, index % 2));
            let last = round.turns.last().unwrap();
            let called = last.action == Action::Call;
            let winner = if called { usize::from(round.cards[1].beats(round.cards[0])) } else { 1 - last.seat };
            prop_assert_eq!(round.winner, Some(winner));
            for (seat, witness) in seats.iter().enumerate() {
                let (mine, theirs) = (round.cards[seat], round.cards[1 - seat]);
                let (start, end) = (witness.starts[index], witness.ends[index]);
                prop_assert_eq!((start.my_cards, start.op_card), (mine, theirs.open()));
                prop_assert_eq!((end.op_card, end.op_hidden_card), (theirs.open(), called.then(|| theirs.hidden())));
                for (_, turn) in witness.turns.iter().filter(|(number, _)| *number as usize == index + 1) {
                    prop_assert_eq!((turn.my_cards, turn.op_card), (mine, theirs.open()));
                    prop_assert_eq!(turn.my_money + turn.op_money + turn.pot, 2 * money);
                }
            }
        }
    }
}

#[test]
fn a_fault_forfeits_at_once_and_the_broken_round_has_no_end() {
    let mut seats = [Witness::new("a", Some(("onTurnStart", 3))), Witness::new("b", None)];
    let played = play("7", &[], &mut seats);
    assert_eq!(
        (played.scores, played.rounds.len(), played.rounds[2].winner),
        (vec![0, 200], 3, None)
    );
    let fault = played.faults[0].as_ref().unwrap();
    assert_eq!(fault.describe("a"), "a forfeits in round 3, onTurnStart: boom");
    assert_eq!(
        (seats[1].ends.len(), seats[1].result.unwrap().my_money, seats[0].result),
        (2, 200, None)
    );
}

#[test]
fn two_faults_in_one_step_are_a_draw() {
    let played =
        play("7", &[], &mut ["a", "b"].map(|name| Witness::new(name, Some(("onRoundStart", 2)))));
    assert_eq!(played.scores, [100, 100]);
    assert!(played.faults.iter().all(Option::is_some));
}

#[test]
fn a_fault_in_the_last_hook_changes_no_result() {
    let game = |crash| {
        play(
            "7",
            &["rounds=2".to_owned()],
            &mut [Witness::new("a", crash), Witness::new("b", None)],
        )
    };
    let (clean, crashed) = (game(None), game(Some(("onGameEnd", 2))));
    assert_eq!(clean.scores, crashed.scores);
    assert!(!crashed.faults[0].as_ref().unwrap().forfeit);
}

/// Records store seeds, so these may never change.
#[test]
fn a_seed_deals_the_same_cards_for_good() {
    let deals = |seed: &Seed| {
        let played = play(
            seed.as_str(),
            &["rounds=2".to_owned()],
            &mut ["a", "b"].map(|name| Witness::new(name, None)),
        );
        played.rounds.iter().map(|round| round.cards.map(|hand| hand.numbers())).collect::<Vec<_>>()
    };
    let run = Seed::new("7");
    assert_eq!(deals(&run), [[(9, 12), (4, 13)], [(18, 13), (11, 10)]]);
    assert_eq!(deals(&run.for_game(0, "0")), deals(&run.for_game(0, "1")));
    assert_ne!(deals(&run.for_game(0, "0")), deals(&run.for_game(1, "0")));
    assert_ne!(run.for_game(0, "0").seat_key(0), run.for_game(0, "1").seat_key(0));
}
